//! One game of a file, as far as it can be read without the game's rules.

use gamebench_core::Notation;
use gamebench_core::host::{Spec, StoneBoard};

use crate::sgf::{Properties, private};
use crate::text::List;
use crate::{RecordError, Tree};

#[derive(Clone, Debug)]
pub(crate) struct Draft {
    /// All of the game, or only its root while the moves are still a `list`.
    pub tree: Tree,
    /// Moves that only the game can read.
    pub list: Option<List>,
    pub origin: Origin,
    /// The game and the options that the file names in our own terms.
    pub spec: Option<Spec>,
    pub dimensions: Option<(u8, u8)>,
    pub notes: Vec<String>,
}

/// The format, with its name for the rules. SGF has that among its properties.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Sgf,
    Psq { league: Option<String> },
    PenteOrg { game: Option<String> },
    List,
}

impl Origin {
    /// The name under which a game declares that it speaks the format. Every game has move lists.
    pub fn format(&self) -> Option<&'static str> {
        match self {
            Self::Sgf => Some("sgf"),
            Self::Psq { .. } => Some("psq"),
            Self::PenteOrg { .. } => Some("pente.org"),
            Self::List => None,
        }
    }
}

impl Draft {
    pub fn new(origin: Origin, line: usize) -> Self {
        let tree = Tree::new(Properties::default(), line);
        Self { tree, list: None, origin, spec: None, dimensions: None, notes: Vec::new() }
    }

    /// The whole tree in the game that begins with `usual`, and the board that it starts from.
    pub fn complete<B: Notation + StoneBoard>(
        &self,
        usual: B,
        notes: &mut Vec<String>,
    ) -> Result<(Tree, B), RecordError> {
        let mut tree = self.tree.clone();
        let mut start = usual;
        if let Some(text) = tree.properties(tree.root()).simple_text(private::POSITION) {
            let wrong = |cause| {
                RecordError::invalid(tree.line_in_file(tree.root()), format!("the start position: {cause}"))
            };
            start = start.parse_position(&text).map_err(wrong)?;
        }
        match (&self.list, &self.origin) {
            (Some(list), Origin::PenteOrg { .. }) => {
                crate::text::grow_pente_org(list, &mut tree, start.dimensions())?
            }
            (Some(list), _) => start = list.grow(&mut tree, start, notes)?,
            (None, _) => {}
        }
        Ok((tree, start))
    }
}

pub(crate) fn check_dimensions(wanted: Option<(u8, u8)>, board: &impl StoneBoard) -> Result<(), RecordError> {
    let (width, height) = board.dimensions();
    match wanted.filter(|&wanted| width > 0 && wanted != (width, height)) {
        Some((x, y)) => Err(RecordError::Mismatch(format!(
            "the record's board is {x}x{y}, but the game's is {width}x{height}"
        ))),
        None => Ok(()),
    }
}
