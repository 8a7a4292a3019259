//! The commands that Yixin-Board adds. It takes any line that it does not know for a move.

use gamebench_core::engines::MAX_THREADS;
use gamebench_core::host::{Point, StoneBoard};
use gamebench_core::{Board, Notation};

use super::{Brain, Reply, Session, Stone, read_block, read_board};

/// The largest `hash_size` to offer, as a power of two of kilobytes: 4 GiB.
const MAX_HASH_SIZE: u32 = 22;

impl Brain {
    /// `None` if `command` is none of them.
    pub(super) fn yixin(&mut self, session: &mut Session<'_>, command: &str, rest: &str) -> Option<Reply> {
        Some(match command {
            "YXSHOWINFO" => {
                let cores = std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
                Ok(Some(format!(
                    "MESSAGE INFO MAX_THREAD_NUM {cores}\nMESSAGE INFO MAX_HASH_SIZE {MAX_HASH_SIZE}"
                )))
            }
            "YXBOARD" => read_board(session).and_then(|stones| self.accept(stones, true)).map(|()| None),
            "YXSHOWFORBID" => self.forbidden_points(),
            "YXNBEST" => self.answer(session, self.stones.clone(), rest.parse().unwrap_or(1).max(1)),
            "YXHASHCLEAR" => {
                self.host.new_game();
                Ok(None)
            }
            "YXSWAP2STEP1" => self.propose_opening(session),
            "YXSWAP2STEP2" => self.choose_side(session, "SWAP1"),
            "YXSWAP2STEP3" => self.choose_side(session, "SWAP2"),
            // It sends these unasked, and we keep neither a database nor blocked points.
            "YXQUERYDATABASEALL" | "YXQUERYDATABASEALLT" => read_block(session).map(|_| None),
            "YXSTOP" | "YXBLOCKRESET" | "YXBLOCKPATHRESET" => Ok(None),
            _ => return None,
        })
    }

    /// For the side to move, which is the opponent after our own move.
    fn forbidden_points(&self) -> Reply {
        let as_mover = |stone: &Stone| Stone { is_ours: stone.is_ours == self.is_our_turn, ..*stone };
        let position = self.position(&self.stones.iter().map(as_mover).collect::<Vec<_>>())?;
        let board = position.board();
        let is_forbidden = |&point: &Point| {
            board.stone_at(point).is_none()
                && board.move_at(point).is_some_and(|mv| board.refusal(mv).is_some())
        };
        let points =
            gamebench_records::points(board).filter(|_| !board.is_end_position()).filter(is_forbidden);
        let list: String = points.map(|Point { x, y }| format!("{x:02}{y:02}")).collect();
        Ok(Some(format!("FORBID {list}.")))
    }

    fn propose_opening(&mut self, session: &mut Session<'_>) -> Reply {
        let stones = (1..).zip(self.balanced_opening(session)?);
        let lines = stones.map(|(number, Point { x, y })| format!("MESSAGE SWAP2 MOVE{number} {x} {y}"));
        Ok(Some(lines.collect::<Vec<_>>().join("\n")))
    }

    /// `YES` takes Black.
    fn choose_side(&mut self, session: &mut Session<'_>, step: &str) -> Reply {
        let points: Vec<Point> = self.stones.iter().map(|stone| stone.point).collect();
        let answer = self.move_as_white(session, &points)?.map_or("YES", |_| "NO");
        Ok(Some(format!("MESSAGE SWAP2 {step} {answer}")))
    }
}
