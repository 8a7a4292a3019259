//! A game with its settings and variations, to walk through, to play on and to save.

mod annotations;
mod saving;

use gamebench_core::host::{AnyMove, Point, StoneBoard};
use gamebench_core::{AnyBoard, Board, Game, MoveError, Notation, Player, Position, Variant};

use crate::history::{Entry, check_on_board};
use crate::sgf::{Properties, has_points, private};
use crate::walk::{self, Walk};
use crate::{History, NodeId, Record, RecordError, Tree};
pub use saving::SavedFile;

/// A game of any kind as a [`Tree`], with a cursor on one of its nodes. It keeps all that its file held.
///
/// ```
/// use gamebench_core::Notation;
/// use gamebench_core::host::Options;
/// use gamebench_records::Record;
///
/// let record = Record::parse(b"(;SZ[9]PB[Ann];B[ee];W[cc]C[Too low])")?;
/// let mut game = record.open(&gamebench_go::game(), &Options::default())?;
/// assert_eq!(game.comment(game.cursor()).as_deref(), Some("Too low"));
///
/// game.go_to(game.tree().parent(game.cursor()).unwrap())?;
/// game.play(game.board().parse_move("G5")?)?;
/// assert_eq!(game.save().text, "(;SZ[9]PB[Ann]\n;B[ee]\n(;W[cc]C[Too low])\n(;W[ge]))\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct RecordedGame {
    /// The game and its settings.
    pub variant: Variant,
    /// What a user should know of how the file was read, such as that it holds a foul.
    pub notes: Vec<String>,
    tree: Tree,
    cursor: NodeId,
    walk: Walk<AnyBoard>,
    /// The file that it came from, with any further games, and the game that read it.
    source: Option<(Record, Game)>,
    /// The end of the main line in that file, to which the file's result belongs.
    end_in_file: Option<NodeId>,
    /// The node that holds that result.
    result_holder: Option<NodeId>,
}

/// What happens at a node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A player's move, as the game writes it.
    Move(Player, String),
    /// Stones are put down or taken off, or the turn is handed over.
    SetUp,
    /// Play goes on after the passes that ended it.
    Resume,
    /// The position stays: this is the root, or a node with only comments and markup.
    Nothing,
}

impl RecordedGame {
    /// A game of `variant` between unnamed players, with the cursor at its end.
    pub fn new(variant: Variant, position: Position<AnyBoard>) -> Self {
        Self::from_history(variant, &position.into())
    }

    /// As [`new`](Self::new), for a game with breaks in it.
    pub fn from_history(variant: Variant, history: &History<AnyBoard>) -> Self {
        // The start may be a board on which moves have been played.
        let lead_in = history.start().to_position();
        let tree = Tree::new(Properties::default(), 0);
        let (cursor, walk) = (tree.root(), Walk::before(lead_in.start().clone()));
        let (notes, source, end_in_file, result_holder) = Default::default();
        let mut game = Self { variant, notes, tree, cursor, walk, source, end_in_file, result_holder };
        game.arrive();
        let mut entries =
            lead_in.moves().iter().copied().map(Entry::Move).chain(history.entries()).peekable();
        let mut mover = None;
        while let Some(entry) = entries.next() {
            let board = game.board();
            let properties = match (entry, mover.take()) {
                // With a pass in the game, the next move's colour says as much.
                (Entry::SetUp(changes, next), _)
                    if changes.is_empty()
                        && (matches!(entries.peek(), Some(Entry::Foul(_)))
                            || matches!(entries.peek(), Some(&Entry::Move(mv)) if is_stone_or_pass(board, mv))) =>
                {
                    mover = Some(next);
                    continue;
                }
                (Entry::SetUp(changes, next), _) => set_up_node(&changes, next),
                (Entry::Foul(point), mover) => {
                    Properties::of_stone(mover.unwrap_or(board.next_player()), Some(point))
                }
                (Entry::Move(mv), Some(mover)) => Properties::of_stone(mover, board.point_of(mv)),
                (Entry::Move(mv), None) => Properties::of_move(board, mv),
            };
            if let Err(cause) = game.add(properties) {
                game.notes.push(format!("the record ends early: {cause}"));
                break;
            }
        }
        game
    }

    pub(crate) fn opened(
        variant: Variant,
        tree: Tree,
        walk: Walk<AnyBoard>,
        source: (Record, Game),
        notes: Vec<String>,
    ) -> Self {
        let (cursor, result_holder) = (tree.main_end(), tree.holder_of("RE"));
        let (source, end_in_file) = (Some(source), Some(cursor));
        let mut game = Self { variant, notes, tree, cursor, walk, source, end_in_file, result_holder };
        game.arrive();
        game
    }

    /// The nodes.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The node whose position is on the board.
    pub fn cursor(&self) -> NodeId {
        self.cursor
    }

    /// The game up to the cursor.
    pub fn history(&self) -> &History<AnyBoard> {
        self.walk.history()
    }

    /// The game from the last break in its [`History`] up to the cursor, which is what an engine needs.
    pub fn position(&self) -> &Position<AnyBoard> {
        self.history().position()
    }

    /// The board at the cursor.
    pub fn board(&self) -> &AnyBoard {
        self.history().board()
    }

    /// What happens at `node`. This needs no replay, and does not say that a move is legal.
    pub fn event(&self, node: NodeId) -> Event {
        let (properties, start) = (self.tree.properties(node), self.variant.start());
        match properties.mover() {
            _ if node == self.tree.root() => Event::Nothing,
            Some((player, _)) => Event::Move(player, walk::name(&properties.played(player, start), start)),
            None if properties.has(private::RESUMED) => Event::Resume,
            None if properties.sets_stones_up() || properties.has("PL") => Event::SetUp,
            None => Event::Nothing,
        }
    }

    /// Moves the cursor. That costs the way between the two nodes, or the whole line if a break lies behind.
    ///
    /// # Errors
    ///
    /// If the node has been removed, or a variation on the way cannot be played. The cursor stays then.
    pub fn go_to(&mut self, node: NodeId) -> Result<(), RecordError> {
        if !self.tree.contains(node) {
            return Err(RecordError::Mismatch("the game has no such position".into()));
        }
        let result = self.walk.go_to(&self.tree, node);
        if result.is_ok() {
            self.cursor = node;
        }
        self.arrive();
        result
    }

    /// Plays `mv` at the cursor: it steps into the line that has this move, or else adds a last variation.
    ///
    /// # Errors
    ///
    /// If the move is illegal. Nothing changes then.
    pub fn play(&mut self, mv: AnyMove) -> Result<NodeId, MoveError> {
        let board = self.board();
        let mv = board.read_move(mv.as_str())?;
        let event = Event::Move(board.next_player(), mv.to_string());
        let is_same =
            |&node: &NodeId| self.event(node) == event && !self.tree.properties(node).sets_stones_up();
        let properties = Properties::of_move(board, mv);
        self.enter_or_add(self.sequels().find(is_same), properties)
    }

    /// Goes on, in a new node, with a game that passes have ended.
    ///
    /// # Errors
    ///
    /// If the game is not over, or has no pass.
    pub fn resume(&mut self) -> Result<NodeId, MoveError> {
        let board = self.board();
        if !board.is_end_position() || board.pass_move().is_none() {
            return Err(MoveError::Illegal("only a game that passes have ended can be resumed".into()));
        }
        let next = board.next_player();
        self.enter_or_add(
            self.sequels().find(|&node| self.event(node) == Event::Resume),
            set_up_node(&[], next),
        )
    }

    /// Puts stones on points or clears them, in a new node, and gives the move to `next`.
    ///
    /// # Errors
    ///
    /// As [`StoneBoard::set_up`]. Nothing changes then.
    pub fn set_up(&mut self, changes: &[(Point, Option<Player>)], next: Player) -> Result<NodeId, MoveError> {
        if !has_points(self.board()) {
            return Err(MoveError::Illegal("this game has no stones to set up".into()));
        }
        check_on_board(self.board(), changes.iter().map(|&(point, _)| point))?;
        // A game's first set-up replaces a handicap, so the stones that stay are named too.
        let is_first = self.history().entries().next().is_none();
        let kept = crate::stones(self.board())
            .filter(|&(point, _)| is_first && changes.iter().all(|&(at, _)| at != point));
        let changes: Vec<_> =
            kept.map(|(point, player)| (point, Some(player))).chain(changes.iter().copied()).collect();
        self.add(Properties::of_set_up(&changes, next))
    }

    /// Makes the line through `node` the main line.
    pub fn promote(&mut self, node: NodeId) {
        self.tree.promote(node);
    }

    /// Removes `node` and all that follows it; of the root, only what follows. If the cursor was there, it
    /// goes to the last node that is left of its line.
    pub fn remove(&mut self, node: NodeId) {
        if self.tree.ancestors(self.cursor).any(|ancestor| ancestor == node) {
            self.cursor = self.tree.parent(node).unwrap_or(node);
        }
        if self.tree.contains(node) {
            self.tree.remove(node);
            self.arrive();
        }
    }

    /// The nodes that follow the cursor's position.
    fn sequels(&self) -> impl Iterator<Item = NodeId> + use<> {
        [self.cursor, self.resting_place(self.cursor)]
            .map(|node| self.tree.children(node))
            .concat()
            .into_iter()
    }

    fn enter_or_add(&mut self, known: Option<NodeId>, properties: Properties) -> Result<NodeId, MoveError> {
        known.filter(|&node| self.go_to(node).is_ok()).map_or_else(|| self.add(properties), Ok)
    }

    /// Adds a node at the cursor and goes there, unless it cannot be played.
    fn add(&mut self, properties: Properties) -> Result<NodeId, MoveError> {
        // Closing comments are no reason to begin a variation.
        let end = Some(self.resting_place(self.cursor)).filter(|&end| self.tree.children(end).is_empty());
        let node = self.tree.add(end.unwrap_or(self.cursor), properties, 0);
        self.go_to(node).map(|()| node).map_err(|error| {
            self.tree.remove(node);
            match error {
                RecordError::Move { error, .. } => error.cause,
                RecordError::Invalid { cause, .. } => MoveError::Illegal(cause),
                other => MoveError::Illegal(other.to_string()),
            }
        })
    }

    /// Puts the cursor's position on the board, with its corrected count if it has one.
    fn arrive(&mut self) {
        // The cursor is only ever on a node that has been played.
        let _ = self.walk.go_to(&self.tree, self.cursor);
        if !self.board().is_end_position() {
            return;
        }
        let properties = self.tree.properties(self.resting_place(self.cursor));
        if let Some(Ok(dead)) = properties.has(private::DEAD).then(|| properties.points(private::DEAD)) {
            let mut board = self.board().clone();
            if board.set_dead(&dead) {
                *self.walk.edit().position_mut() = board.to_position();
            }
        }
    }

    /// The last node of the line from `node` that still has its position. A result is kept there.
    fn resting_place(&self, node: NodeId) -> NodeId {
        let same = self.tree.line_from(node).skip(1).take_while(|&next| self.event(next) == Event::Nothing);
        same.last().unwrap_or(node)
    }
}

fn is_stone_or_pass(board: &AnyBoard, mv: AnyMove) -> bool {
    board.pass_move().is_some_and(|pass| pass == mv || board.point_of(mv).is_some())
}

/// A set-up that changes no stone is marked, since only that reopens a finished game.
fn set_up_node(changes: &[(Point, Option<Player>)], next: Player) -> Properties {
    let mut properties = Properties::of_set_up(changes, next);
    properties.set(private::RESUMED, changes.is_empty().then_some(""));
    properties
}
