//! The full screen: its state, and what keys and the mouse do to it.

use std::io::{self, Write};
use std::sync::mpsc::Receiver;
use std::time::Duration;

use gamebench_core::host::AnyMove;
use gamebench_core::{Cell, Surface};
use gamebench_session::{Command, Report, Session};
use ratatui::crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Rect;

use super::menu::{self, Menu};
use super::terminal::Taken;
use super::typed::{Reply, obey, printable};
use crate::error::{Error, Result};

/// How soon an engine's answer is seen.
const TICK: Duration = Duration::from_millis(25);
const BLINK: Duration = Duration::from_millis(200);
const BLINKS: u128 = 3;
const MAX_INPUT_BYTES: usize = 4096;

/// The function keys from F1 on, each with the command that it types.
pub const KEYS: [&str; 9] = ["help", "undo", "redo", "hint", "analyse", "players", "save", "new", "quit"];

pub enum Overlay {
    Help,
    Players(Menu),
    Text(String),
}

/// What a click on a part of the screen stands for.
#[derive(Clone, Copy)]
pub enum Target {
    Place(usize, usize),
    Move(AnyMove),
    Command(&'static str),
    Key(KeyCode),
    Choice { row: usize, by: isize },
}

pub struct Screen {
    pub session: Session,
    /// The column and row of the cursor.
    pub cursor: (usize, usize),
    pub input: String,
    pub message: String,
    pub overlay: Option<Overlay>,
    /// Where the last frame put things that can be clicked.
    pub targets: Vec<(Rect, Target)>,
    /// The first column and row shown of a board that does not fit.
    pub scroll: (usize, usize),
    pub is_done: bool,
}

/// Leaves the moves on the restored screen, so that quitting loses no game.
pub fn full_screen(session: Session, reports: &Receiver<Report>) -> Result<()> {
    let mut screen = Screen::new(session);
    let ended = screen.run(reports);
    if let Ok(moves) = screen.session.moves_text() {
        writeln!(io::stdout(), "{}", printable(moves.trim_end()))?;
    }
    ended
}

impl Screen {
    pub fn new(session: Session) -> Self {
        let (cursor, input, message, overlay, targets, scroll, is_done) = Default::default();
        let mut screen = Self { session, cursor, input, message, overlay, targets, scroll, is_done };
        let (width, height) = screen.board_size();
        screen.cursor = (width / 2, height / 2);
        screen
    }

    fn run(&mut self, reports: &Receiver<Report>) -> Result<()> {
        let mut terminal = Taken::new()?;
        let (mut is_stale, mut showed_captives) = (true, false);
        while !self.is_done {
            let visit = self.session.visit();
            for report in reports.try_iter() {
                is_stale |= self.session.hear(report);
            }
            if self.session.visit() != visit {
                self.message.clear();
            }
            if terminal.is_lost() {
                return Err(Error::Failed("the game's code panicked".into()));
            }
            let shows_captives = is_lit(self.session.shown_for());
            if is_stale || shows_captives != showed_captives {
                terminal.0.draw(|frame| self.draw(frame, shows_captives))?;
                showed_captives = shows_captives;
            }
            is_stale = event::poll(TICK)?;
            if is_stale {
                self.handle(&event::read()?);
            }
        }
        Ok(())
    }

    pub fn handle(&mut self, event: &Event) {
        let handled = match *event {
            Event::Key(key) if !key.is_release() => self.press(key),
            Event::Mouse(mouse) => self.point(mouse),
            _ => Ok(()),
        };
        if let Err(error) = handled {
            self.message = error.to_string();
        }
        self.move_cursor(0, 0);
    }

    pub fn cell_at_cursor(&self) -> Option<&Cell> {
        self.session.scene().look.grid.as_ref()?.rows.get(self.cursor.1)?.get(self.cursor.0)
    }

    fn board_size(&self) -> (usize, usize) {
        let rows = self.session.scene().look.grid.as_ref().map_or(&[][..], |grid| &grid.rows);
        (rows.first().map_or(0, Vec::len), rows.len())
    }

    fn move_cursor(&mut self, dx: isize, dy: isize) {
        let (width, height) = self.board_size();
        let moved = |at: usize, by, count: usize| at.saturating_add_signed(by).min(count.saturating_sub(1));
        self.cursor = (moved(self.cursor.0, dx, width), moved(self.cursor.1, dy, height));
    }

    /// The cell that the cursor stands for: in a column of slots, where a disc would land.
    pub fn aim(&self) -> (usize, usize) {
        let (x, y) = self.cursor;
        let slots = self.session.scene().look.grid.as_ref().filter(|grid| grid.surface == Surface::Slots);
        let is_free = |row: &Vec<Cell>| row.get(x).is_some_and(|cell| cell.piece.is_none());
        (x, slots.map_or(y, |grid| grid.rows.iter().rposition(is_free).unwrap_or(0)))
    }

    fn press(&mut self, key: KeyEvent) -> Result<()> {
        self.message.clear();
        // AltGr arrives as Control and Alt together.
        if key.modifiers == KeyModifiers::CONTROL {
            match key.code {
                KeyCode::Char('c' | 'd') => self.is_done = true,
                KeyCode::Char('h') => drop(self.input.pop()),
                KeyCode::Char('j') => return self.press(KeyCode::Enter.into()),
                KeyCode::Char('u') => self.input.clear(),
                _ => {}
            }
            return Ok(());
        }
        match self.overlay.take() {
            Some(Overlay::Players(menu)) => return self.press_in_menu(menu, key.code),
            Some(_) if !matches!(key.code, KeyCode::Char('!'..) | KeyCode::F(2..)) => return Ok(()),
            _ => {}
        }
        match key.code {
            KeyCode::Left => self.move_cursor(-1, 0),
            KeyCode::Right => self.move_cursor(1, 0),
            KeyCode::Up => self.move_cursor(0, -1),
            KeyCode::Down => self.move_cursor(0, 1),
            KeyCode::PageUp => self.enter("back")?,
            KeyCode::PageDown => self.enter("forward")?,
            KeyCode::Tab => self.session.apply(Command::NextVariation)?,
            KeyCode::Home => self.session.apply(Command::GoTo(0))?,
            KeyCode::End => self.session.apply(Command::GoTo(usize::MAX))?,
            KeyCode::F(number @ 1..=9) => match KEYS[usize::from(number) - 1] {
                "new" => {
                    (self.input, self.message) =
                        ("new".into(), "Enter starts a rematch, and Esc keeps this game.".into())
                }
                line => self.enter(line)?,
            },
            KeyCode::Enter | KeyCode::Char(' ') if self.input.is_empty() => self.choose()?,
            KeyCode::Enter => {
                let line = std::mem::take(&mut self.input);
                self.enter(&line)?;
            }
            KeyCode::Backspace => drop(self.input.pop()),
            KeyCode::Esc => self.input.clear(),
            KeyCode::Char(typed) if self.input.len() < MAX_INPUT_BYTES => self.input.push(typed),
            _ => {}
        }
        Ok(())
    }

    fn press_in_menu(&mut self, mut menu: Menu, key: KeyCode) -> Result<()> {
        match key {
            KeyCode::Enter => return menu.apply(&mut self.session),
            KeyCode::Esc => return Ok(()),
            KeyCode::Up => menu.row = menu.row.saturating_sub(1),
            KeyCode::Down | KeyCode::Tab => menu.row = (menu.row + 1) % menu::ROWS,
            KeyCode::Left => menu.change(-1),
            KeyCode::Right | KeyCode::Char(' ') => menu.change(1),
            _ => {}
        }
        self.overlay = Some(Overlay::Players(menu));
        Ok(())
    }

    fn point(&mut self, mouse: MouseEvent) -> Result<()> {
        let is_click = mouse.kind == MouseEventKind::Down(MouseButton::Left);
        let target = self.targets.iter().rfind(|(area, _)| area.contains((mouse.column, mouse.row).into()));
        match (target.map(|&(_, target)| target), &mut self.overlay) {
            (Some(Target::Place(x, y)), None) => {
                self.cursor = (x, y);
                if is_click {
                    self.message.clear();
                    self.choose()?;
                }
            }
            _ if !is_click => {}
            (Some(Target::Choice { row, by }), Some(Overlay::Players(menu))) => {
                menu.row = row;
                menu.change(by);
            }
            (Some(Target::Key(key)), _) => self.press(key.into())?,
            (Some(Target::Command(line)), None) => self.enter(line)?,
            (Some(Target::Move(mv)), None) => self.enter(mv.as_str())?,
            _ => self.overlay = None,
        }
        Ok(())
    }

    fn choose(&mut self) -> Result<()> {
        let action = self.cell_at_cursor().and_then(|cell| cell.action.clone());
        action.map_or(Ok(()), |action| Ok(self.session.apply(Command::Choose(action))?))
    }

    fn enter(&mut self, line: &str) -> Result<()> {
        self.message.clear();
        if line.trim().eq_ignore_ascii_case("players") {
            self.overlay = Some(Overlay::Players(Menu::new(&self.session)));
            return Ok(());
        }
        match obey(&mut self.session, line)? {
            Reply::Done => {}
            Reply::Say(text) if text.contains('\n') || text.len() > 78 => {
                self.overlay = Some(Overlay::Text(printable(&text)))
            }
            Reply::Say(text) => self.message = printable(&text),
            Reply::Help => self.overlay = Some(Overlay::Help),
            Reply::Quit => self.is_done = true,
        }
        Ok(())
    }
}

/// Whether captured pieces, which blink a few times before they go, are to be seen now.
fn is_lit(shown_for: Duration) -> bool {
    let phase = shown_for.as_millis() / BLINK.as_millis();
    phase < 2 * BLINKS && phase.is_multiple_of(2)
}
