//! Leela Zero's analysis commands, which Sabaki and Lizzie read.

use std::time::{Duration, Instant};

use gamebench_core::engines::Line;
use gamebench_core::host::{AnyMove, Point, StoneBoard};
use gamebench_core::{Analysis, AnyBoard, Board, Choice, Limits, Player};

use super::thinking::vertex_of;
use super::{Fallible, Response, SYNTAX_ERROR, Server, argument, colour};
use crate::server::session::{Meaning, Search};
use crate::vocabulary::GTP_SURE_WIN;

/// The moves to report, unless `minmoves` asks for more.
const USUAL_LINES: usize = 20;

/// `[COLOUR] [INTERVAL] [interval N] [minmoves N] [avoid|allow COLOUR VERTICES DEPTH]...`
struct Order {
    player: Player,
    /// Zero is no report before the last.
    interval: Duration,
    lines: usize,
    avoided: Vec<Option<Point>>,
    allowed: Option<Vec<Option<Point>>>,
}

impl Server<'_, '_> {
    /// Reports until any line comes.
    pub(super) fn analyse(&mut self, words: &[&str]) -> Response {
        let order = self.read_order(words)?;
        let position = &self.position_for(order.player)?;
        let board = position.board();
        self.begin_response()?;
        let search = Search {
            position,
            limits: Limits::default(),
            lines: order.lines_to_search(board),
            meaning: |_| Meaning::Interrupt,
            is_open_ended: true,
            report: Some(&mut order.reporter(board)),
        };
        let analysis = self.session.search(self.host.engine(), search)?;
        Ok(order.info(board, &analysis).unwrap_or_default())
    }

    pub(super) fn generate_and_analyse(&mut self, words: &[&str]) -> Response {
        let started = Instant::now();
        let order = self.read_order(words)?;
        let position = &self.position_for(order.player)?;
        let board = position.board();
        self.begin_response()?;
        let analysis =
            self.think(position, order.lines_to_search(board), Some(&mut order.reporter(board)))?;
        let choice = match analysis.choice {
            Choice::Play(mv) if !order.allows(board, mv) => {
                let best = order.shown(board, &analysis).next().map(|line| line.moves[0]);
                let any = || board.valid_moves().into_iter().find(|&mv| order.allows(board, mv));
                Choice::Play(best.or_else(any).unwrap_or(mv))
            }
            choice => choice,
        };
        let info = order.info(board, &analysis).map(|info| info + "\n").unwrap_or_default();
        Ok(format!("{info}play {}", self.commit(board, choice, started)?))
    }

    fn begin_response(&mut self) -> Fallible<()> {
        Ok(self.session.say(format_args!("={}", self.id.take().unwrap_or_default()))?)
    }

    fn read_order(&self, mut words: &[&str]) -> Fallible<Order> {
        let named = colour(words).ok();
        words = &words[usize::from(named.is_some())..];
        let player = named.unwrap_or(self.history.board().next_player());
        let mut order = Order {
            player,
            interval: Duration::ZERO,
            lines: USUAL_LINES,
            avoided: Vec::new(),
            allowed: None,
        };
        let centiseconds = |words: &[&str]| {
            argument::<u32>(words, 0).map(|count| Duration::from_millis(10 * u64::from(count)))
        };
        while let [key, rest @ ..] = words {
            words = match (*key, rest) {
                ("interval", [_, after @ ..]) => {
                    order.interval = centiseconds(rest)?;
                    after
                }
                ("minmoves", [_, after @ ..]) => {
                    order.lines = order.lines.max(argument(rest, 0)?);
                    after
                }
                ("avoid" | "allow", [_, list, _, after @ ..]) => {
                    let vertices = list.split(',').filter(|word| !word.eq_ignore_ascii_case("resign"));
                    let points = vertices.map(|word| self.vertex(word)).collect::<Fallible<Vec<_>>>()?;
                    // Only the first move can be restricted.
                    match (colour(rest)? == player && argument::<u32>(rest, 2)? > 0, *key) {
                        (true, "avoid") => order.avoided.extend(points),
                        (true, _) => order.allowed.get_or_insert_default().extend(points),
                        (false, _) => {}
                    }
                    after
                }
                _ => {
                    order.interval = centiseconds(words).map_err(|_| SYNTAX_ERROR)?;
                    rest
                }
            };
        }
        Ok(order)
    }
}

impl Order {
    fn allows(&self, board: &AnyBoard, mv: AnyMove) -> bool {
        let point = board.point_of(mv);
        !self.avoided.contains(&point) && self.allowed.as_ref().is_none_or(|allowed| allowed.contains(&point))
    }

    fn lines_to_search(&self, board: &AnyBoard) -> usize {
        let moves = board.valid_moves();
        let hidden = moves.iter().filter(|&&mv| !self.allows(board, mv)).count();
        self.lines.saturating_add(hidden).min(moves.len())
    }

    fn shown<'a>(
        &self,
        board: &AnyBoard,
        analysis: &'a Analysis<AnyMove>,
    ) -> impl Iterator<Item = &'a Line<AnyMove>> {
        let is_allowed = |line: &&Line<AnyMove>| line.moves.first().is_some_and(|&mv| self.allows(board, mv));
        analysis.lines.iter().filter(is_allowed).take(self.lines)
    }

    fn reporter(&self, board: &AnyBoard) -> impl FnMut(&Analysis<AnyMove>) -> Option<String> + Send {
        let mut reported_at: Option<Instant> = None;
        move |analysis| {
            if self.interval.is_zero() || reported_at.is_some_and(|at| at.elapsed() < self.interval) {
                return None;
            }
            reported_at = Some(Instant::now());
            self.info(board, analysis)
        }
    }

    /// One line for all the moves. Both programs divide by the visits, so a move has at least one.
    fn info(&self, board: &AnyBoard, analysis: &Analysis<AnyMove>) -> Option<String> {
        let has_visits = analysis.lines.iter().any(|line| line.playouts > 0);
        let is_searched =
            |(rank, line): &(usize, &Line<AnyMove>)| *rank == 0 || line.playouts > 0 || !has_visits;
        let describe = |(rank, line): (usize, &Line<AnyMove>)| {
            let moves: Vec<String> = line.moves.iter().map(|&mv| vertex_of(board, mv)).collect();
            let (visits, winrate) =
                (line.playouts.clamp(1, i32::MAX as u64), (line.expected * GTP_SURE_WIN).round());
            format!(
                "info move {} visits {visits} winrate {winrate} order {rank} pv {}",
                moves[0],
                moves.join(" ")
            )
        };
        let moves: Vec<String> =
            self.shown(board, analysis).enumerate().filter(is_searched).map(describe).collect();
        (!moves.is_empty()).then(|| moves.join(" "))
    }
}
