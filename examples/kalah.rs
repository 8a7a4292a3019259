//! Kalah, with extra turns and a final margin: `cargo run --release --example kalah -- play kalah`.
//!
//! A move sows the seeds of one of the mover's six pits anticlockwise, past the opponent's store. A
//! last seed in the mover's store earns another turn. One in an empty pit of the mover's captures
//! itself and the seeds opposite, if there are any. When a side is empty, the other keeps its seeds.

use gamebench_core::{
    Appearance, Board, Cell, Counter, Game, Grid, Key, Look, MoveError, MoveList, Notation, Player, Surface,
    Value,
};

const PITS: usize = 6;
const STORE: usize = PITS;

/// Each player's pits in the order of sowing, and then their store.
type Sides = [[u8; PITS + 1]; 2];

/// A position of Kalah.
#[derive(Clone)]
pub struct Kalah {
    sides: Sides,
    next: Player,
    history: Vec<(Sides, Player)>,
}

impl Kalah {
    /// The start, with up to 6 `seeds` in each pit.
    pub fn new(seeds: u8) -> Self {
        let mut side = [seeds; PITS + 1];
        side[STORE] = 0;
        Self { sides: [side; 2], next: Player::First, history: Vec::new() }
    }

    fn seeds_in_play(&self) -> [Value; 2] {
        self.sides.map(|side| side[..PITS].iter().sum::<u8>().into())
    }

    fn lead(&self) -> Value {
        Value::from(self.sides[0][STORE]) - Value::from(self.sides[1][STORE])
    }
}

impl Board for Kalah {
    /// One of the mover's pits.
    type Move = usize;

    const KEY_BITS: u32 = 1 + 14 * 7;
    const MAX_SCORE: Value = 72;
    const MOVE_INDICES: usize = PITS;

    fn next_player(&self) -> Player {
        self.next
    }

    fn valid_moves(&self) -> MoveList<usize> {
        // Pits near the store come first: they give the extra turns that do not spoil the others.
        (0..PITS).rev().filter(|&pit| self.sides[self.next.index()][pit] > 0).collect()
    }

    fn do_move(&mut self, pit: usize) {
        self.history.push((self.sides, self.next));
        let mover = self.next.index();
        let (mut side, mut place) = (mover, pit);
        for _ in 0..std::mem::take(&mut self.sides[mover][pit]) {
            let last_place = if side == mover { STORE } else { PITS - 1 };
            (side, place) = if place == last_place { (1 - side, 0) } else { (side, place + 1) };
            self.sides[side][place] += 1;
        }
        if place == STORE {
            return;
        }
        let opposite = PITS - 1 - place;
        if side == mover && self.sides[mover][place] == 1 && self.sides[1 - mover][opposite] > 0 {
            self.sides[mover][place] = 0;
            self.sides[mover][STORE] += 1 + std::mem::take(&mut self.sides[1 - mover][opposite]);
        }
        self.next = self.next.opponent();
    }

    fn undo_move(&mut self, _pit: usize) {
        (self.sides, self.next) = self.history.pop().expect("a move was played");
    }

    fn winner(&self) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|player| self.is_end_position() && player.sign() * self.final_score() > 0)
    }

    fn is_end_position(&self) -> bool {
        self.sides.iter().any(|side| side[..PITS] == [0; PITS])
    }

    fn heuristic_value(&self) -> Value {
        let [first, second] = self.seeds_in_play();
        4 * self.lead() + first - second
    }

    fn key(&self) -> Option<Key> {
        let counts = self.sides.as_flattened().iter();
        Some(counts.fold(self.next.index() as Key, |key, &seeds| key << 7 | Key::from(seeds)))
    }

    fn move_index(&self, pit: usize) -> usize {
        pit
    }

    fn final_score(&self) -> Value {
        let [first, second] = self.seeds_in_play();
        self.lead() + first - second
    }

    fn score_bounds(&self) -> (Value, Value) {
        let [first, second] = self.seeds_in_play();
        (self.lead() - first - second, self.lead() + first + second)
    }
}

impl Notation for Kalah {
    /// `a` to `f` are First's pits and `g` to `l` Second's, in the order of sowing.
    fn format_move(&self, pit: usize) -> String {
        pit_name(self.next, pit).into()
    }

    fn parse_move(&self, text: &str) -> Result<usize, MoveError> {
        let name = |pit| pit_name(self.next, pit);
        let pit = (0..PITS).find(|&pit| text.eq_ignore_ascii_case(&name(pit).to_string()));
        pit.ok_or_else(|| {
            MoveError::Unreadable(format!("the mover's pits are {} to {}", name(0), name(PITS - 1)))
        })
    }

    fn refusal(&self, _pit: usize) -> Option<String> {
        Some("the pit is empty".into())
    }

    fn has_one_character_moves(&self) -> bool {
        true
    }
}

fn pit_name(owner: Player, pit: usize) -> char {
    char::from(b'a' + (PITS * owner.index() + pit) as u8)
}

impl Appearance for Kalah {
    fn look(&self) -> Look {
        let grid = Grid::new(Surface::Pits, PITS, 2, |x, y| {
            let (owner, pit) = if y == 1 { (Player::First, x) } else { (Player::Second, PITS - 1 - x) };
            Cell {
                label: Some(self.sides[owner.index()][pit].to_string()),
                action: Some(pit_name(owner, pit).into()),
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
}

fn main() -> std::process::ExitCode {
    let kalah = Game::with_variants("kalah", |options| {
        let seeds = options.number("seeds", 1..=6)?.unwrap_or(4);
        Ok(gamebench_core::Variant::builder(Kalah::new(seeds)).setting("seeds", seeds).build())
    });
    gamebench_app::run([kalah.option("seeds", "the seeds in each pit, from 1 to 6", 3..=6)])
}
