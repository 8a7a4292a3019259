//! Plays the games, and shortens a failure.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::cursor::{Cursor, Snapshot};
use super::endgame::Oracle;
use super::failure::{Checked, Failure, Fault, Rule, require};
use super::heuristics::{self, Judge};
use super::keys::{Keys, Subject};
use super::position;
use crate::Rng;
use crate::guides::SearchGuide;
use crate::rules::{Board, MAX_PLY};

/// The moves of each position that are played and undone.
const PROBES: usize = 8;

// The work allowed for each position of the games.
const KEY_PLIES: usize = 25;
const SIGN_PLIES: usize = 10;
const ENDGAME_NODES: usize = 40;
const CLAIM_NODES: usize = 300;

const SHORTER_GAMES_TRIED: usize = 300;
const DELETIONS_TRIED: usize = 1500;
/// Each panic prints its message.
const MOST_PANICS: usize = 12;

pub(super) struct Plan<B: Board> {
    pub game: Subject<B>,
    pub seed: u64,
    pub positions: usize,
    pub judges: Vec<Box<dyn Judge<B>>>,
}

/// What a check that passed has covered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The games played.
    pub games: usize,
    /// The positions of those games.
    pub positions: usize,
    /// The endgame positions in which the hooks were compared with the exact score.
    pub solved: usize,
    /// What looks wrong but may be meant.
    pub warnings: Vec<String>,
}

struct Found<M> {
    fault: Fault<M>,
    line: Vec<M>,
}

struct Session<'a, B: Board> {
    kit: &'a Plan<B>,
    cursor: Cursor<B>,
    rng: Rng,
    keys: Keys<B::Move>,
    oracle: Oracle<B::Move>,
    claim_nodes: usize,
    /// Moves that were legal somewhere.
    played: Vec<B::Move>,
    report: Report,
    has_finished_a_game: bool,
}

pub(super) fn run<B: Board>(kit: &Plan<B>) -> Result<Report, Failure> {
    let mut session = Session::new(kit);
    let Err(mut found) = session.guarded(Session::check_all) else { return Ok(session.report) };
    found = session.shortened(found);
    let names = |line: &[B::Move]| {
        let shown = kit.game.presentation.as_ref().filter(|_| !matches!(found.fault.rule, Rule::Notation));
        let written = shown.and_then(|shown| {
            catch_unwind(AssertUnwindSafe(|| (shown.format_line)(&kit.game.start, line))).ok()
        });
        written.unwrap_or_else(|| line.iter().map(|mv| format!("{mv:?}")).collect())
    };
    let (moves, other_moves) = (names(&found.line), found.fault.other_line.as_deref().map(names));
    Err(Failure { rule: found.fault.rule, problem: found.fault.problem, moves, other_moves })
}

impl<'a, B: Board> Session<'a, B> {
    fn new(kit: &'a Plan<B>) -> Self {
        Self {
            kit,
            cursor: Cursor { board: kit.game.start.clone(), line: Vec::new() },
            rng: Rng::with_seed(kit.seed),
            keys: Keys::new(kit.positions.saturating_mul(KEY_PLIES)),
            oracle: Oracle::new(),
            claim_nodes: 0,
            played: Vec::new(),
            report: Report::default(),
            has_finished_a_game: false,
        }
    }

    fn restart(&mut self) {
        self.cursor = Cursor { board: self.kit.game.start.clone(), line: Vec::new() };
    }

    /// Runs `check`, and notes where it failed or the game panicked.
    fn guarded(&mut self, check: impl FnOnce(&mut Self) -> Checked<B::Move>) -> Result<(), Found<B::Move>> {
        let result = catch_unwind(AssertUnwindSafe(|| check(self))).unwrap_or_else(|panic| {
            let message =
                panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            let problem = format!("the game panicked: {}", message.unwrap_or("no message"));
            Err(Fault { rule: Rule::NoPanic, problem, other_line: None })
        });
        result.map_err(|fault| Found { fault, line: self.cursor.line.clone() })
    }

    fn check_all(&mut self) -> Checked<B::Move> {
        while self.report.positions < self.kit.positions.max(1) {
            self.check_game(&[], MAX_PLY)?;
            self.report.games += 1;
        }
        self.restart();
        let plies = self.kit.positions.saturating_mul(SIGN_PLIES);
        let mut warnings =
            heuristics::sign_warnings(&mut self.cursor, &self.kit.judges, plies, &mut self.rng);
        warnings.extend(self.keys.warnings.iter().map(|&warning| warning.into()));
        if !self.has_finished_a_game {
            warnings
                .push(format!("no random game ended within {MAX_PLY} plies, so playouts will all be draws"));
        }
        (self.report.warnings, self.report.solved) = (warnings, self.oracle.solved);
        Ok(())
    }

    /// Looks for the same fault in shorter games, and then in this one without some of its moves.
    fn shortened(&mut self, mut found: Found<B::Move>) -> Found<B::Move> {
        let mut panics = 0;
        let mut try_game = |session: &mut Self, found: &mut Found<B::Move>, opening: &[B::Move], length| {
            if panics >= MOST_PANICS {
                return;
            }
            let Err(other) = session.guarded(|session| session.check_game(opening, length)) else { return };
            panics += usize::from(other.fault.rule == Rule::NoPanic);
            if other.fault.rule == found.fault.rule && other.line.len() < found.line.len() {
                *found = other;
            }
        };
        for _ in 0..SHORTER_GAMES_TRIED.min(self.kit.positions.saturating_mul(4) / found.line.len().max(1)) {
            // A check also looks one move beyond the end of its game.
            let Some(length) = found.line.len().checked_sub(2) else { break };
            try_game(self, &mut found, &[], length);
        }
        for _ in 0..DELETIONS_TRIED {
            let mut line = found.line.clone();
            for _ in 0..self.rng.usize(1..=2) {
                let start = self.rng.usize(..line.len().max(1));
                let most = 1 << self.rng.u32(..4);
                line.drain(start..line.len().min(start + self.rng.usize(1..=most)));
            }
            if line.len() < found.line.len() && self.report.positions < self.kit.positions.saturating_mul(10)
            {
                try_game(self, &mut found, &line, line.len());
            }
        }
        found
    }

    /// Checks a game of up to `length` moves: those of `opening` while they are legal, then random ones.
    fn check_game(&mut self, opening: &[B::Move], length: usize) -> Checked<B::Move> {
        self.restart();
        // It never undoes a move, so it shows up what undoing leaves behind.
        let mut twin = self.kit.game.start.clone();
        let mut snapshots = Vec::new();
        loop {
            let planned = opening.get(self.cursor.line.len());
            let now = self.check_position(&twin, planned)?;
            let mv = planned.filter(|mv| now.moves.contains(mv)).or_else(|| self.rng.choice(&now.moves));
            let Some(&mv) = mv.filter(|_| self.cursor.line.len() < length) else { break };
            self.cursor.line.push(mv);
            twin.do_move(mv);
            let changed = Snapshot::of(&self.cursor.board).difference(&now);
            require!(
                changed.is_none(),
                Clone,
                "the last move, played on a clone, left {}",
                changed.unwrap_or_default()
            );
            self.cursor.board.do_move(mv);
            self.played.push(mv);
            snapshots.push(now);
        }
        self.has_finished_a_game |= twin.is_end_position();
        let line = self.cursor.line.clone();
        if let Some(shown) = &self.kit.game.presentation {
            (shown.check_line)(&self.kit.game.start, &line)?;
        }
        for before in snapshots.iter().rev() {
            self.undo_to(before, line.len() - self.cursor.line.len())?;
        }
        for judge in &self.kit.judges {
            judge.check_line(&mut self.cursor, &line)?;
        }
        line.iter().for_each(|&mv| self.cursor.play(mv));
        self.oracle.nodes_left = ENDGAME_NODES * line.len().max(10);
        while !self.cursor.line.is_empty() {
            self.cursor.undo();
            if self.oracle.solve(&mut self.cursor, 0)?.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn check_position(&mut self, twin: &B, planned: Option<&B::Move>) -> Checked<B::Move, Snapshot<B::Move>> {
        self.report.positions += 1;
        let now = self.check_arrival(Some(twin))?;
        let board = &self.cursor.board;
        let copy = Snapshot::of(&board.clone()).difference(&now);
        require!(copy.is_none(), Clone, "a clone has {}", copy.unwrap_or_default());
        let mut probes = self.rng.choose_multiple(now.moves.iter().copied(), PROBES);
        probes.extend(planned.filter(|mv| now.moves.contains(mv)));
        let strangers = (0..PROBES).filter_map(|_| self.rng.choice(&self.played).copied());
        position::check_moves(board, &now.moves, &Vec::from_iter(strangers.chain(probes.iter().copied())))?;
        if let Some(shown) = &self.kit.game.presentation {
            (shown.check_position)(board, &probes)?;
        }
        if now.result.is_some() {
            return Ok(now);
        }
        let two_plies_ago = self.cursor.line.iter().rev().nth(1).copied();
        position::check_hooks(board, &now.moves, two_plies_ago, &mut self.rng)?;
        for mv in probes {
            self.cursor.play(mv);
            self.check_arrival(None)?;
            self.undo_to(&now, 0)?;
        }
        if self.cursor.board.chances().is_some() {
            return Ok(now);
        } else if B::guide().do_null_move(&mut self.cursor.board) {
            let passed = Snapshot::of(&self.cursor.board);
            let has_passed = passed.next != now.next && (passed.key != now.key || now.key.is_none());
            require!(has_passed, NullMove, "a null move leaves the turn or the key as it was");
            B::guide().undo_null_move(&mut self.cursor.board);
        }
        let left = Snapshot::of(&self.cursor.board).difference(&now);
        require!(left.is_none(), NullMove, "trying a null move left {}", left.unwrap_or_default());
        if self.rng.u8(..4) == 0 {
            self.keys.check_transposition(&self.kit.game, &self.cursor, &mut self.rng)?;
        }
        // Quiet positions save up for those that claim something.
        self.oracle.nodes_left = self.claim_nodes + CLAIM_NODES;
        self.oracle.check_claims(&mut self.cursor, &mut self.rng)?;
        self.claim_nodes = self.oracle.nodes_left;
        Ok(now)
    }

    /// The quick checks of the position that a move has led to.
    fn check_arrival(&mut self, twin: Option<&B>) -> Checked<B::Move, Snapshot<B::Move>> {
        let board = &self.cursor.board;
        position::check_ending(twin.unwrap_or(board))?;
        let now = Snapshot::of(board);
        let left = twin.and_then(|twin| now.difference(&Snapshot::of(twin)));
        require!(
            left.is_none(),
            Undo,
            "trying and undoing other moves on the way left {}",
            left.unwrap_or_default()
        );
        if now.result.is_none() {
            position::check_key_form(board, &self.kit.game.start)?;
        }
        self.keys.check_distinct(&self.kit.game, &self.cursor, &now, &mut self.rng)?;
        Ok(now)
    }

    /// Undoes the last move, after `later` ones have been undone, and expects to see `before`.
    fn undo_to(&mut self, before: &Snapshot<B::Move>, later: usize) -> Checked<B::Move> {
        if let Some(&mv) = self.cursor.line.last() {
            self.cursor.board.undo_move(mv);
            let left = Snapshot::of(&self.cursor.board).difference(before);
            let after = if later == 0 { String::new() } else { format!(", after {later} later ones,") };
            require!(left.is_none(), Undo, "undoing the last move{after} left {}", left.unwrap_or_default());
            self.cursor.line.pop();
        }
        Ok(())
    }
}
