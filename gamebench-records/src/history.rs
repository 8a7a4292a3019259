//! A game that is more than moves in turn.

use gamebench_core::host::{Point, StoneBoard};
use gamebench_core::{Board, MoveError, Notation, Player, Position};

/// Each break keeps a board, which may remember every earlier position, so memory grows with the square.
const LAST_BREAK: usize = 2_000;

/// Something that happens in a game of stones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// A player puts a stone on a point, or passes.
    Move(Player, Option<Point>),
    /// Stones are added or removed outside play.
    SetUp {
        /// What each point holds afterwards.
        changes: Vec<(Point, Option<Player>)>,
        /// Who moves next, if that is said.
        next: Option<Player>,
    },
}

/// A whole game, in which stones may be set up, and a Go player may move twice in a row or play on
/// after two passes. Each such break starts a new [`Position`].
#[derive(Clone, Debug)]
pub struct History<B: Board> {
    earlier: Vec<Position<B>>,
    current: Position<B>,
}

impl<B: Board> From<Position<B>> for History<B> {
    fn from(current: Position<B>) -> Self {
        Self { earlier: Vec::new(), current }
    }
}

impl<B: Notation> History<B> {
    /// A game that starts from `board`.
    pub fn new(board: B) -> Self {
        Position::new(board).into()
    }

    /// The game since the last break, which is what an engine needs.
    pub fn position(&self) -> &Position<B> {
        &self.current
    }

    /// The game since the last break, to play on or to take moves back.
    pub fn position_mut(&mut self) -> &mut Position<B> {
        &mut self.current
    }

    /// The board now.
    pub fn board(&self) -> &B {
        self.current.board()
    }

    /// Every move, as the game writes it.
    pub fn move_names(&self) -> Vec<String> {
        self.stretches().flat_map(Position::move_names).collect()
    }

    /// Takes back the last move and any set-up after it. Says whether there was a move.
    pub fn undo(&mut self) -> bool {
        if self.current.moves().is_empty()
            && let Some(previous) = self.earlier.pop()
        {
            self.current = previous;
        }
        self.current.undo().is_some()
    }

    pub(crate) fn has_breaks(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// The games between the breaks, in order.
    pub fn stretches(&self) -> impl Iterator<Item = &Position<B>> {
        self.earlier.iter().chain([&self.current])
    }

    fn restart(&mut self, position: Position<B>) -> Result<(), MoveError> {
        if self.stretches().map(|stretch| stretch.moves().len()).sum::<usize>() > LAST_BREAK {
            return Err(MoveError::Illegal(format!("after {LAST_BREAK} moves, only moves in turn are read")));
        }
        let previous = std::mem::replace(&mut self.current, position);
        if !previous.moves().is_empty() {
            self.earlier.push(previous);
        }
        Ok(())
    }
}

impl<B: Notation + StoneBoard> History<B> {
    /// Takes one step.
    ///
    /// # Errors
    ///
    /// If the rules refuse it. Nothing changes then.
    pub fn apply(&mut self, step: &Step) -> Result<(), MoveError> {
        match step {
            Step::Move(player, point) => self.play(*player, *point),
            Step::SetUp { changes, next } => self.set_up(changes, next.unwrap_or(self.board().next_player())),
        }
    }

    /// The steps that lead here from an empty board with Black to move. A resignation is no step.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut before: Option<&B> = None;
        for stretch in self.stretches() {
            let mut board = stretch.start().clone();
            let changes: Vec<_> = points(&board)
                .map(|point| (point, board.stone_at(point)))
                .filter(|&(point, stone)| stone != before.and_then(|before| before.stone_at(point)))
                .collect();
            let next = board.next_player();
            let hands_over =
                stretch.moves().is_empty() && next != before.map_or(Player::First, B::next_player);
            if hands_over || !changes.is_empty() {
                steps.push(Step::SetUp { changes, next: Some(next) });
            }
            for &mv in stretch.moves() {
                if !is_resignation(&board, mv) {
                    steps.push(Step::Move(board.next_player(), board.point_of(mv)));
                }
                board.do_move(mv);
            }
            before = Some(stretch.board());
        }
        steps
    }

    /// The game that `steps` make on `start`. A first step that sets stones up replaces any stones
    /// that `start` has, such as a handicap.
    ///
    /// # Errors
    ///
    /// The index of the first step that the rules refuse, and why.
    pub fn replay(start: B, steps: &[Step]) -> Result<Self, (usize, MoveError)> {
        let mut history = Self::new(start);
        for (index, step) in steps.iter().enumerate() {
            let result = match step {
                Step::SetUp { changes, next } if index == 0 && !changes.is_empty() => {
                    let is_named = |point| changes.iter().any(|&(named, _)| named == point);
                    let others = stones(history.board()).filter(|&(point, _)| !is_named(point));
                    let changes = others.map(|(point, _)| (point, None)).chain(changes.clone()).collect();
                    history.apply(&Step::SetUp { changes, next: *next })
                }
                _ => history.apply(step),
            };
            result.map_err(|cause| (index, cause))?;
        }
        Ok(history)
    }

    fn set_up(&mut self, changes: &[(Point, Option<Player>)], next: Player) -> Result<(), MoveError> {
        let board = self.board();
        if changes.iter().any(|&(point, _)| board.move_at(point).is_none()) {
            return Err(off_the_board(board));
        }
        // Editors repeat what is already so, and that is no break.
        if next != board.next_player() || changes.iter().any(|&(point, stone)| board.stone_at(point) != stone)
        {
            let mut board = board.clone();
            board.set_up(changes, next)?;
            self.restart(Position::new(board))?;
        }
        Ok(())
    }

    fn play(&mut self, player: Player, point: Option<Point>) -> Result<(), MoveError> {
        let board = self.board();
        let is_over = board.is_end_position();
        if player == board.next_player() && !is_over {
            return play_in_turn(&mut self.current, point);
        }
        if board.pass_move().is_none() {
            if is_over {
                return Err(MoveError::GameOver);
            }
            if !self.current.moves().is_empty() {
                return Err(MoveError::Illegal("it is the other player's turn".into()));
            }
        }
        let mut board = board.clone();
        board.set_up(&[], player)?;
        let mut resumed = Position::new(board);
        play_in_turn(&mut resumed, point)?;
        self.restart(resumed)
    }
}

fn play_in_turn<B: Notation + StoneBoard>(
    position: &mut Position<B>,
    point: Option<Point>,
) -> Result<(), MoveError> {
    let board = position.board();
    let mv = match point {
        Some(point) => board.move_at(point).ok_or_else(|| off_the_board(board))?,
        None => board.pass_move().ok_or_else(|| MoveError::Illegal("this game has no pass".into()))?,
    };
    position.try_play(mv).map_err(|cause| position.board().refusal(mv).map_or(cause, MoveError::Illegal))
}

/// Whether `mv` is neither a stone nor the pass.
pub(crate) fn is_resignation<B: StoneBoard>(board: &B, mv: B::Move) -> bool {
    board.point_of(mv).is_none() && board.pass_move() != Some(mv)
}

fn off_the_board(board: &impl StoneBoard) -> MoveError {
    let (width, height) = board.dimensions();
    MoveError::Illegal(format!("off the {width}x{height} board"))
}

/// The points of `board`, row by row from the top left.
pub fn points<B: StoneBoard>(board: &B) -> impl Iterator<Item = Point> + use<B> {
    let (width, height) = board.dimensions();
    (0..height).flat_map(move |y| (0..width).map(move |x| Point { x, y }))
}

/// The stones on `board`, row by row from the top left.
pub fn stones(board: &impl StoneBoard) -> impl Iterator<Item = (Point, Player)> {
    points(board).filter_map(|point| Some((point, board.stone_at(point)?)))
}
