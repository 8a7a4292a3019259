//! Tells when two openings are the same position.

use gamebench_core::host::{AnyMove, Point, StoneBoard};
use gamebench_core::{AnyBoard, Appearance, Board, Key, Notation, Player};

use crate::digest::Digest;

/// Equal for openings that lead to the same position.
pub(crate) fn exact(board: &AnyBoard, moves: &[AnyMove]) -> Key {
    let by_text = || Some(Digest::new().text(&board.format_position()?).finish());
    board.key().unwrap_or_else(|| by_look(board).or_else(by_text).unwrap_or_else(|| by_moves(moves)).into())
}

/// Equal for mirror images too, where the game lets that be seen: engines play those alike.
pub(super) fn up_to_symmetry(board: &AnyBoard, moves: &[AnyMove]) -> Key {
    if board.has_stones() {
        return by_stones(board, moves).into();
    }
    board.solver_key().unwrap_or_else(|| exact(board, moves))
}

fn by_look(board: &AnyBoard) -> Option<u64> {
    let look = board.look();
    let mut digest = Digest::new().text(board.next_player().name()).texts(look.text.as_deref());
    for cell in look.grid.iter().flat_map(|grid| grid.rows.iter().flatten()) {
        digest = digest.text(cell.piece.map_or("", Player::name)).texts(cell.label.as_deref());
    }
    let counters = look.counters.iter().flat_map(|counter| counter.values);
    let digest = counters.fold(digest, |digest, value| digest.number(value as u64));
    (look.grid.is_some() || look.text.is_some()).then(|| digest.finish())
}

/// With nothing else to go by, each side's moves in any order are taken for one position.
fn by_moves(moves: &[AnyMove]) -> u64 {
    let digests =
        moves.iter().zip(0..).map(|(mv, ply)| Digest::new().number(ply % 2).text(mv.as_str()).finish());
    digests.fold(0, u64::wrapping_add)
}

fn by_stones(board: &AnyBoard, moves: &[AnyMove]) -> u64 {
    let (width, height) = board.dimensions();
    let points = moves.iter().filter_map(|&mv| board.point_of(mv));
    let mut stones: Vec<(Point, Player)> =
        points.filter_map(|point| Some((point, board.stone_at(point)?))).collect();
    stones.sort_unstable();
    stones.dedup();
    let image = |symmetry: u8| {
        let digests = stones.iter().map(|&(Point { x, y }, player)| {
            let x = if symmetry & 1 == 0 { x } else { width - 1 - x };
            let y = if symmetry & 2 == 0 { y } else { height - 1 - y };
            let (x, y) = if symmetry & 4 == 0 { (x, y) } else { (y, x) };
            Digest::new().number(u32::from_le_bytes([x, y, player as u8, 0]).into()).finish()
        });
        digests.fold(0, u64::wrapping_add)
    };
    (0..if width == height { 8 } else { 4 }).map(image).min().unwrap_or(0)
}
