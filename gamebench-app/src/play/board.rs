//! A grid in character cells. Every mark has a sign of its own, so none depends on colour.

use std::ops::Range;

use gamebench_core::{Cell, Grid, Mark, Player, Surface};
use gamebench_session::{Palette, Scene};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::screen::Target;
use crate::board_text::{column_names, widest};

const BLACK: Color = Color::Indexed(16);
const WHITE: u32 = 0xffffff;
const CREAM: u32 = 0xffe7a0;
const RED: Color = Color::Indexed(160);
const LIGHT: Color = Color::Indexed(117);

/// What the frontend adds to a grid.
pub struct Highlights<'a> {
    pub scene: &'a Scene,
    pub cursor: (usize, usize),
    pub hint: Vec<(usize, usize)>,
    pub shows_captives: bool,
}

/// Where the parts of a grid go.
pub struct Layout<'a> {
    grid: &'a Grid,
    pub area: Rect,
    /// The characters from one cell to the next, across and down.
    step: (usize, usize),
    /// The characters that the content of a cell takes.
    text_width: usize,
    /// The room that the labels take, on the left and at the top.
    margin: (usize, usize),
    columns: Range<usize>,
    rows: Range<usize>,
}

impl<'a> Layout<'a> {
    /// The roomiest layout within `room`. If none fits, `scroll` moves to keep `cursor` in sight.
    pub fn new(grid: &'a Grid, room: Rect, cursor: (usize, usize), scroll: &mut (usize, usize)) -> Self {
        let (width, height) = (grid.rows.first().map_or(0, Vec::len), grid.rows.len());
        let text_width = match grid.surface {
            Surface::Pits => 3,
            _ => widest(grid.rows.iter().flatten().filter_map(|cell| cell.label.as_ref())).max(1),
        };
        let (above, below) = column_names(grid);
        let label_width = widest(&above);
        let left = widest(&grid.row_labels) + 1;
        let top = |across: usize| if label_width < across { label_width.min(1) } else { label_width };
        let is_chequered = grid.surface == Surface::Chequered;
        let size = |(across, down): (usize, usize), columns: usize, rows: usize| {
            let last_gap = if is_chequered { 0 } else { down - 1 };
            let width = left + columns * across + 1 + slant(grid, across) * rows;
            (width, top(across) + (rows * down).saturating_sub(last_gap) + usize::from(!below.is_empty()))
        };
        let steps = [(text_width + 3, 2), (text_width + 1, 1)];
        let steps = steps.map(|(across, down)| (across + usize::from(is_chequered), down));
        let fits = |&step: &_| {
            let (across, down) = size(step, width, height);
            across <= room.width.into() && down <= room.height.into()
        };
        let step = steps.into_iter().find(fits).unwrap_or(steps[1]);
        let margin = (left, top(step.0));
        let shown = |room: usize, count: usize, cursor: usize, first: &mut usize| {
            let length = room.clamp(1, count.max(1));
            *first =
                (*first).clamp((cursor + 1).saturating_sub(length), cursor).min(count.saturating_sub(length));
            *first..count.min(*first + length)
        };
        let down = usize::from(room.height).saturating_sub(margin.1).div_ceil(step.1);
        let rows = shown(down, height, cursor.1, &mut scroll.1);
        let across = usize::from(room.width).saturating_sub(size(step, 0, rows.len()).0) / step.0;
        let columns = shown(across, width, cursor.0, &mut scroll.0);
        let (across, down) = size(step, columns.len(), rows.len());
        let area = Rect { width: across as u16, height: down as u16, ..room }.intersection(room);
        Self { grid, area, step, text_width, margin, columns, rows }
    }

    pub fn draw(&self, buffer: &mut Buffer, highlights: &Highlights<'_>, targets: &mut Vec<(Rect, Target)>) {
        let palette = highlights.scene.palette();
        let ink = Palette::ink_on(palette.board);
        let lines = Style::new().bg(indexed(palette.board)).fg(indexed(blend(palette.board, ink, 72)));
        buffer.set_style(self.area, lines);
        // The labels show whose edges they are.
        let [above, beside] = match self.grid.edges {
            Some(player) => [player, player.opponent()].map(|player| piece(palette, player).1),
            None => [Style::new(); 2],
        };
        let (names_above, names_below) = column_names(self.grid);
        for x in self.columns.clone() {
            let (label, at) =
                (names_above.get(x).map_or("", |label| label), self.centre(x, self.rows.start).0);
            if let Some(name) = names_below.get(x) {
                self.put_centred(buffer, (at, usize::from(self.area.height).saturating_sub(1)), name, above);
            }
            if self.margin.1 > 1 {
                let upright = format!("{label:>0$}", self.margin.1);
                upright
                    .chars()
                    .zip(0..)
                    .for_each(|(sign, y)| self.put(buffer, (at, y), &sign.to_string(), above));
            } else {
                self.put_centred(buffer, (at, 0), label, above);
            }
        }
        for y in self.rows.clone() {
            let label = self.grid.row_labels.get(y).map_or("", |label| label);
            let at = (self.indent(y), self.centre(self.columns.start, y).1);
            self.put(buffer, at, &format!("{label:>0$}", self.margin.0 - 1), beside);
        }
        let places = || {
            let places = self.rows.clone().flat_map(|y| self.columns.clone().map(move |x| (x, y)));
            places.filter_map(|(x, y)| Some(((x, y), self.grid.rows[y].get(x)?)))
        };
        for ((x, y), cell) in places() {
            let (at_x, at_y) = self.centre(x, y);
            let (left, top) =
                (self.area.x + (at_x - (self.step.0 - 1) / 2) as u16, self.area.y + at_y as u16);
            let area = Rect::new(left, top, self.step.0 as u16, self.step.1 as u16).intersection(self.area);
            if self.grid.surface == Surface::Chequered && (x + self.grid.rows.len() - y).is_multiple_of(2) {
                buffer.set_style(area, Style::new().bg(indexed(blend(palette.board, CREAM, 45))));
            }
            self.draw_cell(buffer, (x, y), cell, highlights);
            targets.push((area, Target::Place(x, y)));
        }
        let last_moves = places().filter(|(_, cell)| cell.marks.contains(&Mark::LastMove));
        let accent = if indexed(ink) == BLACK { RED } else { indexed(WHITE) };
        last_moves.for_each(|(place, _)| self.bracket(buffer, place, ["(", ")"], accent));
        let chosen = places().filter(|(_, cell)| highlights.scene.is_chosen(cell));
        chosen.for_each(|(place, _)| self.bracket(buffer, place, ["<", ">"], accent));
        self.bracket(buffer, highlights.cursor, ["[", "]"], indexed(ink));
    }

    /// The middle of a cell, from the top left of the area.
    fn centre(&self, x: usize, y: usize) -> (usize, usize) {
        let (column, row) = (x - self.columns.start, y - self.rows.start);
        let left = self.margin.0 + self.indent(y) + column * self.step.0;
        (left + (self.step.0 - 1) / 2, self.margin.1 + row * self.step.1)
    }

    fn indent(&self, y: usize) -> usize {
        slant(self.grid, self.step.0) * (y - self.rows.start)
    }

    fn draw_cell(
        &self,
        buffer: &mut Buffer,
        (x, y): (usize, usize),
        cell: &Cell,
        highlights: &Highlights<'_>,
    ) {
        let (at_x, at_y) = self.centre(x, y);
        let (is_right, is_bottom) = (x + 1 == self.grid.rows[y].len(), y + 1 == self.grid.rows.len());
        let mut empty = match self.grid.surface {
            Surface::Pits => " ",
            Surface::Squares if highlights.scene.is_legal(cell) => "+",
            _ if highlights.scene.is_legal(cell) && highlights.scene.is_mid_move() => "+",
            Surface::Chequered => " ",
            _ => "·",
        };
        if self.grid.surface == Surface::Intersections {
            let third = |is_first: bool, is_last: bool| if is_first { 0 } else { 1 + usize::from(is_last) };
            let crossings = [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]];
            empty = crossings[third(y == 0, is_bottom)][third(x == 0, is_right)];
            if !is_right {
                self.put(buffer, (at_x + 1, at_y), &"─".repeat(self.step.0 - 1), Style::new());
            }
            if !is_bottom && self.step.1 > 1 {
                self.put(buffer, (at_x, at_y + 1), "│", Style::new());
            }
        }
        let (sign, mut style) = content(self.grid, cell, highlights).unwrap_or((empty.into(), Style::new()));
        if cell.marks.contains(&Mark::Pending) {
            style = style.bg(Color::Indexed(208)).underlined();
        }
        if cell.marks.contains(&Mark::Winning) {
            style = style.bg(Color::Indexed(35)).underlined();
        }
        if highlights.scene.is_chosen(cell) {
            style = style.bg(LIGHT);
        }
        if highlights.hint.contains(&(x, y)) {
            self.put_centred(
                buffer,
                (at_x, at_y),
                if cell.piece.is_some() || cell.label.is_some() { &sign } else { "?" },
                Style::new().fg(BLACK).bg(LIGHT),
            );
        } else {
            self.put_centred(buffer, (at_x, at_y), &sign, style);
        }
    }

    fn bracket(&self, buffer: &mut Buffer, (x, y): (usize, usize), [open, close]: [&str; 2], colour: Color) {
        if self.columns.contains(&x) && self.rows.contains(&y) {
            let ((at_x, at_y), style) = (self.centre(x, y), Style::new().fg(colour).bold());
            let reach = self.text_width.div_ceil(2);
            self.put(buffer, (at_x - reach, at_y), open, style);
            self.put(buffer, (at_x + reach, at_y), close, style);
        }
    }

    fn put_centred(&self, buffer: &mut Buffer, (x, y): (usize, usize), text: &str, style: Style) {
        self.put(buffer, (x.saturating_sub(text.chars().count() / 2), y), text, style);
    }

    fn put(&self, buffer: &mut Buffer, (x, y): (usize, usize), text: &str, style: Style) {
        let Rect { x: left, y: top, width, height } = self.area;
        if x < width.into() && y < height.into() {
            buffer.set_stringn(left + x as u16, top + y as u16, text, usize::from(width) - x, style);
        }
    }
}

/// What stands on a cell, if anything does.
fn content(grid: &Grid, cell: &Cell, highlights: &Highlights<'_>) -> Option<(String, Style)> {
    let palette = highlights.scene.palette();
    let coloured = |player| piece(palette, player).1;
    if let Some(player) = cell.piece {
        let colour = palette.players[player.index()];
        // Thin letters are lost on a board unless they stand on their own colour.
        let token = Style::new().bg(indexed(colour)).fg(indexed(Palette::ink_on(colour))).bold();
        return Some(match (&cell.label, cell.kind) {
            _ if cell.marks.contains(&Mark::Dead) => ("×".into(), coloured(player)),
            (Some(label), _) if player == Player::Second => (label.clone(), token.underlined()),
            (Some(label), _) => (label.clone(), token),
            (None, Some(kind)) => (kind.letters[player.index()].into(), token),
            (None, None) => (piece(palette, player).0.into(), coloured(player)),
        });
    }
    if let Some(label) = &cell.label {
        let style = if grid.surface == Surface::Pits { Style::new().fg(BLACK).bold() } else { Style::new() };
        return Some((label.clone(), style));
    }
    let signs = cell.marks.iter().filter_map(|mark| match *mark {
        Mark::Captured(player) if highlights.shows_captives => Some((4, piece(palette, player))),
        Mark::Blocked => Some((3, ("#", Style::new().fg(BLACK).bold()))),
        Mark::Forbidden(_) => Some((2, ("!", Style::new().fg(RED).bold()))),
        Mark::Territory(player) => Some((1, (["▪", "▫"][player.index()], coloured(player)))),
        Mark::Star => Some((0, ("╋", Style::new()))),
        _ => None,
    });
    signs.max_by_key(|&(rank, _)| rank).map(|(_, (sign, style))| (sign.into(), style))
}

/// How a player's plain piece looks.
pub fn piece(palette: Palette, player: Player) -> (&'static str, Style) {
    let sign = if player == palette.darker_player() { "●" } else { "○" };
    (sign, Style::new().fg(indexed(palette.players[player.index()])).bold())
}

/// The characters by which each row lies to the right of the one above.
fn slant(grid: &Grid, across: usize) -> usize {
    if grid.surface == Surface::Hexagons { across / 2 } else { 0 }
}

fn blend(from: u32, to: u32, percent: u32) -> u32 {
    let channel =
        |shift: u32| ((from >> shift & 0xff) * (100 - percent) + (to >> shift & 0xff) * percent) / 100;
    channel(16) << 16 | channel(8) << 8 | channel(0)
}

/// The nearest in the cube of 216 colours, which more terminals have than true colour.
fn indexed(colour: u32) -> Color {
    let level = |channel: u8| if channel < 48 { 0 } else { ((channel - 35) / 40).max(1) };
    let [_, red, green, blue] = colour.to_be_bytes().map(level);
    Color::Indexed(16 + 36 * red + 6 * green + blue)
}
