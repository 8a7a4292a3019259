//! Finds the best of a short list without a branch.

/// The place of the highest score, the first of equals.
#[inline(always)]
pub(crate) fn best_place<T>(items: &[T], score: impl Fn(&T) -> i32) -> usize {
    let mut best = i64::MIN;
    for (place, item) in items.iter().enumerate() {
        best = best.max(i64::from(score(item)) << 32 | i64::from(!(place as u32)));
    }
    !(best as u32) as usize
}
