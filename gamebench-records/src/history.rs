//! A game that is more than moves in turn.

use gamebench_core::host::{Point, StoneBoard};
use gamebench_core::{Board, MoveError, Notation, Player, Position};

/// Each break copies a board, which may remember every earlier position, so time grows with the square.
const MAX_BREAKS: usize = 2_048;

/// Something that happens in a game of stones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// A player puts a stone on a point, or passes.
    Move(Player, Option<Point>),
    /// A player puts a stone on an empty point that the rules forbid, and it stands.
    Foul(Player, Point),
    /// Stones are added or removed outside play.
    SetUp {
        /// What each point holds afterwards.
        changes: Vec<(Point, Option<Player>)>,
        /// Who moves next, if that is said.
        next: Option<Player>,
    },
}

/// What was done to a board whose moves are `M`.
#[derive(Clone, Debug)]
pub(crate) enum Entry<M> {
    Move(M),
    Foul(Point),
    SetUp(Vec<(Point, Option<Player>)>, Player),
}

impl<M: Copy> Entry<M> {
    fn apply(&self, board: &mut impl StoneBoard<Move = M>) -> Result<(), MoveError> {
        match self {
            Self::Move(mv) => board.do_move(*mv),
            Self::Foul(point) => board.play_foul(*point)?,
            Self::SetUp(changes, next) => board.set_up(changes, *next)?,
        }
        Ok(())
    }
}

/// A whole game, in which stones may be set up and fouls stand. In a game with a pass, a player may also
/// move twice in a row or play on after the end. Each such break starts a new [`Position`].
#[derive(Clone, Debug)]
pub struct History<B: Board> {
    /// The board before the first move.
    start: B,
    /// What led from there to the start of `current`. Boards are not kept, since each may be as large as this.
    earlier: Vec<Entry<B::Move>>,
    breaks: usize,
    current: Position<B>,
}

impl<B: Board> From<Position<B>> for History<B> {
    fn from(current: Position<B>) -> Self {
        Self { start: current.start().clone(), earlier: Vec::new(), breaks: 0, current }
    }
}

impl<B: Board> History<B> {
    /// A game that starts from `board`.
    pub fn new(board: B) -> Self {
        Position::new(board).into()
    }

    /// The board before the first move, with any stones that were set up on it.
    pub fn start(&self) -> &B {
        &self.start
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

    /// All that has happened since the [`start`](Self::start).
    pub(crate) fn entries(&self) -> impl Iterator<Item = Entry<B::Move>> {
        self.earlier.iter().cloned().chain(self.current.moves().iter().copied().map(Entry::Move))
    }

    pub(crate) fn breaks(&self) -> usize {
        self.breaks
    }

    /// Refuses a break past the limit.
    pub(crate) fn check_room(&self) -> Result<(), MoveError> {
        let cause =
            || format!("a line may have {MAX_BREAKS} set-ups, fouls, resumptions and moves out of turn");
        if self.breaks < MAX_BREAKS { Ok(()) } else { Err(MoveError::Illegal(cause())) }
    }
}

impl<B: Notation + StoneBoard> History<B> {
    /// Takes one step.
    ///
    /// # Errors
    ///
    /// If the rules refuse it. Nothing changes then.
    pub fn apply(&mut self, step: &Step) -> Result<(), MoveError> {
        match *step {
            Step::Move(player, point) => self.play(player, point),
            Step::Foul(player, point) => {
                let mut board = self.board().clone();
                let entries = [Entry::SetUp(Vec::new(), player), Entry::Foul(point)];
                entries.iter().try_for_each(|entry| entry.apply(&mut board))?;
                self.restart(entries, Position::new(board))
            }
            Step::SetUp { ref changes, next } => {
                let (board, next) = (self.board(), next.unwrap_or(self.board().next_player()));
                check_on_board(board, changes.iter().map(|&(point, _)| point))?;
                // Editors repeat what is already so, and that is no break.
                let is_so = |&(point, stone): &(Point, _)| board.stone_at(point) == stone;
                if next == board.next_player() && changes.iter().all(is_so) {
                    return Ok(());
                }
                self.set_up(changes, next)
            }
        }
    }

    /// Every move, as the game writes it.
    pub fn move_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        self.visit(|board, entry| match *entry {
            Entry::Move(mv) => names.push(board.format_move(mv)),
            Entry::Foul(point) => names.extend(board.move_at(point).map(|mv| board.format_move(mv))),
            Entry::SetUp(..) => {}
        });
        names
    }

    /// Takes back the last move and any set-up after it. Says whether there was a move.
    pub fn undo(&mut self) -> bool {
        if self.current.undo().is_some() {
            return true;
        }
        let Some(last) = self.earlier.iter().rposition(|entry| !matches!(entry, Entry::SetUp(..))) else {
            return false;
        };
        self.earlier.truncate(last);
        let is_move = |entry: &Entry<_>| matches!(entry, Entry::Move(_));
        let moves = self.earlier.iter().rev().take_while(|entry| is_move(entry)).count();
        let moves = self.earlier.split_off(last - moves);
        let mut board = self.start.clone();
        // Every entry has been applied to this board before.
        self.earlier.iter().for_each(|entry| drop(entry.apply(&mut board)));
        self.breaks = self.earlier.iter().filter(|entry| matches!(entry, Entry::SetUp(..))).count();
        self.current = Position::new(board);
        for entry in moves {
            if let Entry::Move(mv) = entry {
                self.current.play_unchecked(mv);
            }
        }
        true
    }

    /// The steps that lead here from an empty board with the first player to move. A resignation is no step.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        // The stones and the side to move before the set-ups that are still to be told.
        let mut before = Some((points(&self.start).map(|_| None).collect(), Player::First));
        self.visit(|board, entry| {
            let (player, point) = (board.next_player(), |mv| board.point_of(mv));
            let step = match *entry {
                Entry::SetUp(..) => {
                    before.get_or_insert_with(|| {
                        (points(board).map(|at| board.stone_at(at)).collect(), player)
                    });
                    return;
                }
                Entry::Foul(point) => Step::Foul(player, point),
                Entry::Move(mv) if point(mv).is_none() && board.pass_move() != Some(mv) => return,
                Entry::Move(mv) => Step::Move(player, point(mv)),
            };
            let move_takes_turn = steps.is_empty() || board.pass_move().is_some();
            steps.extend(before.take().and_then(|before| set_up_between(before, board, move_takes_turn)));
            steps.push(step);
        });
        steps.extend(before.and_then(|before| set_up_between(before, self.board(), false)));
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
                Step::SetUp { changes, next } if index == 0 => history.begin_with(changes, *next),
                _ => history.apply(step),
            };
            result.map_err(|cause| (index, cause))?;
        }
        Ok(history)
    }

    /// Sets stones up in place of all that are on the board. With no `changes`, those stay.
    pub(crate) fn begin_with(
        &mut self,
        changes: &[(Point, Option<Player>)],
        next: Option<Player>,
    ) -> Result<(), MoveError> {
        let is_kept = |point| changes.is_empty() || changes.iter().any(|&(named, _)| named == point);
        let cleared =
            stones(self.board()).filter(|&(point, _)| !is_kept(point)).map(|(point, _)| (point, None));
        let changes = cleared.chain(changes.iter().copied()).collect();
        self.apply(&Step::SetUp { changes, next })
    }

    /// Makes a break even if it changes nothing, which reopens a game that passes have ended.
    pub(crate) fn set_up(
        &mut self,
        changes: &[(Point, Option<Player>)],
        next: Player,
    ) -> Result<(), MoveError> {
        let mut board = self.board().clone();
        board.set_up(changes, next)?;
        self.restart([Entry::SetUp(changes.into(), next)], Position::new(board))
    }

    /// Calls `visitor` with each entry and the board before it.
    fn visit(&self, mut visitor: impl FnMut(&B, &Entry<B::Move>)) {
        let mut board = self.start.clone();
        for entry in self.entries() {
            visitor(&board, &entry);
            // Every entry has been applied to this board before.
            let _ = entry.apply(&mut board);
        }
    }

    /// Goes on with `position`, to whose start the `entries` of a break have led.
    fn restart<const N: usize>(
        &mut self,
        entries: [Entry<B::Move>; N],
        position: Position<B>,
    ) -> Result<(), MoveError> {
        let is_set_up = |entry: &Entry<_>| matches!(entry, Entry::SetUp(..));
        if self.earlier.is_empty() && self.current.moves().is_empty() && entries.iter().all(is_set_up) {
            self.start = position.start().clone();
        } else {
            self.check_room()?;
            self.earlier.extend(self.current.moves().iter().copied().map(Entry::Move).chain(entries));
            self.breaks += 1;
        }
        self.current = position;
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
        self.restart([Entry::SetUp(Vec::new(), player)], resumed)
    }
}

/// The step from the stones and the side to move `before` to those of `board`, if it takes one.
fn set_up_between(
    (stones, player): (Vec<Option<Player>>, Player),
    board: &impl StoneBoard,
    move_takes_turn: bool,
) -> Option<Step> {
    let changed = points(board).zip(stones).filter(|&(point, stone)| board.stone_at(point) != stone);
    let changes: Vec<_> = changed.map(|(point, _)| (point, board.stone_at(point))).collect();
    let next = board.next_player();
    (!changes.is_empty() || (next != player && !move_takes_turn))
        .then_some(Step::SetUp { changes, next: Some(next) })
}

fn play_in_turn<B: Notation + StoneBoard>(
    position: &mut Position<B>,
    point: Option<Point>,
) -> Result<(), MoveError> {
    let board = position.board();
    check_on_board(board, point)?;
    let mv = point.map_or_else(|| board.pass_move(), |point| board.move_at(point));
    let mv = mv.ok_or_else(|| MoveError::Illegal("this game has no pass".into()))?;
    position.try_play(mv).map_err(|cause| position.board().refusal(mv).map_or(cause, MoveError::Illegal))
}

pub(crate) fn check_on_board(
    board: &impl StoneBoard,
    points: impl IntoIterator<Item = Point>,
) -> Result<(), MoveError> {
    if points.into_iter().all(|point| board.move_at(point).is_some()) {
        return Ok(());
    }
    Err(off_the_board(board.dimensions()))
}

pub(crate) fn off_the_board((width, height): (u8, u8)) -> MoveError {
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
