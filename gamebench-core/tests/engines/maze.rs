//! A random game: rooms on levels, joined by seeded doors. It has transpositions, extra turns, draws,
//! margins and wins by either side at any move, and can be given hooks and faults.

use std::time::Duration;

use gamebench_core::guides::{Forcing, Guide, MctsGuide, Omitted, Order, SearchGuide, SolverGuide};
use gamebench_core::{Board, Key, MoveList, Player, Tactics, Value};
use proptest::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keys {
    #[default]
    Exact,
    None,
    /// Many rooms share a key.
    Colliding,
    TooWide,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fault {
    #[default]
    None,
    /// Rooms on this level have no doors, yet do not end the game.
    DeadEnd(u32),
    HugeScore,
    HugeIndex,
    HugeHeuristic,
    /// Levels wrap round and nothing ends the game.
    Loop,
    /// Each move takes this long.
    Slow(Duration),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    pub seed: u64,
    pub levels: u32,
    pub rooms: u32,
    pub max_doors: u32,
    /// One room in this many ends the game early.
    pub ending_odds: u64,
    /// Whether a door may skip a level, so that a room recurs at another depth.
    pub has_shortcuts: bool,
    pub has_hooks: bool,
    pub keys: Keys,
    pub fault: Fault,
}

impl Plan {
    /// Far too large to search to the end.
    pub fn vast() -> Self {
        Self { levels: 200, rooms: 1 << 24, max_doors: 12, ending_odds: u64::MAX, ..Self::default() }
    }

    pub fn small() -> impl Strategy<Value = Self> {
        let keys = prop_oneof![3 => Just(Keys::Exact), 1 => Just(Keys::None)];
        (any::<u64>(), 1..9u32, 1..30u32, 1..7u32, 3..30u64, any::<[bool; 2]>(), keys).prop_map(
            |(seed, levels, rooms, max_doors, ending_odds, [has_shortcuts, has_hooks], keys)| Self {
                seed,
                levels,
                rooms,
                max_doors,
                ending_odds,
                has_shortcuts,
                has_hooks,
                keys,
                fault: Fault::None,
            },
        )
    }

    pub fn start(self) -> Maze {
        Maze { plan: self, path: vec![Room::default()] }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Room {
    level: u32,
    number: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    plan: Plan,
    path: Vec<Room>,
}

impl Maze {
    pub fn room(&self) -> Room {
        *self.path.last().unwrap()
    }

    /// A random number that belongs to this room and `topic`.
    fn draw(&self, topic: u64) -> u64 {
        let Room { level, number } = self.room();
        let mix = |word: u64| (word ^ word >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mix(mix(mix(self.plan.seed ^ topic) ^ u64::from(level) << 32 ^ u64::from(number))) >> 16
    }

    fn after(&self, door: u32) -> Self {
        let mut next = self.clone();
        next.do_move(door);
        next
    }

    fn ends_with_win_for(&self, door: u32, player: Player) -> bool {
        self.after(door).winner() == Some(player)
    }
}

impl Board for Maze {
    type Move = u32;
    const KEY_BITS: u32 = 40;
    const MAX_SCORE: Value = 20;
    const MOVE_INDICES: usize = 400;

    fn next_player(&self) -> Player {
        let takes_extra_turn = self.draw(1).is_multiple_of(5);
        Player::BOTH[(self.room().level as usize + usize::from(takes_extra_turn)) % 2]
    }

    fn valid_moves(&self) -> MoveList<u32> {
        if self.plan.fault == Fault::DeadEnd(self.room().level) {
            return MoveList::new();
        }
        (0..=self.draw(2) as u32 % self.plan.max_doors).collect()
    }

    fn do_move(&mut self, door: u32) {
        if let Fault::Slow(delay) = self.plan.fault {
            std::thread::sleep(delay);
        }
        let draw = self.draw(100 + u64::from(door));
        let level = self.room().level + 1 + u32::from(self.plan.has_shortcuts && draw.is_multiple_of(4));
        let level = if self.plan.fault == Fault::Loop { level % self.plan.levels } else { level };
        self.path.push(Room { level, number: (draw >> 8) as u32 % self.plan.rooms });
    }

    fn undo_move(&mut self, _door: u32) {
        self.path.pop();
    }

    fn winner(&self) -> Option<Player> {
        let score = if self.is_end_position() { self.final_score() } else { 0 };
        (score != 0).then_some(if score > 0 { Player::First } else { Player::Second })
    }

    fn is_end_position(&self) -> bool {
        let level = self.room().level;
        level >= self.plan.levels || (level > 0 && self.draw(3).is_multiple_of(self.plan.ending_odds))
    }

    fn heuristic_value(&self) -> Value {
        let value = (self.draw(4) % 201) as Value - 100;
        if self.plan.fault == Fault::HugeHeuristic { value.saturating_mul(Value::MAX) } else { value }
    }

    fn key(&self) -> Option<Key> {
        let exact = Key::from(self.room().level) << 24 | Key::from(self.room().number);
        match self.plan.keys {
            Keys::Exact => Some(exact),
            Keys::None => None,
            Keys::Colliding => Some(exact % 7),
            Keys::TooWide => Some(exact | 1 << 50),
        }
    }

    fn rules_key(&self) -> u64 {
        self.plan.seed
    }

    fn move_index(&self, door: u32) -> usize {
        door as usize + if self.plan.fault == Fault::HugeIndex { 400 } else { 0 }
    }

    fn final_score(&self) -> Value {
        let score = if self.draw(5).is_multiple_of(5) { 0 } else { (self.draw(6) % 41) as Value - 20 };
        if self.plan.fault == Fault::HugeScore { 21 } else { score }
    }

    fn guide() -> impl Guide<Self> {
        Hooks
    }

    fn tactics(&self) -> Tactics {
        let player = self.next_player();
        if !self.plan.has_hooks {
            Tactics::Unknown
        } else if self.valid_moves().into_iter().any(|door| self.ends_with_win_for(door, player)) {
            Tactics::WinsIn(1)
        } else if self.draw(9).is_multiple_of(4) {
            Tactics::Threatened
        } else {
            Tactics::Unknown
        }
    }
}

#[derive(Clone)]
struct Hooks;

impl SearchGuide<Maze> for Hooks {
    /// Some rooms leave out the doors that lose at once, and others an arbitrary half.
    fn search_moves(&self, maze: &Maze, _: Order, moves: &mut Vec<u32>) -> Option<Omitted> {
        let (doors, opponent) = (maze.valid_moves().into_iter(), maze.next_player().opponent());
        if !maze.plan.has_hooks {
            None
        } else if maze.draw(7).is_multiple_of(2) {
            moves.extend(doors.filter(|&door| !maze.ends_with_win_for(door, opponent)));
            Some(Omitted::LoseWithin(1))
        } else {
            moves.extend(doors.step_by(2));
            Some(Omitted::Unlikely)
        }
    }

    fn forcing_moves(&self, maze: &Maze, _: Forcing<u32>, moves: &mut Vec<u32>) {
        moves.extend(
            maze.valid_moves().pop().filter(|_| maze.plan.has_hooks && maze.draw(8).is_multiple_of(3)),
        );
    }
}

impl SolverGuide<Maze> for Hooks {
    fn is_nearly_solved(&self, maze: &Maze, _target: Value) -> bool {
        maze.plan.has_hooks && maze.room().level + 3 > maze.plan.levels
    }
}

impl MctsGuide<Maze> for Hooks {}
