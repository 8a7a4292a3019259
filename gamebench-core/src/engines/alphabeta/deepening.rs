//! Iterative deepening, with turns for the proof search and the mate search between its depths.

use super::mate::MateSearch;
use super::root::{Report, Root};
use super::search::Search;
use crate::cpu::Isa;
use crate::engines::heuristic::Heuristic;
use crate::engines::limits::Limits;
use crate::guides::SearchGuide;
use crate::rules::{Board, MAX_PLY};
use crate::value::LIKELY_WIN;

/// What proofs may cost beyond the search so far, when they must leave time for more of it, or when
/// only a depth ends it.
const SPARE_NODES: u64 = 2_000;
const SPARE_NODES_AT_DEPTH: u64 = 2_000_000;

/// Searches deeper and deeper, and calls `report` after each depth.
pub(super) fn deepen<'a, B: Board, H: Heuristic<B>, G: SearchGuide<B>>(
    isa: impl Isa,
    search: &mut Search<'a, B, H, G>,
    root: &mut Root<B::Move>,
    limits: &Limits,
    report: Report<'_, Search<'a, B, H, G>, B::Move>,
) {
    let is_selective = search.walker().is_selective();
    let last_depth = limits.depth.unwrap_or(u32::MAX).min(MAX_PLY as u32) as i32;
    // Where only the last depth's plain value matters, the others serve just to order the moves, and a
    // few of them do that for less.
    let may_skip = !is_selective && limits.depth.is_some_and(|depth| *limits == Limits::depth(depth));
    let is_wanted = |&depth: &i32| !may_skip || (last_depth - depth) % if depth < 6 { 2 } else { 4 } == 0;
    let mut iteration_nodes = 0;
    for depth in (1..=last_depth).filter(is_wanted) {
        let is_undecided = root.lines().first().is_some_and(|line| line.value.abs() < LIKELY_WIN);
        if let Some(mv) = search.begin_iteration(depth, iteration_nodes, is_undecided) {
            root.bring_to_front(mv);
        }
        let (nodes, estimates) = (search.walker().nodes(), search.walker().estimates());
        if !root.aspire(isa, search) {
            break;
        }
        iteration_nodes = search.walker().nodes() - nodes;
        let is_complete = search.walker().estimates() == estimates;
        let is_proven = is_selective && prove(isa, search, root, last_depth, is_complete, report);
        report(search, root);
        let is_decided =
            root.lines().iter().all(|line| line.win_in().is_some_and(|plies| plies.abs() <= depth));
        if is_proven || is_complete || is_decided || search.walker().is_halted() {
            break;
        }
    }
    search.walker().statistics();
}

/// Settles the lines that look won or lost, and returns whether nothing else is left to do.
fn prove<'a, B: Board, H: Heuristic<B>, G: SearchGuide<B>>(
    isa: impl Isa,
    search: &mut Search<'a, B, H, G>,
    root: &mut Root<B::Move>,
    last_depth: i32,
    is_complete: bool,
    report: Report<'_, Search<'a, B, H, G>, B::Move>,
) -> bool {
    if root.lines().iter().all(|line| line.value.abs() < LIKELY_WIN) {
        return false;
    }
    let spent = search.walker().nodes();
    let all_it_takes = if last_depth < MAX_PLY as i32 { 4 * spent + SPARE_NODES_AT_DEPTH } else { u64::MAX };
    let is_decisive = root.lines().iter().all(|line| line.value.abs() >= LIKELY_WIN);
    let is_last = is_decisive || is_complete || search.root_depth() == last_depth;
    let (nodes, depth) =
        if is_last { (all_it_takes, last_depth) } else { (spent + SPARE_NODES, search.root_depth()) };
    let mut mates = MateSearch { isa, search };
    root.adopt(root.lines().iter().map(|line| mates.completed(line.clone())).collect());
    report(search, root);
    let has_finished = search.within(nodes, |search| MateSearch { isa, search }.settle(root, depth, report));
    is_decisive && (!has_finished || root.lines().iter().all(|line| line.win_in().is_some()))
}
