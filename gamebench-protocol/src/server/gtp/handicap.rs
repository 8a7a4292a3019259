//! The three ways to place a handicap.

use gamebench_core::Player;
use gamebench_core::host::{Point, StoneBoard};
use gamebench_records::{Step, stones};

use super::{Fallible, Response, Server, argument};

const WRONG_COUNT: &str = "invalid number of stones";
const BAD_LIST: &str = "bad vertex list";

impl Server<'_, '_> {
    pub(super) fn fixed_handicap(&mut self, arguments: &[&str]) -> Response {
        let points = self.fixed_points(argument(arguments, 0)?).ok_or(WRONG_COUNT)?;
        self.place(&points)?;
        Ok(self.vertices(&points))
    }

    /// The largest fixed handicap, and then the points farthest from the stones and the edge.
    pub(super) fn place_free_handicap(&mut self, arguments: &[&str]) -> Response {
        let count: usize = argument(arguments, 0)?;
        let (width, height) = self.history.board().dimensions();
        if !(2..usize::from(width) * usize::from(height)).contains(&count) {
            return Err(WRONG_COUNT.into());
        }
        let mut points =
            (2..=count.min(9)).rev().find_map(|count| self.fixed_points(count)).unwrap_or_default();
        while points.len() < count {
            let room = |&Point { x, y }: &Point| {
                let to_edge = u32::from(x.min(y).min(width - 1 - x).min(height - 1 - y) + 1).pow(2);
                let to = |stone: &Point| {
                    u32::from(x.abs_diff(stone.x)).pow(2) + u32::from(y.abs_diff(stone.y)).pow(2)
                };
                points.iter().map(to).fold(to_edge, u32::min)
            };
            let best = gamebench_records::points(self.history.board()).max_by_key(room);
            points.push(best.ok_or(WRONG_COUNT)?);
        }
        self.place(&points)?;
        Ok(self.vertices(&points))
    }

    pub(super) fn set_free_handicap(&mut self, arguments: &[&str]) -> Response {
        let point = |word: &&str| self.vertex(word).ok().flatten().ok_or(BAD_LIST);
        let mut points: Vec<Point> = arguments.iter().map(point).collect::<Result<_, _>>()?;
        points.sort_unstable();
        points.dedup();
        if points.len() < arguments.len().max(2) {
            return Err(BAD_LIST.into());
        }
        self.place(&points).map(|()| String::new())
    }

    /// Where the game's own `handicap` option puts `count` stones.
    fn fixed_points(&self, count: usize) -> Option<Vec<Point>> {
        let options = self.host.options_with(&[("handicap", &count.to_string())]);
        let variant = self.host.game().variant(&options).ok()?;
        let points: Vec<_> = stones(variant.start()).map(|(point, _)| point).collect();
        (count >= 2 && points.len() == count).then_some(points)
    }

    fn place(&mut self, points: &[Point]) -> Fallible<()> {
        if stones(self.history.board()).next().is_some() {
            return Err("board not empty".into());
        }
        let changes = points.iter().map(|&point| (point, Some(Player::First))).collect();
        self.replay(&[Step::SetUp { changes, next: Some(Player::Second) }]).map_err(|_| BAD_LIST.into())
    }
}
