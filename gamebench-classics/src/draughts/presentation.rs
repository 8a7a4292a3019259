//! Moves and positions as PDN writes them, and the look.

use gamebench_core::host::PieceKind;
use gamebench_core::rules::{Draw, PositionError};
use gamebench_core::{Appearance, Board, Cell, Grid, Look, MoveError, Notation, Surface};

use super::{BOARD, Draughts, Ending, FAR_ROW, Move, Pieces, QUIET_LIMIT, bit};
use crate::bits::{count, owner, squares};
use crate::text::{parse_side, require};

const RULES: &str = "A man moves one square diagonally forward, and a king forward or back.
Jumping over an enemy piece captures it. You must jump if you can, and go on while that piece can.
A man that reaches the far row becomes a king, which ends the move. Whoever cannot move loses.
Threefold repetition draws, and so do forty moves each without a capture or a man's move.";

fn number(bit: u64) -> String {
    let index = bit.trailing_zeros();
    (1 + index - index / 9).to_string()
}

impl Notation for Draughts {
    fn format_move(&self, mv: Move) -> String {
        let link = if mv.jumps == 0 { "-" } else { "x" };
        mv.path().fold(number(1 << mv.from), |text, (to, _)| text + link + &number(to))
    }

    /// Reads a legal move. A run of jumps needs only its two ends, if no other has the same.
    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let named: Option<Vec<u64>> = text.split(['-', 'x', 'X', ':']).map(parse_square).collect();
        let named = named.filter(|named| named.len() > 1).ok_or_else(|| {
            MoveError::Unreadable("a move looks like 11-15 or 15x24x31, with squares from 1 to 32".into())
        })?;
        let route = |mv: &Move| Vec::from_iter([1 << mv.from].into_iter().chain(mv.path().map(|(to, _)| to)));
        let mut moves = self.valid_moves();
        if let Some(&mv) = moves.iter().find(|mv| route(mv) == named) {
            return Ok(mv);
        }
        moves.retain(|mv| mv.path().last().is_some_and(|(to, _)| named == [1 << mv.from, to]));
        let cause = match moves[..] {
            [mv] => return Ok(mv),
            [_, _, ..] => "several jumps have these ends, so give every square",
            [] if self.jumpers() != 0 => "a jump must be played, and to its end",
            [] => "not a legal move here",
        };
        Err(MoveError::Illegal(cause.into()))
    }

    /// The FEN of PDN, as in `B:W18,K27:B1,12`, and after `:H` any quiet plies.
    fn format_position(&self) -> Option<String> {
        let name =
            |bit: u64| if self.pieces.kings & bit == 0 { number(bit) } else { format!("K{}", number(bit)) };
        let [black, white] =
            self.pieces.sides.map(|set| Vec::from_iter(squares(set).map(|at| name(1 << at))).join(","));
        let quiet_plies = self.history.quiet_plies();
        let clock = if quiet_plies == 0 { String::new() } else { format!(":H{quiet_plies}") };
        Some(format!("{}:W{white}:B{black}{clock}", ['B', 'W'][self.next.index()]))
    }

    fn parse_position(&self, text: &str) -> Result<Self, PositionError> {
        let text = text.split_whitespace().collect::<String>().to_ascii_uppercase();
        let mut fields = text.trim_matches('"').trim_end_matches('.').split(':');
        let next = parse_side(fields.next().unwrap_or_default(), ['B', 'W'])?;
        let (mut pieces, mut quiet_plies, mut lists) = (Pieces { sides: [0; 2], kings: 0 }, 0, [0; 2]);
        for field in fields {
            match field.split_at_checked(1).map(|(tag, rest)| (tag, rest, rest.parse::<u16>())) {
                Some((tag @ ("B" | "W"), list, _)) => {
                    let side = usize::from(tag == "W");
                    lists[side] += 1;
                    list.split(',')
                        .filter(|item| !item.is_empty())
                        .try_for_each(|item| pieces.add(side, item))?;
                }
                Some(("H", _, Ok(plies))) => quiet_plies = QUIET_LIMIT.min(plies.into()),
                Some(("F", _, Ok(_))) => {}
                _ => {
                    return Err(PositionError(format!(
                        "`{field:.20}` is no list of pieces, such as W21,22,K30"
                    )));
                }
            }
        }
        require(lists == [1; 2], "it needs one list of pieces for each side, as in B:W21-32:B1-12")?;
        require(pieces.sides.iter().all(|&set| count(set) <= 12), "a side has more than 12 pieces")?;
        require(pieces.sides[next.opponent().index()] != 0, "the side that has just moved has no piece")?;
        let uncrowned = (pieces.sides[0] & FAR_ROW[0] | pieces.sides[1] & FAR_ROW[1]) & !pieces.kings;
        require(uncrowned == 0, "a man on the far row must be a king")?;
        Ok(Self::new(pieces, next, quiet_plies))
    }
}

fn parse_square(text: &str) -> Option<u64> {
    text.parse().ok().filter(|number| (1..=32).contains(number)).map(bit)
}

impl Pieces {
    /// Adds what an item such as `21`, `K30` or `1-12` stands for.
    fn add(&mut self, side: usize, item: &str) -> Result<(), PositionError> {
        let range = item.strip_prefix('K').unwrap_or(item);
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let ends = parse_square(first).zip(parse_square(last)).filter(|(first, last)| first <= last);
        let (first, last) =
            ends.ok_or_else(|| PositionError(format!("`{item:.20}` is no square from 1 to 32")))?;
        let set = (2 * last - first) & BOARD;
        require(
            set & (self.sides[0] | self.sides[1]) == 0,
            format!("`{item:.20}` names a square a second time"),
        )?;
        self.sides[side] |= set;
        self.kings |= if item.starts_with('K') { set } else { 0 };
        Ok(())
    }
}

impl Appearance for Draughts {
    fn look(&self) -> Look {
        let grid = Grid::new(Surface::Chequered, 8, 8, |x, y| {
            if (x + y) % 2 == 0 {
                return Cell::default();
            }
            let square = bit((4 * y + x / 2 + 1) as u8);
            Cell {
                piece: owner(self.pieces.sides, square.trailing_zeros() as u8),
                kind: (self.pieces.kings & square != 0).then_some(PieceKind::CROWNED),
                action: Some(number(square)),
                ..Cell::default()
            }
        });
        let ending = self.ending.map(|ending| match ending {
            Ending::NoMove => "no move left",
            Ending::Draw(Draw::MoveLimit) => "the forty-move rule",
            Ending::Draw(Draw::Repetition) => "threefold repetition",
        });
        Look {
            grid: Some(grid.labelled([""; 0], (0..8).map(|row| format!("{}-{}", 4 * row + 1, 4 * row + 4)))),
            player_names: ["Black", "White"],
            ending: ending.map(Into::into),
            ..Look::default()
        }
    }

    fn rules_text(&self) -> Option<String> {
        Some(RULES.into())
    }
}
