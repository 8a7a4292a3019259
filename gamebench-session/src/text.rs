//! Moves and figures as a reader expects them.

use gamebench_core::engines::Statistics;
use gamebench_core::host::AnyMove;
use gamebench_core::{AnyBoard, Board, Look, Player};

/// What `player` has of a counter, such as "4 of 5 pairs". `None` if it has no unit.
pub fn amount_text(look: &Look, counter: usize, player: Player) -> Option<String> {
    let (count, unit) = (look.counters.get(counter)?.values[player.index()], look.units.get(counter)?);
    let noun = if unit.goal.unwrap_or(count) == 1 { unit.one } else { unit.many };
    Some(unit.goal.map_or_else(|| format!("{count} {noun}"), |goal| format!("{count} of {goal} {noun}")))
}

/// Such as "12,345 nodes in 0.050 s".
pub fn cost_text(statistics: &Statistics) -> String {
    let mut nodes = statistics.nodes.to_string();
    for place in (1..nodes.len()).rev().skip(2).step_by(3) {
        nodes.insert(place, ',');
    }
    format!("{nodes} nodes in {:.3} s", statistics.elapsed.as_secs_f64())
}

/// The moves as text.
pub fn names(moves: &[AnyMove]) -> Vec<&str> {
    moves.iter().map(AnyMove::as_str).collect()
}

/// The valid moves in the order that a reader expects, with `A9` before `A10`.
pub fn sorted_moves(board: &AnyBoard) -> Vec<AnyMove> {
    let moves = board.valid_moves();
    // Comparing the first eight bytes as one number settles nearly every case.
    let head = |mv| sort_key(mv).chain([0; 8]).take(8).fold(0, |head, byte| head << 8 | u64::from(byte));
    let mut order: Vec<(u64, &AnyMove)> = moves.iter().map(|mv| (head(mv), mv)).collect();
    order.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| sort_key(a.1).cmp(sort_key(b.1))));
    order.into_iter().map(|(_, &mv)| mv).collect()
}

/// The move's text, with the length of its closing number put before that number.
fn sort_key(mv: &AnyMove) -> impl Iterator<Item = u8> {
    let name = mv.as_str().as_bytes();
    let digits = name.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let (stem, number) = name.split_at(name.len() - digits);
    stem.iter().copied().chain([0, digits as u8]).chain(number.iter().copied())
}
