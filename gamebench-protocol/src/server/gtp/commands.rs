//! What each GTP command does.

use std::fs::File;
use std::time::Duration;

use gamebench_core::Limits;
use gamebench_core::host::{Options, Point, StoneBoard};
use gamebench_core::rules::MAX_PLY;
use gamebench_records::{History, Record, RecordedGame, Step, score_text};

use super::clock::{Clocks, Overtime};
use super::{Fallible, Response, SYNTAX_ERROR, Server, argument, colour, seconds};
use crate::Protocol;
use crate::server::{NAME, VERSION};
use crate::vocabulary::{GTP_COLUMNS, GTP_GENMOVE_ANALYZE, GTP_LIMITS, gtp_text, gtp_vertex};

type Command = fn(&mut Server<'_, '_>, &[&str]) -> Response;

pub const COMMANDS: &[(&str, Command)] = &[
    ("protocol_version", |_, _| Ok("2".into())),
    ("name", |_, _| Ok(NAME.into())),
    ("version", |_, _| Ok(VERSION.into())),
    ("known_command", |_, words| Ok(names().any(|name| words.first() == Some(&name)).to_string())),
    ("list_commands", |_, _| Ok(names().collect::<Vec<_>>().join("\n"))),
    ("quit", |_, _| done()),
    // Lizzie gives a height too where it differs.
    ("boardsize", |server, words| {
        server.resize(argument(words, 0)?, argument(words, words.len().clamp(1, 2) - 1)?)
    }),
    ("rectangular_boardsize", |server, words| server.resize(argument(words, 0)?, argument(words, 1)?)),
    ("clear_board", |server, _| server.clear_board()),
    ("komi", |server, words| server.change("komi", &argument::<f64>(words, 0)?.to_string())),
    ("kgs-rules", |server, words| server.set_rules(&argument::<String>(words, 0)?)),
    ("fixed_handicap", |server, words| server.fixed_handicap(words)),
    ("place_free_handicap", |server, words| server.place_free_handicap(words)),
    ("set_free_handicap", |server, words| server.set_free_handicap(words)),
    ("play", |server, words| server.play(words)),
    ("genmove", |server, words| server.generate(colour(words)?)),
    ("reg_genmove", |server, words| server.suggest(colour(words)?)),
    ("kgs-genmove_cleanup", |server, words| server.clean_up(colour(words)?)),
    ("lz-analyze", |server, words| server.analyse(words)),
    (GTP_GENMOVE_ANALYZE, |server, words| server.generate_and_analyse(words)),
    ("undo", |server, _| if server.history.undo() { done() } else { Err("cannot undo".into()) }),
    ("time_settings", |server, words| server.set_time("canadian", words)),
    ("kgs-time_settings", |server, words| server.set_time(&argument::<String>(words, 0)?, &words[1..])),
    ("time_left", |server, words| server.set_time_left(words)),
    (GTP_LIMITS, |server, words| server.set_limits(words)),
    ("final_score", |server, _| Ok(score_text(&server.scoring()?))),
    ("final_status_list", |server, words| server.status_list(&argument::<String>(words, 0)?)),
    ("showboard", |server, _| Ok(server.diagram())),
    ("loadsgf", |server, words| server.load(words)),
    ("printsgf", |server, words| server.print(words)),
];

fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|&(name, _)| name)
}

fn done() -> Response {
    Ok(String::new())
}

impl Server<'_, '_> {
    pub(super) fn replay(&mut self, steps: &[Step]) -> Fallible<()> {
        self.history =
            History::replay(self.host.variant().start().clone(), steps).map_err(|(_, cause)| cause)?;
        Ok(())
    }

    pub(super) fn vertex(&self, word: &str) -> Fallible<Option<Point>> {
        Ok(gtp_vertex(word, self.history.board().dimensions().1).ok_or(SYNTAX_ERROR)?)
    }

    pub(super) fn vertices(&self, points: &[Point]) -> String {
        let height = self.history.board().dimensions().1;
        points.iter().map(|&point| gtp_text(Some(point), height)).collect::<Vec<_>>().join(" ")
    }

    /// Takes `options` and the game that `steps` make under them, or else changes nothing.
    fn adopt(&mut self, options: Options, steps: &[Step]) -> Response {
        let start = self.host.game().variant(&options)?.start().clone();
        let (width, height) = start.dimensions();
        if usize::from(width.max(height)) > GTP_COLUMNS.len() {
            return Err("unacceptable size".into());
        }
        let history = History::replay(start, steps).map_err(|(_, cause)| cause)?;
        self.host.set_options(options)?;
        self.history = history;
        done()
    }

    fn change(&mut self, key: &str, value: &str) -> Response {
        self.adopt(self.host.options_with(&[(key, value)]), &self.history.steps())
    }

    fn set_rules(&mut self, name: &str) -> Response {
        let Some(changes) = self.host.meaning_of(Protocol::Gtp, name) else {
            return self.change("rules", name);
        };
        self.adopt(self.host.options_with(&changes.iter().collect::<Vec<_>>()), &self.history.steps())
    }

    fn resize(&mut self, width: i64, height: i64) -> Response {
        let resized = self.adopt(self.host.options_with_size(width, height), &[]);
        let (x, y) = self.history.board().dimensions();
        if resized.is_err() || (width, height) != (x.into(), y.into()) {
            return Err("unacceptable size".into());
        }
        self.clear_board()
    }

    fn clear_board(&mut self) -> Response {
        self.replay(&[])?;
        self.host.new_game();
        self.clocks.iter_mut().for_each(Clocks::restart);
        done()
    }

    fn play(&mut self, words: &[&str]) -> Response {
        let step = Step::Move(colour(words)?, self.vertex(&argument::<String>(words, 1)?)?);
        self.history.apply(&step).map_err(|_| "illegal move")?;
        done()
    }

    fn set_time(&mut self, system: &str, words: &[&str]) -> Response {
        self.clocks = match system.to_ascii_lowercase().as_str() {
            "none" => None,
            "absolute" => Some(Clocks::new(seconds(words, 0)?, Overtime::None)),
            "byoyomi" => Some(Clocks::new(seconds(words, 0)?, Overtime::ByoYomi(seconds(words, 1)?))),
            "canadian" => Clocks::canadian(seconds(words, 0)?, seconds(words, 1)?, argument(words, 2)?),
            _ => return Err(SYNTAX_ERROR.into()),
        };
        done()
    }

    fn set_time_left(&mut self, words: &[&str]) -> Response {
        let (player, time, stones) = (colour(words)?, seconds(words, 1)?, argument(words, 2)?);
        // Controllers send zeros in a game without a clock.
        if self.clocks.is_some() || !time.is_zero() {
            self.clocks.get_or_insert(Clocks::new(time, Overtime::None)).set_left(player, time, stones);
        }
        done()
    }

    fn set_limits(&mut self, words: &[&str]) -> Response {
        let limit = |index| argument::<u64>(words, index).map(|limit| (limit > 0).then_some(limit));
        let depth = limit(1)?.map(|depth| depth.min(MAX_PLY as u64) as u32);
        self.limits =
            Limits { time: limit(0)?.map(Duration::from_millis), depth, nodes: limit(2)?, clocks: None };
        done()
    }

    fn diagram(&self) -> String {
        let board = self.history.board();
        let (width, height) = board.dimensions();
        let mut text = String::from("\n  ");
        text.extend(GTP_COLUMNS[..width.into()].chars().flat_map(|letter| [' ', letter]));
        for y in 0..height {
            text += &format!("\n{:2}", height - y);
            text.extend(
                (0..width).map(|x| {
                    board.stone_at(Point { x, y }).map_or(" .", |player| [" X", " O"][player.index()])
                }),
            );
        }
        text
    }

    /// A last word that is a number is the move before which to stop, and the rest is the path.
    fn load(&mut self, words: &[&str]) -> Response {
        let (path, before) = match words {
            [] => return Err(SYNTAX_ERROR.into()),
            [path @ .., last] if !path.is_empty() && last.parse::<usize>().is_ok() => {
                (path, last.parse::<usize>().ok())
            }
            path => (path, None),
        };
        let mut load = || -> Response {
            let mut record = Record::read(File::open(path.join(" "))?)?;
            before.into_iter().for_each(|before| record.truncate(before.saturating_sub(1)));
            let game = record.open(self.host.game(), &Options::default())?;
            let settled = &game.variant.spec().options;
            let recorded = record.options_for(self.host.game())?;
            let is_taken = |&(key, _): &(&str, &str)| {
                key == "size" || (key != "handicap" && recorded.get(key).is_some())
            };
            let changes: Vec<_> = settled.iter().filter(is_taken).collect();
            self.adopt(self.host.options_with(&changes), &game.history().steps())
        };
        load().map_err(|cause| format!("cannot load file: {cause}").into())
    }

    fn print(&self, words: &[&str]) -> Response {
        let text = RecordedGame::from_history(self.host.variant().clone(), &self.history).to_sgf();
        if matches!(words, [] | ["-"]) {
            return Ok(text);
        }
        gamebench_records::output::write(words.join(" "), text)
            .map_err(|cause| format!("cannot save file: {cause}"))?;
        done()
    }
}
