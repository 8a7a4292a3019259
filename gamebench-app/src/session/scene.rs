//! A position as the frontends show it: the game's own look, and what only the session knows.

use std::cmp::Ordering;

use gamebench_core::{
    AnyBoard, AnyMove, Appearance, Board, Cell, Grid, Look, Mark, Outcome, Player, Point, Scoring, StoneBoard,
};

use super::timeline::{Event, Timeline};
use crate::commands::show::sorted_moves;

#[derive(Debug)]
pub struct Scene {
    pub look: Look,
    pub outcome: Option<Outcome>,
    /// The side to move, until the game is over.
    pub next: Option<Player>,
    pub valid_moves: Vec<AnyMove>,
    /// The count, while dead stones can be corrected.
    pub scoring: Option<Scoring>,
}

impl Scene {
    /// The position after `count` turns.
    pub(super) fn new(timeline: &Timeline, count: usize) -> Self {
        let position = timeline.position_after(count);
        let board = position.board();
        let (look, outcome) = (board.look(), board.outcome());
        let mut scene = Self { look, outcome, next: None, valid_moves: Vec::new(), scoring: None };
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

    pub fn is_legal(&self, cell: &Cell) -> bool {
        self.valid_moves.iter().any(|mv| cell.action.as_deref() == Some(mv.as_str()))
    }

    /// The valid moves that no cell stands for, such as a pass.
    pub fn other_moves(&self) -> impl Iterator<Item = AnyMove> {
        self.valid_moves.iter().copied().filter(|&mv| place_of(&self.look, mv).is_none())
    }

    /// Few boards remember their last move, so this finds its cell for them.
    fn mark_last_move(&mut self, board: &AnyBoard, mv: AnyMove) {
        let Some(grid) = &self.look.grid else { return };
        if cells(grid).any(|(_, cell)| cell.marks.contains(&Mark::LastMove)) {
            return;
        }
        let mut before = board.clone();
        before.undo_move(mv);
        if let Some(cell) = place_of(&before.look(), mv).and_then(|place| self.cell_mut(place)) {
            cell.marks.push(Mark::LastMove);
        }
    }

    fn cell_mut(&mut self, (x, y): (usize, usize)) -> Option<&mut Cell> {
        self.look.grid.as_mut()?.rows.get_mut(y)?.get_mut(x)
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
                if let Some(cell) = self.cell_mut((x.into(), y.into())) {
                    cell.marks.push(mark.clone());
                }
            }
        }
        let ([first, second], names) = (scoring.points, self.look.player_names);
        self.outcome = Some(match first.total_cmp(&second) {
            Ordering::Greater => Outcome::Win(Player::First),
            Ordering::Less => Outcome::Win(Player::Second),
            Ordering::Equal => Outcome::Draw,
        });
        self.look.ending = Some(format!("{} has {first} points and {} {second}", names[0], names[1]));
        self.scoring = Some(scoring);
    }
}

/// The column and row where `mv` would be played: of several cells, the lowest empty one.
pub fn place_of(look: &Look, mv: AnyMove) -> Option<(usize, usize)> {
    let cells = cells(look.grid.as_ref()?).filter(|(_, cell)| cell.action.as_deref() == Some(mv.as_str()));
    cells.max_by_key(|(_, cell)| cell.piece.is_none()).map(|(place, _)| place)
}

fn cells(grid: &Grid) -> impl Iterator<Item = ((usize, usize), &Cell)> {
    grid.rows
        .iter()
        .enumerate()
        .flat_map(|(y, row)| row.iter().enumerate().map(move |(x, cell)| ((x, y), cell)))
}
