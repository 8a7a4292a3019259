//! pente.org's text. The site's points do not depend on the rules, so they are read here and not by the game.

use gamebench_core::host::Point;
use gamebench_core::{MoveError, Player};

use super::List;
use crate::sgf::Properties;
use crate::{RecordError, Tree};

const COLUMNS: &str = "ABCDEFGHJKLMNOPQRST";

/// Whether the headers `Game` and `Site` are that site's. With a colon, `Game` is one of ours.
pub(super) fn is_its_text(game: Option<&str>, site: Option<&str>) -> bool {
    let names_pente = |value: Option<&str>| value.is_some_and(|name| name.to_lowercase().contains("pente"));
    !game.is_some_and(|name| name.contains(':')) && (names_pente(game) || names_pente(site))
}

/// The header `Game` without the word for its pace.
pub(super) fn game_name(header: &str) -> String {
    header.to_lowercase().trim_start_matches("speed").trim_start_matches("tb").trim_matches([' ', '-']).into()
}

pub(crate) fn grow(list: &List, tree: &mut Tree, (_, size): (u8, u8)) -> Result<(), RecordError> {
    list.grow_with(tree, |index, word| {
        let cause = || format!("a move is a letter other than I and a number from 1 to {size}, such as K10");
        let point = point(word, size).ok_or_else(|| MoveError::Unreadable(cause()))?;
        Ok(Properties::of_stone(Player::BOTH[index % 2], Some(point)))
    })
}

fn point(word: &str, size: u8) -> Option<Point> {
    let (letter, number) = word.split_at_checked(1)?;
    let x = COLUMNS.find(&letter.to_ascii_uppercase())? as u8;
    let row = number.parse().ok().filter(|row| (1..=size).contains(row))?;
    Some(Point { x, y: size - row })
}
