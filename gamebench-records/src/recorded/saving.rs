//! From a game to the text of a file.

use gamebench_core::host::{Options, StoneBoard};
use gamebench_core::{AnyBoard, Board, Game, Notation, Outcome};

use super::Event;
use crate::result::{in_sgf, outcome_text, resignation_text};
use crate::settings::{Settings, is_marked_as, sgf_draft, stamp};
use crate::sgf::{Properties, has_points, private};
use crate::{Format, History, Record, RecordedGame, Tree, score_text, sgf, stones, text};

/// The properties of a root that a move list says in its own way.
const SETTINGS: [&str; 14] = [
    "FF",
    "GM",
    "CA",
    "AP",
    "SZ",
    "RU",
    "KM",
    "HA",
    "AB",
    "AW",
    "AE",
    "PL",
    private::GAME,
    private::POSITION,
];

/// The content of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedFile {
    /// The usual ending of its name, without the dot.
    pub extension: &'static str,
    /// Its text.
    pub text: String,
}

impl RecordedGame {
    /// A file that holds the whole record, and opens to the same settings and position. It is SGF for a game
    /// that speaks it, and for any other game a move list under headers if that can hold it all.
    pub fn save(&self) -> SavedFile {
        match self.variant.codes("sgf").is_none().then(|| self.to_list()).flatten() {
            Some(text) => SavedFile { extension: "txt", text },
            None => SavedFile { extension: "sgf", text: self.to_sgf() },
        }
    }

    /// The whole record as text to copy, which [`Record::parse`] reads back: a move list under headers if
    /// that can hold it all, and otherwise SGF.
    pub fn to_text(&self) -> String {
        self.to_list().unwrap_or_else(|| self.to_sgf())
    }

    /// The whole record as SGF, among the other games of its file. The same record always gives the same bytes.
    pub fn to_sgf(&self) -> String {
        let Some((record, game)) = &self.source else { return self.own_sgf() };
        let write =
            |index| if index == record.index() { self.own_sgf() } else { other_sgf(record, index, game) };
        (0..record.game_count()).map(write).collect()
    }

    fn own_sgf(&self) -> String {
        let mut tree = self.tree.clone();
        match &self.source {
            Some((Record { format: Format::Sgf, .. }, game)) if self.is_told_by_its_properties(game) => {}
            Some((Record { format: Format::Sgf, .. }, game)) => stamp(&mut tree, &self.variant, Some(game)),
            _ => {
                let own = std::mem::take(tree.properties_mut(tree.root()));
                *tree.properties_mut(tree.root()) = self.new_root(own);
            }
        }
        self.write_results(&mut tree);
        sgf::declare_utf8(&mut tree);
        sgf::write(&tree)
    }

    /// Whether the tree as it is opens to the same settings. An edit, or options that were given, may have
    /// changed that.
    fn is_told_by_its_properties(&self, game: &Game) -> bool {
        let Ok(draft) = sgf_draft(self.tree.clone(), Vec::new()) else { return false };
        let variant =
            Settings::read(&draft, game, &Options::default()).and_then(|settings| settings.variant());
        (draft.spec.is_some() || is_marked_as(&draft, game))
            && variant.is_ok_and(|variant| variant.spec() == self.variant.spec())
    }

    /// The settings and the start position around the properties that the root has of its `own`.
    fn new_root(&self, mut own: Properties) -> Properties {
        let preamble = format!("FF[4]GM[]CA[UTF-8]AP[gamebench:{}]", env!("CARGO_PKG_VERSION"));
        let mut header = Tree::new(Properties::from_text(&preamble), 0);
        stamp(&mut header, &self.variant, None);
        let (start, mut set_up) = (self.walk.start(), History::new(self.variant.start().clone()));
        let mut changes: Vec<_> = stones(start).map(|(point, player)| (point, Some(player))).collect();
        if changes.is_empty() {
            changes.extend(stones(set_up.board()).map(|(point, _)| (point, None)));
        }
        own.set_text(private::POSITION, "");
        if has_points(start) && (!changes.is_empty() || start.next_player() != set_up.board().next_player()) {
            own.append(&Properties::of_set_up(&changes, start.next_player()));
            // If this fails, the position's own text is written.
            let _ = set_up.begin_with(&changes, Some(start.next_player()));
        }
        own.set(private::POSITION, fen_unless_same(start, set_up.board()));
        let mut root = header.properties(header.root()).clone();
        root.append(&own);
        root
    }

    /// Makes `RE` the result of the main line as it is now. The file's result stays with its own line.
    fn write_results(&self, tree: &mut Tree) {
        let end = tree.main_end();
        let is_sgf = matches!(self.source, Some((Record { format: Format::Sgf, .. }, _)));
        if is_sgf && self.end_in_file == Some(end) && !tree.properties(end).has(private::RESULT) {
            return;
        }
        if let Some(holder) = self.result_holder.filter(|&holder| tree.is_main_line(holder)) {
            tree.properties_mut(holder).set_text("RE", "");
            if let Some(old_end) = self.end_in_file.filter(|&node| tree.contains(node)) {
                tree.properties_mut(old_end).set(private::RESULT, self.result_at(old_end));
            }
        }
        tree.properties_mut(end).set_text(private::RESULT, "");
        if let Some(result) = self.result().or_else(|| self.at_the_end()?.result_on_the_board()) {
            tree.set_info("RE", if has_points(self.board()) { in_sgf(&result) } else { &result });
        }
    }

    fn at_the_end(&self) -> Option<Self> {
        let mut game = self.clone();
        game.go_to(self.tree.main_end()).ok().map(|()| game)
    }

    fn result_on_the_board(&self) -> Option<String> {
        let board = self.board();
        let is_resigned = self.tree.properties(self.cursor).has(private::MOVE);
        Some(match board.outcome()? {
            Outcome::Win(winner) if is_resigned => resignation_text(winner.opponent(), board).into(),
            Outcome::Draw => outcome_text(Outcome::Draw).into(),
            won => board.scoring(None).as_ref().map_or_else(|| outcome_text(won).into(), score_text),
        })
    }

    /// `None` if the record has more to it than headers and legal moves in turn.
    fn to_list(&self) -> Option<String> {
        let (tree, end) = (&self.tree, self.tree.main_end());
        let headers = text::HEADERS.map(|(_, name)| name);
        let is_plain = |node| {
            let mut others = tree.properties(node).iter().filter(|property| {
                let is_header = property.is_among(&SETTINGS)
                    || property.is_among(&headers)
                    || property.is(private::HEADERS);
                !(node == tree.root() && is_header || node == end && property.is(private::RESULT))
            });
            let moves = usize::from(matches!(self.event(node), Event::Move(..)));
            tree.children(node).len() < 2 && others.nth(moves).is_none()
        };
        let is_alone = self.source.as_ref().is_none_or(|(record, _)| record.game_count() == 1);
        let game = (is_alone && tree.main_line().all(is_plain)).then(|| self.at_the_end())??;
        let (position, usual) = (game.position(), self.variant.start());
        let (start, fen) = (position.start(), fen_unless_same(position.start(), usual));
        let is_usual = start.next_player() == usual.next_player() && stones(start).eq(stones(usual));
        if position.moves().len() != tree.depth(end) || !(is_usual || fen.is_some()) {
            return None;
        }
        let mut root = tree.properties(tree.root()).clone();
        root.set("RE", game.result().or_else(|| game.result_on_the_board()));
        Some(text::write(self.variant.spec(), &root, fen.as_deref(), &position.move_names()))
    }
}

/// The text of `board`'s position, if it has one and that is not `other`'s.
fn fen_unless_same(board: &AnyBoard, other: &AnyBoard) -> Option<String> {
    board.format_position().filter(|text| other.format_position().as_ref() != Some(text))
}

/// Another game of the file. One that cannot be read is kept as it was or, if it is not SGF, as a comment.
fn other_sgf(record: &Record, index: usize, game: &Game) -> String {
    let text = record.text_of(index);
    let mut tree = match record.format {
        Format::Sgf => match sgf::read(text, 1, &mut Vec::new()) {
            Ok(tree) => tree,
            Err(_) => return format!("{text}\n"),
        },
        _ => match record.select(index).and_then(|other| other.open(game, &Options::default())) {
            Ok(other) => return other.own_sgf(),
            Err(_) => Tree::new(Properties::of("C", [text]), 0),
        },
    };
    sgf::declare_utf8(&mut tree);
    sgf::write(&tree)
}
