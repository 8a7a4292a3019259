//! The [`Board`] trait, and the guide that tells a search which moves matter.

use gamebench_core::guides::{
    Forcing, Guide, MctsGuide, Omitted, Order, SearchGuide, SearchSettings, SolverGuide,
};
use gamebench_core::host::Point;
use gamebench_core::{Board, Key, MoveList, Outcome, Player, Rng, Tactics, Value};

use crate::geometry::{Line, MAX_POINTS, point_index};
use crate::heuristics::weighted_terms;
use crate::point_set::PointSet;
use crate::shapes::Shape;
use crate::{Gomoku, PAIRS_TO_WIN, TERM_WEIGHTS};

impl Board for Gomoku {
    type Move = Point;

    const KEY_BITS: u32 = 64;
    const MAX_SCORE: Value = 1;
    const MOVE_INDICES: usize = MAX_POINTS;

    #[inline]
    fn next_player(&self) -> Player {
        self.next
    }

    fn valid_moves(&self) -> MoveList<Point> {
        let mut moves = MoveList::new();
        if self.ending.is_none() {
            moves.reserve(usize::from(self.rules.size).pow(2));
            let rest = self.visit_likely_moves(true, |point| moves.push(point));
            rest.for_each(|point| moves.push(point));
        }
        moves
    }

    #[inline]
    fn do_move(&mut self, mv: Point) {
        self.play(mv);
    }

    #[inline]
    fn undo_move(&mut self, _mv: Point) {
        self.take_back();
    }

    #[inline]
    fn winner(&self) -> Option<Player> {
        match self.ending?.outcome() {
            Outcome::Win(player) => Some(player),
            Outcome::Draw => None,
        }
    }

    #[inline]
    fn is_end_position(&self) -> bool {
        self.ending.is_some()
    }

    #[inline]
    fn heuristic_value(&self) -> Value {
        self.next.sign() * weighted_terms(self, &TERM_WEIGHTS)
    }

    #[inline]
    fn is_valid_move(&self, mv: Point) -> bool {
        self.check(mv).is_ok()
    }

    #[inline]
    fn key(&self) -> Option<Key> {
        Some(self.hash())
    }

    fn rules_key(&self) -> u64 {
        u64::from(self.rules.size) << 8 | (self.rules.set as u64) << 1 | u64::from(self.rules.tournament)
    }

    #[inline]
    fn move_index(&self, mv: Point) -> usize {
        point_index(mv)
    }

    #[inline(always)]
    fn guide() -> impl Guide<Self> {
        GomokuGuide
    }

    fn tactics(&self) -> Tactics {
        let (player, enemy) = (self.next, self.next.opponent());
        if self.is_five_pending() {
            return Tactics::Threatened;
        }
        if self.winning_point(player).is_some() {
            return Tactics::WinsIn(1);
        }
        if let Some(point) = self.winning_point(enemy) {
            let is_lost = !self.rules.set.has_captures()
                && (self.any_winning_point(enemy, |other| other != point) || !self.is_allowed(point, player));
            return if is_lost { Tactics::LosesIn(2) } else { Tactics::Threatened };
        }
        if !self.rules.set.has_captures()
            && self.any_double_four(player, |_| true)
            && self.double_four_wins(player)
        {
            return Tactics::WinsIn(3);
        }
        if self.any_double_four(enemy, |_| true) { Tactics::Pressed } else { Tactics::Unknown }
    }
}

/// Lists the moves near stones, the answers to threats and the fours, and plays out sensibly.
#[derive(Clone, Copy, Debug, Default)]
pub struct GomokuGuide;

impl SearchGuide<Gomoku> for GomokuGuide {
    #[inline]
    fn search_moves(&self, board: &Gomoku, order: Order, moves: &mut Vec<Point>) -> Option<Omitted> {
        Some(if order == Order::BestFirst {
            board.list_moves::<true>(moves)
        } else {
            board.list_moves::<false>(moves)
        })
    }

    #[inline]
    fn forcing_moves(&self, board: &Gomoku, kind: Forcing<Point>, moves: &mut Vec<Point>) {
        if kind != Forcing::Captures {
            board.list_threats(kind, moves);
        } else if board.shapes.any(board.next, Shape::Capture) {
            board.add_new(moves.len(), moves, board.shapes.points(board.next, Shape::Capture));
        }
    }

    #[inline(always)]
    fn has_threats(&self) -> bool {
        true
    }

    /// The network, which alone rates moves here, allows for captures. Its ratings are sharp, so the order
    /// and the number of the moves tell little more.
    fn search_settings(&self, _board: &Gomoku) -> SearchSettings {
        SearchSettings {
            policy_captures: 0,
            futility_margin: 60,
            policy_limit: 700,
            move_limit: 4,
            move_share: 0,
            late_reduction: 40,
            policy_reduction: 280,
            ..SearchSettings::default()
        }
    }
}

impl SolverGuide<Gomoku> for GomokuGuide {}

impl MctsGuide<Gomoku> for GomokuGuide {
    #[inline]
    fn playout_move(&self, board: &Gomoku, rng: &mut Rng) -> Option<Point> {
        board.playout_move(rng)
    }
}

impl Gomoku {
    fn list_threats(&self, kind: Forcing<Point>, moves: &mut Vec<Point>) {
        let (player, start) = (self.next, moves.len());
        let mut add_fours = |line: Line, fours: u32| {
            let is_wanted = |&point: &Point| kind == Forcing::Threats || self.is_promising_four(point, line);
            self.add_new(start, moves, line.points(fours).filter(is_wanted));
        };
        if let Forcing::ThreatsAfter(last) = kind {
            for (line, bit) in Line::through(last) {
                let near = (bit << 5) - (bit >> 4).max(1);
                add_fours(line, self.shapes.on(line, player, Shape::Four) & near);
            }
        } else {
            self.shapes.lines(player, Shape::Four).for_each(|(line, fours)| add_fours(line, fours));
        }
        if self.rules.set.has_captures() {
            self.add_new(start, moves, self.shapes.points(player, Shape::Five));
            if kind != Forcing::PromisingThreats {
                self.add_new(start, moves, self.shapes.points(player, Shape::Capture));
            }
            if self.pairs(player) + 1 >= PAIRS_TO_WIN {
                self.add_new(start, moves, self.shapes.points(player, Shape::Flank));
            }
        }
    }

    /// Appends those of `points` that are legal and not yet among `moves[start..]`.
    #[inline(always)]
    fn add_new(&self, start: usize, moves: &mut Vec<Point>, points: impl Iterator<Item = Point>) {
        points.for_each(|point| {
            if !moves[start..].contains(&point) && self.is_allowed(point, self.next) {
                moves.push(point);
            }
        });
    }

    #[inline(never)]
    fn list_moves<const IS_ORDERED: bool>(&self, moves: &mut Vec<Point>) -> Omitted {
        let start = moves.len();
        match self.urgent_moves(moves) {
            Some(omitted) if moves.len() > start => omitted,
            // Nothing helps, but a move there must be.
            Some(omitted @ Omitted::LoseWithin(_)) => {
                moves.extend(self.rules.points().find(|&point| self.is_valid_move(point)));
                omitted
            }
            _ => {
                let rest = self.visit_likely_moves(IS_ORDERED, |point| moves.push(point));
                if moves.len() == start {
                    rest.for_each(|point| moves.push(point));
                } else if rest != PointSet::default() {
                    return Omitted::Unlikely;
                }
                Omitted::Nothing
            }
        }
    }

    /// Appends the few moves that matter if a win is at hand or threatened, and says what the others are.
    fn urgent_moves(&self, moves: &mut Vec<Point>) -> Option<Omitted> {
        let (player, enemy) = (self.next, self.next.opponent());
        let mut add = |point| {
            if self.is_allowed(point, player) {
                moves.push(point);
            }
        };
        if self.is_five_pending() {
            self.answers_to_five().collect::<PointSet>().for_each(add);
            return Some(Omitted::LoseWithin(1));
        }
        if let Some(point) = self.winning_point(player) {
            add(point);
            return Some(Omitted::Unlikely);
        }
        if self.is_close_to_winning(enemy) {
            if !self.rules.set.has_captures() {
                self.winning_point(enemy).into_iter().for_each(add);
                return Some(Omitted::LoseWithin(2));
            }
            if let Some(answers) = self.answers_to_win() {
                let blocks = self.shapes.set(enemy, Shape::Five) | self.shapes.set(enemy, Shape::Capture);
                (answers & blocks).for_each(&mut add);
                (answers - blocks).for_each(add);
                return Some(Omitted::LoseWithin(2));
            }
        }
        let (blocks, is_certain) = self.blocks_of_double_four()?;
        let mut counters = self.shapes.set(player, Shape::Four);
        if self.rules.set.has_captures() {
            for shape in [Shape::Five, Shape::Capture, Shape::Flank] {
                counters.extend(self.shapes.points(player, shape));
            }
            counters.extend(self.shapes.points(enemy, Shape::Five));
            counters.extend(self.shapes.points(enemy, Shape::Capture));
        }
        blocks.for_each(&mut add);
        (counters - blocks).for_each(add);
        Some(if is_certain { Omitted::LoseWithin(4) } else { Omitted::Unlikely })
    }

    /// Visits the legal moves within two points of a stone, and returns the others.
    #[inline(always)]
    fn visit_likely_moves(&self, is_ordered: bool, mut visit: impl FnMut(Point)) -> PointSet {
        let mut rest = self.stones.empty() - self.forbidden();
        let adjacent = self.stones.occupied().grown();
        let mut near = adjacent.grown();
        if self.stone_count == 0 {
            near.insert(self.rules.centre());
        }
        if is_ordered {
            for points in self.ranks().into_iter().chain([adjacent]) {
                (points & rest).for_each(&mut visit);
                rest = rest - points;
            }
        }
        (near & rest).for_each(visit);
        rest - near
    }

    /// The points that make or block a threat, the most urgent first.
    fn ranks(&self) -> [PointSet; 5] {
        let (player, enemy) = (self.next, self.next.opponent());
        let of = |player, shapes: &[Shape]| -> PointSet {
            shapes.iter().flat_map(|&shape| self.shapes.points(player, shape)).collect()
        };
        let wins = of(player, &[Shape::Five, Shape::OpenFour]);
        let urgent = of(enemy, &[Shape::Five, Shape::OpenFour]) | of(player, &[Shape::Capture]);
        let attacks = of(player, &[Shape::OpenThree, Shape::Four, Shape::Flank]);
        let defences = of(enemy, &[Shape::OpenThree, Shape::Four, Shape::Capture]);
        [wins, urgent, attacks & defences, attacks, defences]
    }
}
