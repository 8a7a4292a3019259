//! Othello, with passes and a final margin.

mod lines;
mod solving;

use gamebench_core::guides::Guide;
use gamebench_core::host::Colours;
use gamebench_core::rules::{BitPlanes, Layout, Planes, PositionError, Symmetry};
use gamebench_core::{
    Appearance, Board, Cell, Counter, Grid, Key, Look, MoveError, MoveList, Notation, Player, Rng, Surface,
    Value,
};
use lines::{flips, playable};

use crate::bits::{around, count, nth_square, owner};
use crate::text::{parse_side, parse_squares, require, square_name};
use crate::{Terms, Weighted};

const RULES: &str =
    "Place a disc so that it traps a line of enemy discs against one of yours, and they turn over.
Whoever cannot do so passes. The game ends when neither can.
The side with more discs wins, and the empty squares count for it.";

/// The default heuristic: corners and choice are good; squares that give corners away, and discs that
/// border on empty squares, are bad.
pub const POSITIONAL: Weighted<6> = Weighted([120.0, -50.0, -15.0, 10.0, -4.0, 0.0]);
/// The difference in discs.
pub const DISCS: Weighted<6> = Weighted([0.0, 0.0, 0.0, 0.0, 0.0, 1.0]);

/// The move of a player who has no other. The rest are squares, from 0 for a1 to 63 for h8.
pub const PASS: u8 = 64;

const CENTRE: u64 = 0x0000_0018_1800_0000;
const CORNERS: u64 = 0x8100_0000_0000_0081;

/// A position of Othello. `First` is Black.
#[derive(Clone, Debug)]
pub struct Othello {
    /// The discs of the side to move.
    own: u64,
    other: u64,
    /// Where the side to move can play.
    playable: u64,
    next: Player,
    /// For each disc played, what it flipped and what was playable before.
    history: [(u64, u64); 64],
}

impl Default for Othello {
    fn default() -> Self {
        Self::new([1 << 28 | 1 << 35, 1 << 27 | 1 << 36], Player::First)
    }
}

#[inline(always)]
fn key(own: u64, other: u64, next: Player) -> Key {
    // d4 is always occupied, so its bit is free to tell the side to move.
    Key::from((own | other) ^ (next.index() as u64) << 27) << 64 | Key::from(own)
}

/// The final score of the side that has `own`.
#[inline(always)]
fn margin(own: u64, other: u64) -> Value {
    let lead = count(own) - count(other);
    lead + lead.signum() * count(!(own | other))
}

impl Othello {
    fn new(discs: [u64; 2], next: Player) -> Self {
        let (own, other) = (discs[next.index()], discs[next.opponent().index()]);
        Self { own, other, playable: playable::<false>(own, other), next, history: [(0, 0); 64] }
    }

    /// Black's and White's discs, with a bit for each square from a1 to h8.
    #[inline(always)]
    pub fn discs(&self) -> [u64; 2] {
        if self.next == Player::First { [self.own, self.other] } else { [self.other, self.own] }
    }

    /// How many more of these squares First has than Second.
    #[inline(always)]
    fn lead_in(&self, squares: u64) -> Value {
        self.next.sign() * (count(self.own & squares) - count(self.other & squares))
    }
}

impl Board for Othello {
    type Move = u8;

    const MAX_SCORE: Value = 64;
    const MOVE_INDICES: usize = 65;

    #[inline(always)]
    fn next_player(&self) -> Player {
        self.next
    }

    #[inline(always)]
    fn valid_moves(&self) -> MoveList<u8> {
        // Unlike `collect`, this loop is compiled into the engines.
        let (mut moves, mut squares) = (MoveList::new(), self.playable);
        loop {
            // With no bit set, the lowest is number 64: the pass.
            moves.push(squares.trailing_zeros() as u8);
            squares &= squares.wrapping_sub(1);
            if squares == 0 {
                return moves;
            }
        }
    }

    #[inline(always)]
    fn is_valid_move(&self, mv: u8) -> bool {
        if mv < PASS {
            self.playable >> mv & 1 == 1
        } else {
            mv == PASS && self.playable == 0 && !self.is_end_position()
        }
    }

    #[inline(always)]
    fn do_move(&mut self, mv: u8) {
        if mv != PASS {
            let flipped = flips::<false>(mv.into(), self.own, self.other);
            self.history[usize::from(mv)] = (flipped, self.playable);
            self.own ^= flipped | 1 << mv;
            self.other ^= flipped;
        }
        (self.own, self.other, self.next) = (self.other, self.own, self.next.opponent());
        self.playable = playable::<false>(self.own, self.other);
    }

    #[inline(always)]
    fn undo_move(&mut self, mv: u8) {
        (self.own, self.other, self.next) = (self.other, self.own, self.next.opponent());
        self.playable = 0;
        if mv != PASS {
            let flipped;
            (flipped, self.playable) = self.history[usize::from(mv)];
            self.own ^= flipped | 1 << mv;
            self.other ^= flipped;
        }
    }

    #[inline(always)]
    fn winner(&self) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|player| self.is_end_position() && player.sign() * self.final_score() > 0)
    }

    #[inline(always)]
    fn is_end_position(&self) -> bool {
        self.playable == 0 && playable::<false>(self.other, self.own) == 0
    }

    #[inline(always)]
    fn heuristic_value(&self) -> Value {
        POSITIONAL.sum(self)
    }

    #[inline(always)]
    fn key(&self) -> Option<Key> {
        Some(key(self.own, self.other, self.next))
    }

    #[inline(always)]
    fn guide() -> impl Guide<Self> {
        solving::Advice
    }

    #[inline(always)]
    fn move_index(&self, mv: u8) -> usize {
        mv.into()
    }

    /// Picks a square without listing them all.
    #[inline(always)]
    fn random_move(&self, rng: &mut Rng) -> Option<u8> {
        Some(nth_square(self.playable, rng.u32(..self.playable.count_ones().max(1))))
    }

    /// The difference in discs. Empty squares go to the winner.
    #[inline(always)]
    fn final_score(&self) -> Value {
        self.next.sign() * margin(self.own, self.other)
    }
}

/// The hints are where each side could play.
impl Planes for Othello {
    fn layout(&self) -> Layout {
        Layout::new(8, 8, 1).with_hints(1).symmetric(&Symmetry::SQUARE).symmetric(&[Symmetry::SWAP_PLAYERS])
    }

    #[inline(always)]
    fn planes(&self, planes: &mut BitPlanes) {
        planes.own(self.next, 0).set_bits(self.own);
        planes.own(self.next.opponent(), 0).set_bits(self.other);
    }

    #[inline(always)]
    fn planes_after(&self, mv: u8, planes: &mut BitPlanes) -> Option<Player> {
        let disc = 1_u64.unbounded_shl(mv.into());
        let flipped = if mv == PASS { 0 } else { flips::<false>(mv.into(), self.own, self.other) };
        planes.own(self.next, 0).set_bits(self.own | flipped | disc);
        planes.own(self.next.opponent(), 0).set_bits(self.other ^ flipped);
        Some(self.next.opponent())
    }

    #[inline(always)]
    fn hints(&self, hints: &mut BitPlanes) {
        hints.own(self.next, 0).set_bits(self.playable);
        hints.own(self.next.opponent(), 0).set_bits(playable::<false>(self.other, self.own));
    }
}

impl Terms<6> for Othello {
    const NAMES: [&'static str; 6] = ["corners", "x-squares", "c-squares", "mobility", "frontier", "discs"];

    #[inline(always)]
    fn terms(&self) -> [Value; 6] {
        const X_SQUARES: u64 = 0x0042_0000_0000_4200;
        let empty = !(self.own | self.other);
        let risky = around(CORNERS & empty);
        let mobility = count(self.playable) - count(playable::<false>(self.other, self.own));
        [
            self.lead_in(CORNERS),
            self.lead_in(risky & X_SQUARES),
            self.lead_in(risky & !X_SQUARES),
            self.next.sign() * mobility,
            self.lead_in(around(empty)),
            self.lead_in(u64::MAX),
        ]
    }
}

impl Notation for Othello {
    fn format_move(&self, mv: u8) -> String {
        if mv == PASS { "pass".into() } else { square_name(mv % 8, mv / 8) }
    }

    #[inline]
    fn text_index(&self, mv: u8) -> Option<u16> {
        Some(mv.into())
    }

    fn parse_move(&self, text: &str) -> Result<u8, MoveError> {
        if ["pass", "pa", "ps"].iter().any(|pass| text.eq_ignore_ascii_case(pass)) {
            return Ok(PASS);
        }
        parse_squares(text, 8, "d3 or pass").map(|[(column, row)]| 8 * row + column)
    }

    fn refusal(&self, mv: u8) -> Option<String> {
        let cause = match mv {
            PASS.. => "only a player without a move may pass",
            _ if self.playable == 0 => "the side to move must pass",
            _ if owner(self.discs(), mv).is_some() => "the square is taken",
            _ => "a move must turn over a disc",
        };
        Some(cause.into())
    }

    /// The 64 squares from a1 and the side to move, as in an `.obf` file. `X` is Black.
    fn format_position(&self) -> Option<String> {
        let letter = |player: Player| ['X', 'O'][player.index()];
        let squares: String = (0..64).map(|square| owner(self.discs(), square).map_or('-', letter)).collect();
        Some(format!("{squares} {}", letter(self.next)))
    }

    /// White space is passed over, and so are the scores that follow a semicolon.
    fn parse_position(&self, text: &str) -> Result<Self, PositionError> {
        let letters: Vec<char> =
            text.chars().take_while(|&c| c != ';').filter(|c| !c.is_whitespace()).collect();
        let found = letters.len();
        require(
            found == 65,
            format!("it needs 64 squares and the side to move, but has {found} characters"),
        )?;
        let mut discs = [0; 2];
        for (square, letter) in letters[..64].iter().enumerate() {
            match letter.to_ascii_uppercase() {
                'X' | '*' => discs[0] |= 1 << square,
                'O' => discs[1] |= 1 << square,
                '-' | '.' => {}
                _ => return Err(PositionError(format!("{letter:?} is no square; write X, O or -"))),
            }
        }
        require((discs[0] | discs[1]) & CENTRE == CENTRE, "one of the four centre squares is empty")?;
        let side = letters[64].to_string().replace('*', "X");
        Ok(Self::new(discs, parse_side(&side, ['X', 'O'])?))
    }
}

impl Appearance for Othello {
    fn look(&self) -> Look {
        let grid = Grid::new(Surface::Squares, 8, 8, |x, y| {
            let square = (8 * y + x) as u8;
            Cell {
                piece: owner(self.discs(), square),
                action: Some(self.format_move(square)),
                ..Cell::default()
            }
        });
        Look {
            grid: Some(grid.labelled('a'.., 1..)),
            player_names: ["Black", "White"],
            colours: Colours { players: None, board: Some(0x2e7d4f) },
            counters: vec![Counter { name: "discs", values: self.discs().map(count) }],
            ..Look::default()
        }
    }

    fn rules_text(&self) -> Option<String> {
        Some(RULES.into())
    }
}

/// The game `othello`.
#[cfg(feature = "game")]
pub fn game() -> gamebench_core::Game {
    let variant = |_: &_| {
        let variant = gamebench_core::Variant::builder(Othello::default())
            .planes()
            .heuristic(
                "positional",
                "corners, the squares beside them, mobility and the frontier",
                POSITIONAL,
            )
            .heuristic("discs", "the difference in discs", DISCS)
            .build();
        with_learned!(variant, "othello")
    };
    gamebench_core::Game::with_variants("othello", variant).described("Othello: trap discs to turn them over")
}
