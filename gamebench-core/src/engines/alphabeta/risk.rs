//! How often the static value misleads, as measured during the search. Pruning goes by these counts, and
//! so needs no margin in the heuristic's units.

use crate::rules::Value;

/// The deepest node that its static value may settle.
pub(super) const STAND_DEPTH: i32 = 6;
/// The deepest node whose late moves may be dropped.
pub(super) const DROP_DEPTH: i32 = 4;
/// Late moves are dropped after 1, 2, 4... of them have failed.
const STAGES: usize = 8;
/// Gaps are classed by half powers of two.
const CLASSES: usize = 32;
/// One in so many safe cases is searched all the same, to keep the count true.
const AUDIT_PERIOD: u8 = 32;
const MAX_TRIALS: u16 = 1 << 10;

#[derive(Clone, Copy, Default)]
struct Tally {
    trials: u16,
    errors: u16,
    skipped: u8,
}

impl Tally {
    /// `risk` is in thousandths. One more error is assumed, so that it takes some trials to be sure.
    #[inline(always)]
    fn is_safe(self, risk: i32) -> bool {
        1000 * (i32::from(self.errors) + 1) <= risk * i32::from(self.trials)
    }
}

/// One kind of case in which a search might be skipped.
#[derive(Clone, Copy)]
pub(super) struct Case(u16);

#[inline(always)]
fn class(gap: Value) -> usize {
    let gap = gap.clamp(1, i32::from(u16::MAX)) as u32;
    let log = gap.ilog2();
    (2 * log + ((2 * gap) >> log & 1)) as usize
}

impl Case {
    /// The static value is `gap` above beta, and the error is that the node fails low.
    #[inline(always)]
    pub fn standing(depth: i32, gap: Value) -> Self {
        Self(((depth - 1) as usize * CLASSES + class(gap)) as u16)
    }

    /// The static value is `gap` below alpha and `failed` moves, a power of two, have failed. The error
    /// is that a later one does not.
    #[inline(always)]
    pub fn dropping(depth: i32, failed: usize, gap: Value) -> Self {
        let stage = (failed.ilog2() as usize).min(STAGES - 1);
        let row = STAND_DEPTH as usize + (depth - 1) as usize * STAGES + stage;
        Self((row * CLASSES + class(gap)) as u16)
    }
}

pub(super) struct Risks(Box<[Tally]>);

impl Risks {
    pub fn new() -> Self {
        Self(vec![Tally::default(); (STAND_DEPTH as usize + DROP_DEPTH as usize * STAGES) * CLASSES].into())
    }

    pub fn clear(&mut self) {
        self.0.fill(Tally::default());
    }

    /// Whether to skip the search. If not, its result must be [recorded](Self::record).
    #[inline(always)]
    pub fn may_skip(&mut self, Case(case): Case, risk: i32) -> bool {
        let tally = &mut self.0[usize::from(case)];
        let is_safe = tally.is_safe(risk);
        tally.skipped = (tally.skipped + u8::from(is_safe)) % AUDIT_PERIOD;
        is_safe && tally.skipped > 0
    }

    #[inline(always)]
    pub fn record(&mut self, Case(case): Case, is_error: bool) {
        let tally = &mut self.0[usize::from(case)];
        (tally.trials, tally.errors) = (tally.trials + 1, tally.errors + u16::from(is_error));
        if tally.trials == MAX_TRIALS {
            (tally.trials, tally.errors) = (tally.trials / 2, tally.errors.div_ceil(2));
        }
    }

    /// The least gap that a search of three plies seldom closes, once that is known.
    #[inline]
    pub fn margin(&self, risk: i32) -> Option<Value> {
        let class = self.0[2 * CLASSES..][..CLASSES].iter().position(|tally| tally.is_safe(risk))?;
        Some(((2 + class as Value % 2) << (class / 2)) / 2)
    }
}
