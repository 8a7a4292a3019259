//! A position as the frontends show it: the game's own look, and what only the session knows.

use gamebench_core::host::{AnyMove, PieceKind, Scoring, StoneBoard};
use gamebench_core::{AnyBoard, Appearance, Board, Cell, Look, Mark, Outcome, Player, Surface};
use gamebench_records::{Event, RecordedGame};

use super::Palette;
use super::routes::{Routes, places_of};
use super::timeline::is_roll_due;
use crate::text::{amount_text, sorted_moves};

/// A position as a frontend shows it.
#[derive(Debug)]
pub struct Scene {
    /// The game's own look, with the last move marked.
    pub look: Look,
    /// The result, by the rules or by resignation.
    pub outcome: Option<Outcome>,
    /// The side to move, until the game is over.
    pub next: Option<Player>,
    /// Whether that side must roll the dice, and so has no move to choose.
    pub is_roll_due: bool,
    /// The legal moves, in a reader's order.
    pub valid_moves: Vec<AnyMove>,
    pub(super) routes: Routes,
    /// The count, while dead stones can be corrected.
    pub scoring: Option<Scoring>,
}

impl Scene {
    /// The position at the record's cursor.
    pub(super) fn new(record: &RecordedGame) -> Self {
        let board = record.board();
        let (look, outcome) = (board.look(), board.outcome());
        let routes = Routes::new(&look, &[]);
        let mut scene = Self {
            look,
            outcome,
            next: None,
            is_roll_due: false,
            valid_moves: Vec::new(),
            routes,
            scoring: None,
        };
        if let Event::Move(..) = record.event(record.cursor()) {
            scene.mark_last_move(board, record.position().moves());
        }
        if let Some(loser) = record.resigner(record.cursor()) {
            scene.outcome = Some(Outcome::Win(loser.opponent()));
            scene.look.ending = Some(format!("{} resigned", scene.name(loser)));
            scene.look.notice = None;
        } else if scene.outcome.is_none() {
            scene.next = Some(board.next_player());
            scene.is_roll_due = is_roll_due(board);
            scene.valid_moves = if scene.is_roll_due { Vec::new() } else { sorted_moves(board) };
            scene.routes = Routes::new(&scene.look, &scene.valid_moves);
        } else if !board.is_result_certain() {
            scene.scoring = board.scoring(None);
        }
        scene
    }

    /// What the game calls a side.
    pub fn name(&self, player: Player) -> &'static str {
        self.look.player_names[player.index()]
    }

    /// Whose turn it is, or who has won.
    pub fn headline(&self) -> String {
        match (self.next, self.outcome) {
            (Some(next), _) if self.is_roll_due => format!("{} to roll", self.name(next)),
            (Some(next), _) => format!("{} to move", self.name(next)),
            (None, Some(Outcome::Win(winner))) => format!("{} wins!", self.name(winner)),
            (None, _) => "Draw".into(),
        }
    }

    /// The colours to draw it in.
    pub fn palette(&self) -> Palette {
        Palette::of(&self.look)
    }

    /// What `player` has of each counter, in words.
    pub fn counts(&self, player: Player) -> impl Iterator<Item = String> {
        self.look.counters.iter().enumerate().map(move |(index, counter)| {
            amount_text(&self.look, index, player)
                .unwrap_or_else(|| format!("{} {}", counter.name, counter.values[player.index()]))
        })
    }

    /// The moves between which the cells chosen leave a choice, with the piece that each promotes to.
    pub fn choices(&self) -> impl Iterator<Item = (AnyMove, Option<PieceKind>)> {
        self.routes.complete().map(|(mv, ending)| {
            let is_meant = |kind: &PieceKind| kind.letters.iter().any(|it| ending.chars().eq([*it]));
            (mv, self.look.promotions.iter().copied().find(is_meant))
        })
    }

    /// Whether choosing `cell` makes a move, or part of one.
    pub fn is_legal(&self, cell: &Cell) -> bool {
        cell.action.as_ref().is_some_and(|action| self.routes.leads_on(action))
    }

    /// Whether some cells of a move have been chosen, and it takes more.
    pub fn is_mid_move(&self) -> bool {
        !self.routes.chosen().is_empty()
    }

    /// Whether `cell` is part of a move that is being put together.
    pub fn is_chosen(&self, cell: &Cell) -> bool {
        cell.action.as_ref().is_some_and(|action| self.routes.chosen().contains(action))
    }

    /// The valid moves that no cells stand for, such as a pass.
    pub fn other_moves(&self) -> impl Iterator<Item = AnyMove> {
        self.valid_moves.iter().copied().filter(|&mv| !self.routes.has(mv))
    }

    /// Shows the board from the other side.
    pub(super) fn turn_round(&mut self) {
        let Some(grid) = &mut self.look.grid else { return };
        grid.rows.reverse();
        grid.rows.iter_mut().for_each(|row| row.reverse());
        grid.column_labels.reverse();
        grid.row_labels.reverse();
        // A range of squares, such as `1-4` in draughts, now runs the other way.
        for label in &mut grid.row_labels {
            *label = Vec::from_iter(label.rsplit('-')).join("-");
        }
    }

    pub(super) fn has_mark(&self, mark: &Mark) -> bool {
        self.look
            .grid
            .iter()
            .flat_map(|grid| grid.rows.iter().flatten())
            .any(|cell| cell.marks.contains(mark))
    }

    /// Few boards remember their last move, so this finds its cells for them.
    fn mark_last_move(&mut self, board: &AnyBoard, moves: &[AnyMove]) {
        if self.look.grid.is_none() || self.has_mark(&Mark::LastMove) {
            return;
        }
        let mut before = board.clone();
        let last_choice = moves.iter().copied().rfind(|&mv| {
            before.undo_move(mv);
            !is_roll_due(&before)
        });
        let Some(mv) = last_choice else { return };
        for (x, y) in places_of(&before.look(), mv) {
            if let Some(cell) = self.look.grid.as_mut().and_then(|grid| grid.rows.get_mut(y)?.get_mut(x)) {
                cell.marks.push(Mark::LastMove);
            }
        }
    }
}

/// Whose army starts at the top of a chequered board that looks the same from both sides.
pub fn far_side(start: &AnyBoard) -> Option<Player> {
    let grid = start.look().grid.filter(|grid| grid.surface == Surface::Chequered)?;
    let top = grid.rows.first().filter(|row| (row.len() + grid.rows.len()).is_multiple_of(2))?;
    let owner = |row: &Vec<Cell>| row.iter().find_map(|cell| cell.piece);
    owner(top).filter(|&far| grid.rows.last().and_then(owner) == Some(far.opponent()))
}
