//! A position's look as an SVG picture, for notebooks.

use gamebench_app::embedded::{Palette, board_text, status_text};
use gamebench_core::{AnyBoard, Appearance, Board, Cell, Grid, Look, Mark, Player, Surface};
use maud::{Markup, html};

/// A cell's width in the picture's units, which is also that of a piece's shape.
const CELL: f64 = 100.0;
const PIXELS_PER_CELL: f64 = 34.0;
const LINE_HEIGHT: f64 = 56.0;
/// About what a character of the caption takes.
const LETTER_WIDTH: f64 = 22.0;
const INK: &str = "#222";

fn colour(rgb: u32) -> String {
    format!("#{rgb:06x}")
}

/// The board above its counters and its status. `None` for a game without a grid.
pub fn svg(board: &AnyBoard) -> Option<String> {
    let look = board.look();
    let grid = look.grid.as_ref().filter(|grid| grid.rows.first().is_some_and(|row| !row.is_empty()))?;
    let picture = Picture { grid, palette: Palette::of(&look) };
    let rest = Look { grid: None, ..look.clone() };
    let notes = board_text(&rest) + &status_text(&rest, board.next_player(), board.outcome());
    let caption = Vec::from_iter(notes.lines());
    let [right, bottom] =
        picture.centre(picture.columns() - 1, grid.rows.len() - 1).map(|at| at + 0.75 * CELL);
    let longest = caption.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    let width = right.max(CELL / 2.0 + LETTER_WIDTH * longest as f64) + CELL / 4.0;
    let height = bottom + LINE_HEIGHT * (caption.len() as f64 + 0.5);
    let [pixel_width, pixel_height] = [width, height].map(|length| (length * PIXELS_PER_CELL / CELL).round());
    let markup = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(pixel_width) height=(pixel_height)
            viewBox={ "0 0 " (width) " " (height) } font-family="sans-serif" font-size="38" text-anchor="middle" {
            rect width=(width) height=(height) fill="#fff" {}
            (picture.surface([right, bottom]))
            (picture.labels())
            @for (y, row) in grid.rows.iter().enumerate() {
                @for (x, cell) in row.iter().enumerate() {
                    @let [left, top] = picture.centre(x, y).map(|at| at - CELL / 2.0);
                    g transform={ "translate(" (left) " " (top) ")" } { (picture.ground(x, y)) (picture.cell(cell)) }
                }
            }
            @for (index, line) in caption.iter().enumerate() {
                text x=(CELL / 2.0) y=(bottom + LINE_HEIGHT * (index + 1) as f64) text-anchor="start" fill=(INK) { (line) }
            }
        }
    };
    Some(markup.into_string())
}

struct Picture<'a> {
    grid: &'a Grid,
    palette: Palette,
}

impl Picture<'_> {
    fn columns(&self) -> usize {
        self.grid.rows[0].len()
    }

    fn centre(&self, x: usize, y: usize) -> [f64; 2] {
        let (slant, step) = if self.grid.surface == Surface::Hexagons { (0.5, 0.87) } else { (0.0, 1.0) };
        [1.5 + x as f64 + slant * y as f64, 1.4 + step * y as f64].map(|cells| (cells * CELL).round())
    }

    /// What lies under all the cells, whose corner is at `right` and `bottom`.
    fn surface(&self, [right, bottom]: [f64; 2]) -> Markup {
        let (last_x, last_y) = (self.columns() - 1, self.grid.rows.len() - 1);
        let [left, top] = self.centre(0, 0).map(|at| at - 0.75 * CELL);
        let line = |from: (usize, usize), to: (usize, usize), [dx, dy]: [f64; 2]| {
            let ([x1, y1], [x2, y2]) = (self.centre(from.0, from.1), self.centre(to.0, to.1));
            format!("M{} {}L{} {}", x1 + dx, y1 + dy, x2 + dx, y2 + dy)
        };
        let row = |y, shift| line((0, y), (last_x, y), [0.0, shift]);
        let column = |x, shift| line((x, 0), (x, last_y), [shift, 0.0]);
        html! {
            @if self.grid.surface != Surface::Hexagons {
                rect x=(left + 15.0) y=(top + 15.0) width=(right - left - 30.0) height=(bottom - top - 30.0) rx="14"
                    fill=(colour(self.palette.board)) {}
            }
            @if self.grid.surface == Surface::Intersections {
                @let lines = (0..=last_y).map(|y| row(y, 0.0)).chain((0..=last_x).map(|x| column(x, 0.0)));
                path d=(lines.collect::<String>()) stroke=(INK) stroke-width="3" {}
            }
            @if let Some(player) = self.grid.edges {
                @let down = row(0, -45.0) + &row(last_y, 45.0);
                @let across = column(0, -45.0) + &column(last_x, 45.0);
                @for (edges, owner) in [(down, player), (across, player.opponent())] {
                    path d=(edges) stroke=(INK) stroke-width="52" stroke-linecap="round" {}
                    path d=(edges) stroke=(self.colour_of(owner)) stroke-width="46" stroke-linecap="round" {}
                }
            }
        }
    }

    fn labels(&self) -> Markup {
        html! {
            @for (x, label) in self.grid.column_labels.iter().enumerate() {
                text x=(self.centre(x, 0)[0]) y="56" fill=(INK) { (label) }
            }
            @for (y, label) in self.grid.row_labels.iter().enumerate() {
                @let [x, y] = self.centre(0, y);
                text x=(x - CELL) y=(y + 13.0) font-size=[(label.len() > 2).then_some(24)] fill=(INK) { (label) }
            }
        }
    }

    fn colour_of(&self, player: Player) -> String {
        colour(self.palette.players[player.index()])
    }

    /// An empty cell.
    fn ground(&self, x: usize, y: usize) -> Markup {
        let is_light = (x + self.grid.rows.len() - y).is_multiple_of(2);
        html! {
            @match self.grid.surface {
                Surface::Squares => { rect width="100" height="100" fill="none" stroke="#0007" stroke-width="3" {} }
                Surface::Chequered if is_light => { rect width="100" height="100" fill="#fff" opacity="0.6" {} }
                Surface::Hexagons => {
                    path d="M50-8 100 21V79L50 108 0 79V21z" fill=(colour(self.palette.board)) stroke=(INK) stroke-width="3" {}
                }
                Surface::Slots => { circle cx="50" cy="50" r="42" fill="#fff" {} }
                Surface::Pits => { circle cx="50" cy="50" r="44" fill="#000" opacity="0.25" {} }
                Surface::Chequered | Surface::Intersections => {}
            }
        }
    }

    fn cell(&self, cell: &Cell) -> Markup {
        let piece = cell.piece.filter(|_| self.grid.surface != Surface::Pits);
        let ink =
            colour(Palette::ink_on(piece.map_or(self.palette.board, |it| self.palette.players[it.index()])));
        let has = |mark: Mark| cell.marks.contains(&mark);
        html! {
            @if has(Mark::Star) { circle cx="50" cy="50" r="10" fill=(INK) {} }
            @if has(Mark::Blocked) { rect x="18" y="18" width="64" height="64" rx="10" fill="#444" {} }
            @if let Some(player) = piece {
                g fill=(self.colour_of(player)) stroke-width="3" opacity=[has(Mark::Dead).then_some("0.45")] {
                    @match cell.kind {
                        Some(kind) => { path d=(kind.shape) stroke=(ink) stroke-linejoin="round" {} }
                        None => { circle cx="50" cy="50" r="42" stroke="#0008" {} }
                    }
                }
            }
            @if let Some(label) = &cell.label { text x="50" y="67" font-size="48" fill=(ink) { (label) } }
            @if let (Surface::Pits, Some(name)) = (self.grid.surface, &cell.action) {
                text x="8" y="18" font-size="26" fill=(ink) { (name) }
            }
            @for mark in &cell.marks {
                @match mark {
                    Mark::Territory(player) => {
                        rect x="35" y="35" width="30" height="30" fill=(self.colour_of(*player)) {}
                    }
                    Mark::Winning | Mark::Pending => {
                        circle cx="50" cy="50" r="22" fill="none" stroke=(ink) stroke-width="8" {}
                    }
                    Mark::LastMove if piece.is_some() && cell.kind.is_none() && cell.label.is_none() => {
                        circle cx="50" cy="50" r="9" fill=(ink) {}
                    }
                    Mark::LastMove => {
                        rect x="4" y="4" width="92" height="92" rx="8" fill="none" stroke="#e8590c" stroke-width="5" {}
                    }
                    _ => {}
                }
            }
        }
    }
}
