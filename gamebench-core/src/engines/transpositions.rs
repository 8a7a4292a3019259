//! What alpha-beta and the proof search keep in the transposition table.

use std::marker::PhantomData;

use super::heuristic::Heuristic;
use super::table::{Hash, Layout, Table};
use super::walker::Walker;
use crate::ContractError;
use crate::guides::SearchGuide;
use crate::rules::{Board, History, MAX_HEURISTIC, Value, WIN};
use crate::value::LIKELY_WIN;

pub(super) type SearchTable<B> = Table<SearchLayout<B>>;

pub(super) struct SearchLayout<B>(PhantomData<B>);

impl<B: Board> Layout for SearchLayout<B> {
    const KEY_BITS: u32 = B::KEY_BITS;
    const PAYLOAD_BITS: u32 = 54;
}

const AGES: u8 = 64;

/// The result of searching one position. The default, with neither bound, says nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub value: Value,
    pub best: Option<u16>,
    pub depth: i32,
    /// The true value is at least `value`.
    pub is_lower: bool,
    /// The true value is at most `value`.
    pub is_upper: bool,
    /// No estimate went into it, so it holds at every greater depth.
    pub is_complete: bool,
    /// It was searched without reductions, so it hides no short win.
    pub is_thorough: bool,
    /// No run of threats wins for the side to move.
    pub has_no_threats: bool,
    /// Which search of the game stored it.
    pub age: u8,
    /// It was found with so many plies left until the move limit. This takes the place of the age.
    pub plies_left: Option<u8>,
}

impl Entry {
    /// The attacker wins with this `value` at least.
    pub fn proof(value: Value, is_attacking: bool) -> Self {
        let value = if is_attacking { value } else { -value };
        Self { value, is_lower: is_attacking, is_upper: !is_attacking, ..Self::default() }
    }

    /// The entry for the same player, or else for the opponent.
    #[inline(always)]
    pub fn seen_by(self, is_same_player: bool) -> Self {
        if is_same_player {
            self
        } else {
            Self { value: -self.value, is_lower: self.is_upper, is_upper: self.is_lower, ..self }
        }
    }

    /// Whether it proves a win that `other` does not prove as soon.
    #[inline(always)]
    pub fn outranks(self, other: Self) -> bool {
        self.is_proof() && !(other.is_proof() && other.value.abs() >= self.value.abs())
    }

    /// The plies for which it takes the game to go on.
    #[inline(always)]
    fn reach(self, ply: usize) -> u32 {
        (if self.is_proof() { WIN - self.value.abs() - ply as Value } else { self.depth }) as u32
    }

    /// The entry as it may be stored under `history`, given whether its search `has_met_limit`.
    #[inline(always)]
    pub fn under(self, history: &History, ply: usize, has_met_limit: bool) -> Option<Self> {
        let left = history.plies_left();
        if self.reach(ply) < left && (self.is_proof() || !has_met_limit) {
            return Some(Self { plies_left: None, ..self });
        }
        (left < AGES.into() && history.has_one_limit())
            .then_some(Self { plies_left: Some(left as u8), ..self })
    }

    /// Forced results are stored as seen from the position itself, which may recur at another ply.
    #[inline(always)]
    fn shift(value: Value, plies: Value) -> Value {
        value + (Value::from(value > LIKELY_WIN) - Value::from(value < -LIKELY_WIN)) * plies
    }

    #[inline(always)]
    fn pack(self, ply: usize) -> u64 {
        u64::from(Self::shift(self.value, ply as Value) as u16)
            | u64::from(self.best.map_or(0, |id| id.wrapping_add(1))) << 16
            | (self.depth.clamp(0, 1023) as u64) << 32
            | u64::from(self.is_lower) << 42
            | u64::from(self.is_upper) << 43
            | u64::from(self.is_complete) << 44
            | u64::from(self.is_thorough) << 45
            | u64::from(self.plies_left.unwrap_or(self.age) % AGES) << 46
            | u64::from(self.has_no_threats) << 52
            | u64::from(self.plies_left.is_some()) << 53
    }

    #[inline(always)]
    fn unpack(payload: u64, ply: usize) -> Self {
        let bit = |index: u32| payload >> index & 1 != 0;
        Self {
            value: Self::shift(Value::from(payload as i16), -(ply as Value)),
            best: ((payload >> 16) as u16).checked_sub(1),
            depth: (payload >> 32) as i32 & 1023,
            is_lower: bit(42),
            is_upper: bit(43),
            is_complete: bit(44),
            is_thorough: bit(45),
            has_no_threats: bit(52),
            age: (payload >> 46) as u8 % AGES,
            plies_left: bit(53).then_some((payload >> 46) as u8 % AGES),
        }
    }

    /// Deep entries of the current search are the last to be replaced.
    #[inline(always)]
    fn worth(payload: u64, age: u8) -> u32 {
        let entry = Self::unpack(payload, 0);
        let searches_ago =
            if entry.plies_left.is_some() { 1 } else { u32::from(age.wrapping_sub(entry.age) % AGES) };
        entry.depth as u32 + 4 * (u32::from(AGES) - searches_ago)
    }

    /// Whether the value lies outside the window on a side where it is a bound.
    #[inline(always)]
    pub fn decides(self, alpha: Value, beta: Value) -> bool {
        (self.is_lower & (self.value >= beta)) | (self.is_upper & (self.value <= alpha))
    }

    /// [`decides`](Self::decides), by saying that somebody is likely or sure to win at least so soon.
    /// No deeper search takes that back, though it may find a quicker win.
    #[inline(always)]
    pub fn decides_by_a_win(self, alpha: Value, beta: Value) -> bool {
        self.decides(alpha.min(-LIKELY_WIN), beta.max(LIKELY_WIN))
    }

    /// Whether the bound says that somebody wins by force.
    #[inline(always)]
    pub fn is_proof(self) -> bool {
        (self.is_lower & (self.value > LIKELY_WIN)) | (self.is_upper & (self.value < -LIKELY_WIN))
    }
}

/// The table, if there is one, as one search sees it.
pub(super) struct Transpositions<'a, B: Board> {
    table: Option<&'a SearchTable<B>>,
    age: u8,
}

impl<'a, B: Board> Transpositions<'a, B> {
    /// `age` counts the searches of this game.
    pub fn new(table: Option<&'a SearchTable<B>>, age: u8) -> Self {
        Self { table, age }
    }

    pub fn is_on(&self) -> bool {
        self.table.is_some()
    }

    /// Where the walker's position is kept.
    #[inline(always)]
    pub fn slot(&self, walker: &mut Walker<B, impl Heuristic<B>, impl SearchGuide<B>>) -> Option<Hash> {
        let key = self.table.and_then(
            #[inline(always)]
            |_| walker.board().key(),
        )?;
        if !SearchTable::<B>::fits(key) {
            walker.budget.fail(ContractError::KeyTooWide);
        }
        Some(SearchTable::<B>::hash(key))
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: Option<Hash>) {
        if let (Some(table), Some(hash)) = (self.table, slot) {
            table.prefetch(hash);
        }
    }

    #[inline(always)]
    pub fn get(&self, slot: Option<Hash>, ply: usize) -> Entry {
        match (self.table, slot) {
            (Some(table), Some(hash)) => Entry::unpack(table.get(hash), ply),
            _ => Entry::default(),
        }
    }

    /// The entry for the walker's position, without any bound that its history may have overtaken.
    #[inline(always)]
    pub fn probe(
        &self,
        walker: &Walker<B, impl Heuristic<B>, impl SearchGuide<B>>,
        slot: Option<Hash>,
        ply: usize,
    ) -> Entry {
        let entry = self.get(slot, ply);
        let Some(history) = walker.board().history() else { return entry };
        let fits = entry
            .plies_left
            .map_or(entry.reach(ply) < history.plies_left(), |left| u32::from(left) == history.plies_left());
        let holds = fits && (walker.is_selective() || history.is_irrelevant());
        // With fewer plies left, a draw is no harder to hold.
        let is_nearer = walker.is_selective()
            && entry.plies_left.is_some_and(|left| u32::from(left) > history.plies_left());
        let is_lower =
            entry.is_lower && (holds || (is_nearer && (-MAX_HEURISTIC..=0).contains(&entry.value)));
        let is_upper = entry.is_upper && (holds || (is_nearer && (0..=MAX_HEURISTIC).contains(&entry.value)));
        Entry { is_lower, is_upper, ..entry }
    }

    /// Keeps an estimate's bound, unless a proof or a deeper one is known.
    pub fn put_bound(&self, slot: Hash, entry: Entry) {
        let old = self.get(Some(slot), 0);
        if !old.is_proof() && (old.depth <= entry.depth || !(old.is_lower || old.is_upper)) {
            self.put(Some(slot), entry, 0);
        }
    }

    /// Keeps a `proof` for the walker's position, unless a quicker one is known.
    #[inline(never)]
    pub fn put_proof(
        &self,
        walker: &mut Walker<B, impl Heuristic<B>, impl SearchGuide<B>>,
        proof: Entry,
        ply: usize,
    ) {
        let slot = self.slot(walker);
        let old = self.get(slot, ply);
        if !old.outranks(proof) {
            self.put(slot, Entry { best: old.best, ..proof }, ply);
        }
    }

    #[inline(always)]
    pub fn put(&self, slot: Option<Hash>, entry: Entry, ply: usize) {
        if let (Some(table), Some(hash), age) = (self.table, slot, self.age) {
            table.put(
                hash,
                Entry { age, ..entry }.pack(ply),
                #[inline(always)]
                |other| Entry::worth(other, age),
            );
        }
    }
}
