//! `play`

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use gamebench_core::host::Spec;
use gamebench_core::{Game, Position, Variant};
use gamebench_records::RecordedGame;
use gamebench_session::{ChosenEngine, Opening, Seat, Session};

use crate::arguments::duration;
use crate::arguments::engine::EngineChoice;
use crate::arguments::position::open_record;
use crate::error::Result;
use crate::host::{Thinker, user_shelf};
use crate::play;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game and its options, such as connect4:width=8,height=7
    game: String,
    /// The moves played so far; none for the empty board
    #[arg(value_name = "POSITION")]
    moves: Vec<String>,
    /// Go on with the game in a record
    #[arg(long, value_name = "RECORD", conflicts_with = "moves")]
    file: Option<PathBuf>,
    /// Who plays first: person, a level (beginner, easy, medium, hard, full) or an ENGINE
    #[arg(long, value_name = "PLAYER", default_value = "person")]
    first: String,
    /// Who plays second [default: full, or person if the first is an engine]
    #[arg(long, value_name = "PLAYER")]
    second: Option<String>,
    /// The time for an engine's move or a hint
    #[arg(long, value_parser = duration, default_value = "0.5s")]
    time: Duration,
}

impl Args {
    pub fn run(self, games: &[Game]) -> Result<()> {
        let Spec { name, options } = self.game.parse()?;
        let game = Game::find(games, &name)?.clone();
        let recorded = match &self.file {
            Some(path) => open_record(games, &self.game, path)?,
            None => {
                let variant = game.variant(&options)?;
                let position = Position::parse(variant.start().clone(), &self.moves.join(" "))?;
                RecordedGame::new(variant, position)
            }
        };
        let first = seat(&self.first, &recorded.variant, games)?;
        let second = match &self.second {
            Some(text) => seat(text, &recorded.variant, games)?,
            None if first.is_person() => Seat::FULL,
            None => Seat::Person,
        };
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        let opening = Opening {
            game,
            options,
            record: recorded,
            seats: [first, second],
            time: self.time,
            // A script neither waits nor leaves games behind.
            pace: if is_terminal { Opening::PACE } else { Duration::ZERO },
            shelf: user_shelf().filter(|_| is_terminal),
        };
        let (reporter, reports) = mpsc::channel();
        let thinker = Thinker::new(move |report| drop(reporter.send(report)))?;
        let mut session = Session::new(games, opening, thinker)?;
        if is_terminal && self.file.is_some() {
            session.tell_of_record();
        }
        match is_terminal {
            true => play::full_screen(session, &reports),
            false => play::line_by_line(session, &reports),
        }
    }
}

fn seat(text: &str, variant: &Variant, games: &[Game]) -> Result<Seat> {
    if let Some(seat) = Seat::named(text) {
        return Ok(seat);
    }
    let EngineChoice { name, limits, spec, weights } = EngineChoice::parse(text, variant, games)?;
    Ok(Seat::Chosen(ChosenEngine { name, limits, spec, weights }))
}
