//! The words that both ends of a protocol must agree on.

use gamebench_core::host::Point;
use gamebench_core::{Player, Variant};

use crate::Protocol;

/// In a brain's `ABOUT`: it takes `INFO game` and then reads `BOARD` as moves in order.
pub const GOMOCUP_EXTENSION: &str = "extensions=\"game\"";

/// Gomocup's `time_left` in a game without a clock.
pub const GOMOCUP_UNLIMITED: i64 = i32::MAX as i64;

/// Our GTP command for limits that whole seconds cannot express.
pub const GTP_LIMITS: &str = "gamebench-limits";

/// Leela Zero's `genmove` with the analysis of `lz-analyze`.
pub const GTP_GENMOVE_ANALYZE: &str = "lz-genmove_analyze";

/// The `winrate` of a sure win in that analysis.
pub const GTP_SURE_WIN: f64 = 10_000.0;

pub const GTP_COLUMNS: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// The word by which `protocol` names the rules of `variant`, if the game declares one.
pub fn rules_code(protocol: Protocol, variant: &Variant) -> Option<&'static str> {
    variant.codes(protocol.name())?.matching(&variant.spec().options).find(|code| !code.is_empty())
}

/// The `INFO rule` of `variant`, or `None` if it needs the extension.
pub fn gomocup_rule(variant: &Variant) -> Option<&'static str> {
    rules_code(Protocol::Gomocup, variant)
}

pub fn gomocup_text(point: Point) -> String {
    format!("{},{}", point.x, point.y)
}

/// Reads `x,y`. A number that no board has gives a point that no board has.
pub fn gomocup_point(text: &str) -> Option<Point> {
    let index = |text: &str| Some(u8::try_from(text.trim().parse::<i64>().ok()?).unwrap_or(u8::MAX));
    let (x, y) = text.split_once(',')?;
    Some(Point { x: index(x)?, y: index(y)? })
}

pub fn gtp_colour(player: Player) -> &'static str {
    ["black", "white"][player.index()]
}

/// Writes a point of a board that is `height` high and within GTP's 25 lines, or the pass.
pub fn gtp_text(point: Option<Point>, height: u8) -> String {
    let vertex = |Point { x, y }| format!("{}{}", &GTP_COLUMNS[x.into()..=x.into()], height - y);
    point.map_or_else(|| "pass".into(), vertex)
}

/// Reads a vertex, which may lie off the board; `Some(None)` is the pass.
pub fn gtp_vertex(text: &str, height: u8) -> Option<Option<Point>> {
    if text.eq_ignore_ascii_case("pass") {
        return Some(None);
    }
    let (letter, digits) = text.split_at_checked(1)?;
    let x = GTP_COLUMNS.find(&letter.to_ascii_uppercase())? as u8;
    let row: u8 = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
    Some(Some(Point { x, y: height.checked_sub(row).unwrap_or(u8::MAX) }))
}

/// A line's first word, and the rest.
pub fn split_word(line: &str) -> (&str, &str) {
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    (word, rest.trim_start())
}

/// The start of another program's text, on one line and without terminal codes.
pub fn excerpt(text: &str) -> String {
    text.trim().chars().take(200).map(|c| if c.is_control() { ' ' } else { c }).collect()
}
