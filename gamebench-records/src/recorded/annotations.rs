//! What a record says besides its moves: names, comments, results and the count.

use gamebench_core::host::{Point, StoneBoard};
use gamebench_core::{Board, MoveError, Player};

use crate::result::{resignation_text, resigner};
use crate::sgf::private;
use crate::{NodeId, RecordedGame, score_text};

const NAMES: [&str; 2] = ["PB", "PW"];

/// SGF's properties for information on the whole game.
const GAME_INFO: [&str; 19] = [
    "AN", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "ON", "OT", "PB", "PC", "PW", "RO", "SO", "TM", "US",
    "WR", "WT",
];

impl RecordedGame {
    /// The players' names, by [`Player::index`].
    pub fn players(&self) -> [Option<String>; 2] {
        NAMES.map(|name| self.tree.info(name))
    }

    /// Names a player. An empty name removes it.
    pub fn set_player(&mut self, player: Player, name: &str) {
        self.tree.set_info(NAMES[player.index()], name);
    }

    /// Information on the whole game under its SGF name, such as `DT` for the date, on one line.
    pub fn info(&self, name: &str) -> Option<String> {
        self.tree.info(name)
    }

    /// Sets such information; empty text removes it. Says whether `name` is one of SGF's descriptive
    /// properties, since settings and results cannot be changed here.
    pub fn set_info(&mut self, name: &str, text: &str) -> bool {
        GAME_INFO.contains(&name).then(|| self.tree.set_info(name, text)).is_some()
    }

    /// The comment at `node`. Its only control characters are line feeds.
    pub fn comment(&self, node: NodeId) -> Option<String> {
        self.tree.properties(node).text("C")
    }

    /// Replaces the comment at `node`. Empty text removes it.
    pub fn set_comment(&mut self, node: NodeId, text: &str) {
        self.tree.properties_mut(node).set_text("C", text);
    }

    /// The values of any SGF property at `node`, such as the labels in `LB`, without their escapes.
    pub fn property(&self, node: NodeId, name: &str) -> Vec<String> {
        self.tree.properties(node).values(name).collect()
    }

    /// The result that the record gives its main line, such as `W+R`. The board's own is not among them.
    pub fn result(&self) -> Option<String> {
        self.result_at(self.tree.main_end())
    }

    /// The result of the line that ended at `node`. It stays there when play goes on, or when another line
    /// becomes the main line.
    pub fn result_at(&self, node: NodeId) -> Option<String> {
        let end = self.resting_place(node);
        match self.result_holder.filter(|_| self.end_in_file == Some(end)) {
            Some(holder) if !self.tree.properties(end).has(private::RESULT) => {
                self.tree.properties(holder).simple_text("RE")
            }
            _ => self.tree.properties(end).simple_text(private::RESULT),
        }
    }

    /// Sets or removes the result at the cursor.
    pub fn set_result(&mut self, result: Option<&str>) {
        let end = self.resting_place(self.cursor);
        // An empty value hides the file's result.
        let value = result.or((self.end_in_file == Some(end)).then_some(""));
        self.tree.properties_mut(end).set(private::RESULT, value);
    }

    /// Records that `loser` resigned at the cursor. It adds no node, and the board stays as it is.
    pub fn resign(&mut self, loser: Player) {
        self.set_result(Some(resignation_text(loser, self.variant.start())));
    }

    /// Who resigned at `node`.
    pub fn resigner(&self, node: NodeId) -> Option<Player> {
        resigner(&self.result_at(node)?)
    }

    /// Corrects the count at the cursor, and the result with it. The board has this count whenever the cursor
    /// is here, also after the game has been saved and opened again.
    ///
    /// # Errors
    ///
    /// If the game does not end in a count here, or a point has no stone.
    pub fn set_dead(&mut self, dead: &[Point]) -> Result<(), MoveError> {
        let mut board = self.board().clone();
        let scoring =
            (board.is_end_position() && board.set_dead(dead)).then(|| board.scoring(None)).flatten();
        let refusal =
            || MoveError::Illegal("only the stones of a game that is being counted can be dead".into());
        let scoring = scoring.ok_or_else(refusal)?;
        let properties = self.tree.properties_mut(self.resting_place(self.cursor));
        // Other programs read the dead stones from the territory.
        for (name, territory) in ["TB", "TW"].into_iter().zip(&scoring.territory) {
            properties.set_points(name, territory.iter().copied());
        }
        match dead {
            [] => properties.set(private::DEAD, [""]),
            _ => properties.set_points(private::DEAD, dead.iter().copied()),
        }
        self.set_result(Some(&score_text(&scoring)));
        self.arrive();
        Ok(())
    }
}
