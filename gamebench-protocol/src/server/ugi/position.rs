//! `position`

use gamebench_core::rules::MoveListError;
use gamebench_core::{AnyBoard, Board, Notation, Outcome, Position};

use super::{Fallible, Reply, Server};
use crate::flavour::Flavour;

/// Where FEN counts the plies toward the fifty-move rule.
const HALFMOVE_CLOCK_FIELD: usize = 4;

impl Server {
    pub(super) fn set_position(&mut self, text: &str) -> Reply {
        let known = self.position.take();
        let words: Vec<String> = text.split_whitespace().map(String::from).collect();
        let before = std::mem::replace(&mut self.position_words, words);
        let (start, moves) = start_and_moves(&self.position_words);
        let (start_before, moves_before) = start_and_moves(&before);
        // A runner sends the whole game for each move, of which only the end is new.
        let is_continued = !start.is_empty() && start == start_before && moves.starts_with(moves_before);
        let (mut position, played) = match known.filter(|_| is_continued) {
            Some(known) => (known, moves_before.len()),
            None => (self.read_start(start)?, 0),
        };
        for (number, word) in (1..).zip(moves).skip(played) {
            self.play_on_after_a_draw(&mut position);
            position.play_text(word).map_err(|cause| MoveListError::new(number, word, cause))?;
        }
        self.play_on_after_a_draw(&mut position);
        self.position = Some(position);
        Ok(None)
    }

    fn read_start(&self, words: &[String]) -> Fallible<Position<AnyBoard>> {
        let usual = self.host.variant().start();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let text = match words[..] {
            ["startpos"] | ["fen", "startpos"] => return Ok(Position::new(usual.clone())),
            ["fen", ref text @ ..] => text.join(" "),
            _ => return Err("write position startpos or position fen TEXT, then any moves".into()),
        };
        let refusal = match Position::parse(usual.clone(), &format!("fen {text}")) {
            Ok(position) => return Ok(position),
            Err(refusal) => refusal,
        };
        // A runner's book of openings may hold move lists, which it sends as it would a FEN.
        let is_list = |error: &MoveListError| error.number > 1 || usual.format_position().is_none();
        Position::parse(usual.clone(), &text)
            .map_err(|error| if is_list(&error) { error } else { refusal }.into())
    }

    /// In UCI the GUI ends the game, and it may play on where a draw could be claimed. The position's text
    /// has no repetitions in it.
    fn play_on_after_a_draw(&self, position: &mut Position<AnyBoard>) {
        let board = position.board();
        if self.flavour != Flavour::Uci || board.outcome() != Some(Outcome::Draw) {
            return;
        }
        let text = board.format_position().unwrap_or_default();
        let mut fields: Vec<&str> = text.split(' ').collect();
        fields.iter_mut().skip(HALFMOVE_CLOCK_FIELD).take(1).for_each(|clock| *clock = "0");
        let reopen = |text: &str| board.parse_position(text).ok().filter(|board| !board.is_end_position());
        if let Some(board) = reopen(&text).or_else(|| reopen(&fields.join(" "))) {
            *position = Position::new(board);
        }
    }
}

fn start_and_moves(words: &[String]) -> (&[String], &[String]) {
    match words.iter().position(|word| word == "moves") {
        Some(index) => (&words[..index], &words[index + 1..]),
        None => (words, &[]),
    }
}
