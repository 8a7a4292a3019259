//! The cells that are chosen in turn to make a move: one to place a piece, several to move one.

use std::collections::HashSet;

use gamebench_core::host::AnyMove;
use gamebench_core::{Grid, Look};

/// What may stand between the cells in the text of a move, as in `a1-a2xb2`.
const LINKS: [char; 3] = ['-', 'x', '/'];
/// The most characters that may follow the cells, as in `e7e8q` and `e7e8=Q`.
const MAX_ENDING: usize = 2;

/// The text of a move, cut into parts.
#[derive(Debug)]
struct Route {
    actions: Vec<String>,
    ending: String,
}

/// The legal moves that the grid can express, and the cells chosen so far.
#[derive(Debug)]
pub struct Routes<M = AnyMove> {
    routes: Vec<(M, Route)>,
    chosen: Vec<String>,
}

/// What choosing a cell comes to.
pub enum Progress<M> {
    Complete(M),
    /// The choice so far has changed.
    Partial,
    /// No move begins there.
    Nowhere,
}

impl Routes {
    pub fn new(look: &Look, moves: &[AnyMove]) -> Self {
        let cells = look.grid.iter().flat_map(|grid| grid.rows.iter().flatten());
        let actions: HashSet<&str> = cells.filter_map(|cell| cell.action.as_deref()).collect();
        let routes = moves.iter().filter_map(|&mv| Some((mv, split(mv.as_str(), &actions)?))).collect();
        Self { routes, chosen: Vec::new() }
    }
}

impl<M: Copy + Eq> Routes<M> {
    pub fn has(&self, mv: M) -> bool {
        self.routes.iter().any(|&(known, _)| known == mv)
    }

    pub fn chosen(&self) -> &[String] {
        &self.chosen
    }

    /// Whether some move goes on with the cell whose action this is.
    pub fn leads_on(&self, action: &str) -> bool {
        self.ahead().any(|rest| rest.first().is_some_and(|next| next == action))
    }

    /// A cell that does not lead on starts afresh. Choosing the last cell again drops the choice, or
    /// ends a move that could also have gone on.
    pub fn choose(&mut self, action: &str) -> Progress<M> {
        if self.leads_on(action) {
            self.chosen.push(action.into());
            let can_go_on = self.ahead().any(|rest| !rest.is_empty());
            return self.sole_move().filter(|_| !can_go_on).map_or(Progress::Partial, Progress::Complete);
        }
        let complete = self.sole_move();
        match std::mem::take(&mut self.chosen).last() {
            None => Progress::Nowhere,
            Some(last) if last == action => complete.map_or(Progress::Partial, Progress::Complete),
            Some(_) if self.leads_on(action) => self.choose(action),
            Some(_) => Progress::Partial,
        }
    }

    /// The moves whose cells have all been chosen, with what follows the cells in their text.
    pub fn complete(&self) -> impl Iterator<Item = (M, &str)> {
        let complete = self.routes.iter().filter(|(_, route)| route.actions == self.chosen);
        complete.map(|(mv, route)| (*mv, route.ending.as_str()))
    }

    /// The remaining cells of each move that begins with those chosen.
    fn ahead(&self) -> impl Iterator<Item = &[String]> {
        self.routes.iter().filter_map(|(_, route)| route.actions.strip_prefix(&self.chosen[..]))
    }

    fn sole_move(&self) -> Option<M> {
        let mut moves = self.complete().map(|(mv, _)| mv);
        moves.next().filter(|_| moves.next().is_none())
    }
}

/// The columns and rows that `mv` touches. Of several cells with one action, it is the lowest empty one.
pub fn places_of(look: &Look, mv: AnyMove) -> Vec<(usize, usize)> {
    let place = |Grid { rows, .. }: &Grid, action: &String| {
        let cells = rows
            .iter()
            .enumerate()
            .flat_map(|(y, row)| row.iter().enumerate().map(move |(x, cell)| (x, y, cell)));
        let cells = cells.filter(|(.., cell)| cell.action.as_ref() == Some(action));
        cells.max_by_key(|(.., cell)| cell.piece.is_none()).map(|(x, y, _)| (x, y))
    };
    let actions = Routes::new(look, &[mv]).routes.into_iter().flat_map(|(_, route)| route.actions);
    actions.filter_map(|action| place(look.grid.as_ref()?, &action)).collect()
}

/// Takes the longest action each time, so that `a10` is not read as `a1`.
fn split(mut text: &str, actions: &HashSet<&str>) -> Option<Route> {
    let mut route = Vec::new();
    while !text.is_empty() {
        let mut cuts = (1..=text.len()).rev().filter_map(|length| text.split_at_checked(length));
        text = match cuts.find(|(start, _)| actions.contains(start)) {
            Some((action, rest)) => {
                route.push(action.into());
                rest
            }
            None => match text.strip_prefix(LINKS) {
                Some(rest) if !route.is_empty() || text.starts_with('x') => rest,
                _ => break,
            },
        };
    }
    let is_route = !route.is_empty() && text.len() <= MAX_ENDING;
    is_route.then(|| Route { actions: route, ending: text.trim_start_matches('=').into() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_cut_into_its_cells() {
        let actions = HashSet::from(["a1", "a10", "b2", "x1"]);
        for (text, route) in [
            ("a10", "a10"),
            ("a1a10", "a1 a10"),
            ("a1-b2xx1", "a1 b2 x1"),
            ("a1x1", "a1 x1"),
            ("xb2", "b2"),
            ("a1b2/a1", "a1 b2 a1"),
        ] {
            assert_eq!(split(text, &actions).unwrap().actions.join(" "), route);
        }
        for text in ["a1b2Q", "a1b2=Q"] {
            assert_eq!(split(text, &actions).unwrap().ending, "Q");
        }
        for text in ["pass", "x", "-a1", "a1pass", "a1éé"] {
            assert!(split(text, &actions).is_none(), "{text}");
        }
    }

    #[test]
    fn cells_are_chosen_in_turn() {
        let actions = HashSet::from(["a", "b", "c", "d"]);
        let played = |clicks: &str| {
            let routes =
                ["a-b", "a-bxc", "d-c", "d-bq", "d-br"].map(|mv| (mv, split(mv, &actions).unwrap())).into();
            let mut routes = Routes { routes, chosen: Vec::new() };
            match clicks.split(' ').map(|action| routes.choose(action)).last().unwrap() {
                Progress::Complete(mv) => mv.into(),
                Progress::Partial => format!("{:?}", routes.chosen()),
                Progress::Nowhere => "nowhere".into(),
            }
        };
        for (clicks, result) in [
            ("d c", "d-c"),
            ("a d c", "d-c"),
            ("a b c", "a-bxc"),
            ("a b b", "a-b"),
            ("a a", "[]"),
            ("a c", "[]"),
            ("a b", r#"["a", "b"]"#),
            ("d b", r#"["d", "b"]"#),
            ("d b b", "[]"),
            ("c", "nowhere"),
        ] {
            assert_eq!(played(clicks), result, "{clicks}");
        }
    }
}
