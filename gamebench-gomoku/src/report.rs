//! What a stone would achieve at a point.

use gamebench_core::host::Point;
use gamebench_core::{Outcome, Player};

use crate::geometry::Line;
use crate::rules::COLOURS;
use crate::shapes::Shape;
use crate::{Gomoku, Refusal, Rules};

/// What one player's stone would do at an empty point.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveReport {
    /// Whose stone it is.
    pub player: Player,
    /// Where it goes.
    pub point: Point,
    /// Why the rules forbid it. The other fields say what it would do all the same.
    pub forbidden: Option<Refusal>,
    /// How the game would end with it.
    pub outcome: Option<Outcome>,
    /// What it makes, after its captures.
    pub makes: Threats,
    /// What the opponent could have made on this point.
    pub blocks: Threats,
    /// The stones that it captures.
    pub captures: Vec<Point>,
    /// The player's stones that the opponent could have captured from this point.
    pub saves: Vec<Point>,
    /// The stones that the player could capture next, thanks to this one.
    pub threatens: Vec<Point>,
    /// Where the opponent could then legally capture this stone.
    pub capturable_at: Vec<Point>,
    /// Whether it breaks a five of the opponent's.
    pub breaks_five: bool,
}

/// The rows through one stone. Each of its four lines counts once, as the best that it holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Threats {
    /// Winning rows.
    pub fives: u8,
    /// Four in a row with room for a five at both ends.
    pub open_fours: u8,
    /// Other rows that lack one stone.
    pub fours: u8,
    /// Threes that one more stone turns into an open four.
    pub free_threes: u8,
    /// Other threes with room for a five.
    pub closed_threes: u8,
}

impl Gomoku {
    /// What a stone of `player`'s would do at `point`, whoever is to move.
    ///
    /// ```
    /// use gamebench_core::{Notation, Player, Position};
    /// use gamebench_gomoku::Gomoku;
    ///
    /// let game = Position::parse(Gomoku::default(), "J9 A0 J10")?;
    /// let point = game.board().parse_move("J11")?;
    /// assert_eq!(game.board().report(point, Player::First)?.makes.free_threes, 1);
    /// assert_eq!(game.board().report(point, Player::Second)?.blocks.free_threes, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the point is off the board or occupied, or the game is over.
    pub fn report(&self, point: Point, player: Player) -> Result<MoveReport, Refusal> {
        self.check_empty(point)?;
        if self.ending.is_some() {
            return Err(Refusal::GameOver);
        }
        let enemy = player.opponent();
        let mut after = self.clone();
        after.next = player;
        after.play(point);
        let mut cleared = after.clone();
        cleared.toggle(point, player);

        let mut threatens = after.capturable(player);
        let threatened_before = self.capturable(player);
        threatens.retain(|stone| !threatened_before.contains(stone));
        let takes_stone = |&at: &Point| after.legal_captures(at, enemy).contains(&point);
        Ok(MoveReport {
            player,
            point,
            forbidden: self.prohibition(point, player),
            outcome: after.ending.map(|ending| ending.outcome()),
            makes: cleared.threats_at(point, player),
            blocks: self.threats_at(point, enemy),
            captures: after.last_captured().to_vec(),
            saves: self.legal_captures(point, enemy),
            threatens,
            capturable_at: self
                .rules
                .points()
                .filter(|at| after.ending.is_none() && takes_stone(at))
                .collect(),
            breaks_five: self.shapes.any(enemy, Shape::Row) && !after.shapes.any(enemy, Shape::Row),
        })
    }

    fn legal_captures(&self, point: Point, player: Player) -> Vec<Point> {
        let captures = self.shapes.has(point, player, Shape::Capture) && self.is_allowed(point, player);
        if captures { self.stones.captured_by(point, player).to_vec() } else { Vec::new() }
    }

    /// The stones that `player` could capture with one move.
    fn capturable(&self, player: Player) -> Vec<Point> {
        let points = self.shapes.points(player, Shape::Capture);
        let mut stones: Vec<_> = points.flat_map(|point| self.legal_captures(point, player)).collect();
        stones.sort_unstable();
        stones.dedup();
        stones
    }

    fn threats_at(&self, point: Point, player: Player) -> Threats {
        let mut counts = [0; 5];
        for (line, bit) in Line::through(point) {
            let has_shape = |&shape: &Shape| self.shapes.on(line, player, shape) & bit != 0;
            if let Some(best) = [Shape::Five, Shape::OpenFour, Shape::Four, Shape::OpenThree, Shape::Three]
                .iter()
                .position(has_shape)
            {
                counts[best] += 1;
            }
        }
        let [fives, open_fours, fours, free_threes, closed_threes] = counts;
        Threats { fives, open_fours, fours, free_threes, closed_threes }
    }
}

impl Threats {
    fn describe(self) -> String {
        let kinds = [
            (self.fives, "a", "five"),
            (self.open_fours, "an", "open four"),
            (self.fours, "a", "four"),
            (self.free_threes, "a", "free three"),
            (self.closed_threes, "a", "closed three"),
        ];
        let phrases = kinds.into_iter().filter_map(|(count, article, name)| match count {
            0 => None,
            1 => Some(format!("{article} {name}")),
            _ => Some(format!("{count} {name}s")),
        });
        phrases.collect::<Vec<_>>().join(" and ")
    }
}

impl MoveReport {
    /// The report as one sentence, with points written as under `rules`.
    pub fn describe(&self, rules: Rules) -> String {
        let effects = [
            ("makes", self.makes.describe()),
            ("captures", rules.point_names(&self.captures)),
            ("breaks", if self.breaks_five { "the five".into() } else { String::new() }),
            ("blocks", self.blocks.describe()),
            ("blocks the capture of", rules.point_names(&self.saves)),
            ("threatens to capture", rules.point_names(&self.threatens)),
            ("could be captured from", rules.point_names(&self.capturable_at)),
        ];
        let mut parts: Vec<String> = self.forbidden.iter().map(Refusal::to_string).collect();
        let effects = effects.iter().filter(|(_, object)| !object.is_empty());
        parts.extend(effects.map(|(verb, object)| format!("{verb} {object}")));
        parts.extend(self.outcome.filter(|_| self.forbidden.is_none()).map(|outcome| match outcome {
            Outcome::Win(winner) if winner == self.player => "wins".into(),
            Outcome::Win(_) => "loses".into(),
            Outcome::Draw => "draws".into(),
        }));
        let summary = if parts.is_empty() { "makes and blocks no threat".into() } else { parts.join("; ") };
        format!("{} at {}: {summary}.", COLOURS[self.player.index()], rules.point_name(self.point))
    }
}
