//! A position's look as plain text.

use gamebench_core::{Cell, Grid, Look, Mark, Outcome, Player, Surface};
use gamebench_session::text::amount_text;

/// The character for a plain piece of `player` on this kind of board.
fn piece_symbol(surface: Surface, player: Player) -> char {
    match (surface, player) {
        (Surface::Intersections, Player::First) => '@',
        (_, Player::First) => 'X',
        (_, Player::Second) => 'O',
    }
}

/// The dice on the table, if there are any.
pub fn dice_text(look: &Look) -> Option<String> {
    let faces: Vec<_> = look.dice.iter().map(u8::to_string).collect();
    (!faces.is_empty()).then(|| format!("rolled: {}", faces.join(" ")))
}

/// The board, its counters and any notice, each line ending in a newline.
pub fn board_text(look: &Look) -> String {
    let mut lines = look.grid.as_ref().map(grid_lines).unwrap_or_default();
    lines.extend(look.text.iter().flat_map(|text| text.lines().map(String::from)));
    let [first, second] = look.player_names;
    lines.extend(look.counters.iter().enumerate().map(|(index, counter)| {
        let [of_first, of_second] = Player::BOTH.map(|player| {
            amount_text(look, index, player).unwrap_or_else(|| counter.values[player.index()].to_string())
        });
        format!("{}: {first} {of_first}, {second} {of_second}", counter.name)
    }));
    lines.extend(dice_text(look));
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
        (None, Some(grid)) if has_plain_pieces(grid) => {
            format!("{} ({next}, {}) to move", name(next), piece_symbol(grid.surface, next))
        }
        (None, _) => format!("{} ({next}) to move", name(next)),
    }
}

fn has_plain_pieces(grid: &Grid) -> bool {
    let pieces = || grid.rows.iter().flatten().filter(|cell| cell.piece.is_some());
    grid.surface != Surface::Pits && (pieces().next().is_none() || pieces().any(|cell| cell.kind.is_none()))
}

fn cell_text(surface: Surface, cell: &Cell) -> String {
    let is_forbidden = || cell.marks.iter().any(|mark| matches!(mark, Mark::Forbidden(_)));
    let symbol = match cell.piece {
        Some(player) => {
            Some(cell.kind.map_or_else(|| piece_symbol(surface, player), |kind| kind.letters[player.index()]))
        }
        None if cell.label.is_some() || surface == Surface::Pits => None,
        None if cell.marks.contains(&Mark::Blocked) => Some('#'),
        None if is_forbidden() => Some('!'),
        None if cell.marks.contains(&Mark::Star) => Some('+'),
        None if surface == Surface::Chequered && cell.action.is_none() => Some(' '),
        None => Some('.'),
    };
    symbol.into_iter().chain(cell.label.iter().flat_map(|label| label.chars())).collect()
}

fn grid_lines(grid: &Grid) -> Vec<String> {
    let texts = |row: &Vec<Cell>| row.iter().map(|cell| cell_text(grid.surface, cell)).collect();
    let rows: Vec<Vec<String>> = grid.rows.iter().map(texts).collect();
    let (above, below) = column_names(grid);
    let width = 1 + widest(rows.iter().flatten().chain(&above).chain(&below));
    let margin = widest(&grid.row_labels);
    let slant = if grid.surface == Surface::Hexagons { width / 2 } else { 0 };
    let line = |label: &str, margin: usize, texts: &[String]| {
        texts.iter().fold(format!("{label:>margin$}"), |line, text| line + &format!("{text:>width$}"))
    };
    let mut lines = Vec::new();
    lines.extend((!above.is_empty()).then(|| line("", margin, &above)));
    for (index, row) in rows.iter().enumerate() {
        let label = grid.row_labels.get(index).map_or("", String::as_str);
        lines.push(line(label, margin + slant * (index + 1), row));
    }
    lines.extend((!below.is_empty()).then(|| line("", margin, &below)));
    lines.extend(grid.edges.map(|player| {
        let [down, across] = [player, player.opponent()].map(|player| piece_symbol(grid.surface, player));
        format!("{down} joins top and bottom, {across} left and right")
    }));
    lines
}

/// What is written above and below the columns. Two rows of pits bear the names of their moves.
pub fn column_names(grid: &Grid) -> (Vec<String>, Vec<String>) {
    let actions = |row: &Vec<Cell>| row.iter().map(|cell| cell.action.clone().unwrap_or_default()).collect();
    match &grid.rows[..] {
        [top, bottom] if grid.surface == Surface::Pits && grid.column_labels.is_empty() => {
            (actions(top), actions(bottom))
        }
        _ => (grid.column_labels.clone(), Vec::new()),
    }
}

/// The characters in the longest of `texts`.
pub fn widest<'t>(texts: impl IntoIterator<Item = &'t String>) -> usize {
    texts.into_iter().map(|text| text.chars().count()).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use gamebench_core::Counter;
    use gamebench_core::host::{PieceKind, Unit};

    use super::*;

    #[test]
    fn armies_and_kinds_of_piece_differ() {
        let piece = |player, kind, label: Option<&str>| Cell {
            piece: Some(player),
            kind,
            label: label.map(Into::into),
            ..Cell::default()
        };
        let cells = [
            piece(Player::First, Some(PieceKind::KNIGHT), None),
            piece(Player::Second, Some(PieceKind::KNIGHT), None),
            piece(Player::First, None, Some("3")),
            piece(Player::Second, None, Some("3")),
            Cell { marks: vec![Mark::Blocked], ..Cell::default() },
        ];
        assert_eq!(
            grid_lines(&Grid::new(Surface::Chequered, 5, 1, |x, _| cells[x].clone())),
            ["  N  n X3 O3  #"]
        );
    }

    #[test]
    fn hexagons_slant_and_counters_have_their_goals() {
        let grid = Grid::new(Surface::Hexagons, 2, 2, |_, _| Cell::default());
        let look = Look {
            grid: Some(grid.labelled('a'.., 1..).with_edges(Player::Second)),
            counters: ["captures", "turns"].map(|name| Counter { name, values: [1, 4] }).into(),
            units: vec![Unit { one: "pair", many: "pairs", goal: Some(5) }],
            ..Look::default()
        };
        let lines = [
            "  a b",
            " 1 . .",
            "  2 . .",
            "O joins top and bottom, X left and right",
            "captures: First 1 of 5 pairs, Second 4 of 5 pairs",
            "turns: First 1, Second 4",
        ];
        assert_eq!(board_text(&look).lines().collect::<Vec<_>>(), lines);
    }
}
