//! Pig, the simplest game of dice in which choices matter.

use std::ops::RangeInclusive;

use gamebench_core::cpu::Widest;
use gamebench_core::rules::{BitPlanes, Layout, Planes, PositionError, Symmetry};
use gamebench_core::{
    Analysis, Appearance, Board, Choice, Counter, Engine, EngineError, Heuristic, Key, Look, MoveList,
    Notation, Player, Position, Request, Value,
};

use crate::text::{parse_side, require};

/// The points that a game may be played to.
pub const GOALS: RangeInclusive<u8> = 2..=240;

/// Beyond this turn total, another roll loses more points on average than it gains.
const BREAK_EVEN: u8 = 20;
/// The mean and the variance of the points from a turn that holds at 20.
const TURN_MEAN: f32 = 8.14;
const TURN_VARIANCE: f32 = 111.0;
const SCALE: Value = 1000;

/// A player's choice, or what the die shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Throws the die.
    Roll,
    /// Banks the turn total.
    Hold,
    /// The die shows this face, from 1 to 6.
    Face(u8),
}

#[derive(Clone, Copy, Debug)]
struct Table {
    scores: [u8; 2],
    turn_total: u8,
    next: Player,
    is_rolling: bool,
    /// The face that the die has just shown.
    die: Option<u8>,
}

/// A position of Pig.
#[derive(Clone, Debug)]
pub struct Pig {
    goal: u8,
    now: Table,
    earlier: Vec<Table>,
}

impl Default for Pig {
    /// A game to 100.
    fn default() -> Self {
        Self::new(100).expect("it is in range")
    }
}

impl Pig {
    /// The start of a game to `goal`, or `None` if that is outside [`GOALS`].
    pub fn new(goal: u8) -> Option<Self> {
        let now = Table { scores: [0; 2], turn_total: 0, next: Player::First, is_rolling: false, die: None };
        GOALS.contains(&goal).then(|| Self { goal, now, earlier: Vec::new() })
    }

    /// The points that the side to move would bank by holding.
    pub fn turn_total(&self) -> u8 {
        self.now.turn_total
    }
}

impl Board for Pig {
    type Move = Move;

    const KEY_BITS: u32 = 26;
    const MAX_SCORE: Value = 1;
    const MOVE_INDICES: usize = 8;
    const HAS_CHANCE: bool = true;

    #[inline(always)]
    fn next_player(&self) -> Player {
        self.now.next
    }

    #[inline]
    fn valid_moves(&self) -> MoveList<Move> {
        match self.now {
            Table { is_rolling: true, .. } => (1..=6).map(Move::Face).collect(),
            Table { turn_total: 0, .. } => MoveList::from_slice(&[Move::Roll]),
            Table { turn_total: BREAK_EVEN.., .. } => MoveList::from_slice(&[Move::Hold, Move::Roll]),
            _ => MoveList::from_slice(&[Move::Roll, Move::Hold]),
        }
    }

    #[inline(always)]
    fn chances(&self) -> Option<MoveList<(Move, f64)>> {
        self.now.is_rolling.then(|| (1..=6).map(|face| (Move::Face(face), 1.0 / 6.0)).collect())
    }

    #[inline]
    fn do_move(&mut self, mv: Move) {
        self.earlier.push(self.now);
        let now = &mut self.now;
        (now.is_rolling, now.die) = (mv == Move::Roll, None);
        if let Move::Face(face) = mv {
            (now.die, now.turn_total) = (Some(face), if face == 1 { 0 } else { now.turn_total + face });
        }
        let score = &mut now.scores[now.next.index()];
        if matches!(mv, Move::Hold | Move::Face(1)) || *score + now.turn_total >= self.goal {
            *score += std::mem::take(&mut now.turn_total);
            now.next = now.next.opponent();
        }
    }

    #[inline(always)]
    fn undo_move(&mut self, _mv: Move) {
        self.now = self.earlier.pop().expect("a move was played");
    }

    #[inline(always)]
    fn winner(&self) -> Option<Player> {
        Player::BOTH.into_iter().find(|player| self.now.scores[player.index()] >= self.goal)
    }

    #[inline(always)]
    fn is_end_position(&self) -> bool {
        self.winner().is_some()
    }

    #[inline(always)]
    fn heuristic_value(&self) -> Value {
        Race.value(self)
    }

    #[inline(always)]
    fn key(&self) -> Option<Key> {
        let Table { scores: [first, second], turn_total, next, is_rolling, .. } = self.now;
        Some(
            u32::from_le_bytes([first, second, turn_total, 2 * next.index() as u8 + u8::from(is_rolling)])
                .into(),
        )
    }

    fn rules_key(&self) -> u64 {
        self.goal.into()
    }

    #[inline(always)]
    fn move_index(&self, mv: Move) -> usize {
        match mv {
            Move::Roll => 0,
            Move::Face(face) => face.into(),
            Move::Hold => 7,
        }
    }
}

impl Planes for Pig {
    /// A cell for each point: the score in one plane, and the turn total in another.
    fn layout(&self) -> Layout {
        Layout::new(16, usize::from(self.goal).div_ceil(16), 2)
            .with_flags(1)
            .symmetric(&[Symmetry::SWAP_PLAYERS])
    }

    #[inline]
    fn planes(&self, planes: &mut BitPlanes) {
        let cells = |points: u8| {
            [0, 64, 128, 192]
                .map(|first| u64::MAX.unbounded_shr(64 - u32::from(points.saturating_sub(first).min(64))))
        };
        for player in Player::BOTH {
            planes.own(player, 0).set_words(&cells(self.now.scores[player.index()]));
        }
        planes.own(self.now.next, 1).set_words(&cells(self.now.turn_total));
        planes.flag(self.now.next, 0, self.now.is_rolling);
    }
}

/// The odds of the race, if both sides gain by each turn what holding at 20 does.
#[derive(Clone, Copy, Debug)]
pub struct Race;

impl Heuristic<Pig> for Race {
    const WIDEST: Widest = Widest::Portable;

    #[inline(always)]
    fn value(&mut self, pig: &Pig) -> Value {
        let Table { scores, turn_total, next, is_rolling, .. } = pig.now;
        let (total, limit) = (f32::from(turn_total), f32::from(BREAK_EVEN));
        // What the rest of this turn adds: the whole mean at its start, and nothing at the break-even point.
        let room = (limit - total) / limit;
        let gain =
            if room > 0.0 { TURN_MEAN * room * room } else { f32::from(is_rolling) * (limit - total) / 6.0 };
        let [own, other] =
            [next, next.opponent()].map(|player| f32::from(pig.goal - scores[player.index()].min(pig.goal)));
        let own = (own - total - gain).max(0.0);
        // The opponent comes next, which is worth half a turn. The last turn takes as long for few points as for many.
        let (lead, left) = (other - own - TURN_MEAN / 2.0, own + other + TURN_MEAN);
        let deviations = lead / (left * TURN_VARIANCE / TURN_MEAN).sqrt();
        // The logistic curve is the normal one, stretched by 1.7.
        next.sign() * (1.7 * deviations * SCALE as f32) as Value
    }

    fn scale(&self) -> Option<Value> {
        Some(SCALE)
    }
}

/// The textbook player: it rolls until the turn total is 20 or more.
#[derive(Clone, Copy, Debug, Default)]
pub struct HoldAt20;

impl Engine<Pig> for HoldAt20 {
    fn new_game(&mut self, _seed: u64) {}

    fn think(
        &mut self,
        position: &Position<Pig>,
        _: Request<'_, Move>,
    ) -> Result<Analysis<Move>, EngineError> {
        let pig = position.board();
        gamebench_core::engines::require_choice(pig)?;
        Ok(Analysis::bare(Choice::Play(if pig.turn_total() < BREAK_EVEN { Move::Roll } else { Move::Hold })))
    }
}

impl Notation for Pig {
    /// `roll`, `hold`, and the faces `1` to `6`.
    fn format_move(&self, mv: Move) -> String {
        match mv {
            Move::Roll => "roll".into(),
            Move::Hold => "hold".into(),
            Move::Face(face) => face.to_string(),
        }
    }

    /// Both scores, the turn total and the side to move, with `roll` while the die is in the air: `42 37 8 s`.
    fn format_position(&self) -> Option<String> {
        let Table { scores: [first, second], turn_total, next, is_rolling, .. } = self.now;
        Some(format!(
            "{first} {second} {turn_total} {}{}",
            ['f', 's'][next.index()],
            if is_rolling { " roll" } else { "" }
        ))
    }

    fn parse_position(&self, text: &str) -> Result<Self, PositionError> {
        let unreadable =
            || PositionError("give both scores, the turn total and f or s, as in 42 37 8 s".into());
        let fields: Vec<_> = text.split([' ', '\t', ',']).filter(|field| !field.is_empty()).collect();
        let [first, second, total, side, ref rest @ ..] = fields[..] else { return Err(unreadable()) };
        let [first, second, total] =
            [first, second, total].map(|field| field.parse().map_err(|_| unreadable()));
        let is_rolling = matches!(rest, [word] if word.eq_ignore_ascii_case("roll"));
        require(is_rolling || rest.is_empty(), "only `roll` may follow the side to move")?;
        let (scores, turn_total, next): ([u8; 2], u8, _) =
            ([first?, second?], total?, parse_side(side, ['f', 's'])?);
        require(
            scores[next.index()].saturating_add(turn_total) < self.goal,
            "the side to move has reached the goal",
        )?;
        Ok(Self {
            now: Table { scores, turn_total, next, is_rolling, die: None },
            earlier: Vec::new(),
            ..*self
        })
    }
}

impl Appearance for Pig {
    fn look(&self) -> Look {
        let mut totals = [0; 2];
        totals[self.now.next.index()] = self.now.turn_total.into();
        Look {
            text: Some(format!("Turn total: {}", self.now.turn_total)),
            counters: vec![
                Counter { name: "score", values: self.now.scores.map(Value::from) },
                Counter { name: "at stake", values: totals },
            ],
            dice: self.now.die.into_iter().collect(),
            ..Look::default()
        }
    }

    fn rules_text(&self) -> Option<String> {
        Some(format!(
            "Roll the die as often as you dare. Each face from 2 to 6 adds to your turn total.
A 1 loses that total and ends your turn. Hold to add it to your score instead.
The first to reach {}, turn total included, wins.",
            self.goal
        ))
    }
}

/// The game `pig`, with the option `goal` and the engine `hold-at-20`.
#[cfg(feature = "game")]
pub fn game() -> gamebench_core::Game {
    gamebench_core::Game::with_variants("pig", |options| {
        let goal = options.number("goal", GOALS)?.unwrap_or(100);
        Ok(gamebench_core::Variant::builder(Pig::new(goal).expect("it is in range"))
            .setting("goal", goal)
            .heuristic("race", "the odds of the race to the goal", Race)
            .planes()
            .engine("hold-at-20", "rolls until the turn total is 20", || HoldAt20)
            .build())
    })
    .described("Pig: roll a die for points, but a 1 loses the turn")
    .option("goal", "the points that win, 2 to 240 (default 100)", [50, 100, 200])
}
