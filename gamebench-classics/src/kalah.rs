//! Kalah, with extra turns and a final margin.

use std::ops::RangeInclusive;

use gamebench_core::cpu::Widest;
use gamebench_core::guides::{Forcing, Guide, MctsGuide, SearchGuide, SolverGuide};
use gamebench_core::rules::{BitPlanes, Layout, Planes, PositionError, Symmetry};
use gamebench_core::{
    Appearance, Board, Cell, Counter, Grid, Key, Look, MoveError, MoveList, Notation, Player, Surface, Value,
};

use crate::text::{parse_side, require};
use crate::{Terms, Weighted};

const RULES: &str =
    "Sow the seeds of one of your six pits anticlockwise, one in each pit and in your own store.
A last seed in your store earns another turn.
A last seed in an empty pit of yours captures itself and the seeds opposite, if there are any.
When one side's pits are empty, the other keeps its seeds. The fuller store wins.";

/// How many seeds each pit may start with.
pub const SEEDS: RangeInclusive<u8> = 1..=6;

const PITS: usize = 6;
const STORE: usize = PITS;
/// The places that a player sows: all but the opponent's store.
const LAP: usize = 2 * PITS + 1;
const MAX_SEEDS: u8 = 72;
/// The seeds that the planes show of a pit, and of a store.
const PIT_CELLS: usize = 15;
const STORE_CELLS: usize = 128 - PITS * PIT_CELLS;

/// The default heuristic: a seed in the store counts four times as much as one in a pit.
pub const SEEDS_HELD: Weighted<2> = Weighted([4.0, 1.0]);
/// The difference between the stores.
pub const STORES: Weighted<2> = Weighted([4.0, 0.0]);

/// Each player's pits in the order of sowing, and then their store.
type Sides = [[u8; PITS + 1]; 2];

/// For each pit and its seeds, what a move adds to the mover's side and to the other. A loop over the seeds
/// would end unpredictably.
static SOWINGS: [[Sides; MAX_SEEDS as usize + 1]; PITS] = {
    let mut sowings = [[[[0_u8; PITS + 1]; 2]; MAX_SEEDS as usize + 1]; PITS];
    let mut index = 0;
    while index < PITS * MAX_SEEDS as usize {
        let (pit, seeds) = (index % PITS, index / PITS + 1);
        let (mut sowing, last) = (sowings[pit][seeds - 1], (pit + seeds) % LAP);
        sowing[0][pit] = sowing[0][pit].wrapping_sub(1);
        let place = &mut sowing[last / (PITS + 1)][last % (PITS + 1)];
        *place = place.wrapping_add(1);
        sowings[pit][seeds] = sowing;
        index += 1;
    }
    sowings
};

/// A position of Kalah. `First` is South.
#[derive(Clone, Debug)]
pub struct Kalah {
    sides: Sides,
    next: Player,
    earlier: Vec<(Sides, Player)>,
}

impl Default for Kalah {
    /// The start with four seeds in each pit.
    fn default() -> Self {
        Self::new(4).expect("it is in range")
    }
}

impl Kalah {
    /// The start with `seeds` in each pit, or `None` if that is outside [`SEEDS`].
    pub fn new(seeds: u8) -> Option<Self> {
        let mut side = [seeds; PITS + 1];
        side[STORE] = 0;
        SEEDS.contains(&seeds).then(|| Self { sides: [side; 2], next: Player::First, earlier: Vec::new() })
    }

    #[inline(always)]
    fn seeds_in_play(&self) -> [Value; 2] {
        self.sides.map(|side| side[..PITS].iter().sum::<u8>().into())
    }

    #[inline(always)]
    fn lead(&self) -> Value {
        Value::from(self.sides[0][STORE]) - Value::from(self.sides[1][STORE])
    }

    /// How many of the opponent's seeds a move from `pit` captures.
    #[inline(always)]
    fn prey(&self, pit: usize) -> u8 {
        let (own, other) = (&self.sides[self.next.index()], &self.sides[self.next.opponent().index()]);
        let seeds = usize::from(own[pit]);
        let (last, has_gone_round) = ((pit + seeds) % LAP, pit + seeds >= LAP);
        let ends_alone = (1..=LAP).contains(&seeds) && last < PITS && (own[last] == 0 || last == pit);
        if ends_alone { other[PITS - 1 - last] + u8::from(has_gone_round) } else { 0 }
    }
}

impl Board for Kalah {
    /// One of the mover's pits, from 0 in the order of sowing.
    type Move = u8;

    const KEY_BITS: u32 = 1 + 14 * 7;
    const MAX_SCORE: Value = MAX_SEEDS as Value;
    const MOVE_INDICES: usize = PITS;

    #[inline(always)]
    fn next_player(&self) -> Player {
        self.next
    }

    /// Extra turns come first, and among them those near the store, which do not spoil the others.
    #[inline(always)]
    fn valid_moves(&self) -> MoveList<u8> {
        let (mut pits, mut count, own) = ([0; 32], 0, &self.sides[self.next.index()]);
        let extra_turns: [bool; PITS] =
            std::array::from_fn(|pit| (pit + usize::from(own[pit])) % LAP == STORE);
        for wants_extra_turn in [true, false] {
            for pit in (0..PITS).rev() {
                // Without a branch, which could not be predicted.
                pits[count] = pit as u8;
                count += usize::from((own[pit] > 0) & (extra_turns[pit] == wants_extra_turn));
            }
        }
        MoveList::from_buf_and_len(pits, count)
    }

    #[inline(always)]
    fn do_move(&mut self, pit: u8) {
        self.earlier.push((self.sides, self.next));
        let (mover, pit, prey) = (self.next.index(), usize::from(pit), self.prey(pit.into()));
        let seeds = usize::from(self.sides[mover][pit]);
        for (side, changes) in [mover, 1 - mover].into_iter().zip(&SOWINGS[pit][seeds]) {
            self.sides[side] =
                std::array::from_fn(|place| self.sides[side][place].wrapping_add(changes[place]));
        }
        let place = (pit + seeds) % LAP;
        if prey > 0 {
            (self.sides[mover][place], self.sides[1 - mover][PITS - 1 - place]) = (0, 0);
            self.sides[mover][STORE] += 1 + prey;
        }
        if place != STORE {
            self.next = self.next.opponent();
        }
    }

    #[inline(always)]
    fn undo_move(&mut self, _pit: u8) {
        (self.sides, self.next) = self.earlier.pop().expect("a move was played");
    }

    #[inline(always)]
    fn winner(&self) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|player| self.is_end_position() && player.sign() * self.final_score() > 0)
    }

    #[inline(always)]
    fn is_end_position(&self) -> bool {
        self.sides.iter().any(|side| side[..PITS] == [0; PITS])
    }

    #[inline(always)]
    fn heuristic_value(&self) -> Value {
        SEEDS_HELD.sum(self)
    }

    #[inline(always)]
    fn key(&self) -> Option<Key> {
        let pack = |side: &[u8; PITS + 1]| side.iter().fold(0, |key, &seeds| key << 7 | u64::from(seeds));
        let [south, north] = self.sides.each_ref().map(pack).map(Key::from);
        Some((south << 49 | north) << 1 | self.next.index() as Key)
    }

    #[inline(always)]
    fn move_index(&self, pit: u8) -> usize {
        pit.into()
    }

    fn guide() -> impl Guide<Self> {
        Advice
    }

    #[inline(always)]
    fn final_score(&self) -> Value {
        self.terms().iter().sum()
    }

    #[inline(always)]
    fn score_bounds(&self) -> (Value, Value) {
        let [south, north] = self.seeds_in_play();
        (self.lead() - south - north, self.lead() + south + north)
    }
}

/// A column for each of a player's pits and one for the store, filled from the top with a cell for each seed.
impl Planes for Kalah {
    fn layout(&self) -> Layout {
        let bit = |x, y| (x == STORE || y < PIT_CELLS).then_some(PIT_CELLS * x + y);
        Layout::new(PITS + 1, STORE_CELLS, 1).numbered(bit).symmetric(&[Symmetry::SWAP_PLAYERS])
    }

    #[inline(always)]
    fn planes(&self, planes: &mut BitPlanes) {
        for (player, side) in Player::BOTH.into_iter().zip(&self.sides) {
            let column = |place: usize, cells| (1_u64 << usize::from(side[place]).min(cells)) - 1;
            let store = u128::from(column(STORE, STORE_CELLS));
            let bits =
                (0..PITS).rfold(store, |bits, pit| bits << PIT_CELLS | u128::from(column(pit, PIT_CELLS)));
            planes.own(player, 0).set_bits(bits);
        }
    }
}

/// What the engines are told beyond the rules.
#[derive(Clone)]
struct Advice;

impl SearchGuide<Kalah> for Advice {
    /// Captures, the largest first.
    fn forcing_moves(&self, board: &Kalah, _: Forcing<u8>, moves: &mut Vec<u8>) {
        let start = moves.len();
        moves.extend((0..PITS as u8).filter(|&pit| board.prey(pit.into()) > 0));
        moves[start..].sort_unstable_by_key(|&pit| std::cmp::Reverse(board.prey(pit.into())));
    }
}

impl SolverGuide<Kalah> for Advice {}
impl MctsGuide<Kalah> for Advice {}

impl Terms<2> for Kalah {
    const NAMES: [&'static str; 2] = ["store", "pits"];
    const WIDEST: Widest = Widest::Portable;

    #[inline(always)]
    fn terms(&self) -> [Value; 2] {
        let [south, north] = self.seeds_in_play();
        [self.lead(), south - north]
    }
}

fn pit_name(owner: Player, pit: usize) -> String {
    char::from(b'a' + (PITS * owner.index() + pit) as u8).into()
}

impl Notation for Kalah {
    /// `a` to `f` are South's pits and `g` to `l` North's, in the order of sowing.
    fn format_move(&self, pit: u8) -> String {
        pit_name(self.next, pit.into())
    }

    #[inline]
    fn text_index(&self, pit: u8) -> Option<u16> {
        Some(u16::from(pit) * 2 + self.next.index() as u16)
    }

    fn parse_move(&self, text: &str) -> Result<u8, MoveError> {
        let name = |pit| pit_name(self.next, pit);
        let pit = (0..PITS).find(|&pit| text.eq_ignore_ascii_case(&name(pit)));
        pit.map(|pit| pit as u8).ok_or_else(|| {
            MoveError::Unreadable(format!("the mover's pits are {} to {}", name(0), name(PITS - 1)))
        })
    }

    fn refusal(&self, _pit: u8) -> Option<String> {
        Some("the pit is empty".into())
    }

    fn has_one_character_moves(&self) -> bool {
        true
    }

    /// South's pits and store, then North's, and the side to move: `4-4-4-4-4-4-0/4-4-4-4-4-4-0 s`.
    fn format_position(&self) -> Option<String> {
        let [south, north] = self.sides.map(|side| side.map(|seeds| seeds.to_string()).join("-"));
        Some(format!("{south}/{north} {}", ['s', 'n'][self.next.index()]))
    }

    fn parse_position(&self, text: &str) -> Result<Self, PositionError> {
        let (counts, side) = text.trim().rsplit_once(char::is_whitespace).unwrap_or((text, ""));
        let next = parse_side(side, ['s', 'n'])?;
        let parse_counts = |text: &str| {
            let spaced = text.replace(',', " ");
            let counts: Vec<_> = if text.contains('-') {
                text.split('-').collect()
            } else {
                spaced.split_whitespace().collect()
            };
            counts.iter().map(|count| count.trim().parse().ok()).collect::<Option<Vec<u8>>>()?.try_into().ok()
        };
        let sides = counts
            .split_once('/')
            .and_then(|(south, north)| Some([parse_counts(south)?, parse_counts(north)?]));
        let sides: Sides = sides.ok_or_else(|| {
            PositionError(
                "each side needs the seeds of six pits and a store, as in 4-4-4-4-4-4-0/4-4-4-4-4-4-0".into(),
            )
        })?;
        let total: u32 = sides.as_flattened().iter().copied().map(u32::from).sum();
        require(total <= MAX_SEEDS.into(), format!("there are {total} seeds, but the limit is {MAX_SEEDS}"))?;
        Ok(Self { sides, next, earlier: Vec::new() })
    }
}

impl Appearance for Kalah {
    fn look(&self) -> Look {
        let grid = Grid::new(Surface::Pits, PITS, 2, |x, y| {
            let (owner, pit) = if y == 1 { (Player::First, x) } else { (Player::Second, PITS - 1 - x) };
            Cell {
                label: Some(self.sides[owner.index()][pit].to_string()),
                action: Some(pit_name(owner, pit)),
                ..Cell::default()
            }
        });
        let kept = if self.is_end_position() { self.seeds_in_play() } else { [0; 2] };
        let stores = [0, 1].map(|side| Value::from(self.sides[side][STORE]) + kept[side]);
        Look {
            grid: Some(grid),
            player_names: ["South", "North"],
            counters: vec![Counter { name: "store", values: stores }],
            ..Look::default()
        }
    }

    fn rules_text(&self) -> Option<String> {
        Some(RULES.into())
    }
}

/// The game `kalah`, with the option `seeds`.
#[cfg(feature = "game")]
pub fn game() -> gamebench_core::Game {
    gamebench_core::Game::with_variants("kalah", |options| {
        let seeds = options.number("seeds", SEEDS)?.unwrap_or(4);
        let variant = gamebench_core::Variant::builder(Kalah::new(seeds).expect("it is in range"))
            .planes()
            .setting("seeds", seeds)
            .heuristic("seeds", "the seeds in the stores and, for less, in the pits", SEEDS_HELD)
            .heuristic("stores", "the difference between the stores", STORES)
            .build();
        with_learned!(variant, "kalah")
    })
    .described("Kalah: sow seeds to fill your store")
    .option("seeds", "the seeds in each pit, 1 to 6 (default 4)", 3..=6)
}
