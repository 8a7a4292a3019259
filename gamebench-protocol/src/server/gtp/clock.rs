//! GTP's and the KGS client's time settings.

use std::time::Duration;

use gamebench_core::Player;

use crate::server::host::with_margin;

/// However full the board, the main time must last for this many more moves.
const LEAST_MOVES_LEFT: u32 = 20;

/// What follows the main time.
#[derive(Clone, Copy)]
pub enum Overtime {
    None,
    /// This time for so many stones, again and again.
    Canadian(Duration, u32),
    /// This time for each move.
    ByoYomi(Duration),
}

#[derive(Clone, Copy)]
pub struct Clocks {
    main: Duration,
    overtime: Overtime,
    /// Each player's time, and the stones to play in it: none during the main time.
    left: [(Duration, u32); 2],
}

impl Clocks {
    pub fn new(main: Duration, overtime: Overtime) -> Self {
        Self { main, overtime, left: [(main, 0); 2] }
    }

    /// `None` for the settings that GTP defines as no limit.
    pub fn canadian(main: Duration, period: Duration, stones: u32) -> Option<Self> {
        match (period.is_zero(), stones) {
            (true, _) => (!main.is_zero()).then(|| Self::new(main, Overtime::None)),
            (false, 0) => None,
            (false, _) => Some(Self::new(main, Overtime::Canadian(period, stones))),
        }
    }

    pub fn restart(&mut self) {
        *self = Self::new(self.main, self.overtime);
    }

    pub fn set_left(&mut self, player: Player, time: Duration, stones: u32) {
        self.left[player.index()] = (time, stones);
    }

    /// How long `player` should think with so many empty points on the board.
    pub fn move_time(&self, player: Player, empty_points: u32) -> Duration {
        let (left, stones) = self.left[player.index()];
        let share = with_margin(left) / (empty_points / 3).max(LEAST_MOVES_LEFT);
        match (self.overtime, stones) {
            (Overtime::None, 0) => share,
            (Overtime::Canadian(period, stones), 0) => share.saturating_add(with_margin(period / stones)),
            (Overtime::ByoYomi(period), 0) => share.saturating_add(with_margin(period)),
            // Here KGS counts periods, not stones.
            (Overtime::ByoYomi(period), _) => with_margin(period.min(left)),
            (_, stones) => with_margin(left / stones),
        }
    }

    /// Keeps the clock for a controller that sends no `time_left`.
    pub fn charge(&mut self, player: Player, time: Duration) {
        let (left, stones) = self.left[player.index()];
        self.left[player.index()] = match self.overtime {
            Overtime::Canadian(period, stones_each) if stones == 1 => (period, stones_each),
            Overtime::ByoYomi(period) if stones > 0 => (period, stones),
            _ => (left.saturating_sub(time), stones.saturating_sub(1)),
        };
    }
}
