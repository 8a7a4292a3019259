//! The figure of a score against any measure.

use maud::html;

use super::plot::{Axis, Layout, PLOT_HEIGHT, colour, dashed, figure, heading, marker, polyline};

/// An SVG figure of `points`, each a `measure` and a score in percent.
pub fn score_figure(title: &str, measure: &str, points: &[[f64; 2]]) -> String {
    let layout = Layout::new(1, [0.0, 10.0], 1.4 * PLOT_HEIGHT);
    let (across, up) = layout.frame(0, 60.0);
    let (x, y) = (Axis::linear(points.iter().map(|point| point[0]), across), Axis::linear([100.0], up));
    let places = Vec::from_iter(points.iter().map(|point| [x.at(point[0]), y.at(point[1])]));
    let content = html! {
        (heading(across, up[1] - 10.0, title))
        (x.horizontal(up, measure))
        (y.vertical(across, "score in percent"))
        (dashed([across[0], y.at(50.0)], [across[1], y.at(50.0)]))
        (polyline(places.clone(), colour(0), 1.5))
        @for &place in &places { (marker(place, 0)) }
    };
    figure(layout.height, title, content).into_string()
}
