//! A position's look as plain text.

use gamebench_core::{Cell, Grid, Look, Mark, Outcome, Player, Surface};

/// The character for a piece of `player` on this kind of board.
pub fn piece_symbol(surface: Surface, player: Player) -> &'static str {
    match (surface, player) {
        (Surface::Intersections, Player::First) => "@",
        (_, Player::First) => "X",
        (_, Player::Second) => "O",
    }
}

/// The board, its counters and any notice, each line ending in a newline.
pub fn board_text(look: &Look) -> String {
    let mut lines = look.grid.as_ref().map(grid_lines).unwrap_or_default();
    lines.extend(look.text.iter().flat_map(|text| text.lines().map(String::from)));
    let [first, second] = look.player_names;
    lines.extend(look.counters.iter().map(|counter| {
        format!("{}: {first} {}, {second} {}", counter.name, counter.values[0], counter.values[1])
    }));
    lines.extend(look.notice.clone());
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// Whose turn it is, or how the game has ended.
pub fn status_text(look: &Look, next: Player, outcome: Option<Outcome>) -> String {
    let name = |player: Player| look.player_names[player.index()];
    let reason = look.ending.as_ref().map(|ending| format!(": {ending}")).unwrap_or_default();
    match (outcome, &look.grid) {
        (Some(Outcome::Win(winner)), _) => format!("{} ({winner}) wins{reason}", name(winner)),
        (Some(Outcome::Draw), _) => format!("Draw{reason}"),
        (None, Some(grid)) if grid.surface != Surface::Pits => {
            format!("{} ({next}, {}) to move", name(next), piece_symbol(grid.surface, next))
        }
        (None, _) => format!("{} ({next}) to move", name(next)),
    }
}

fn cell_text(surface: Surface, cell: &Cell) -> &str {
    let is_forbidden = || cell.marks.iter().any(|mark| matches!(mark, Mark::Forbidden(_)));
    match (&cell.label, cell.piece) {
        (Some(label), _) => label,
        (None, Some(player)) => piece_symbol(surface, player),
        (None, None) if is_forbidden() => "!",
        (None, None) if surface == Surface::Pits => "",
        (None, None) if cell.marks.contains(&Mark::Star) => "+",
        (None, None) => ".",
    }
}

fn grid_lines(grid: &Grid) -> Vec<String> {
    let cells = grid.rows.iter().flatten().map(|cell| cell_text(grid.surface, cell));
    let widest =
        |texts: &mut dyn Iterator<Item = &str>| texts.map(|text| text.chars().count()).max().unwrap_or(0);
    let width = 1 + widest(&mut cells.chain(grid.column_labels.iter().map(String::as_str)));
    let margin = widest(&mut grid.row_labels.iter().map(String::as_str));
    let line = |label: &str, texts: &mut dyn Iterator<Item = &str>| {
        texts.fold(format!("{label:>margin$}"), |line, text| line + &format!("{text:>width$}"))
    };
    let mut lines = Vec::new();
    if !grid.column_labels.is_empty() {
        lines.push(line("", &mut grid.column_labels.iter().map(String::as_str)));
    }
    for (index, row) in grid.rows.iter().enumerate() {
        let label = grid.row_labels.get(index).map_or("", String::as_str);
        lines.push(line(label, &mut row.iter().map(|cell| cell_text(grid.surface, cell))));
    }
    lines
}
