//! One game between two engines.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cpu_time::ThreadTime;
use gamebench_core::engines::Clock;
use gamebench_core::host::AnyMove;
use gamebench_core::rules::roll;
use gamebench_core::{
    AnyBoard, Appearance, Board, Choice, Limits, Notation, Outcome, Player, Position, Request, Rng,
};

use super::{Allowance, Desk, Failure, Fault, Job};
use crate::digest::Digest;
use crate::entrant::Competitor;
use crate::openings::Opening;
use crate::{ArenaError, Cost, GameRecord, Reason, Rules};

/// Rolls do not count towards the move limit, but a game that only rolls must end too.
const MAX_ROLLS_PER_PLY: usize = 16;

/// A game to be played.
pub(crate) struct Fixture {
    start: AnyBoard,
    opening: Arc<Opening>,
    pair: u32,
    /// By [`Player::index`].
    sides: [Arc<Competitor>; 2],
    /// Those whose engines are worth keeping for later games.
    field: Arc<[Arc<Competitor>]>,
    seed: u64,
    rules: Rules,
    /// Shared, so that the game can be recorded even if an engine never returns.
    sheet: Mutex<Sheet>,
}

#[derive(Default)]
struct Sheet {
    moves: Vec<smol_str::SmolStr>,
    cost: [Cost; 2],
    called: Player,
}

impl Fixture {
    /// The game in which the engines at `places` in `field` play `opening`, the `pair`th of its book.
    pub fn new(
        start: &AnyBoard,
        (pair, opening): (u32, Arc<Opening>),
        field: &Arc<[Arc<Competitor>]>,
        places: [usize; 2],
        seed: u64,
        rules: Rules,
    ) -> Self {
        let sides = places.map(|place| field[place].clone());
        Self {
            start: start.clone(),
            opening,
            pair,
            sides,
            field: field.clone(),
            seed,
            rules,
            sheet: Mutex::default(),
        }
    }

    fn sheet(&self) -> MutexGuard<'_, Sheet> {
        self.sheet.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn record(&self, result: Outcome, reason: Reason, detail: Option<String>) -> GameRecord {
        let Sheet { moves, cost, .. } = std::mem::take(&mut *self.sheet());
        let [first, second] = self.sides.each_ref().map(|side| side.name.as_str().into());
        let rounded = |seconds: f64| (seconds * 1e6).round() / 1e6;
        GameRecord {
            game: self.sides[0].game.as_str().into(),
            budget: self.sides[0].budget.as_deref().map(Into::into),
            pair: self.pair,
            first,
            second,
            fen: self.opening.fen.clone(),
            moves,
            opening: self.opening.moves.len(),
            result,
            reason,
            detail,
            cost: cost.map(|cost| Cost {
                seconds: rounded(cost.seconds),
                cpu_seconds: cost.cpu_seconds.map(rounded),
                ..cost
            }),
        }
    }

    /// The same for any order of play, and different for each engine in each game.
    fn engine_seed(&self, player: Player) -> u64 {
        let names = self.sides.iter().map(|side| side.name.as_str());
        Digest::new().number(self.seed).number(self.pair.into()).texts(names).text(player.name()).finish()
    }

    /// What is left of `player`'s clock after `spent`, with `extra` time thrown in.
    fn clock(&self, player: Player, spent: &Cost, extra: f64) -> Option<Clock> {
        let [Clock { remaining, increment }, _] = self.sides[player.index()].setup.limits.clocks?;
        let left =
            remaining.as_secs_f64() + increment.as_secs_f64() * spent.moves as f64 - spent.seconds + extra;
        Some(Clock {
            remaining: Duration::try_from_secs_f64(left.max(0.0)).unwrap_or(Duration::MAX),
            increment,
        })
    }

    /// Asks `player` for its move, and books what that cost.
    fn ask(
        &self,
        desk: &Desk,
        position: &Position<AnyBoard>,
        player: Player,
    ) -> Result<Choice<AnyMove>, Failure> {
        let side = &self.sides[player.index()];
        let spent = {
            let mut sheet = self.sheet();
            sheet.called = player;
            sheet.cost
        };
        let clock = |player: Player, extra| self.clock(player, &spent[player.index()], extra);
        let clocks =
            clock(player, 0.0).map(|own| Player::BOTH.map(|player| clock(player, 0.0).unwrap_or(own)));
        let limits = Limits { clocks, ..side.setup.limits };
        let allowance = Allowance::for_move(
            &limits,
            clock(player, self.rules.margin).map(|own| own.remaining),
            &self.rules,
        );
        let ((analysis, cpu_time), elapsed) = desk.call(side, allowance, |engine, stop| {
            let started = side.is_on_one_thread.then(ThreadTime::try_now).and_then(Result::ok);
            let analysis = engine.think(position, Request::new(limits).stop(stop))?;
            Ok((analysis, started.and_then(|started| started.try_elapsed().ok())))
        })?;
        self.sheet().cost[player.index()] += Cost {
            moves: 1,
            nodes: analysis.statistics.nodes,
            depth: analysis.statistics.depth.into(),
            seconds: elapsed.as_secs_f64(),
            cpu_seconds: cpu_time.map(|time| time.as_secs_f64()),
        };
        Ok(analysis.choice)
    }
}

impl Job for Fixture {
    type Output = GameRecord;

    fn run(&self, desk: &Desk) -> Result<GameRecord, Failure> {
        desk.retain(|owner| self.field.iter().any(|competitor| Arc::ptr_eq(competitor, owner)));
        let start = self
            .opening
            .fen
            .as_ref()
            .map_or_else(|| Ok(self.start.clone()), |fen| self.start.parse_position(fen));
        let unreadable =
            |cause| ArenaError::BrokenGame(format!("the game refuses a position that it wrote: {cause}"));
        let mut position = Position::new(start.map_err(|cause| Failure::Fatal(unreadable(cause)))?);
        let play = |position: &mut Position<AnyBoard>, mv: AnyMove| {
            position.play_unchecked(mv);
            self.sheet().moves.push(mv.as_str().into());
        };
        self.opening.moves.iter().for_each(|&mv| play(&mut position, mv));
        for player in Player::BOTH {
            self.sheet().called = player;
            desk.new_game(&self.sides[player.index()], self.engine_seed(player), &self.rules)?;
        }
        // Both games of a pair get the same dice, which no engine's seed gives away.
        let mut dice =
            Rng::with_seed(Digest::new().text("dice").number(self.seed).number(self.pair.into()).finish());
        let (mut rolls, max_plies) = (0, self.rules.max_plies as usize);
        loop {
            let board = position.board();
            if let Some(outcome) = board.outcome() {
                return Ok(self.record(outcome, Reason::Rules, board.look().ending));
            }
            if position.moves().len() - rolls >= max_plies || rolls / MAX_ROLLS_PER_PLY >= max_plies {
                return Ok(self.record(Outcome::Draw, Reason::MoveLimit, None));
            }
            if let Some(mv) = roll(board, &mut dice) {
                rolls += 1;
                play(&mut position, mv);
                continue;
            }
            let player = board.next_player();
            match self.ask(desk, &position, player)? {
                Choice::Play(mv) if board.is_valid_move(mv) => play(&mut position, mv),
                Choice::Play(mv) => {
                    let cause = board.refusal(mv).unwrap_or_else(|| "not a legal move here".into());
                    return Err(Failure::fault(Reason::IllegalMove, format!("{mv}: {cause}")));
                }
                Choice::Resign => {
                    return Ok(self.record(Outcome::Win(player.opponent()), Reason::Resignation, None));
                }
            }
        }
    }

    fn forfeit(&self, Fault { reason, detail }: Fault) -> GameRecord {
        let winner = self.sheet().called.opponent();
        self.record(Outcome::Win(winner), reason, Some(detail))
    }
}
