//! From a game to SGF.

use gamebench_core::host::{Point, Spec, StoneBoard};
use gamebench_core::{Outcome, Player};
use sgf_parse::Color;
use sgf_parse::go::Prop;

use super::{APPLICATION, SPEC_PROPERTY};
use crate::history::is_resignation;
use crate::record::StoneFamily;
use crate::{RecordError, RecordedGame, Step, score_text};

const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const NODES_PER_LINE: usize = 12;

pub(crate) fn write(game: &RecordedGame) -> Result<String, RecordError> {
    let board = game.history.board();
    let (width, height) = board.dimensions();
    let family = StoneFamily::of(game.variant.codes("sgf"))
        .filter(|_| usize::from(width.max(height)) <= LETTERS.len());
    let family = family
        .ok_or_else(|| RecordError::Mismatch(format!("SGF cannot hold a game of {}", game.variant.spec())))?;
    let steps = game.history.steps();
    let mut text = format!("(;{}", joined(&root(game, family)));
    let mut rest = &steps[..];
    if let [Step::SetUp { changes, next }, after @ ..] = rest {
        text += &joined(&set_up(changes, *next));
        rest = after;
    }
    for (index, step) in rest.iter().enumerate() {
        text += if index % NODES_PER_LINE == 0 { "\n;" } else { ";" };
        text += &match step {
            Step::Move(player, point) => move_text(*player, *point),
            Step::SetUp { changes, next } => joined(&set_up(changes, *next)),
        };
    }
    Ok(text + ")\n")
}

fn joined(properties: &[Prop]) -> String {
    properties.iter().map(Prop::to_string).collect()
}

/// The crate's typed properties give `SZ[9:9]`, which other readers refuse, and points in random order.
fn raw(name: &str, values: Vec<String>) -> Prop {
    let escaped = values.iter().map(|value| value.replace('\\', "\\\\").replace(']', "\\]"));
    Prop::Unknown(name.into(), escaped.collect())
}

fn root(game: &RecordedGame, family: StoneFamily) -> Vec<Prop> {
    let Spec { name, mut options } = game.variant.spec().clone();
    let (width, height) = game.history.board().dimensions();
    options.take("size");
    let mut properties = vec![
        Prop::FF(4),
        Prop::GM(if family == StoneFamily::Go { 1 } else { 4 }),
        Prop::CA("UTF-8".into()),
        Prop::AP((APPLICATION.into(), env!("CARGO_PKG_VERSION").into())),
        raw("SZ", vec![if width == height { width.to_string() } else { format!("{width}:{height}") }]),
    ];
    properties.extend(options.take("rules").map(|rules| Prop::RU(capitalised(&rules).as_str().into())));
    properties.extend(options.take("komi").map(|komi| raw("KM", vec![komi])));
    let handicap = options.get("handicap").and_then(|stones| stones.parse().ok());
    properties.extend(handicap.filter(|&stones| stones >= 2).map(Prop::HA));
    properties.push(raw(SPEC_PROPERTY, vec![Spec { name, options }.to_string()]));
    properties.extend(game.players[0].as_deref().map(|name| Prop::PB(name.into())));
    properties.extend(game.players[1].as_deref().map(|name| Prop::PW(name.into())));
    properties.extend(result(game).map(|result| Prop::RE(result.as_str().into())));
    properties
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

fn result(game: &RecordedGame) -> Option<String> {
    let board = game.history.board();
    let is_resigned = game.position().moves().last().is_some_and(|&mv| is_resignation(board, mv));
    let written = match game.result.as_deref() {
        Some("1-0") => "B+",
        Some("0-1") => "W+",
        Some("1/2-1/2") => "0",
        Some(other) => other,
        None => match (board.outcome()?, board.scoring(None)) {
            (Outcome::Draw, _) => "0",
            (Outcome::Win(winner), _) if is_resigned => ["B+R", "W+R"][winner.index()],
            (_, Some(scoring)) => return Some(score_text(&scoring)),
            (Outcome::Win(Player::First), None) => "B+",
            (Outcome::Win(Player::Second), None) => "W+",
        },
    };
    Some(written.into())
}

fn set_up(changes: &[(Point, Option<Player>)], next: Option<Player>) -> Vec<Prop> {
    let list = |(name, stone)| {
        let points = changes.iter().filter(|&&(_, placed)| placed == stone);
        let values: Vec<_> = points.map(|&(point, _)| point_text(point)).collect();
        (!values.is_empty()).then(|| raw(name, values))
    };
    let lists = [("AB", Some(Player::First)), ("AW", Some(Player::Second)), ("AE", None)];
    let next = next.map(|player| Prop::PL(if player == Player::First { Color::Black } else { Color::White }));
    lists.into_iter().filter_map(list).chain(next).collect()
}

/// The crate's own points go wrong past 26 lines.
fn point_text(point: Point) -> String {
    [point.x, point.y].map(|index| char::from(LETTERS[usize::from(index)])).iter().collect()
}

pub(super) fn move_text(player: Player, point: Option<Point>) -> String {
    raw(["B", "W"][player.index()], vec![point.map(point_text).unwrap_or_default()]).to_string()
}
