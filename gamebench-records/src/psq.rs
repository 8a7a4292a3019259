//! Piskvork's `.psq`: a header, one `x,y,milliseconds` a move counted from 1, then names and codes.

use gamebench_core::host::Point;
use gamebench_core::rules::MoveListError;
use gamebench_core::{MoveError, Player};

use crate::error::excerpt;
use crate::record::StoneFamily;
use crate::{Format, Record, RecordError, Step};

/// `None` if the text has no `.psq` header.
pub(crate) fn read(text: &str) -> Option<Result<Record, RecordError>> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| fields(line).next().is_some());
    let (width, height, second_began) = lines.find_map(|(_, line)| header(line))?;
    let mut record = Record::new(Format::Psq, Some(StoneFamily::Gomoku));
    record.set_dimensions(width, height);
    Some(read_body(record, lines, second_began))
}

fn read_body<'a>(
    mut record: Record,
    lines: impl Iterator<Item = (usize, &'a str)>,
    second_began: bool,
) -> Result<Record, RecordError> {
    let mut trailer: Vec<(usize, &str)> = Vec::new();
    for (number, line) in lines {
        if header(line).is_some() {
            record.notes.push("the file holds several games, and this is the first".into());
            break;
        }
        let Some((x, y)) = coordinates(line) else {
            trailer.push((number, line));
            continue;
        };
        // Moves go on, so what looked like the end of them was a damaged one.
        if let Some(&(number, line)) = trailer.first() {
            return Err(unreadable(&record, number, line));
        }
        let index = |value: i64| u8::try_from(value.saturating_sub(1)).unwrap_or(u8::MAX);
        let player = Player::BOTH[record.steps.len() % 2];
        let point = Point { x: index(x), y: index(y) };
        record.push(Step::Move(player, Some(point)), number, &format!("{x},{y}"))?;
    }
    if let Some(&(number, line)) = trailer.first().filter(|(_, line)| is_damaged_move(line)) {
        return Err(unreadable(&record, number, line));
    }
    if let [(_, first), (_, second), ..] = trailer[..]
        && [first, second].iter().all(|name| integers(name).next().flatten().is_none())
    {
        let names = if second_began { [second, first] } else { [first, second] };
        record.players = names.map(|name| Some(name.trim().into()));
    }
    match trailer.iter().find_map(|(_, line)| league_rules(line)) {
        Some(rules) => record.options.set("rules", rules),
        None => record.assume_freestyle(),
    }
    Ok(record)
}

fn unreadable(record: &Record, line: usize, text: &str) -> RecordError {
    let cause = MoveError::Unreadable("a move is x,y or x,y,milliseconds".into());
    RecordError::Move { line, error: MoveListError::new(record.steps.len() + 1, &excerpt(text), cause) }
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;|\"\u{feff}".contains(c)).filter(|field| !field.is_empty())
}

fn integers(line: &str) -> impl Iterator<Item = Option<i64>> {
    fields(line).map(|field| field.parse().ok())
}

/// The width, the height and whether the second of the two names began.
fn header(line: &str) -> Option<(u8, u8, bool)> {
    let mut fields = fields(line);
    fields.next().filter(|word| word.eq_ignore_ascii_case("piskvorky"))?;
    let (width, height) = fields.next()?.split_once(['x', 'X'])?;
    Some((width.parse().ok()?, height.parse().ok()?, fields.nth(1) == Some("1")))
}

fn coordinates(line: &str) -> Option<(i64, i64)> {
    match integers(line).take(4).collect::<Option<Vec<_>>>()?[..] {
        [x, y] | [x, y, _] => Some((x, y)),
        _ => None,
    }
}

/// No line of a trailer has two numbers, or ends in a comma after its only one.
fn is_damaged_move(line: &str) -> bool {
    let is_cut_short = line.trim().strip_suffix(',').is_some_and(|x| x.parse::<u8>().is_ok());
    is_cut_short || (line.contains(',') && integers(line).flatten().count() >= 2)
}

/// The rules behind Gomocup's closing line, such as `2,Standard1`.
fn league_rules(line: &str) -> Option<&'static str> {
    integers(line).next()??;
    let league = fields(line).nth(1)?.to_ascii_lowercase();
    let rules = ["freestyle", "standard", "renju", "caro"].into_iter().find(|name| league.starts_with(name));
    rules.or(league.starts_with("fastgame").then_some("freestyle"))
}
