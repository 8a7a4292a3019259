//! An engine of any game.

use super::board::AnyBoard;
use super::erased::Playable;
use super::mv::AnyMove;
use crate::EngineError;
use crate::engines::{Analysis, Choice, Engine, Line, Request, Solution, Solve, SolveRequest, Solver};
use crate::rules::Position;

/// An engine for a game that is chosen at run time.
pub type AnyEngine = Box<dyn Engine<AnyBoard>>;

pub(crate) fn erase_engine<B: Playable>(engine: impl Engine<B> + 'static) -> AnyEngine {
    Box::new(Adapter(Box::new(engine)))
}

/// A solver for a game that is chosen at run time.
pub type AnySolver = Box<dyn Solve<AnyBoard>>;

pub(crate) fn erase_solver<B: Playable>(solver: Solver<B>) -> AnySolver {
    Box::new(SolverAdapter(solver))
}

struct SolverAdapter<B: Playable>(Solver<B>);

impl<B: Playable> Solve<AnyBoard> for SolverAdapter<B> {
    fn solve_with(&mut self, board: &AnyBoard, request: SolveRequest<'_>) -> Result<Solution, EngineError> {
        self.0.solve_with(board.expect_game::<B>()?.board(), request)
    }
}

struct Adapter<B>(Box<dyn Engine<B>>);

impl<B: Playable> Engine<AnyBoard> for Adapter<B> {
    fn new_game(&mut self, seed: u64) {
        self.0.new_game(seed);
    }

    fn think(
        &mut self,
        position: &Position<AnyBoard>,
        request: Request<'_, AnyMove>,
    ) -> Result<Analysis<AnyMove>, EngineError> {
        self.relay(position, request, false)
    }

    fn think_on(
        &mut self,
        position: &Position<AnyBoard>,
        request: Request<'_, AnyMove>,
    ) -> Result<Analysis<AnyMove>, EngineError> {
        self.relay(position, request, true)
    }
}

impl<B: Playable> Adapter<B> {
    fn relay(
        &mut self,
        position: &Position<AnyBoard>,
        request: Request<'_, AnyMove>,
        goes_on: bool,
    ) -> Result<Analysis<AnyMove>, EngineError> {
        let position = position.board().expect_game::<B>()?;
        let Request { limits, lines, stop, progress } = request;
        let mut relay = progress.map(|progress| {
            |analysis: &Analysis<B::Move>| progress(&erase_analysis(position.board(), analysis))
        });
        let progress = relay.as_mut().map(|relay| relay as &mut dyn FnMut(&Analysis<B::Move>));
        let request = Request { limits, lines, stop, progress };
        let analysis =
            if goes_on { self.0.think_on(position, request) } else { self.0.think(position, request) }?;
        Ok(erase_analysis(position.board(), &analysis))
    }
}

fn erase_analysis<B: Playable>(board: &B, analysis: &Analysis<B::Move>) -> Analysis<AnyMove> {
    let erase_line = |line: &Line<B::Move>| {
        let mut board = board.clone();
        let erase_and_play = |&mv| {
            let erased = AnyMove::of(&board, mv);
            board.do_move(mv);
            erased
        };
        Line {
            moves: line.moves.iter().map(erase_and_play).collect(),
            value: line.value,
            expected: line.expected,
            win_in: line.win_in,
            playouts: line.playouts,
        }
    };
    Analysis {
        choice: match analysis.choice {
            Choice::Play(mv) => Choice::Play(AnyMove::of(board, mv)),
            Choice::Resign => Choice::Resign,
        },
        lines: analysis.lines.iter().map(erase_line).collect(),
        statistics: analysis.statistics,
    }
}
