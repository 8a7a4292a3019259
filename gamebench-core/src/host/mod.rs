//! Games and engines chosen at run time, for the command line, the arena and the frontends.

mod any;
mod appearance;
mod catalog;
mod codes;
mod game;
mod options;
mod stones;

pub use any::{AnyBoard, AnyEngine, AnyMove, AnySolver, Playable};
pub use appearance::{Appearance, Cell, Colours, Counter, Grid, Look, Mark, PieceKind, Surface, Unit};
pub use catalog::{EngineInfo, Evaluator, HeuristicInfo, built_in_engines};
pub use codes::Codes;
pub use game::{Game, OptionInfo, Variant, VariantBuilder};
pub use options::{OptionError, Options, Spec};
pub use stones::{Point, Scoring, StoneBoard};
