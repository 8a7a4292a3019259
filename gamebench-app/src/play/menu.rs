//! The menu in which players and time are chosen.

use gamebench_core::Player;
use gamebench_session::{Command, SECONDS, Seat, Session};

use crate::error::Result;

/// A row for each player, and one for the time.
pub const ROWS: usize = 3;

pub struct Menu {
    seats: [Vec<Seat>; 2],
    times: Vec<f64>,
    chosen: [usize; ROWS],
    pub row: usize,
}

impl Menu {
    /// What the command line has chosen is offered too.
    pub fn new(session: &Session) -> Self {
        let [(first, at_first), (second, at_second)] = Player::BOTH.map(|player| {
            with_current(Seat::menu().collect(), session.seat(player).clone(), |a, b| a.name() == b.name())
        });
        let (times, at_time) = with_current(SECONDS.into(), session.time().as_secs_f64(), f64::eq);
        Self { seats: [first, second], times, chosen: [at_first, at_second, at_time], row: 0 }
    }

    pub fn change(&mut self, by: isize) {
        let count = self.seats.get(self.row).map_or(self.times.len(), Vec::len);
        self.chosen[self.row] = (self.chosen[self.row] + count).wrapping_add_signed(by) % count;
    }

    /// Each row's name and value.
    pub fn rows(&self, session: &Session) -> [(&'static str, String); ROWS] {
        let [first, second] =
            Player::BOTH.map(|player| (session.scene().name(player), self.seat(player).to_string()));
        [first, second, ("Time", format!("{} s", self.seconds()))]
    }

    pub fn apply(&self, session: &mut Session) -> Result<()> {
        if self.seconds() != session.time().as_secs_f64() {
            session.apply(Command::Seconds(self.seconds()))?;
        }
        Ok(session.apply(Command::Seats(Player::BOTH.map(|player| self.seat(player).clone())))?)
    }

    fn seat(&self, player: Player) -> &Seat {
        &self.seats[player.index()][self.chosen[player.index()]]
    }

    fn seconds(&self) -> f64 {
        self.times[self.chosen[ROWS - 1]]
    }
}

/// `choices` with `current` among them, and its place.
fn with_current<T>(mut choices: Vec<T>, current: T, is_same: fn(&T, &T) -> bool) -> (Vec<T>, usize) {
    let place = choices.iter().position(|choice| is_same(choice, &current)).unwrap_or(choices.len());
    if place == choices.len() {
        choices.push(current);
    }
    (choices, place)
}
