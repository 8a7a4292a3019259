//! Weighted sums of heuristics, written as `2*material+centre-0.5*edges`.

use super::options::OptionError;
use crate::cpu::Widest;
use crate::engines::Heuristic;
use crate::engines::mixed::Mixed;
use crate::rules::{Board, Value};

/// Each term of `text`: its weight and its name. A name may hold hyphens, so the longest that `is_name` knows counts.
/// Of a term that it does not know, the name runs to the next sign.
pub(super) fn terms<'a>(
    text: &'a str,
    is_name: &dyn Fn(&str) -> bool,
) -> Result<Vec<(f64, &'a str)>, OptionError> {
    /// Keeps the search for a name's end short.
    const MAX_LENGTH: usize = 1000;
    let wrong =
        || OptionError::value("heuristic", text, "a name, or a sum such as 2*material+centre-0.5*edges");
    let (mut terms, mut rest) = (Vec::new(), text.trim());
    while terms.is_empty() || !rest.is_empty() {
        let unsigned = rest.trim_start_matches(['+', '-', ' ']);
        let negations = rest[..rest.len() - unsigned.len()].matches('-').count();
        let factor =
            unsigned.split_once('*').and_then(|(number, rest)| Some((number.trim().parse().ok()?, rest)));
        let (weight, named): (f64, _) = factor.unwrap_or((1.0, unsigned));
        let ends = || named.match_indices(['+', '-']).map(|(end, _)| end).chain([named.len()]);
        if text.len() > MAX_LENGTH || !weight.is_finite() {
            return Err(wrong());
        }
        let known = ends().rfind(|&end| is_name(named[..end].trim()));
        let (name, after) = named.split_at(known.or(ends().next()).unwrap_or(0));
        if name.trim().is_empty() || name.contains('*') {
            return Err(wrong());
        }
        terms.push((if negations % 2 == 0 { weight } else { -weight }, name.trim()));
        rest = after;
    }
    Ok(terms)
}

/// Heuristics with their weights.
#[derive(Clone)]
pub(super) struct Sum<B: Board>(pub Vec<(f64, Mixed<B>)>);

impl<B: Board> Heuristic<B> for Sum<B> {
    const WIDEST: Widest = Widest::Portable;

    fn value(&mut self, board: &B) -> Value {
        let terms = self.0.iter_mut().filter(|(weight, _)| *weight != 0.0);
        terms.map(|(weight, term)| *weight * f64::from(term.value(board))).sum::<f64>().round() as Value
    }
    fn reset(&mut self, board: &B) {
        self.0.iter_mut().for_each(|(_, term)| term.reset(board));
    }
    fn before_move(&mut self, board: &B, mv: B::Move) {
        self.0.iter_mut().for_each(|(_, term)| term.before_move(board, mv));
    }
    fn after_undo(&mut self, board: &B, mv: B::Move) {
        self.0.iter_mut().for_each(|(_, term)| term.after_undo(board, mv));
    }
    fn reseed(&mut self, seed: u64) {
        self.0.iter_mut().for_each(|(_, term)| term.reseed(seed));
    }
}
