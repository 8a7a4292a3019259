//! EinStein würfelt nicht, Ingo Althöfer's race in which a die says which cube moves.

use gamebench_core::cpu::Widest;
use gamebench_core::rules::{BitPlanes, Layout, Planes, PositionError, Symmetry};
use gamebench_core::{
    Appearance, Board, Cell, Grid, Key, Look, MoveError, MoveList, Notation, Player, Surface, Value,
};

use crate::text::{Fen, parse_squares, require, square_name};
use crate::{Terms, Weighted};

const RULES: &str = "Roll the die, and move the cube of that number one square towards the far corner: across, along or diagonally.
If that cube is gone, move the next higher or the next lower one.
A cube takes any cube that it lands on, your own too.
Reach the far corner, or take all the other cubes, to win.";

const SIZE: u8 = 5;
/// Where a cube is once it has been taken.
const GONE: u8 = 31;
/// Red's cubes are `A` to `F`, and Blue's `a` to `f`.
const FEN: Fen =
    Fen { pieces: &['A', 'B', 'C', 'D', 'E', 'F', 'a', 'b', 'c', 'd', 'e', 'f'], sides: ['r', 'b'] };

/// The default heuristic: how near the goal the cube is that a roll lets you move.
pub const PACE: Weighted<2> = Weighted([10.0, 0.0]);
/// Fewer cubes, with which more faces move the best one.
pub const CUBES: Weighted<2> = Weighted([0.0, -100.0]);

/// What the die shows, or a cube's step. Squares count from 0 at a5, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// The die shows this face, from 1 to 6.
    Face(u8),
    /// A cube moves from the first square to the second.
    Step(u8, u8),
}

#[derive(Clone, Copy, Debug)]
struct Table {
    /// The square of each player's cubes, by their numbers from 0.
    cubes: [[u8; 6]; 2],
    next: Player,
    /// The face rolled for this turn, or 0 before that.
    die: u8,
}

/// A position of EinStein würfelt nicht. `First` is Red, who starts at the top left.
#[derive(Clone, Debug)]
pub struct EinStein {
    now: Table,
    earlier: Vec<Table>,
}

impl Default for EinStein {
    /// Both sides have their cubes in the order of reading, from their own corner.
    fn default() -> Self {
        let red = [0, 1, 2, 5, 6, 10];
        Self {
            now: Table { cubes: [red, red.map(|square| 24 - square)], next: Player::First, die: 0 },
            earlier: Vec::new(),
        }
    }
}

/// A square as `player` sees it, who goes from 0 to 24.
#[inline(always)]
fn seen_by(player: Player, square: u8) -> u8 {
    if player == Player::First { square } else { 24 - square }
}

impl EinStein {
    /// The squares of the one or two cubes that `face` lets `player` move.
    #[inline(always)]
    fn movable(&self, player: Player, face: u8) -> [Option<u8>; 2] {
        let (lower, higher) = self.now.cubes[player.index()].split_at(usize::from(face - 1));
        let is_there = |square: &u8| *square != GONE;
        [
            higher.iter().copied().find(is_there),
            lower.iter().copied().rfind(is_there).filter(|_| higher[0] == GONE),
        ]
    }

    /// The owner of the cube on `square`, and its number from 0.
    fn cube_at(&self, square: u8) -> Option<(Player, usize)> {
        let place = self.now.cubes.as_flattened().iter().position(|&cube| cube == square)?;
        Some((Player::BOTH[place / 6], place % 6))
    }
}

impl Board for EinStein {
    type Move = Move;

    const KEY_BITS: u32 = 64;
    const MAX_SCORE: Value = 1;
    const MOVE_INDICES: usize = 6 + 25 * 3;
    const HAS_CHANCE: bool = true;

    #[inline(always)]
    fn next_player(&self) -> Player {
        self.now.next
    }

    #[inline]
    fn valid_moves(&self) -> MoveList<Move> {
        let (Table { next, die, .. }, mut moves) = (self.now, MoveList::new());
        if die == 0 {
            return (1..=6).map(Move::Face).collect();
        }
        for from in self.movable(next, die).into_iter().flatten() {
            let own = seen_by(next, from);
            let (may_cross, may_advance) = (own % SIZE < SIZE - 1, own / SIZE < SIZE - 1);
            for (step, is_open) in [(SIZE + 1, may_cross && may_advance), (1, may_cross), (SIZE, may_advance)]
            {
                if is_open {
                    moves.push(Move::Step(from, seen_by(next, own + step)));
                }
            }
        }
        moves
    }

    #[inline(always)]
    fn chances(&self) -> Option<MoveList<(Move, f64)>> {
        (self.now.die == 0).then(|| (1..=6).map(|face| (Move::Face(face), 1.0 / 6.0)).collect())
    }

    #[inline]
    fn do_move(&mut self, mv: Move) {
        self.earlier.push(self.now);
        match mv {
            Move::Face(face) => self.now.die = face,
            Move::Step(from, to) => {
                for cube in self.now.cubes.as_flattened_mut() {
                    *cube = if *cube == to {
                        GONE
                    } else if *cube == from {
                        to
                    } else {
                        *cube
                    };
                }
                (self.now.next, self.now.die) = (self.now.next.opponent(), 0);
            }
        }
    }

    #[inline(always)]
    fn undo_move(&mut self, _mv: Move) {
        self.now = self.earlier.pop().expect("a move was played");
    }

    #[inline(always)]
    fn winner(&self) -> Option<Player> {
        let (last, cubes) = (self.now.next.opponent(), &self.now.cubes);
        (cubes[last.index()].contains(&seen_by(last, 24)) || cubes[self.now.next.index()] == [GONE; 6])
            .then_some(last)
    }

    #[inline(always)]
    fn is_end_position(&self) -> bool {
        self.winner().is_some()
    }

    #[inline(always)]
    fn heuristic_value(&self) -> Value {
        PACE.sum(self)
    }

    #[inline(always)]
    fn key(&self) -> Option<Key> {
        let turn = u64::from(self.now.die) << 1 | self.now.next.index() as u64;
        Some(
            self.now
                .cubes
                .as_flattened()
                .iter()
                .fold(turn, |key, &square| key << 5 | u64::from(square))
                .into(),
        )
    }

    #[inline(always)]
    fn move_index(&self, mv: Move) -> usize {
        match mv {
            Move::Face(face) => usize::from(face - 1),
            Move::Step(from, to) => usize::from(6 + 3 * from + from.abs_diff(to) / 3),
        }
    }
}

impl Planes for EinStein {
    /// Each number is a kind of piece, and each face a flag.
    fn layout(&self) -> Layout {
        let symmetries = [Symmetry::HALF_TURN.then(Symmetry::SWAP_PLAYERS)];
        Layout::new(SIZE.into(), SIZE.into(), 6).with_flags(6).symmetric(&symmetries)
    }

    #[inline]
    fn planes(&self, planes: &mut BitPlanes) {
        for (place, &square) in self.now.cubes.as_flattened().iter().enumerate() {
            planes.own(Player::BOTH[place / 6], place % 6).set_bits(1_u32 << square);
        }
        if let Some(flag) = self.now.die.checked_sub(1) {
            planes.flag(self.now.next, flag.into(), true);
        }
    }
}

impl Terms<2> for EinStein {
    const NAMES: [&'static str; 2] = ["pace", "cubes"];
    const WIDEST: Widest = Widest::Portable;

    #[inline(always)]
    fn terms(&self) -> [Value; 2] {
        let pace = |player| {
            // Each step towards the goal doubles a cube's worth.
            let worth = |square| 1 << (seen_by(player, square) % SIZE).min(seen_by(player, square) / SIZE);
            (1..=6)
                .map(|face| self.movable(player, face).into_iter().flatten().map(worth).max().unwrap_or(0))
                .sum::<Value>()
        };
        let [red, blue] =
            self.now.cubes.map(|cubes| cubes.iter().filter(|&&square| square != GONE).count() as Value);
        [pace(Player::First) - pace(Player::Second), red - blue]
    }
}

fn name(square: u8) -> String {
    square_name(square % SIZE, SIZE - 1 - square / SIZE)
}

impl Notation for EinStein {
    /// The faces `1` to `6`, and steps such as `b4c3`.
    fn format_move(&self, mv: Move) -> String {
        match mv {
            Move::Face(face) => face.to_string(),
            Move::Step(from, to) => name(from) + &name(to),
        }
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        if let Ok(face @ 1..=6) = text.parse() {
            return Ok(Move::Face(face));
        }
        let [from, to] =
            parse_squares(text, SIZE, "b4c3")?.map(|(column, row)| column + SIZE * (SIZE - 1 - row));
        Ok(Move::Step(from, to))
    }

    fn refusal(&self, mv: Move) -> Option<String> {
        Some(match (self.now.die, mv) {
            (0, _) => "the die must be rolled first".into(),
            (die, Move::Face(_)) => format!("the die already shows {die}"),
            (die, _) => format!(
                "the die shows {die}: move that cube or, if it is gone, its neighbour, one step forward"
            ),
        })
    }

    /// The rows, the side to move, and the face if it has been rolled: `ABC2/DE3/F3f/3ed/2cba r 4`.
    fn format_position(&self) -> Option<String> {
        let kind_at = |x, y| self.cube_at(x + SIZE * y).map(|(owner, number)| 6 * owner.index() + number);
        let rows = FEN.format(SIZE, self.now.next, kind_at);
        Some(if self.now.die == 0 { rows } else { format!("{rows} {}", self.now.die) })
    }

    fn parse_position(&self, text: &str) -> Result<Self, PositionError> {
        let ((pieces, next), mut cubes) = (FEN.parse(text, SIZE)?, [[GONE; 6]; 2]);
        for (x, y, kind) in pieces {
            let old = std::mem::replace(&mut cubes[kind / 6][kind % 6], x + SIZE * y);
            require(old == GONE, format!("there are two cubes {}", FEN.pieces[kind]))?;
        }
        let die = text
            .split_whitespace()
            .nth(2)
            .filter(|&field| field != "-")
            .map_or(Some(0), |field| field.parse().ok());
        let die =
            die.filter(|&face| face <= 6).ok_or_else(|| PositionError("the die shows 1 to 6".into()))?;
        let has_won =
            cubes[next.index()].contains(&seen_by(next, 24)) || cubes[next.opponent().index()] == [GONE; 6];
        require(!has_won, "the side to move has already won")?;
        Ok(Self { now: Table { cubes, next, die }, earlier: Vec::new() })
    }
}

impl Appearance for EinStein {
    fn look(&self) -> Look {
        let grid = Grid::new(Surface::Squares, SIZE.into(), SIZE.into(), |x, y| {
            let square = x as u8 + SIZE * y as u8;
            let (piece, label) =
                self.cube_at(square).map(|(owner, number)| (owner, (number + 1).to_string())).unzip();
            Cell { piece, label, action: Some(name(square)), ..Cell::default() }
        });
        Look {
            grid: Some(grid.labelled('a'.., (1..=SIZE).rev())),
            player_names: ["Red", "Blue"],
            dice: Some(self.now.die).filter(|&face| face > 0).into_iter().collect(),
            ..Look::default()
        }
    }

    fn rules_text(&self) -> Option<String> {
        Some(RULES.into())
    }
}

/// The game `einstein`.
#[cfg(feature = "game")]
pub fn game() -> gamebench_core::Game {
    let variant = |_: &_| {
        Ok(gamebench_core::Variant::builder(EinStein::default())
            .heuristic("pace", "how near the goal the cube is that a roll lets you move", PACE)
            .heuristic("cubes", "fewer cubes, with which more faces move the best one", CUBES)
            .planes()
            .build())
    };
    gamebench_core::Game::with_variants("einstein", variant)
        .described("EinStein würfelt nicht: a race of numbered cubes, with a die")
}
