//! A position as the frontends show it: the game's own look, and what only the session knows.

use std::cmp::Ordering;

use gamebench_core::host::{AnyMove, PieceKind, Point, Scoring, StoneBoard};
use gamebench_core::{AnyBoard, Appearance, Board, Cell, Grid, Look, Mark, Outcome, Player};

use super::Palette;
use super::routes::{Routes, places_of};
use super::timeline::{Event, Timeline};
use crate::board_text::amount_text;
use crate::commands::show::sorted_moves;

#[derive(Debug)]
pub struct Scene {
    pub look: Look,
    pub outcome: Option<Outcome>,
    /// The side to move, until the game is over.
    pub next: Option<Player>,
    pub valid_moves: Vec<AnyMove>,
    pub(super) routes: Routes,
    /// The count, while dead stones can be corrected.
    pub scoring: Option<Scoring>,
}

impl Scene {
    /// The position after `count` turns.
    pub(super) fn new(timeline: &Timeline, count: usize) -> Self {
        let position = timeline.position_after(count);
        let board = position.board();
        let (look, outcome) = (board.look(), board.outcome());
        let routes = Routes::new(&look, &[]);
        let mut scene = Self { look, outcome, next: None, valid_moves: Vec::new(), routes, scoring: None };
        match timeline.turn_before(count).map(|turn| (&turn.event, turn.player)) {
            Some((Event::Resignation, loser)) => {
                scene.outcome = Some(Outcome::Win(loser.opponent()));
                scene.look.ending = Some(format!("{} resigned", scene.name(loser)));
                scene.look.notice = None;
            }
            Some((&Event::Move(mv), _)) => scene.mark_last_move(board, mv),
            _ => {}
        }
        if scene.outcome.is_none() {
            scene.next = Some(board.next_player());
            scene.valid_moves = sorted_moves(board);
            scene.routes = Routes::new(&scene.look, &scene.valid_moves);
        } else if board.is_end_position()
            && !board.is_result_certain()
            && let Some(scoring) = board.scoring(timeline.notes(count).dead.as_deref())
        {
            scene.show_count(scoring);
        }
        scene
    }

    pub fn name(&self, player: Player) -> &'static str {
        self.look.player_names[player.index()]
    }

    pub fn headline(&self) -> String {
        match (self.next, self.outcome) {
            (Some(next), _) => format!("{} to move", self.name(next)),
            (None, Some(Outcome::Win(winner))) => format!("{} wins!", self.name(winner)),
            (None, _) => "Draw".into(),
        }
    }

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

    /// Few boards remember their last move, so this finds its cells for them.
    fn mark_last_move(&mut self, board: &AnyBoard, mv: AnyMove) {
        let Some(Grid { rows, .. }) = &self.look.grid else { return };
        if rows.iter().flatten().any(|cell| cell.marks.contains(&Mark::LastMove)) {
            return;
        }
        let mut before = board.clone();
        before.undo_move(mv);
        for place in places_of(&before.look(), mv) {
            self.mark(place, Mark::LastMove);
        }
    }

    fn mark(&mut self, (x, y): (usize, usize), mark: Mark) {
        if let Some(cell) = self.look.grid.as_mut().and_then(|grid| grid.rows.get_mut(y)?.get_mut(x)) {
            cell.marks.push(mark);
        }
    }

    /// Replaces the game's estimate with `scoring`.
    fn show_count(&mut self, scoring: Scoring) {
        for cell in self.look.grid.iter_mut().flat_map(|grid| grid.rows.iter_mut().flatten()) {
            cell.marks.retain(|mark| !matches!(mark, Mark::Dead | Mark::Territory(_)));
        }
        let [first, second] = &scoring.territory;
        let marks = [
            (&scoring.dead, Mark::Dead),
            (first, Mark::Territory(Player::First)),
            (second, Mark::Territory(Player::Second)),
        ];
        for (points, mark) in marks {
            for &Point { x, y } in points {
                self.mark((x.into(), y.into()), mark.clone());
            }
        }
        let ([first, second], names) = (scoring.points, self.look.player_names);
        self.outcome = Some(match first.total_cmp(&second) {
            Ordering::Greater => Outcome::Win(Player::First),
            Ordering::Less => Outcome::Win(Player::Second),
            Ordering::Equal => Outcome::Draw,
        });
        self.look.ending = Some(format!("{} has {first} points and {} {second}", names[0], names[1]));
        self.look.notice = None;
        self.scoring = Some(scoring);
    }
}
