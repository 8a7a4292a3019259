//! Star points, and handicap stones where GTP puts them.

use gamebench_core::host::Point;

/// The near, middle and far star lines along a side.
fn lines(side: u8) -> [u8; 3] {
    let near = if side >= 12 { 3 } else { 2 };
    [near, side / 2, side - 1 - near]
}

/// The largest handicap.
pub(crate) fn most(width: u8, height: u8) -> u8 {
    match width.min(height) {
        ..7 => 1,
        9.. if width % 2 == 1 && height % 2 == 1 => 9,
        _ => 4,
    }
}

/// The stones of a handicap that fits the board.
pub(crate) fn stones(width: u8, height: u8, handicap: u8) -> Vec<Point> {
    if handicap < 2 {
        return Vec::new();
    }
    let ([left, centre, right], [top, middle, bottom]) = (lines(width), lines(height));
    let corners = [(left, bottom), (right, top), (left, top), (right, bottom)];
    let sides = [(left, middle), (right, middle), (centre, bottom), (centre, top)];
    let has_centre = handicap >= 5 && handicap % 2 == 1;
    let outer = corners.into_iter().chain(sides).take(usize::from(handicap - u8::from(has_centre)));
    outer.chain(has_centre.then_some((centre, middle))).map(|(x, y)| Point { x, y }).collect()
}

/// The points that are marked on the board. Small boards have none along the sides.
pub(crate) fn star_points(width: u8, height: u8) -> Vec<Point> {
    let limit = if width.min(height) < 15 { 5 } else { 9 };
    stones(width, height, most(width, height).min(limit))
}
