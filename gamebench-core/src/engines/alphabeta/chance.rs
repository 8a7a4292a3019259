//! The value of a position where chance moves, with Ballard's Star1 and Star2 pruning.

use smallvec::SmallVec;

use crate::rules::{MAX_HEURISTIC, Value, WIN};

/// Probabilities become whole numbers, so that bounds add up exactly.
const CERTAIN: f64 = (1 << 24) as f64;

/// A lower and an upper bound, or the two ends of a window.
pub(super) type Interval = [Value; 2];

/// What is asked about one outcome.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    /// Whatever the table says.
    Lookup,
    /// Star2's probe: one reply, which bounds the value on its player's side.
    Probe,
    Search,
}

/// Each outcome's weight, and an upper bound on its value for one of the players.
struct Ceilings(SmallVec<[(i64, Value); 8]>);

impl Ceilings {
    /// The weights and the weighted values.
    fn sums(&self) -> (i64, i64) {
        let term =
            |&(weight, value): &(i64, Value)| weight * i64::from(value.clamp(-MAX_HEURISTIC, MAX_HEURISTIC));
        (self.0.iter().map(|&(weight, _)| weight).sum(), self.0.iter().map(term).sum())
    }

    /// The bound on the whole. A result is forced only if it is after every outcome, and then the slowest counts.
    fn total(&self) -> Value {
        let values = || self.0.iter().map(|&(_, value)| value);
        match (values().min().unwrap_or(0), values().max().unwrap_or(0), self.sums()) {
            (least, ..) if least > MAX_HEURISTIC => least,
            (_, most, _) if most < -MAX_HEURISTIC => most,
            (.., (weights, sum)) => (sum / weights.max(1)) as Value,
        }
    }

    /// A value of one outcome at which the whole cannot exceed `alpha`.
    fn threshold(&self, index: usize, alpha: Value) -> Value {
        let ((weight, value), (weights, sum)) = (self.0[index], self.sums());
        let others = sum - weight * i64::from(value.clamp(-MAX_HEURISTIC, MAX_HEURISTIC));
        let mut rest = self.0.iter().enumerate().filter(|&(other, _)| other != index);
        match (i64::from(alpha) * weights - others).div_euclid(weight) {
            _ if alpha > MAX_HEURISTIC => alpha,
            _ if alpha < -MAX_HEURISTIC && rest.all(|(_, &(_, value))| value <= alpha) => alpha,
            most if most >= (-MAX_HEURISTIC).into() => most.min(MAX_HEURISTIC.into()) as Value,
            _ => -WIN,
        }
    }
}

/// The mean of the outcomes with these `chances`, or a bound on it outside the window. `ask` gives bounds on
/// one outcome within a window of its own, or nothing once the search is halted.
pub(super) fn mean(
    chances: &mut dyn Iterator<Item = f64>,
    [alpha, beta]: Interval,
    ask: &mut dyn FnMut(usize, Effort, Interval) -> Option<Interval>,
) -> Option<Value> {
    let mut own =
        Ceilings(chances.map(|chance| (((chance.clamp(0.0, 1.0) * CERTAIN) as i64).max(1), WIN)).collect());
    let mut theirs = Ceilings(own.0.clone());
    for effort in [Effort::Lookup, Effort::Probe, Effort::Search] {
        for index in 0..own.0.len() {
            let (lower, upper) = (-theirs.0[index].1, own.0[index].1);
            if lower >= upper {
                continue;
            }
            let window = [own.threshold(index, alpha), -theirs.threshold(index, -beta)];
            let [least, most] = ask(index, effort, [window[0], window[1].max(window[0] + 1)])?;
            // A selective search may contradict what was known, and then it is the one to believe.
            own.0[index].1 = if least > upper { most } else { most.min(upper) };
            theirs.0[index].1 = -if most < lower { least } else { least.max(lower) };
            if own.total() <= alpha {
                return Some(own.total());
            } else if -theirs.total() >= beta {
                return Some(-theirs.total());
            }
        }
    }
    Some(own.total())
}
