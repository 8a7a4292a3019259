//! The properties that change the board: moves and set-up stones.

use gamebench_core::host::{Point, StoneBoard};
use gamebench_core::{Notation, Player};

use super::{Properties, private};
use crate::error::excerpt;

const LETTERS: &[u8; SIDE] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const SIDE: usize = 52;
const COLOURS: [&str; 2] = ["B", "W"];
const SET_UP: [(&str, Option<Player>); 3] =
    [("AB", Some(Player::First)), ("AW", Some(Player::Second)), ("AE", None)];

/// `tt` is a pass on boards up to this size, and a point on larger ones.
const TT: u8 = 19;

type Changes = Vec<(Point, Option<Player>)>;

/// A node's move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Played {
    /// A stone, or a pass.
    Stone(Option<Point>),
    /// A move in the game's own notation.
    Named(String),
    /// A stone whose point cannot be read.
    Unreadable,
}

/// Whether SGF's letters name the points of `board`. Other games' moves are written in their own notation.
pub(crate) fn has_points(board: &impl StoneBoard) -> bool {
    let (width, height) = board.dimensions();
    (1..=SIDE).contains(&usize::from(width.max(height)))
}

impl Properties {
    /// A node for `mv`, a move of the side to move on `board`.
    pub fn of_move<B: Notation + StoneBoard>(board: &B, mv: B::Move) -> Self {
        let (player, point) = (board.next_player(), board.point_of(mv));
        if !has_points(board) {
            Self::of(COLOURS[player.index()], [board.format_move(mv)])
        } else if point.is_some() || board.pass_move() == Some(mv) {
            Self::of_stone(player, point)
        } else {
            Self::of(private::MOVE, [format!("{}:{}", COLOURS[player.index()], board.format_move(mv))])
        }
    }

    pub fn of_stone(player: Player, point: Option<Point>) -> Self {
        Self::of(COLOURS[player.index()], [point.map(point_text).unwrap_or_default()])
    }

    pub fn of_set_up(changes: &[(Point, Option<Player>)], next: Player) -> Self {
        let mut properties = Self::default();
        for (name, stone) in SET_UP {
            let points = changes.iter().filter(|&&(_, placed)| placed == stone);
            properties.set_points(name, points.map(|&(point, _)| point));
        }
        properties.set_text("PL", COLOURS[next.index()]);
        properties
    }

    pub fn set_points(&mut self, name: &str, points: impl IntoIterator<Item = Point>) {
        self.set(name, points.into_iter().map(point_text));
    }

    /// Who moves here, and how it is written.
    pub fn mover(&self) -> Option<(Player, String)> {
        self.iter().find_map(|property| {
            let player = match property.is(private::MOVE) {
                true => colour(property.values().next()?.split_once(':')?.0),
                false => Player::BOTH.into_iter().find(|player| property.is(COLOURS[player.index()])),
            };
            Some((player?, property.written()))
        })
    }

    /// The move that `player` makes here, in the game of `board`.
    pub fn played(&self, player: Player, board: &impl StoneBoard) -> Played {
        if let Some((_, name)) = self.simple_text(private::MOVE).as_ref().and_then(|mv| mv.split_once(':')) {
            return Played::Named(name.into());
        }
        let values: Vec<_> = self.values(COLOURS[player.index()]).map(|value| squeezed(&value)).collect();
        let (width, height) = board.dimensions();
        match &values[..] {
            [name] if !has_points(board) => Played::Named(name.clone()),
            [empty] if empty.is_empty() => Played::Stone(None),
            [letters] => match point(letters) {
                Some(Point { x: TT, y: TT }) if width.max(height) <= TT => Played::Stone(None),
                point => point.map_or(Played::Unreadable, |point| Played::Stone(Some(point))),
            },
            _ => Played::Unreadable,
        }
    }

    pub fn sets_stones_up(&self) -> bool {
        SET_UP.iter().any(|(name, _)| self.values(name).any(|value| !value.trim_ascii().is_empty()))
    }

    /// What the points that are set up hold afterwards.
    pub fn changes(&self) -> Result<Changes, String> {
        if self.sets_stones_up() { self.point_lists(&SET_UP) } else { Ok(Vec::new()) }
    }

    pub fn points(&self, name: &str) -> Result<Vec<Point>, String> {
        Ok(self.point_lists(&[(name, ())])?.into_iter().map(|(point, ())| point).collect())
    }

    /// Who `PL` gives the move to.
    pub fn next_player(&self) -> Option<Player> {
        colour(&self.simple_text("PL")?)
    }

    /// Each point of the `lists` once, with the meaning of the last that has it. On a grid, any number of
    /// rectangles such as `[aa:zz]` takes no memory.
    fn point_lists<T: Copy>(&self, lists: &[(&str, T)]) -> Result<Vec<(Point, T)>, String> {
        let mut grid = [[None; SIDE]; SIDE];
        for property in self.iter() {
            let Some(&(name, meaning)) = lists.iter().find(|(name, _)| property.is(name)) else { continue };
            for value in property.values().map(|value| squeezed(&value)).filter(|value| !value.is_empty()) {
                let (first, last) = value.split_once(':').unwrap_or((&value, &value));
                let (Some(first), Some(last)) = (point(first), point(last)) else {
                    return Err(format!("cannot read {name}[{}]", excerpt(&value)));
                };
                let span = |one: u8, other: u8| usize::from(one.min(other))..=usize::from(one.max(other));
                for column in &mut grid[span(first.x, last.x)] {
                    column[span(first.y, last.y)].fill(Some(meaning));
                }
            }
        }
        let points = (0..SIDE as u8).flat_map(|x| (0..SIDE as u8).map(move |y| Point { x, y }));
        Ok(points
            .filter_map(|point| Some((point, grid[usize::from(point.x)][usize::from(point.y)]?)))
            .collect())
    }
}

fn colour(text: &str) -> Option<Player> {
    match text {
        "B" | "b" | "1" => Some(Player::First),
        "W" | "w" | "2" => Some(Player::Second),
        _ => None,
    }
}

fn squeezed(value: &str) -> String {
    value.split_ascii_whitespace().collect()
}

fn point(text: &str) -> Option<Point> {
    let index = |letter| LETTERS.iter().position(|&known| known == letter).map(|index| index as u8);
    match *text.as_bytes() {
        [x, y] => Some(Point { x: index(x)?, y: index(y)? }),
        _ => None,
    }
}

/// A point past SGF's 52 lines is written so that it is refused.
fn point_text(point: Point) -> String {
    let letter = |index| LETTERS.get(usize::from(index)).map_or('?', |&letter| char::from(letter));
    [letter(point.x), letter(point.y)].iter().collect()
}
