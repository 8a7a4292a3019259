//! Every game goes on the shelf as it is played, so that nothing that replaces it can lose it.

use std::collections::BTreeMap;
use std::io;
use std::time::Duration;

use gamebench_core::host::Spec;
use gamebench_core::{Game, Player};
use gamebench_records::Record;
use serde::{Deserialize, Serialize};

use super::timeline::{Bookmark, Timeline};
use super::{Hold, SECONDS, Seat, Session};
use crate::error::{Error, Result};
use crate::host::{GameId, Shelf};

const VERSION: u32 = 1;

/// The shelf, and the games that it has not taken.
pub struct Earlier {
    shelf: Option<Box<dyn Shelf>>,
    unkept: BTreeMap<GameId, KeptGame>,
}

impl Earlier {
    pub fn new(shelf: Option<Box<dyn Shelf>>) -> Self {
        Self { shelf, unkept: BTreeMap::new() }
    }

    /// The latest first.
    fn ids(&self) -> Vec<GameId> {
        let mut ids = Vec::from_iter(self.unkept.keys().copied());
        ids.extend(self.shelf.iter().flat_map(|shelf| shelf.ids()));
        ids.sort_unstable_by(|one, other| other.cmp(one));
        ids.dedup();
        ids
    }

    fn get(&self, id: GameId) -> Option<KeptGame> {
        let read = || serde_json::from_str(&self.shelf.as_ref()?.get(id)?).ok();
        self.unkept.get(&id).cloned().or_else(read)
    }

    fn put(&mut self, id: GameId, game: KeptGame) -> io::Result<()> {
        let kept = self.shelf.as_mut().map(|shelf| shelf.put(id, &serde_json::to_string(&game)?));
        match kept {
            Some(Ok(())) => self.unkept.remove(&id),
            _ => self.unkept.insert(id, game),
        };
        kept.unwrap_or(Ok(()))
    }

    fn remove(&mut self, id: GameId) -> io::Result<()> {
        let removed = self.shelf.as_mut().map_or(Ok(()), |shelf| shelf.remove(id));
        if self.unkept.remove(&id).is_some() { Ok(()) } else { removed }
    }

    /// An id for a new game. A browser's clock may stand still from one game to the next.
    fn free_id(&self, now: Duration) -> GameId {
        let now = now.as_micros() as GameId;
        (now..).find(|&id| self.get(id).is_none()).unwrap_or(now)
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
struct KeptGame {
    version: u32,
    #[serde(flatten)]
    summary: Summary,
    record: String,
    /// Which of the record's games it is.
    part: usize,
    bookmark: Bookmark,
    seats: [String; 2],
    seconds: f64,
}

/// What a list of games tells of one.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Summary {
    /// The game with its settings.
    pub game: String,
    /// Their names, or else those of the sides.
    pub players: [String; 2],
    /// The length of the line that was followed.
    pub moves: usize,
    /// The result, or whose turn it is.
    pub status: String,
    /// The seconds from 1970 to the last change.
    pub changed: u64,
    is_over: bool,
}

/// The game in hand's place on the shelf.
#[derive(Clone, Copy, Debug, Default)]
pub enum Place {
    #[default]
    None,
    /// Another program may have opened it too, so the first change moves it to a place of its own.
    Shared(GameId),
    Own(GameId),
}

impl Place {
    fn id(self) -> Option<GameId> {
        match self {
            Self::None => None,
            Self::Shared(id) | Self::Own(id) => Some(id),
        }
    }
}

impl Session {
    /// The games that can be reopened, the latest first.
    pub fn earlier_games(&self) -> impl Iterator<Item = (GameId, Summary)> {
        let others = self.earlier.ids().into_iter().filter(|&id| Some(id) != self.place.id());
        others.filter_map(|id| Some((id, self.kept(id)?.1.summary)))
    }

    /// Goes on with the latest game, if there is one. With `same_settings`, only if that is unfinished
    /// and has the settings of the game in hand.
    pub fn reopen_latest(&mut self, same_settings: bool) {
        let spec = self.variant().spec().to_string();
        let fits = |(_, summary): &(_, Summary)| !same_settings || (summary.game == spec && !summary.is_over);
        let Some((id, _)) = self.earlier_games().next().filter(fits) else { return };
        self.message = Some(match self.reopen(id) {
            Ok(()) => "This is your last game.".into(),
            Err(error) => format!("Your last game cannot be reopened: {error}"),
        });
        self.schedule();
    }

    pub(super) fn reopen(&mut self, id: GameId) -> Result<()> {
        let (game, kept) = self.kept(id).ok_or_else(|| Error::input("that game is no longer there"))?;
        let record = Record::parse(kept.record.as_bytes()).map_err(Error::input)?;
        let mut timeline = Timeline::open(&record, kept.part, &game, &Default::default())?;
        timeline.restore(&kept.bookmark);
        self.begin(game, timeline, kept.seats.map(|name| Seat::named(&name).unwrap_or(Seat::FULL)))?;
        if SECONDS.contains(&kept.seconds) {
            self.time = Duration::from_secs_f64(kept.seconds);
        }
        (self.place, self.hold) = (Place::Shared(id), Hold::UntilMove);
        Ok(())
    }

    pub(super) fn forget(&mut self, id: GameId) -> Result<()> {
        self.earlier.remove(id).map_err(|error| Error::Failed(format!("cannot delete that game: {error}")))
    }

    /// Follows every change of the game.
    pub(super) fn keep(&mut self) {
        let (now, before) = (self.host.now(), self.place);
        let id = if let Place::Own(id) = before { id } else { self.earlier.free_id(now) };
        let last = self.final_scene();
        let names = self.timeline.players();
        let name = |player: Player| names[player.index()].clone().unwrap_or_else(|| last.name(player).into());
        let summary = Summary {
            game: self.variant().spec().to_string(),
            players: Player::BOTH.map(name),
            moves: self.timeline.move_count(self.timeline.end()),
            status: self.timeline.result().unwrap_or_else(|| last.headline()),
            changed: now.as_secs(),
            is_over: last.next.is_none(),
        };
        let kept = KeptGame {
            version: VERSION,
            summary,
            record: self.timeline.whole_record().save().text,
            part: self.timeline.part().0,
            bookmark: self.timeline.bookmark(),
            seats: self.seats.each_ref().map(|seat| seat.name().into()),
            seconds: self.time.as_secs_f64(),
        };
        self.place = Place::Own(id);
        let kept = self.earlier.put(id, kept).and_then(|()| match before {
            Place::Shared(old) => self.earlier.remove(old),
            _ => Ok(()),
        });
        self.warning = kept.err().map(|error| format!("Save this game, since it cannot be kept: {error}"));
    }

    /// [`keep`](Self::keep), for a change that alone is not worth a place on the shelf.
    pub(super) fn keep_if_kept(&mut self) {
        if self.place.id().is_some() {
            self.keep();
        }
    }

    /// Programs with other games share the shelf.
    fn kept(&self, id: GameId) -> Option<(Game, KeptGame)> {
        let kept = self.earlier.get(id).filter(|kept| kept.version == VERSION)?;
        let spec: Spec = kept.summary.game.parse().ok()?;
        Some((Game::find(&self.games, &spec.name).ok()?.clone(), kept))
    }
}
