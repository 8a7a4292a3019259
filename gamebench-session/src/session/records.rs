//! Games on their way to and from records.

use gamebench_core::Game;
use gamebench_core::host::Options;
use gamebench_records::{Record, SavedFile};

use super::timeline::Timeline;
use super::{Hold, Session};
use crate::error::{Error, Result};

/// What a record may tell of its game besides the players, by the names that SGF gives.
const FACTS: [(&str, &str); 8] = [
    ("GN", "Game"),
    ("EV", "Event"),
    ("RO", "Round"),
    ("DT", "Date"),
    ("PC", "Place"),
    ("AN", "Comments by"),
    ("SO", "Source"),
    ("GC", "About"),
];
const RANKS: [&str; 2] = ["BR", "WR"];

impl Session {
    /// Puts a record's first game on the board, where the engines wait. A record that names no game is of
    /// the game in hand, with the options that a person last chose for it.
    ///
    /// # Errors
    ///
    /// If the game refuses its settings or a move, or it holds neither.
    pub fn open(&mut self, record: &Record) -> Result<()> {
        let (game, options) = self.game_of(record);
        let timeline = Timeline::open(record, 0, &game, &options)?;
        if record.game_among(&self.games).is_none() && timeline.end() == 0 {
            return Err(Error::input("there are no moves in that"));
        }
        self.load(game, timeline)?;
        self.keep();
        self.schedule();
        Ok(())
    }

    /// Shows another game of the same record, which keeps any changes to this one.
    pub(super) fn show_part(&mut self, part: usize) -> Result<()> {
        let record =
            Record::parse(self.timeline.whole_record().save().text.as_bytes()).map_err(Error::input)?;
        let (game, options) = self.game_of(&record.select(part).map_err(Error::input)?);
        let (timeline, place) = (Timeline::open(&record, part, &game, &options)?, self.place);
        self.load(game, timeline)?;
        self.place = place;
        self.keep();
        Ok(())
    }

    fn game_of(&self, record: &Record) -> (Game, Options) {
        match record.game_among(&self.games) {
            Some(_) if record.may_be_of(self.variant()) => {
                (self.game.clone(), self.variant().spec().options.clone())
            }
            Some(named) => (named.clone(), Options::default()),
            None => (self.game.clone(), self.chosen_options(&self.game)),
        }
    }

    fn load(&mut self, game: Game, timeline: Timeline) -> Result<()> {
        self.begin(game, timeline, self.seats.clone())?;
        self.hold = Hold::UntilMove;
        self.tell_of_record();
        Ok(())
    }

    /// Says what a person should know of the record that has just been opened.
    pub fn tell_of_record(&mut self) {
        let moves = self.timeline.move_count(self.timeline.end());
        let mut notes = vec![format!("Opened {moves} move{}", if moves == 1 { "" } else { "s" })];
        notes.extend_from_slice(&self.timeline.record().notes);
        self.message = Some(notes.join("; ") + ".");
    }

    /// The whole tree, whichever position is shown.
    pub fn saved_file(&self) -> SavedFile {
        self.timeline.record_to_save().save()
    }

    /// The line followed, as text that names its game and settings.
    ///
    /// # Errors
    ///
    /// If nothing has been played.
    pub fn moves_text(&self) -> Result<String> {
        match self.timeline.end() == 0 && self.timeline.resigner().is_none() {
            true => Err(Error::input("no moves have been played yet")),
            false => Ok(self.timeline.line_as_record().to_text()),
        }
    }

    /// The players' names in the record, with their ranks.
    pub fn recorded_names(&self) -> [Option<String>; 2] {
        let record = self.timeline.record();
        let mut names = record.players();
        for (name, rank) in names.iter_mut().zip(RANKS) {
            if let (Some(name), Some(rank)) = (name, record.info(rank)) {
                *name += &format!(" ({rank})");
            }
        }
        names
    }

    /// What the record tells of the game, each with its label.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let record = self.timeline.record();
        let facts = FACTS.into_iter().filter_map(|(key, label)| Some((label, record.info(key)?)));
        let facts = record.result().map(|result| ("Result", result)).into_iter().chain(facts);
        facts.filter(|(_, text)| !text.trim().is_empty()).collect()
    }

    /// The record's comment on the position shown.
    pub fn comment(&self) -> Option<String> {
        self.timeline.record().comment(self.timeline.record().cursor())
    }
}
