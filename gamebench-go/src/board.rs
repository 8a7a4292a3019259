//! The rules of play: legal moves, captures, ko and repetition.

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, OnceLock};

use gamebench_core::guides::{
    Guide, MctsGuide, MctsSettings, Natural, Omitted, Order, Prior, SearchGuide, SolverGuide, Trace,
};
use gamebench_core::host::Scoring;
use gamebench_core::{Board, Key, MoveList, Outcome, Player, Rng, Value};

use crate::cells::{BLACK, Cell, Cells, Colour, EMPTY, NOWHERE, Shape, colour_of, other};
use crate::chains::Chains;
use crate::history::History;
use crate::rules::{Clauses, Ko};
use crate::{Ending, GoError, MAX_SIZE, Settings, handicap, play};

/// A stone on a point, a pass or a resignation. A stone's move belongs to boards of one size;
/// [`StoneBoard`](gamebench_core::host::StoneBoard) converts it to and from a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(u16);

impl Move {
    /// Gives the turn away. Two in a row end the game.
    pub const PASS: Self = Self(NOWHERE as u16);
    /// Gives the game away. It is legal until the game is over, but never listed.
    pub const RESIGN: Self = Self(1);

    #[inline]
    pub(crate) fn at(cell: Cell) -> Self {
        Self(cell as u16)
    }

    /// The stone's cell, or one of the frame.
    #[inline]
    pub(crate) fn cell(self) -> Cell {
        self.0.into()
    }

    #[inline]
    pub(crate) fn is_stone(self) -> bool {
        self != Self::PASS && self != Self::RESIGN
    }
}

/// All that a move changes besides the stones, so that undo can put it back.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct State {
    pub next: Player,
    /// The hash of the stones.
    pub hash: u64,
    /// A hash of the earlier positions that decide what may be played later, or how the game ends.
    past: u64,
    pub ko: u16,
    pub ending: Option<Ending>,
    /// The passes in a row that count towards the end.
    pub passes: u8,
    /// Who has taken the button, under rules that have one.
    pub button: Option<Player>,
    /// The move that led here, and the one before it.
    pub recent: [Option<Move>; 2],
    /// The stones taken by each player, and those that the other has lost by suicide.
    pub captures: [u32; 2],
}

impl State {
    pub fn has_captures(&self) -> bool {
        self.captures != [0; 2]
    }

    fn lead_in_prisoners(&self, player: Player) -> i64 {
        i64::from(self.captures[player.index()]) - i64::from(self.captures[player.opponent().index()])
    }
}

/// Why a stone may not be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ban {
    Occupied,
    Suicide,
    Ko,
    Superko,
}

/// A game of Go. `First` is Black.
#[derive(Clone)]
pub struct Go {
    pub(crate) settings: Settings,
    /// Those of the rules in `settings`.
    pub(crate) clauses: Clauses,
    pub(crate) chains: Chains,
    pub(crate) state: State,
    /// The state before each move.
    pub(crate) history: History,
    /// Every stone captured, in order.
    prisoners: Vec<u16>,
    /// How often each point has been captured on. Only there can a stone repeat a position.
    vacated: Cells<u32>,
    /// The stones that Black began with.
    pub(crate) handicap_stones: u32,
    /// Whether moves were played before a set-up, which forgets them.
    pub(crate) has_forgotten_moves: bool,
    /// The count of this position, once somebody has asked for it or corrected it.
    pub(crate) count: OnceLock<Arc<Scoring>>,
}

/// Scatters the bits of `seed`, as SplitMix64 does.
#[inline]
pub(crate) fn mix(seed: u64) -> u64 {
    let bits = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[inline]
fn stone_hash(cell: Cell, colour: Colour) -> u64 {
    mix((cell as u64) << 2 | u64::from(colour))
}

impl Go {
    /// The start of a game.
    ///
    /// # Errors
    ///
    /// If the size, the komi or the handicap is out of range.
    pub fn new(settings: Settings) -> Result<Self, GoError> {
        settings.check()?;
        let shape = Shape::new(settings.width, settings.height);
        let mut chains = Chains::new(shape);
        let stones = handicap::stones(settings.width, settings.height, settings.handicap);
        for cell in stones.iter().filter_map(|&point| shape.cell(point)) {
            chains.put(cell, BLACK);
        }
        let mut go = Self {
            settings,
            clauses: settings.rules.clauses(),
            chains,
            state: State::default(),
            history: History::default(),
            prisoners: Vec::new(),
            vacated: Cells::filled(0),
            handicap_stones: 0,
            has_forgotten_moves: false,
            count: OnceLock::new(),
        };
        go.restart(if stones.is_empty() { Player::First } else { Player::Second });
        Ok(go)
    }

    /// Makes the stones now on the board the first position of the game.
    pub(crate) fn restart(&mut self, next: Player) {
        let hash = self.stones().fold(0, |hash, (cell, colour)| hash ^ stone_hash(cell, colour));
        let State { captures, button, .. } = self.state;
        self.state = State { next, hash, captures, button, ..State::default() };
        self.settle_handicap();
        self.has_forgotten_moves |= self.history.last().is_some();
        self.history = History::default();
        self.prisoners.clear();
        self.vacated = Cells::filled(0);
        self.count.take();
    }

    pub(crate) fn stones(&self) -> impl Iterator<Item = (Cell, Colour)> {
        let cells = self.chains.shape.cells().map(|cell| (cell, self.chains.colour(cell)));
        cells.filter(|&(_, colour)| colour != EMPTY)
    }

    /// The number of stones, if all are black.
    fn black_stones_alone(&self) -> Option<u32> {
        self.stones().try_fold(0, |count, (_, colour)| (colour == BLACK).then_some(count + 1))
    }

    /// Before the first move, black stones alone with White to play are a handicap. After it, that stands.
    pub(crate) fn settle_handicap(&mut self) {
        if self.history.last().is_none() && !self.has_forgotten_moves {
            let is_handicap = |&count: &u32| count >= 2 && self.state.next == Player::Second;
            self.handicap_stones = self.black_stones_alone().filter(is_handicap).unwrap_or(0);
        }
    }

    /// Black is to move again. If every move so far was a black stone, the next adds to a handicap.
    pub(crate) fn extend_handicap(&mut self) {
        let moves = self.history.len() as u32;
        if moves > 0 && !self.has_forgotten_moves && self.black_stones_alone() == Some(moves) {
            self.handicap_stones = moves + 1;
        }
    }

    /// What was agreed before the game.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The number of stones that `player` has captured.
    pub fn captures(&self, player: Player) -> u32 {
        self.state.captures[player.index()]
    }

    /// The move that led to this position.
    pub fn last_move(&self) -> Option<Move> {
        self.state.recent[0]
    }

    /// The stones that the last move captured.
    pub(crate) fn last_captured(&self) -> &[u16] {
        let total = |state: &State| state.captures.iter().sum::<u32>() as usize;
        let count = self.history.last().map_or(0, |before| total(&self.state) - total(before));
        &self.prisoners[self.prisoners.len() - count..]
    }

    /// What keeps the side to move from putting a stone on `cell`.
    #[inline(always)]
    pub(crate) fn ban(&self, cell: Cell) -> Option<Ban> {
        let colour = colour_of(self.state.next);
        if self.chains.colour(cell) != EMPTY {
            Some(Ban::Occupied)
        } else if self.chains.is_suicide(cell, colour) {
            self.suicide_ban(cell, colour)
        } else if cell == self.state.ko.into() {
            Some(Ban::Ko)
        } else if self.clauses.ko != Ko::Simple && self.vacated[cell] > 0 {
            self.repetition_ban(cell, colour)
        } else {
            None
        }
    }

    fn repetition_ban(&self, cell: Cell, colour: Colour) -> Option<Ban> {
        let mut hash = self.state.hash ^ stone_hash(cell, colour);
        if self.chains.ataris(cell) & self.chains.ring(cell).stones(other(colour)) != 0 {
            let captured = self.chains.victims(cell, colour).flat_map(|head| self.chains.stones(head));
            hash = captured.fold(hash, |hash, stone| hash ^ stone_hash(stone, other(colour)));
        }
        self.superko_ban(hash)
    }

    fn suicide_ban(&self, cell: Cell, colour: Colour) -> Option<Ban> {
        if !self.clauses.allows_suicide {
            return Some(Ban::Suicide);
        } else if self.clauses.ko == Ko::Positional && self.chains.ring(cell).stones(colour) == 0 {
            // A lone stone that dies leaves the board as it is.
            return Some(Ban::Superko);
        }
        // Its own chains there are in atari, so they are what the opponent's stone would take.
        let lost = self.chains.victims(cell, other(colour)).flat_map(|head| self.chains.stones(head));
        let hash = lost.fold(self.state.hash, |hash, stone| hash ^ stone_hash(stone, colour));
        let changes_nothing = hash == self.state.hash;
        match self.clauses.ko {
            Ko::Simple => changes_nothing.then_some(Ban::Suicide),
            Ko::Positional if changes_nothing => Some(Ban::Superko),
            _ => self.superko_ban(hash),
        }
    }

    /// Whether the side to move may not leave the stones that have this hash.
    #[inline]
    fn superko_ban(&self, hash: u64) -> Option<Ban> {
        let is_same = |earlier: &State| self.clauses.ko == Ko::Positional || earlier.next != self.state.next;
        self.history.with_stones(hash).any(is_same).then_some(Ban::Superko)
    }

    fn place(&mut self, cell: Cell, player: Player) {
        let Self { chains, state, prisoners, vacated, clauses, .. } = self;
        let colour = colour_of(player);
        state.passes = 0;
        state.hash ^= stone_hash(cell, colour);
        let is_suicide = clauses.allows_suicide && chains.is_suicide(cell, colour);
        let loser = if is_suicide { player } else { player.opponent() };
        let capture = |stone| {
            state.hash ^= stone_hash(stone, colour_of(loser));
            state.captures[loser.opponent().index()] += 1;
            prisoners.push(stone as u16);
            vacated[stone] += 1;
        };
        if is_suicide {
            chains.put(cell, colour);
            chains.remove(cell, capture);
        } else {
            state.ko = chains.play(cell, colour, capture) as u16;
        }
        if clauses.ko == Ko::Simple && vacated[cell] > 0 {
            self.state.ending = self.ending_by_cycle(player);
        }
    }

    /// How the game ends if the stone that `player` has just played brings back a position.
    fn ending_by_cycle(&self, player: Player) -> Option<Ending> {
        let now = &self.state;
        let earlier = self.history.with_stones(now.hash).filter(|earlier| earlier.next == now.next);
        let gain = |earlier: &State| now.lead_in_prisoners(player) - earlier.lead_in_prisoners(player);
        // The key holds no positions from before the first capture, so they cannot decide the game.
        let is_in_key = |earlier: &State| {
            earlier.has_captures()
                || self.history.before_first_capture().is_some_and(|first| std::ptr::eq(first, earlier))
        };
        let mut ending = None;
        for earlier in earlier {
            match gain(earlier) {
                0 => return Some(Ending::Repetition),
                ..0 if is_in_key(earlier) => ending = Some(Ending::LosingCycle(player)),
                // Whoever gains prisoners in a cycle is only answering, and plays on.
                _ => {}
            }
        }
        ending
    }

    /// Adds to the key what the rules of repetition need of `before`, the state that `mv` has left.
    #[inline]
    fn remember(&mut self, before: &State, mv: Move) {
        let turn = before.next.index() as u64;
        let detail = match self.clauses.ko {
            Ko::Situational => turn,
            Ko::Positional if mv.is_stone() => 0,
            // Until the first capture, transposed openings keep the same key.
            Ko::Simple if self.state.has_captures() => {
                turn | (before.lead_in_prisoners(Player::First) as u64) << 1
            }
            Ko::Positional | Ko::Simple => return,
        };
        self.state.past = self.state.past.wrapping_add(mix(before.hash ^ detail));
    }

    fn pass(&mut self, player: Player) {
        if self.clauses.has_button && self.state.button.is_none() {
            self.state.button = Some(player);
        } else {
            self.state.passes = (self.state.passes + 1).min(2);
            self.state.ending = (self.state.passes == 2).then_some(Ending::Passes);
        }
    }
}

impl Board for Go {
    type Move = Move;

    const MOVE_INDICES: usize = (MAX_SIZE as usize + 1).pow(2);

    #[inline]
    fn next_player(&self) -> Player {
        self.state.next
    }

    fn valid_moves(&self) -> MoveList<Move> {
        if self.is_end_position() {
            return MoveList::new();
        }
        let mut moves = MoveList::from_elem(Move::PASS, self.chains.shape.area() + 1);
        let (slots, mut empty, mut legal) = (moves.as_mut_slice(), 0, 0);
        // In two passes, since a branch on whether a point is empty could not be predicted.
        for cell in self.chains.shape.rows() {
            slots[empty] = Move::at(cell);
            empty += usize::from(self.chains.colour(cell) == EMPTY);
        }
        for place in 0..empty {
            slots[legal] = slots[place];
            legal += usize::from(self.ban(slots[place].cell()).is_none());
        }
        slots[legal] = Move::PASS;
        moves.truncate(legal + 1);
        moves
    }

    fn is_valid_move(&self, mv: Move) -> bool {
        !self.is_end_position() && (!mv.is_stone() || self.ban(mv.cell()).is_none())
    }

    /// Draws cells until one is legal. The first, which is off the board, stands for the pass.
    #[inline(always)]
    fn random_move(&self, rng: &mut Rng) -> Option<Move> {
        let rows = self.chains.shape.rows();
        loop {
            let cell = rng.u32(rows.start as u32..rows.end as u32) as Cell;
            if cell == rows.start {
                return Some(Move::PASS);
            } else if self.ban(cell).is_none() {
                return Some(Move::at(cell));
            }
        }
    }

    fn do_move(&mut self, mv: Move) {
        let before @ State { next: player, recent: [last, _], .. } = self.state;
        self.history.push(before);
        self.count.take();
        self.state.next = player.opponent();
        self.state.recent = [Some(mv), last];
        self.state.ko = NOWHERE as u16;
        match mv {
            Move::PASS => self.pass(player),
            Move::RESIGN => self.state.ending = Some(Ending::Resignation(player)),
            _ => self.place(mv.cell(), player),
        }
        self.remember(&before, mv);
    }

    fn undo_move(&mut self, mv: Move) {
        let kept = self.prisoners.len() - self.last_captured().len();
        let Some(before) = self.history.pop() else { return };
        self.state = before;
        self.count.take();
        let was_suicide = self.chains.colour(mv.cell()) == EMPTY;
        if mv.is_stone() && !was_suicide {
            self.chains.lift(mv.cell());
        }
        let loser = if was_suicide { before.next } else { before.next.opponent() };
        for stone in self.prisoners.drain(kept..).map(Cell::from) {
            if stone != mv.cell() {
                self.chains.put(stone, colour_of(loser));
            }
            self.vacated[stone] -= 1;
        }
    }

    fn winner(&self) -> Option<Player> {
        match self.final_score() {
            0 => None,
            1.. => Some(Player::First),
            _ => Some(Player::Second),
        }
    }

    #[inline]
    fn is_end_position(&self) -> bool {
        self.state.ending.is_some()
    }

    #[inline]
    fn is_result_certain(&self) -> bool {
        !self.is_counted() || !self.settings.rules.removes_dead_stones()
    }

    /// Black's lead in half points in a game that is counted; a resignation counts as one.
    fn final_score(&self) -> Value {
        match self.state.ending {
            None | Some(Ending::Repetition) => 0,
            Some(Ending::Resignation(loser)) => -loser.sign(),
            Some(Ending::Passes | Ending::LosingCycle(_)) => {
                let lead = self.final_lead();
                (2.0 * lead).abs().ceil().copysign(lead) as Value
            }
        }
    }

    fn heuristic_value(&self) -> Value {
        self.rough_lead()
    }

    #[inline]
    fn key(&self) -> Option<Key> {
        let State { next, hash, past, ko, ending, passes, button, captures, .. } = self.state;
        let phase = match ending {
            None => passes.into(),
            Some(Ending::Passes) => 2,
            Some(Ending::Repetition) => 3,
            Some(Ending::Resignation(_)) => 4,
            Some(Ending::LosingCycle(_)) => 5,
        };
        let rest = u64::from(captures[0]) << 40
            | u64::from(captures[1]) << 16
            | u64::from(button.map_or(0, colour_of)) << 14
            | u64::from(ko) << 4
            | phase << 1
            | next.index() as u64;
        Some(Key::from(hash) | Key::from(mix(past) ^ rest) << 64)
    }

    fn rules_key(&self) -> u64 {
        let Settings { width, height, rules, .. } = self.settings;
        let identity = (width, height, rules, self.compensation().to_bits());
        BuildHasherDefault::<DefaultHasher>::default().hash_one(identity)
    }

    #[inline]
    fn move_index(&self, mv: Move) -> usize {
        mv.cell()
    }

    #[inline(always)]
    fn guide() -> impl Guide<Self> {
        GoGuide
    }
}

/// Keeps the engines out of their own eyes, and gives MCTS its priors and playouts.
#[derive(Clone, Copy, Debug, Default)]
pub struct GoGuide;

impl SearchGuide<Go> for GoGuide {
    #[inline]
    fn search_moves(&self, board: &Go, _: Order, moves: &mut Vec<Move>) -> Option<Omitted> {
        board.sensible_moves(moves);
        Some(Omitted::Unlikely)
    }

    #[inline(always)]
    fn estimate_result(&self, board: &Go, rng: &mut Rng) -> Option<Outcome> {
        Some(board.guided_playout(rng, &mut Trace::default()))
    }
}

impl SolverGuide<Go> for GoGuide {}

impl MctsGuide<Go> for GoGuide {
    #[inline]
    fn priors(&self, board: &Go, moves: &[Move], priors: &mut Vec<Prior>) {
        board.add_priors(moves, priors);
    }

    #[inline(always)]
    fn playout(&self, board: &Go, rng: &mut Rng, trace: &mut Trace) -> Option<Outcome> {
        Some(board.guided_playout(rng, trace))
    }

    fn natural_moves(&self, board: &Go, has_time: &dyn Fn() -> bool) -> Natural<Move> {
        board.find_natural_moves(has_time)
    }

    fn mcts_settings(&self, _board: &Go) -> MctsSettings {
        play::search_settings()
    }
}

impl fmt::Debug for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}, {} to move\n{self}", self.settings, self.state.next)
    }
}
