//! The full screen's parts: the board, the panel beside it, and three lines below.

use gamebench_core::{Mark, Player};
use gamebench_session::text::names;
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Wrap};

use super::board::{self, Highlights};
use super::screen::{KEYS, Overlay, Screen, Target};
use super::typed::{HELP, fork_lines, printable};
use crate::board_text::dice_text;

const PANEL_WIDTH: u16 = 30;
const MAX_MOVE_BUTTONS: usize = 4;
/// `info` shows the rest.
const COMMENT_LINES: usize = 5;
const MENU_VALUE_WIDTH: usize = 20;

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

const KEY_HELP: &str = "\
Click a place, or go there with the arrow keys and press Enter,
or type a move. PgUp, PgDn, Home, End and Tab walk through the game.
( ) last move   [ ] cursor   ! forbidden   ? hint   × dead";

impl Screen {
    pub fn draw(&mut self, frame: &mut Frame<'_>, shows_captives: bool) {
        self.targets.clear();
        let line = Constraint::Length(1);
        let [top, message, prompt, keys] =
            Layout::vertical([Constraint::Fill(1), line, line, line]).areas(frame.area());
        let room = Rect { width: top.width.saturating_sub(PANEL_WIDTH).max(top.width / 2), ..top };
        let taken = self.draw_board(frame, room, shows_captives) + 2;
        self.draw_panel(frame, Rect { x: top.x + taken, ..top }.intersection(top));
        frame.render_widget(self.message_line(), message);
        self.draw_prompt(frame, prompt);
        let labels = (1..).zip(KEYS).map(|(number, word)| {
            let label = Line::from(vec![format!("F{number}").bold(), word.reversed()]);
            (label, Target::Key(KeyCode::F(number)))
        });
        self.draw_buttons(frame, keys, labels);
        self.draw_overlay(frame, top);
    }

    /// Returns the width that it takes.
    fn draw_board(&mut self, frame: &mut Frame<'_>, room: Rect, shows_captives: bool) -> u16 {
        let (cursor, scene) = (self.aim(), self.session.scene());
        let Some(grid) = &scene.look.grid else {
            let moves = names(&scene.valid_moves).join(" ");
            let text = format!("{}\n\nMoves: {moves}", scene.look.text.as_deref().unwrap_or_default());
            frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: false }), room);
            return room.width;
        };
        let layout = board::Layout::new(grid, room, cursor, &mut self.scroll);
        let hint = self.session.hinted_places();
        layout.draw(
            frame.buffer_mut(),
            &Highlights { scene, cursor, hint, shows_captives },
            &mut self.targets,
        );
        layout.area.width
    }

    fn draw_panel(&mut self, frame: &mut Frame<'_>, area: Rect) {
        let (session, width) = (&self.session, usize::from(area.width));
        let mut lines = vec![Line::from(session.headline()).bold()];
        lines.extend(session.whereabouts().iter().flat_map(|it| wrapped(it, width)).map(Stylize::cyan));
        lines.extend(session.detail().iter().flat_map(|detail| wrapped(detail, width)).map(Stylize::yellow));
        lines.extend(dice_text(&session.scene().look).map(Line::from));
        lines.push(Line::default());
        lines.extend(Player::BOTH.into_iter().flat_map(|player| self.player_lines(player)));
        lines.push(Line::default());
        let before = lines.len();
        lines.extend(
            session.timeline().record().result().map(|it| printable(&format!("Result: {it}")).into()),
        );
        lines.extend(session.comment().iter().flat_map(|text| wrapped(text, width)).take(COMMENT_LINES));
        lines.extend(fork_lines(session).flat_map(|line| wrapped(&line, width)).map(Stylize::cyan));
        if session.is_analysing() || session.review_text().is_some() {
            lines.extend(self.analysis_lines(width));
        }
        if lines.len() > before {
            lines.push(Line::default());
        }
        let room = usize::from(area.height).saturating_sub(lines.len());
        lines.extend(self.history_lines(room));
        frame.render_widget(Paragraph::new(lines), area);
    }

    fn player_lines(&self, player: Player) -> Vec<Line<'static>> {
        let session = &self.session;
        let (sign, style) = board::piece(session.scene().palette(), player);
        let recorded = session.recorded_names()[player.index()].take();
        let name = format!(" {}: {}", session.scene().name(player), session.seat(player));
        let name = if session.scene().next == Some(player) { name.bold() } else { name.into() };
        let counts = recorded
            .into_iter()
            .chain(session.scene().counts(player))
            .map(|it| format!("    {}", printable(&it)));
        let chip = Span::styled(format!(" {sign} "), style.bg(Color::Indexed(242)));
        [Line::from(vec![chip, name])].into_iter().chain(counts.map(Line::from)).collect()
    }

    fn analysis_lines(&self, width: usize) -> Vec<Line<'static>> {
        let graph = self.session.graph();
        let bar = |value: &Option<f64>| value.map_or(' ', |value| BARS[(value * 7.0).round() as usize]);

        let mut lines = vec![
            Line::from(String::from_iter(graph[graph.len().saturating_sub(width)..].iter().map(bar))).cyan(),
        ];
        lines.extend(self.session.review_text().iter().flat_map(|text| wrapped(text, width)));
        if let Some(commentary) = self.session.commentary() {
            for (verdict, moves) in commentary.lines {
                lines.push(vec![verdict.bold(), format!(" {}", names(&moves).join(" ")).into()].into());
            }
            lines.extend(wrapped(&commentary.effort, width).map(Stylize::dim));
        }
        let vacant = self
            .cell_at_cursor()
            .filter(|cell| cell.piece.is_none() && self.session.is_analysing())
            .and_then(|cell| cell.action.as_deref());
        let report = vacant.map(|place| self.session.move_report(place)).unwrap_or_default();
        lines.extend(report.iter().flat_map(|sentence| wrapped(sentence, width)));
        lines
    }

    /// As many turns as there is `room` for, with the one shown among them.
    fn history_lines(&self, room: usize) -> impl Iterator<Item = Line<'static>> {
        let (timeline, cursor) = (self.session.timeline(), self.session.timeline().cursor());
        let first = (cursor + room / 2).min(timeline.end()).saturating_sub(room);
        let turns = timeline.turns().zip(self.session.mistakes()).zip(1..).skip(first).take(room);
        turns.map(move |((turn, mistake), number)| {
            let name = turn.mover.map_or("", |player| self.session.scene().name(player));
            let remark = match (mistake, turn.time) {
                (Some(mistake), _) => format!("? better {}", mistake.better).red(),
                (None, Some(time)) => format!("{:6.2} s", time.as_secs_f64()).into(),
                (None, None) => Span::default(),
            };
            let pointer = if number == cursor { '>' } else { ' ' };
            let fork = if turn.has_alternatives { '+' } else { ' ' };
            let line = Line::from(format!("{pointer}{number:>3}{fork}{name:<6} {:<6}", turn.text)) + remark;
            if number > cursor { line.dim() } else { line }
        })
    }

    /// The answer to the last key, or else what is under the cursor.
    fn message_line(&self) -> Line<'_> {
        if !self.message.is_empty() {
            return Line::from(self.message.as_str()).yellow();
        }
        let choices: Vec<_> = self.session.scene().choices().map(|(mv, _)| mv.to_string()).collect();
        if !choices.is_empty() {
            return Line::from(format!("Click a button below, or type {}", choices.join(" or "))).yellow();
        }
        let Some(cell) = self.cell_at_cursor() else { return Line::default() };
        let place = cell.action.as_deref().unwrap_or_default();
        match cell
            .marks
            .iter()
            .find_map(|mark| if let Mark::Forbidden(why) = mark { Some(why) } else { None })
        {
            Some(why) => Line::from(format!("{place} is forbidden: {why}")).red(),
            None if self.session.scene().scoring.is_some() => {
                format!("{place}: Enter or a click marks stones as dead or alive").into()
            }
            None if self.session.can_play() && self.session.scene().is_legal(cell) => {
                Line::from(format!("{place}: Enter or a click plays here")).dim()
            }
            None => Line::from(place).dim(),
        }
    }

    fn draw_prompt(&mut self, frame: &mut Frame<'_>, area: Rect) {
        let scene = self.session.scene();
        let other_moves = scene.other_moves().take(MAX_MOVE_BUTTONS).map(|mv| (mv, None));
        let moves = scene
            .choices()
            .chain(other_moves)
            .map(|(mv, kind)| (kind.map_or(mv.as_str(), |kind| kind.name).to_owned(), Target::Move(mv)));
        let offers = [(self.session.is_waiting(), "continue"), (scene.scoring.is_some(), "resume")];
        let commands = offers.into_iter().filter(|&(applies, _)| applies);
        let words: Vec<_> =
            moves.chain(commands.map(|(_, word)| (word.into(), Target::Command(word)))).collect();
        let width = words.iter().map(|(word, _)| word.len() as u16 + 3).sum();
        let [typing, buttons] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]).areas(area);
        let line = Line::from(format!("> {}", self.input));
        let end = line.width() as u16;
        let hidden = (end + 1).saturating_sub(typing.width);
        let guide = if self.input.is_empty() { "type a move, `rules` or `help`" } else { "" };
        frame.render_widget(Paragraph::new(line + guide.dim()).scroll((0, hidden)), typing);
        frame.set_cursor_position((typing.x + end.saturating_sub(hidden), typing.y));
        let labels = words.into_iter().map(|(word, target)| (format!(" {word} ").reversed().into(), target));
        self.draw_buttons(frame, buttons, labels);
    }

    fn draw_buttons(
        &mut self,
        frame: &mut Frame<'_>,
        area: Rect,
        buttons: impl Iterator<Item = (Line<'static>, Target)>,
    ) {
        let mut x = area.x;
        for (label, target) in buttons {
            let place = Rect { x, width: label.width() as u16, ..area };
            x = place.right() + 1;
            if place.right() <= area.right() {
                frame.render_widget(label, place);
                self.targets.push((place, target));
            }
        }
    }

    fn draw_overlay(&mut self, frame: &mut Frame<'_>, room: Rect) {
        let (title, text): (_, Text<'_>) = match &self.overlay {
            None => return,
            Some(Overlay::Help) => (" Help ", format!("{KEY_HELP}\n{HELP}").into()),
            Some(Overlay::Text(text)) => {
                let width = usize::from(room.width.saturating_sub(4));
                ("", text.lines().flat_map(|line| wrapped(line, width)).collect())
            }
            Some(Overlay::Players(menu)) => {
                let rows = menu.rows(&self.session).into_iter().enumerate().map(|(row, (name, value))| {
                    let value = format!("< {value:^MENU_VALUE_WIDTH$.MENU_VALUE_WIDTH$} >");
                    Line::from(vec![
                        format!("{name:<8.8}").into(),
                        if row == menu.row { value.reversed() } else { value.into() },
                    ])
                });
                (" Players ", rows.chain(["".into(), "Enter applies, Esc cancels".into()]).collect())
            }
        };
        let area = room.centered(
            Constraint::Length(text.width() as u16 + 4),
            Constraint::Length(text.height() as u16 + 2),
        );
        frame.render_widget(Clear, area);
        frame.render_widget(
            Paragraph::new(text).block(Block::bordered().title(title).padding(Padding::horizontal(1))),
            area,
        );
        if let Some(Overlay::Players(_)) = self.overlay {
            for (row, line) in area.inner(Margin::new(1, 1)).rows().enumerate() {
                let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).areas(line);
                let targets = match row {
                    ..super::menu::ROWS => [-1, 1].map(|by| Target::Choice { row, by }),
                    _ => [KeyCode::Enter, KeyCode::Esc].map(Target::Key),
                };
                self.targets.extend([left, right].into_iter().zip(targets));
            }
        }
    }
}

/// The panel counts its lines, which ratatui's own wrapping does not tell.
fn wrapped(text: &str, width: usize) -> impl Iterator<Item = Line<'static>> + use<> {
    let lines: Vec<_> = textwrap::wrap(&printable(text), width.max(1))
        .into_iter()
        .map(|line| line.into_owned().into())
        .collect();
    lines.into_iter()
}
