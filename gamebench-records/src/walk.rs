//! Plays the nodes of a tree on a board, and moves from one node to another.

use gamebench_core::host::{Point, StoneBoard};
use gamebench_core::rules::MoveListError;
use gamebench_core::{MoveError, Notation, Player};

use crate::error::excerpt;
use crate::history::check_on_board;
use crate::sgf::{Played, Properties, has_points, private};
use crate::{History, NodeId, RecordError, Step, Tree};

/// A node of a tree, with the game that leads to it.
#[derive(Clone, Debug)]
pub(crate) struct Walk<B: Notation> {
    /// The board before the root's set-up.
    start: B,
    history: History<B>,
    /// From the root to the node.
    path: Vec<Visit>,
    /// Counts the changes that `undo_move` cannot take back.
    edits: usize,
}

/// How things stood after a node.
#[derive(Clone, Copy, Debug)]
struct Visit {
    node: NodeId,
    edits: usize,
    /// The moves since the last break.
    plies: usize,
    progress: Progress,
}

#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    /// The moves in the record so far, played or not.
    moves: usize,
    last_mover: Option<Player>,
    has_begun: bool,
    /// A move has followed the end of the game.
    is_past_the_end: bool,
}

impl<B: Notation + StoneBoard> Walk<B> {
    /// Plays the main line. `fouls` gets a sentence for each move that breaks the rules.
    pub fn through(tree: &Tree, start: B, fouls: &mut Vec<String>) -> Result<Self, RecordError> {
        let mut walk = Self::before(start);
        tree.main_line().try_for_each(|node| walk.enter(tree, node, fouls))?;
        Ok(walk)
    }

    /// A walk that has not yet entered the root.
    pub fn before(start: B) -> Self {
        Self { history: History::new(start.clone()), start, path: Vec::new(), edits: 0 }
    }

    pub fn start(&self) -> &B {
        &self.start
    }

    pub fn history(&self) -> &History<B> {
        &self.history
    }

    pub fn into_history(self) -> History<B> {
        self.history
    }

    /// The history, for a change that lasts only until the next [`go_to`](Self::go_to).
    pub fn edit(&mut self) -> &mut History<B> {
        self.edits += 1;
        &mut self.history
    }

    /// Takes moves back to where the lines part, and plays on from there. After an error the walk is
    /// somewhere on the way.
    pub fn go_to(&mut self, tree: &Tree, target: NodeId) -> Result<(), RecordError> {
        let is_on_path =
            |&node: &NodeId| self.path.get(tree.depth(node)).is_some_and(|visit| visit.node == node);
        let mut ahead: Vec<_> = tree.ancestors(target).take_while(|node| !is_on_path(node)).collect();
        self.path.truncate(tree.depth(target) + 1 - ahead.len());
        match self.path.last() {
            Some(fork) if fork.edits == self.edits => {
                while self.history.position().moves().len() > fork.plies {
                    self.history.position_mut().undo();
                }
            }
            _ => {
                ahead = tree.ancestors(target).collect();
                *self = Self::before(self.start.clone());
            }
        }
        ahead.into_iter().rev().try_for_each(|node| self.enter(tree, node, &mut Vec::new()))
    }

    fn enter(&mut self, tree: &Tree, node: NodeId, fouls: &mut Vec<String>) -> Result<(), RecordError> {
        let (properties, line) = (tree.properties(node), tree.line_in_file(node));
        let mut progress = self.path.last().map(|visit| visit.progress).unwrap_or_default();
        properties.check().map_err(|cause| RecordError::invalid(line, cause))?;
        let mover = properties.mover();
        if has_points(&self.start) {
            self.set_up(tree, properties, mover.is_some(), &mut progress)
                .map_err(|cause| RecordError::invalid(line, cause))?;
        }
        if let Some((player, written)) = mover {
            progress.moves += 1;
            let (breaks, plies) = (self.history.breaks(), self.history.position().moves().len());
            let (number, turn) = (progress.moves, self.history.board().next_player());
            let played = properties.played(player, &self.start);
            let foul = self.play(player, &played, &mut progress);
            // Before the first move, a change of turn is no break, but neither can it be undone.
            let has_taken_turn = plies == 0 && turn != self.history.position().start().next_player();
            self.edits += usize::from(breaks != self.history.breaks() || has_taken_turn);
            let wrong =
                |cause| RecordError::Move { line, error: MoveListError::new(number, &written, cause) };
            if let Some(foul) = foul.map_err(wrong)? {
                fouls.push(format!("line {line}: move {number} ({}): {foul}", name(&played, &self.start)));
            }
            (progress.last_mover, progress.has_begun) = (Some(player), true);
        }
        let plies = self.history.position().moves().len();
        self.path.push(Visit { node, edits: self.edits, plies, progress });
        Ok(())
    }

    fn set_up(
        &mut self,
        tree: &Tree,
        properties: &Properties,
        has_move: bool,
        progress: &mut Progress,
    ) -> Result<(), String> {
        let changes = properties.changes()?;
        // Beside a move, PL says no more than the move does.
        let next = properties.next_player().filter(|_| !has_move);
        if changes.is_empty() && next.is_none() {
            return Ok(());
        }
        self.edits += 1;
        let result = match next {
            Some(next) if properties.has(private::RESUMED) => self.history.set_up(&changes, next),
            _ if std::mem::replace(&mut progress.has_begun, true) => {
                self.history.apply(&Step::SetUp { changes, next })
            }
            _ => {
                let is_handicap = changes.iter().all(|&(_, stone)| stone == Some(Player::First))
                    && tree.info("HA").is_some_and(|stones| stones.parse() == Ok(changes.len()));
                self.history.begin_with(&changes, next.or(is_handicap.then_some(Player::Second)))
            }
        };
        result.map_err(|cause| format!("the stones set up: {cause}"))
    }

    /// Says how the move breaks the rules, if it does.
    fn play(
        &mut self,
        player: Player,
        played: &Played,
        progress: &mut Progress,
    ) -> Result<Option<String>, MoveError> {
        match played {
            Played::Unreadable => Err(MoveError::Unreadable("a point is two letters, such as pd".into())),
            Played::Named(name) => self.history.position_mut().play_text(name).map(|_| None),
            &Played::Stone(point) => {
                check_on_board(&self.start, point)?;
                match self.history.apply(&Step::Move(player, point)) {
                    Ok(()) => Ok(None),
                    Err(cause) => self.keep_foul(player, point, cause, progress),
                }
            }
        }
    }

    /// A record keeps what happened, so as much is done of a refused move as can be.
    fn keep_foul(
        &mut self,
        player: Player,
        point: Option<Point>,
        cause: MoveError,
        progress: &mut Progress,
    ) -> Result<Option<String>, MoveError> {
        self.history.check_room()?;
        let board = self.history.board();
        if board.is_end_position() && board.pass_move().is_none() {
            let is_first = !std::mem::replace(&mut progress.is_past_the_end, true);
            return Ok(is_first.then(|| format!("{cause}, so the moves from here on are not played")));
        }
        let Some(point) = point else {
            self.history.apply(&Step::SetUp { changes: Vec::new(), next: Some(player.opponent()) })?;
            return Ok(Some(format!("{cause}, but the turn goes over")));
        };
        if board.stone_at(point).is_some() {
            return Ok(Some("the point is occupied, so no stone is played".into()));
        }
        if board.next_player() != player {
            self.history.set_up(&[], player)?;
            return match self.history.apply(&Step::Move(player, Some(point))) {
                // After a move that was not played, the turn is not this player's fault.
                Ok(()) => {
                    Ok((progress.last_mover == Some(player))
                        .then(|| format!("{cause}, but the stone stands")))
                }
                Err(cause) => self.keep_foul(player, Some(point), cause, progress),
            };
        }
        self.history.apply(&Step::Foul(player, point))?;
        Ok(Some(format!("{cause}, but the stone stands")))
    }
}

/// A move as the game of `board` writes it.
pub(crate) fn name<B: Notation + StoneBoard>(played: &Played, board: &B) -> String {
    let written =
        |mv: Option<B::Move>, other: &str| mv.map_or_else(|| other.into(), |mv| board.format_move(mv));
    match played {
        Played::Stone(Some(point)) => written(board.move_at(*point), "?"),
        Played::Stone(None) => written(board.pass_move(), "pass"),
        Played::Named(name) => excerpt(name),
        Played::Unreadable => "?".into(),
    }
}
