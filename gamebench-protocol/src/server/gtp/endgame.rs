//! Dead stones: listing them, and capturing them when the opponent disagrees.

use std::collections::BTreeSet;
use std::time::Instant;

use gamebench_core::host::{AnyMove, Point, Scoring, StoneBoard};
use gamebench_core::{Analysis, AnyBoard, Board, Choice, Player};
use gamebench_records::stones;

use super::{Fallible, Response, SYNTAX_ERROR, Server};

/// Under territory scoring, a stone in one's own territory costs this much.
const COST_OF_FILLING: f64 = 1.0;

impl Server<'_, '_> {
    pub(super) fn scoring(&self) -> Fallible<Scoring> {
        score(self.history.board())
    }

    pub(super) fn status_list(&self, status: &str) -> Response {
        let board = self.history.board();
        let scoring = self.scoring()?;
        let seki = scoring.marked("seki").to_vec();
        let Scoring { dead, territory: [black, white], .. } = scoring;
        let all = stones(board).map(|(point, _)| point);
        let points = match status.to_ascii_lowercase().as_str() {
            "alive" => all.filter(|point| !dead.contains(point) && !seki.contains(point)).collect(),
            "dead" => dead,
            "seki" => seki,
            "black_territory" => return Ok(self.vertices(&black)),
            "white_territory" => return Ok(self.vertices(&white)),
            _ => return Err(SYNTAX_ERROR.into()),
        };
        Ok(chains(board, points).iter().map(|chain| self.vertices(chain)).collect::<Vec<_>>().join("\n"))
    }

    /// KGS then counts every stone as alive, so the engine may pass only when the opponent has no dead ones.
    pub(super) fn clean_up(&mut self, player: Player) -> Response {
        let started = Instant::now();
        let position = self.position_for(player)?;
        let board = position.board();
        let analysis = self.think(&position, board.valid_moves().len(), None)?;
        let stone = analysis.best_move().filter(|&mv| board.point_of(mv).is_some());
        let mv = match (stone, analysis.choice) {
            (Some(_), Choice::Play(mv)) => Some(mv),
            _ => move_against_the_dead(board, &analysis)?.or(board.pass_move()),
        };
        self.commit(board, mv.map_or(Choice::Resign, Choice::Play), started)
    }
}

fn score(board: &AnyBoard) -> Fallible<Scoring> {
    Ok(board.scoring(None).ok_or("cannot score")?)
}

/// The engine's best move among those that take a liberty of the opponent's dead stones and leave the
/// count as it is. Where each of those is too soon, a move next to such a liberty prepares it.
fn move_against_the_dead(board: &AnyBoard, analysis: &Analysis<AnyMove>) -> Fallible<Option<AnyMove>> {
    let player = board.next_player();
    let lead = |scoring: &Scoring| scoring.points[player.index()] - scoring.points[player.opponent().index()];
    let before = score(board)?;
    let least = lead(&before) - COST_OF_FILLING;
    let mut reached: BTreeSet<Point> =
        before.dead.into_iter().filter(|&point| board.stone_at(point) != Some(player)).collect();
    let rank = |mv: &AnyMove| analysis.lines.iter().position(|line| line.moves.first() == Some(mv));
    let mut least_bad: Option<(f64, AnyMove)> = None;
    for _ in ["liberties", "approaches"] {
        let around = reached.iter().flat_map(|&point| neighbours(point));
        let ring: BTreeSet<Point> =
            around.filter(|&point| board.stone_at(point).is_none() && !reached.contains(&point)).collect();
        let moves = ring.iter().filter_map(|&point| board.move_at(point));
        let mut moves: Vec<AnyMove> = moves.filter(|&mv| board.is_valid_move(mv)).collect();
        moves.sort_by_key(|mv| rank(mv).unwrap_or(usize::MAX));
        for mv in moves {
            let mut after = board.clone();
            after.do_move(mv);
            // Some rules allow suicide, which takes no liberty.
            if board.point_of(mv).is_some_and(|point| after.stone_at(point).is_none()) {
                continue;
            }
            let lead = lead(&score(&after)?);
            if lead >= least {
                return Ok(Some(mv));
            }
            least_bad = least_bad.filter(|&(best, _)| best >= lead).or(Some((lead, mv)));
        }
        reached.extend(ring);
    }
    // Even that must not cost more than leaving the stones on the board would.
    let unchallenged = board.scoring(Some(&[])).as_ref().map_or(f64::MIN, lead);
    Ok(least_bad.filter(|&(lead, _)| lead > unchallenged).map(|(_, mv)| mv))
}

/// Groups `points` into chains, which are in reading order as their stones are.
fn chains(board: &AnyBoard, points: Vec<Point>) -> Vec<Vec<Point>> {
    let reading_order = |point: &Point| (point.y, point.x);
    let mut left: BTreeSet<Point> = points.into_iter().collect();
    let mut chains = Vec::new();
    while let Some(first) = left.pop_first() {
        let mut chain = vec![first];
        let mut visited = 0;
        while let Some(&stone) = chain.get(visited) {
            let own = neighbours(stone).filter(|&point| board.stone_at(point) == board.stone_at(first));
            chain.extend(own.filter(|point| left.remove(point)));
            visited += 1;
        }
        chain.sort_by_key(reading_order);
        chains.push(chain);
    }
    chains.sort_by_key(|chain| reading_order(&chain[0]));
    chains
}

/// Some may lie off the board, where there is neither a stone nor a move.
fn neighbours(Point { x, y }: Point) -> impl Iterator<Item = Point> {
    [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().filter_map(move |(dx, dy)| {
        Some(Point { x: x.checked_add_signed(dx)?, y: y.checked_add_signed(dy)? })
    })
}
