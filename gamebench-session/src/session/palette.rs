//! The colours of a game, where it has left some of them open.

use gamebench_core::{Look, Player, Surface};

const BLACK: u32 = 0x1c1d20;
const WHITE: u32 = 0xf1f0eb;
const RED: u32 = 0xe0302a;
const YELLOW: u32 = 0xf8c821;

const NAMED: [(&str, u32); 9] = [
    ("black", BLACK),
    ("dark", BLACK),
    ("white", WHITE),
    ("light", WHITE),
    ("red", RED),
    ("yellow", YELLOW),
    ("blue", 0x2f6fd6),
    ("green", 0x2f9e55),
    ("orange", 0xf08a24),
];

/// Colours as `0xRRGGBB`.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    /// By [`Player::index`].
    pub players: [u32; 2],
    /// The board's own.
    pub board: u32,
}

impl Palette {
    /// The colours of `look`, with the usual ones where it names none.
    pub fn of(look: &Look) -> Self {
        let surface = look.grid.as_ref().map_or(Surface::Pits, |grid| grid.surface);
        let named = |name| NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|it| it.1);
        let players = look.colours.players.unwrap_or(match look.player_names.map(named) {
            [Some(first), Some(second)] => [first, second],
            _ if surface == Surface::Slots => [RED, YELLOW],
            _ => [BLACK, WHITE],
        });
        let board = look.colours.board.unwrap_or(match surface {
            Surface::Intersections | Surface::Hexagons => 0xe6ba70,
            Surface::Squares => 0x248253,
            Surface::Chequered => 0xac7d52,
            Surface::Slots => 0x2459c9,
            Surface::Pits => 0xcd9c52,
        });
        Self { players, board }
    }

    /// Whose pieces are the darker ones.
    pub fn darker_player(&self) -> Player {
        let [first, second] = self.players.map(brightness);
        if first <= second { Player::First } else { Player::Second }
    }

    /// Black or white, whichever can be read on `colour`.
    pub fn ink_on(colour: u32) -> u32 {
        if brightness(colour) < 125 { WHITE } else { BLACK }
    }
}

/// The luma of ITU-R BT.601, from 0 to 255.
fn brightness(colour: u32) -> u32 {
    let [_, red, green, blue] = colour.to_be_bytes().map(u32::from);
    (299 * red + 587 * green + 114 * blue) / 1000
}
