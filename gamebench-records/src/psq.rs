//! Piskvork's `.psq`: a header, one `x,y,milliseconds` a move counted from 1, then names and codes.

use gamebench_core::host::Point;
use gamebench_core::rules::MoveListError;
use gamebench_core::{MoveError, Player};

use crate::draft::{Draft, Origin};
use crate::error::excerpt;
use crate::history::off_the_board;
use crate::sgf::{Properties, private};
use crate::text::offset;
use crate::{MAX_MOVES, RecordError};

/// Where each game's header begins.
pub(crate) fn starts(text: &str) -> impl Iterator<Item = usize> {
    text.lines().filter(|line| header(line).is_some()).map(|line| offset(text, line))
}

/// One game, whose text begins on line `first_line` of its file.
pub(crate) fn read(text: &str, first_line: usize) -> Result<Draft, RecordError> {
    let mut lines = (first_line..).zip(text.lines()).filter(|(_, line)| fields(line).next().is_some());
    let (width, height, second_began) = lines.find_map(|(_, line)| header(line)).unwrap_or_default();
    let mut draft = Draft::new(Origin::Psq { league: None }, first_line);
    let (tree, mut trailer) = (&mut draft.tree, Vec::new());
    let mut last = tree.root();
    for (number, line) in lines {
        let Some((x, y, milliseconds)) = coordinates(line) else {
            trailer.push((number, line));
            continue;
        };
        let count = tree.depth(last);
        // Moves go on, so what looked like the end of them was a damaged one.
        if let Some(&(number, line)) = trailer.first() {
            return Err(unreadable(count, number, line));
        }
        RecordError::check_limit(count + 1, MAX_MOVES, "moves")?;
        let index =
            |value: i64, side| u8::try_from(value.saturating_sub(1)).ok().filter(|&index| index < side);
        let (Some(column), Some(row)) = (index(x, width), index(y, height)) else {
            let error = MoveListError::new(count + 1, &format!("{x},{y}"), off_the_board((width, height)));
            return Err(RecordError::Move { line: number, error });
        };
        let mut properties = Properties::of_stone(Player::BOTH[count % 2], Some(Point { x: column, y: row }));
        properties.set(private::TIME, (milliseconds != 0).then(|| milliseconds.to_string()));
        last = tree.add(last, properties, number);
    }
    if let Some(&(number, line)) = trailer.first().filter(|(_, line)| is_damaged_move(line)) {
        return Err(unreadable(tree.depth(last), number, line));
    }
    if let [(_, first), (_, second), ..] = trailer[..]
        && [first, second].iter().all(|name| integers(name).next().flatten().is_none())
    {
        let [black, white] = if second_began { [second, first] } else { [first, second] };
        tree.set_info("PB", black.trim());
        tree.set_info("PW", white.trim());
    }
    let origin = Origin::Psq { league: trailer.iter().find_map(|(_, line)| league(line)) };
    Ok(Draft { origin, dimensions: Some((width, height)), ..draft })
}

/// The error for the `text` that follows `count` moves.
fn unreadable(count: usize, line: usize, text: &str) -> RecordError {
    let cause = MoveError::Unreadable("a move is x,y or x,y,milliseconds".into());
    RecordError::Move { line, error: MoveListError::new(count + 1, &excerpt(text), cause) }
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

fn coordinates(line: &str) -> Option<(i64, i64, i64)> {
    match integers(line).take(4).collect::<Option<Vec<_>>>()?[..] {
        [x, y] => Some((x, y, 0)),
        [x, y, milliseconds] => Some((x, y, milliseconds)),
        _ => None,
    }
}

/// No line of a trailer has two numbers, or ends in a comma after its only one.
fn is_damaged_move(line: &str) -> bool {
    let is_cut_short = line.trim().strip_suffix(',').is_some_and(|x| x.parse::<u8>().is_ok());
    is_cut_short || (line.contains(',') && integers(line).flatten().count() >= 2)
}

/// The league in Gomocup's closing line, such as `2,Standard1`, without its number.
fn league(line: &str) -> Option<String> {
    integers(line).next()??;
    let name: String = fields(line).nth(1)?.chars().take_while(char::is_ascii_alphabetic).collect();
    Some(name).filter(|name| !name.is_empty())
}
