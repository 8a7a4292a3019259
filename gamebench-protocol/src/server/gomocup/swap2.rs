//! The Swap2 opening.

use gamebench_core::Rng;
use gamebench_core::host::{Point, StoneBoard};

use super::{Brain, Fallible, Reply, Session, Stone, read_point};
use crate::vocabulary::gomocup_text;

/// The random openings among which the first three stones are chosen.
const CANDIDATES: u32 = 8;

impl Brain {
    pub(super) fn swap2(&mut self, session: &mut Session<'_>, lines: &[String]) -> Reply {
        let points: Vec<Point> = lines.iter().map(|line| read_point(line)).collect::<Fallible<_>>()?;
        Ok(Some(match points.len() {
            0 => self.balanced_opening(session)?.map(gomocup_text).join(" "),
            3 | 5 => self.move_as_white(session, &points)?.map_or_else(|| "SWAP".into(), gomocup_text),
            _ => return Err("SWAP2BOARD has 0, 3 or 5 stones".into()),
        }))
    }

    /// White is to move after three or five stones, and we keep that side unless it stands worse.
    pub(super) fn move_as_white(
        &mut self,
        session: &mut Session<'_>,
        points: &[Point],
    ) -> Fallible<Option<Point>> {
        let (point, expected) = self.think(session, &as_white(points), 1, 1)?;
        Ok((expected >= 0.5).then_some(point))
    }

    pub(super) fn balanced_opening(&mut self, session: &mut Session<'_>) -> Fallible<[Point; 3]> {
        let (width, height) = self.host.variant().start().dimensions();
        let mut rng = Rng::with_seed(self.host.games_played());
        let mut points: Vec<_> =
            (1..height - 1).flat_map(|y| (1..width - 1).map(move |x| Point { x, y })).collect();
        let mut rated = Vec::new();
        for _ in 0..CANDIDATES {
            rng.shuffle(&mut points);
            let opening = *points.first_chunk().ok_or("the board is too small")?;
            let (_, expected) = self.think(session, &as_white(&opening), CANDIDATES, 1)?;
            rated.push(((expected - 0.5).abs(), opening));
        }
        Ok(rated.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).ok_or("there is no opening")?.1)
    }
}

fn as_white(points: &[Point]) -> Vec<Stone> {
    points.iter().enumerate().map(|(index, &point)| Stone { point, is_ours: index % 2 == 1 }).collect()
}
