//! Choosing and playing a move.

use std::time::Instant;

use gamebench_core::host::{AnyMove, StoneBoard};
use gamebench_core::{Analysis, AnyBoard, Board, Choice, Limits, Player, Position};
use gamebench_records::{Step, stones};

use super::{Fallible, Response, Server};
use crate::server::session::{Meaning, Report, Search};
use crate::vocabulary::gtp_text;

impl Server<'_, '_> {
    pub(super) fn generate(&mut self, player: Player) -> Response {
        let started = Instant::now();
        let position = self.position_for(player)?;
        let choice = self.think(&position, 1, None)?.choice;
        self.commit(position.board(), choice, started)
    }

    pub(super) fn suggest(&mut self, player: Player) -> Response {
        let position = self.position_for(player)?;
        Ok(match self.think(&position, 1, None)?.choice {
            Choice::Play(mv) => vertex_of(position.board(), mv),
            Choice::Resign => "resign".into(),
        })
    }

    /// Either colour may be asked at any time, after two passes too.
    pub(super) fn position_for(&self, player: Player) -> Fallible<Position<AnyBoard>> {
        let mut board = self.history.board().clone();
        if !board.is_end_position() && board.next_player() == player {
            return Ok(self.history.position().clone());
        }
        board.set_up(&[], player)?;
        Ok(Position::new(board))
    }

    /// Searches for as long as a move may take.
    pub(super) fn think<'a>(
        &mut self,
        position: &'a Position<AnyBoard>,
        lines: usize,
        report: Option<Report<'a>>,
    ) -> Fallible<Analysis<AnyMove>> {
        let board = position.board();
        let (width, height) = board.dimensions();
        let empty_points = u32::from(width) * u32::from(height) - stones(board).count() as u32;
        let time = self.clocks.map(|clocks| clocks.move_time(board.next_player(), empty_points));
        let limits = self.host.limits(self.limits.or(Limits { time, ..Limits::default() }));
        let meaning = |_: &str| Meaning::NextSearch;
        let search = Search { position, limits, lines, meaning, is_open_ended: false, report };
        Ok(self.session.search(self.host.engine(), search)?)
    }

    /// Plays what was chosen on `board` since `started`, and names it.
    pub(super) fn commit(&mut self, board: &AnyBoard, choice: Choice<AnyMove>, started: Instant) -> Response {
        let Choice::Play(mv) = choice else { return Ok("resign".into()) };
        let player = board.next_player();
        self.history.apply(&Step::Move(player, board.point_of(mv)))?;
        self.clocks.iter_mut().for_each(|clocks| clocks.charge(player, started.elapsed()));
        Ok(vertex_of(board, mv))
    }
}

pub(super) fn vertex_of(board: &AnyBoard, mv: AnyMove) -> String {
    gtp_text(board.point_of(mv), board.dimensions().1)
}
