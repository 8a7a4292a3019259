//! A grid in character cells. Every mark has a sign of its own, so none depends on colour.

use std::ops::Range;

use gamebench_core::{Cell, Grid, Mark, Player, Surface};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::screen::Target;
use crate::session::Scene;

const WOOD: Color = Color::Indexed(179);
const INK: Color = Color::Indexed(94);
const BLACK: Color = Color::Indexed(16);
const WHITE: Color = Color::Indexed(231);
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
        let label_width = widest(&grid.column_labels);
        let left = widest(&grid.row_labels) + 1;
        let top = |across: usize| if label_width < across { label_width.min(1) } else { label_width };
        let size = |(across, down): (usize, usize), columns: usize, rows: usize| {
            (left + columns * across + 1, top(across) + (rows * down + 1).saturating_sub(down))
        };
        let steps = [(text_width + 3, 2), (text_width + 1, 1)];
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
        let across = usize::from(room.width).saturating_sub(left + 1) / step.0;
        let down = usize::from(room.height).saturating_sub(margin.1).div_ceil(step.1);
        let columns = shown(across, width, cursor.0, &mut scroll.0);
        let rows = shown(down, height, cursor.1, &mut scroll.1);
        let (across, down) = size(step, columns.len(), rows.len());
        let area = Rect { width: across as u16, height: down as u16, ..room }.intersection(room);
        Self { grid, area, step, text_width, margin, columns, rows }
    }

    pub fn draw(&self, buffer: &mut Buffer, highlights: &Highlights<'_>, targets: &mut Vec<(Rect, Target)>) {
        let (background, lines) = match self.grid.surface {
            Surface::Intersections | Surface::Pits => (WOOD, INK),
            Surface::Squares => (Color::Indexed(29), Color::Indexed(151)),
            Surface::Slots => (Color::Indexed(19), Color::Indexed(111)),
        };
        buffer.set_style(self.area, Style::new().bg(background).fg(lines));
        for x in self.columns.clone() {
            let (label, at) =
                (self.grid.column_labels.get(x).map_or("", |label| label), self.centre(x, self.rows.start).0);
            if self.margin.1 > 1 {
                let upright = format!("{label:>0$}", self.margin.1);
                upright
                    .chars()
                    .zip(0..)
                    .for_each(|(sign, y)| self.put(buffer, (at, y), &sign.to_string(), Style::new()));
            } else {
                self.put_centred(buffer, (at, 0), label, Style::new());
            }
        }
        for y in self.rows.clone() {
            let label = self.grid.row_labels.get(y).map_or("", |label| label);
            let at = (0, self.centre(self.columns.start, y).1);
            self.put(buffer, at, &format!("{label:>0$}", self.margin.0 - 1), Style::new());
        }
        let places = || {
            let places = self.rows.clone().flat_map(|y| self.columns.clone().map(move |x| (x, y)));
            places.filter_map(|(x, y)| Some(((x, y), self.grid.rows[y].get(x)?)))
        };
        for ((x, y), cell) in places() {
            self.draw_cell(buffer, (x, y), cell, highlights);
            let (at_x, at_y) = self.centre(x, y);
            let (left, top) =
                (self.area.x + (at_x - (self.step.0 - 1) / 2) as u16, self.area.y + at_y as u16);
            targets.push((Rect::new(left, top, self.step.0 as u16, self.step.1 as u16), Target::Place(x, y)));
        }
        let last_moves = places().filter(|(_, cell)| cell.marks.contains(&Mark::LastMove));
        let accent = if background == WOOD { RED } else { WHITE };
        last_moves.for_each(|(place, _)| self.bracket(buffer, place, ["(", ")"], accent));
        let chosen = places().filter(|(_, cell)| highlights.scene.is_chosen(cell));
        chosen.for_each(|(place, _)| self.bracket(buffer, place, ["<", ">"], accent));
        self.bracket(buffer, highlights.cursor, ["[", "]"], if background == WOOD { BLACK } else { WHITE });
    }

    /// The middle of a cell, from the top left of the area.
    fn centre(&self, x: usize, y: usize) -> (usize, usize) {
        let (column, row) = (x - self.columns.start, y - self.rows.start);
        (self.margin.0 + column * self.step.0 + (self.step.0 - 1) / 2, self.margin.1 + row * self.step.1)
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
        let (sign, mut style) =
            self.content(cell, highlights.shows_captives).unwrap_or((empty, Style::new()));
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
                cell.label.as_deref().unwrap_or("?"),
                Style::new().fg(BLACK).bg(LIGHT),
            );
        } else {
            self.put_centred(buffer, (at_x, at_y), sign, style);
        }
    }

    fn content<'c>(&self, cell: &'c Cell, shows_captives: bool) -> Option<(&'c str, Style)> {
        let surface = self.grid.surface;
        let coloured = |player| piece(surface, player).1;
        if let Some(label) = &cell.label {
            return Some((label, coloured(cell.piece.unwrap_or_default())));
        }
        if let Some(player) = cell.piece {
            let is_dead = cell.marks.contains(&Mark::Dead);
            return Some(if is_dead { ("×", coloured(player)) } else { piece(surface, player) });
        }
        let signs = cell.marks.iter().filter_map(|mark| match *mark {
            Mark::Captured(player) if shows_captives => Some((3, piece(surface, player))),
            Mark::Forbidden(_) => Some((2, ("!", Style::new().fg(RED).bold()))),
            Mark::Territory(player) => Some((1, (["▪", "▫"][player.index()], coloured(player)))),
            Mark::Star => Some((0, ("╋", Style::new()))),
            _ => None,
        });
        signs.max_by_key(|&(rank, _)| rank).map(|(_, sign)| sign)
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

/// How a player's piece looks on this kind of board.
pub fn piece(surface: Surface, player: Player) -> (&'static str, Style) {
    let colours =
        if surface == Surface::Slots { [Color::Indexed(203), Color::Indexed(226)] } else { [BLACK, WHITE] };
    (["●", "○"][player.index()], Style::new().fg(colours[player.index()]).bold())
}

fn widest<'t>(texts: impl IntoIterator<Item = &'t String>) -> usize {
    texts.into_iter().map(|text| text.chars().count()).max().unwrap_or(0)
}
