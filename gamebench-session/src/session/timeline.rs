//! A record's tree, with the one line through it that is followed.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use gamebench_core::host::{AnyMove, Options, Point};
use gamebench_core::rules::roll;
use gamebench_core::{AnyBoard, Board, Game, Player, Rng};
use gamebench_records::{Event, NodeId, Record, RecordedGame};
use serde::{Deserialize, Serialize};

use super::appraisal::Appraisal;
use crate::error::{Error, Result};

/// A node of the tree, as a list of moves shows it.
#[derive(Clone, Debug)]
pub struct Turn {
    /// Its place in the record's tree.
    pub node: NodeId,
    /// The move, or a word for what else it is.
    pub text: String,
    /// Nobody plays a roll, a set-up or a note.
    pub mover: Option<Player>,
    /// How long the move took.
    pub time: Option<Duration>,
    /// Whether a variation begins in its place.
    pub has_alternatives: bool,
}

/// What the record does not hold of a node.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    pub time: Option<Duration>,
    /// The engine that made the move.
    pub engine: Option<String>,
    pub appraisal: Option<Appraisal>,
}

/// Finds the line again in the same tree, read anew.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Bookmark {
    /// For each node, its place among its siblings and the milliseconds that its move took.
    line: Vec<(usize, Option<u64>)>,
    is_cut: bool,
}

/// How things stood before an undo.
#[derive(Debug)]
struct Undone {
    line: Vec<NodeId>,
    cursor: NodeId,
    is_cut: bool,
    resignation: Option<String>,
}

/// A position is named by its count: the turns that lead to it along the line.
#[derive(Debug)]
pub struct Timeline {
    record: RecordedGame,
    /// From the root on. The record's cursor is on it.
    line: Vec<NodeId>,
    /// Whether what follows the line has been taken back. The next new move takes its place.
    is_cut: bool,
    undone: Vec<Undone>,
    notes: HashMap<NodeId, Notes>,
    /// The positions in which the dice are to be rolled.
    chance_nodes: HashSet<NodeId>,
    /// Which game of its file this is, and how many that holds.
    part: (usize, usize),
}

impl Timeline {
    pub(crate) fn new(mut record: RecordedGame) -> Self {
        let chance_nodes = chance_nodes(&mut record);
        let line = record.tree().path(record.tree().end_of(record.cursor()));
        Self {
            record,
            line,
            is_cut: false,
            undone: Vec::new(),
            notes: HashMap::new(),
            chance_nodes,
            part: (0, 1),
        }
    }

    /// The game numbered `part` in `record`, from 0.
    pub(crate) fn open(record: &Record, part: usize, game: &Game, options: &Options) -> Result<Self> {
        let opened = record.select(part).and_then(|part| part.open(game, options)).map_err(Error::input)?;
        Ok(Self { part: (part, record.game_count()), ..Self::new(opened) })
    }

    /// The tree, with its cursor on the position shown.
    pub fn record(&self) -> &RecordedGame {
        &self.record
    }

    /// The position shown.
    pub fn board(&self) -> &AnyBoard {
        self.record.board()
    }

    /// Which game of its record this is, from 0, and how many that holds.
    pub fn part(&self) -> (usize, usize) {
        self.part
    }

    /// The count of the position shown.
    pub fn cursor(&self) -> usize {
        self.record.tree().depth(self.record.cursor())
    }

    /// The count of the line's last position.
    pub fn end(&self) -> usize {
        self.line.len() - 1
    }

    pub(crate) fn is_on_main_line(&self) -> bool {
        self.record.tree().is_main_line(self.last())
    }

    fn last(&self) -> NodeId {
        self.line[self.end()]
    }

    /// The line followed.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = Turn> + ExactSizeIterator {
        self.line[1..].iter().map(|&node| self.turn(node))
    }

    /// The turn that led to a position.
    pub(crate) fn turn_before(&self, count: usize) -> Option<Turn> {
        self.line.get(count).filter(|_| count > 0).map(|&node| self.turn(node))
    }

    /// How many of the first `count` turns are moves.
    pub(crate) fn move_count(&self, count: usize) -> usize {
        self.turns().take(count).filter_map(|turn| turn.mover).count()
    }

    fn turn(&self, node: NodeId) -> Turn {
        let (mover, text) = match self.record.event(node) {
            Event::Move(_, face) if self.is_roll(node) => (None, format!("rolled {face}")),
            Event::Move(player, text) => (Some(player), text),
            Event::SetUp => (None, "set-up".into()),
            Event::Resume => (None, "play on".into()),
            Event::Nothing => (None, "note".into()),
        };
        let time = self.notes.get(&node).and_then(|notes| notes.time);
        Turn { node, text, mover, time, has_alternatives: self.siblings(node).len() > 1 }
    }

    fn is_roll(&self, node: NodeId) -> bool {
        self.record.tree().parent(node).is_some_and(|parent| self.chance_nodes.contains(&parent))
    }

    /// Whether the dice are to be rolled in a position of the line.
    pub(crate) fn is_roll_due(&self, count: usize) -> bool {
        self.line.get(count).is_some_and(|node| self.chance_nodes.contains(node))
    }

    fn siblings(&self, node: NodeId) -> &[NodeId] {
        let tree = self.record.tree();
        tree.parent(node).map_or(&[], |parent| tree.children(parent))
    }

    /// The last turn shown and those in its place, if there is a choice.
    pub fn alternatives(&self) -> Vec<Turn> {
        self.fork(self.siblings(self.record.cursor()))
    }

    /// The turns that follow the position shown, if there is a choice.
    pub fn continuations(&self) -> Vec<Turn> {
        self.fork(self.record.tree().children(self.record.cursor()))
    }

    fn fork(&self, nodes: &[NodeId]) -> Vec<Turn> {
        nodes.iter().filter(|_| nodes.len() > 1).map(|&node| self.turn(node)).collect()
    }

    /// Whether the line followed goes through `node`.
    pub fn is_on_line(&self, node: NodeId) -> bool {
        self.line.get(self.record.tree().depth(node)) == Some(&node)
    }

    pub(crate) fn notes(&self, count: usize) -> Option<&Notes> {
        self.notes.get(self.line.get(count)?)
    }

    pub(crate) fn notes_mut(&mut self, count: usize) -> &mut Notes {
        self.notes.entry(self.line[count]).or_default()
    }

    /// Looks at the record with its cursor on another position. `None` if the way there is illegal.
    pub(crate) fn peek<T>(&mut self, count: usize, look: impl FnOnce(&RecordedGame) -> T) -> Option<T> {
        let shown = self.record.cursor();
        self.record.go_to(*self.line.get(count)?).ok()?;
        let seen = look(&self.record);
        self.record.go_to(shown).ok().map(|()| seen)
    }

    pub(crate) fn go_to(&mut self, count: usize) -> Result<()> {
        self.record.go_to(self.line[count.min(self.end())]).map_err(Error::input)
    }

    /// Shows `node`, and follows the line through it.
    pub(crate) fn follow(&mut self, node: NodeId) -> Result<()> {
        self.record.go_to(node).map_err(Error::input)?;
        if !self.is_on_line(node) {
            self.follow_to_end(node);
        }
        Ok(())
    }

    fn follow_to_end(&mut self, node: NodeId) {
        self.line = self.record.tree().path(self.record.tree().end_of(node));
        self.is_cut = false;
        self.undone.clear();
    }

    /// Follows the main line, from where the line shown has left it.
    pub(crate) fn return_to_main_line(&mut self) -> Result<()> {
        let tree = self.record.tree();
        let main = tree.path(tree.end_of(tree.root()));
        let shared = main.iter().zip(&self.line).take_while(|(one, other)| one == other).count();
        self.go_to(self.cursor().min(shared - 1))?;
        self.follow_to_end(main[0]);
        Ok(())
    }

    pub(crate) fn make_main_line(&mut self) {
        self.record.promote(self.last());
    }

    /// Plays a move in the position shown. Whatever followed there stays, as another variation.
    pub(crate) fn play(&mut self, mv: AnyMove, time: Duration, engine: Option<String>) -> Result<()> {
        let followers = self.record.tree().children(self.record.cursor()).to_vec();
        let node = self.record.play(mv).map_err(Error::input)?;
        if !followers.contains(&node) {
            self.notes.insert(node, Notes { time: Some(time), engine, appraisal: None });
        }
        self.take_up(node);
        Ok(())
    }

    /// Rolls the dice in the position shown, unless they have fallen there before: undo gives no second try.
    pub(crate) fn roll(&mut self, rng: &mut Rng) -> Result<()> {
        let fallen = self.record.tree().children(self.record.cursor()).iter().copied();
        let node = match fallen.min_by_key(|&node| !self.is_on_line(node)) {
            Some(node) => self.record.go_to(node).map(|()| node).map_err(Error::input)?,
            None => {
                let face = roll(self.board(), rng).ok_or_else(|| Error::input("no roll is due"))?;
                self.record.play(face).map_err(Error::input)?
            }
        };
        self.take_up(node);
        Ok(())
    }

    /// Plays on in a game that passes have ended.
    pub(crate) fn resume(&mut self) -> Result<()> {
        let node = self.record.resume().map_err(Error::input)?;
        self.take_up(node);
        Ok(())
    }

    fn take_up(&mut self, node: NodeId) {
        self.chance_nodes.extend(is_roll_due(self.record.board()).then_some(node));
        let tree = self.record.tree();
        self.undone.clear();
        if self.is_cut && tree.parent(node) == Some(self.last()) {
            self.is_cut = !tree.children(node).is_empty();
            if self.is_on_main_line() {
                self.record.promote(node);
            }
            self.line.push(node);
        } else if !self.is_on_line(node) {
            self.follow_to_end(node);
        }
    }

    /// Ends the line at the position shown.
    pub(crate) fn resign(&mut self, loser: Player) {
        self.record.resign(loser);
        self.undone.clear();
        self.forget_appraisal();
    }

    pub(crate) fn set_dead(&mut self, dead: &[Point]) -> Result<()> {
        self.record.set_dead(dead).map_err(Error::input)?;
        self.forget_appraisal();
        Ok(())
    }

    fn forget_appraisal(&mut self) {
        self.notes_mut(self.cursor()).appraisal = None;
    }

    /// The result that the record gives the line.
    pub(crate) fn result(&self) -> Option<String> {
        self.record.result_at(self.last())
    }

    /// Who has resigned in the position shown.
    pub(crate) fn resigner(&self) -> Option<Player> {
        self.record.resigner(self.record.cursor())
    }

    /// Goes back to an earlier position. From the line's end, that takes the turns back.
    pub(crate) fn undo_to(&mut self, count: usize) -> Result<()> {
        let before = self.standing();
        let was_at_end = before.cursor == self.last();
        let was_on_main_line = self.is_on_main_line();
        self.go_to(count)?;
        let shown = self.record.cursor();
        if was_at_end && !was_on_main_line && self.record.tree().is_main_line(shown) {
            self.line = self.record.tree().path(self.record.tree().end_of(shown));
            self.is_cut = false;
        } else if was_at_end {
            self.line.truncate(count + 1);
            self.is_cut = true;
        }
        self.undone.push(before);
        Ok(())
    }

    pub(crate) fn undo_resignation(&mut self) {
        let resignation = self.record.result_at(self.record.cursor());
        self.undone.push(Undone { resignation, ..self.standing() });
        self.record.set_result(None);
        self.forget_appraisal();
    }

    fn standing(&self) -> Undone {
        Undone {
            line: self.line.clone(),
            cursor: self.record.cursor(),
            is_cut: self.is_cut,
            resignation: None,
        }
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(crate) fn redo(&mut self) -> Result<()> {
        let undone = self.undone.pop().ok_or_else(|| Error::input("there is nothing to redo"))?;
        self.record.go_to(undone.cursor).map_err(Error::input)?;
        (self.line, self.is_cut) = (undone.line, undone.is_cut);
        if let Some(result) = undone.resignation {
            self.record.set_result(Some(&result));
            self.forget_appraisal();
        }
        Ok(())
    }

    /// The record's own names, or else that of an engine which made all of a side's moves.
    pub(crate) fn players(&self) -> [Option<String>; 2] {
        let tree = self.record.tree();
        let main = if self.is_on_main_line() { &self.line } else { &tree.path(tree.end_of(tree.root())) };
        let mut names = self.record.players();
        for player in Player::BOTH {
            let own = main.iter().filter(|&&node| self.turn(node).mover == Some(player));
            let mut engines = own.map(|node| self.notes.get(node).and_then(|notes| notes.engine.as_ref()));
            let sole = engines.next().flatten().filter(|&first| engines.all(|other| other == Some(first)));
            names[player.index()] = names[player.index()].take().or(sole.cloned());
        }
        names
    }

    /// Everything, with what has been taken back.
    pub(crate) fn whole_record(&self) -> RecordedGame {
        let mut record = self.record.clone();
        for ((player, name), own) in Player::BOTH.into_iter().zip(self.players()).zip(self.record.players()) {
            if let (Some(name), None) = (name, own) {
                record.set_player(player, &name);
            }
        }
        record
    }

    /// Everything but what has been taken back at the end of the line.
    pub(crate) fn record_to_save(&self) -> RecordedGame {
        let mut record = self.whole_record();
        if self.is_cut {
            self.record.tree().children(self.last()).iter().for_each(|&node| record.remove(node));
        }
        record
    }

    /// The line alone.
    pub(crate) fn line_as_record(&self) -> RecordedGame {
        let mut record = self.record_to_save();
        let others =
            self.line.iter().flat_map(|&node| self.siblings(node)).filter(|&&it| !self.is_on_line(it));
        others.for_each(|&node| record.remove(node));
        record
    }

    pub(crate) fn bookmark(&self) -> Bookmark {
        let step = |Turn { node, time, .. }| {
            let place = self.siblings(node).iter().position(|&sibling| sibling == node).unwrap_or_default();
            (place, time.map(|time| time.as_millis() as u64))
        };
        Bookmark { line: self.turns().map(step).collect(), is_cut: self.is_cut }
    }

    /// Shows the end of the bookmarked line, if the tree has it.
    pub(crate) fn restore(&mut self, bookmark: &Bookmark) {
        let mut node = self.record.tree().root();
        for &(place, millis) in &bookmark.line {
            let Some(&child) = self.record.tree().children(node).get(place) else { return };
            self.notes.entry(child).or_default().time = millis.map(Duration::from_millis);
            node = child;
        }
        if self.record.go_to(node).is_err() {
            return;
        }
        self.follow_to_end(node);
        if bookmark.is_cut && node != self.last() {
            self.undone.push(Undone { cursor: self.last(), ..self.standing() });
            self.line.truncate(self.cursor() + 1);
            self.is_cut = true;
        }
    }
}

pub(super) fn is_roll_due(board: &AnyBoard) -> bool {
    !board.is_end_position() && board.chances().is_some()
}

fn chance_nodes(record: &mut RecordedGame) -> HashSet<NodeId> {
    if !record.variant.has_chance() {
        return HashSet::new();
    }
    let shown = record.cursor();
    let nodes = Vec::from_iter((0..).map_while(|index| record.tree().node(index)));
    let is_chance = |&node: &NodeId| record.go_to(node).is_ok() && is_roll_due(record.board());
    let found = nodes.into_iter().filter(is_chance).collect();
    // The way there was legal a moment ago.
    let _ = record.go_to(shown);
    found
}
