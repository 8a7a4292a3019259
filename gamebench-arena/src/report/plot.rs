//! The parts of an SVG figure. They carry their own style, so that a figure can leave its page.

use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use super::table::printable;

pub(super) const WIDTH: f64 = 960.0;
pub(super) const PLOT_HEIGHT: f64 = 290.0;
const PANELS_IN_A_ROW: usize = 3;

/// The room below a panel for its axis.
pub(super) const FOOT: f64 = 46.0;

pub(super) const INK: &str = "#222";
pub(super) const FAINT: &str = "#666";
const GRID: &str = "#e4e4e4";

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000"];

/// Shapes tell the series apart in black and white: a disc, a square, a triangle, a diamond, a wedge.
const SHAPES: [&str; 5] = [
    "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
    "m-4-4h8v8h-8z",
    "m0-5.5l5.2 9.5h-10.4z",
    "m0-5.5l5.5 5.5-5.5 5.5-5.5-5.5z",
    "m0 5.5l5.2-9.5h-10.4z",
];

pub(super) fn colour(series: usize) -> &'static str {
    COLOURS[series % COLOURS.len()]
}

/// Maps values to pixels.
pub(super) struct Axis {
    values: [f64; 2],
    pub pixels: [f64; 2],
    ticks: Vec<(f64, String)>,
}

impl Axis {
    /// An axis that holds zero and all `values`, with round ticks.
    pub fn linear(values: impl IntoIterator<Item = f64>, pixels: [f64; 2]) -> Self {
        let [least, greatest] = extent(values.into_iter().chain([0.0]));
        let span = (greatest - least).max(1.0);
        let values = [least - if least < 0.0 { span / 20.0 } else { 0.0 }, least + span + span / 20.0];
        // Labels are wider than high, and a vertical axis runs upwards.
        let spacing = if pixels[0] > pixels[1] { 35.0 } else { 55.0 };
        let roughly = span / ((pixels[1] - pixels[0]).abs() / spacing).clamp(3.0, 8.0);
        let decade = 10.0_f64.powf(roughly.log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|multiple| multiple * decade);
        let step = steps.into_iter().find(|&step| 1.3 * step >= roughly).unwrap_or(10.0 * decade).max(1.0);
        let ticks =
            ((values[0] / step).ceil() as i64..=(values[1] / step) as i64).map(|index| index as f64 * step);
        Self { values, pixels, ticks: ticks.map(|tick| (tick, minus(tick.to_string()))).collect() }
    }

    /// An axis over the decimal logarithms of times in seconds, with a tick for each power of ten.
    pub fn times(logarithms: impl IntoIterator<Item = f64>, pixels: [f64; 2]) -> Self {
        let [least, greatest] = extent(logarithms.into_iter());
        let [first, last] =
            [(least - 0.05).floor(), (greatest + 0.05).ceil()].map(|power| power.clamp(-9.0, 9.0) as i32);
        let label = |power: i32| {
            let unit = (power.div_euclid(3) + 3).min(3);
            format!(
                "{} {}",
                10_u64.pow((power + 9 - 3 * unit) as u32),
                ["ns", "µs", "ms", "s"][unit as usize]
            )
        };
        let powers = (first..=last).step_by(if last - first > 5 { 2 } else { 1 });
        let ticks = powers.map(|power| (f64::from(power), label(power))).collect();
        Self { values: [first, last.max(first + 1)].map(f64::from), pixels, ticks }
    }

    /// An axis with these `ticks`, in rising order. One that would crowd its neighbour has no label.
    pub fn with_ticks(mut ticks: Vec<(f64, String)>, pixels: [f64; 2]) -> Self {
        let [least, greatest] = extent(ticks.iter().map(|tick| tick.0));
        let pad = if greatest > least { (greatest - least) / 8.0 } else { 1.0 };
        let mut axis = Self { values: [least - pad, greatest + pad], pixels, ticks: Vec::new() };
        let mut free = f64::NEG_INFINITY;
        for (value, label) in &mut ticks {
            let (middle, half) = (axis.at(*value), text_width(label) / 2.0 + 2.0);
            if middle - half < free { label.clear() } else { free = middle + half }
        }
        axis.ticks = ticks;
        axis
    }

    pub fn at(&self, value: f64) -> f64 {
        let share = ((value - self.values[0]) / (self.values[1] - self.values[0])).clamp(0.0, 1.0);
        self.pixels[0] + share * (self.pixels[1] - self.pixels[0])
    }

    /// Draws it along the `bottom` of a panel, with grid lines up to the `top`.
    pub fn horizontal(&self, [bottom, top]: [f64; 2], title: &str) -> Markup {
        html! {
            @for (tick, label) in &self.ticks {
                (line([self.at(*tick), top], [self.at(*tick), bottom], GRID, 1.0))
                (text([self.at(*tick), bottom + 16.0], "middle", FAINT, label))
            }
            (line([self.pixels[0], bottom], [self.pixels[1], bottom], INK, 1.0))
            (text([self.pixels[0].midpoint(self.pixels[1]), bottom + 34.0], "middle", INK, title))
        }
    }

    /// Draws it on the `left` of a panel, with grid lines to the `right`.
    pub fn vertical(&self, [left, right]: [f64; 2], title: &str) -> Markup {
        let middle = self.pixels[0].midpoint(self.pixels[1]);
        html! {
            @for (tick, label) in &self.ticks {
                (line([left, self.at(*tick)], [right, self.at(*tick)], GRID, 1.0))
                (text([left - 6.0, self.at(*tick) + 4.0], "end", FAINT, label))
            }
            (line([left, self.pixels[0]], [left, self.pixels[1]], INK, 1.0))
            g transform=(format!("translate({:.1} {middle:.1}) rotate(-90)", left - 42.0)) {
                (text([0.0, 0.0], "middle", INK, title))
            }
        }
    }
}

fn extent(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.map(|value| [value; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default()
}

/// A figure with the minus sign of print.
pub(super) fn minus(figure: String) -> String {
    figure.replace('-', "−")
}

/// About how wide `label` is drawn.
pub(super) fn text_width(label: &str) -> f64 {
    6.6 * label.width() as f64
}

/// `label`, without its middle if it would be wider than `pixels`: names tend to differ at the end.
pub(super) fn fitted(label: &str, pixels: f64) -> String {
    let characters: Vec<char> = label.chars().collect();
    if text_width(label) <= pixels {
        return label.into();
    }
    let kept = (characters.len() as f64 * pixels / text_width(label)) as usize;
    characters[..kept / 3]
        .iter()
        .chain(&['…'])
        .chain(&characters[characters.len() - kept * 2 / 3..])
        .collect()
}

pub(super) fn figure(height: f64, description: &str, content: Markup) -> Markup {
    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox=(format!("0 0 {WIDTH} {height:.0}")) role="img"
            aria-label=(description) font-family="Helvetica, Arial, sans-serif" font-size="12" {
            rect width="100%" height="100%" fill="#fff" {}
            (content)
        }
    }
}

pub(super) fn line(from: [f64; 2], to: [f64; 2], colour: &str, width: f64) -> Markup {
    polyline([from, to], colour, width)
}

pub(super) fn polyline(points: impl IntoIterator<Item = [f64; 2]>, colour: &str, width: f64) -> Markup {
    let points: Vec<String> = points.into_iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
    html! { polyline points=(points.join(" ")) fill="none" stroke=(colour) stroke-width=(width) stroke-linejoin="round" {} }
}

pub(super) fn dashed(from: [f64; 2], to: [f64; 2]) -> Markup {
    html! { g stroke-dasharray="4 3" { (line(from, to, FAINT, 1.0)) } }
}

pub(super) fn text([x, y]: [f64; 2], anchor: &str, colour: &str, label: &str) -> Markup {
    html! { text x=(format!("{x:.1}")) y=(format!("{y:.1}")) text-anchor=(anchor) fill=(colour) { (printable(label)) } }
}

/// A panel's title, centred between `left` and `right`.
pub(super) fn heading([left, right]: [f64; 2], y: f64, title: &str) -> Markup {
    html! { g font-weight="bold" { (text([left.midpoint(right), y], "middle", INK, &fitted(title, right - left))) } }
}

pub(super) fn marker([x, y]: [f64; 2], series: usize) -> Markup {
    html! { path d=(format!("M{x:.1} {y:.1}{}", SHAPES[series % SHAPES.len()])) fill=(colour(series)) {} }
}

/// A key to the series, in rows from the top of a figure, and its height.
pub(super) fn legend(names: &[String]) -> (Markup, f64) {
    let (mut x, mut y) = (20.0, 14.0);
    let mut place = |name: &String| {
        let width = text_width(name).min(WIDTH / 2.0) + 34.0;
        if x + width > WIDTH {
            (x, y) = (20.0, y + 20.0);
        }
        x += width;
        [x - width, y]
    };
    let markup = html! {
        @for (series, name) in names.iter().enumerate() {
            @let [x, y] = place(name);
            (marker([x, y], series))
            (text([x + 11.0, y + 4.0], "start", INK, &fitted(name, WIDTH / 2.0)))
        }
    };
    (markup, y + 16.0)
}

/// Equal panels in rows.
pub(super) struct Layout {
    origin: [f64; 2],
    pub columns: usize,
    panel: [f64; 2],
    pub height: f64,
}

impl Layout {
    pub fn new(panels: usize, origin: [f64; 2], panel_height: f64) -> Self {
        let rows = panels.div_ceil(PANELS_IN_A_ROW).max(1);
        let columns = panels.div_ceil(rows).max(1);
        let panel = [(WIDTH - origin[0]) / columns as f64, panel_height];
        Self { origin, columns, panel, height: origin[1] + rows as f64 * panel_height }
    }

    /// The left and right, and the bottom and top, of a panel's plot, with `indent` kept for its axis.
    pub fn frame(&self, index: usize, indent: f64) -> ([f64; 2], [f64; 2]) {
        let left = self.origin[0] + (index % self.columns) as f64 * self.panel[0];
        let top = self.origin[1] + (index / self.columns) as f64 * self.panel[1];
        ([left + indent, left + self.panel[0] - 22.0], [top + self.panel[1] - FOOT, top + 30.0])
    }
}
