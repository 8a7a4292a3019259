//! Games and engines chosen at run time, for the command line, the arena and the frontends.

mod any;
mod appearance;
mod batch;
mod builder;
pub(crate) mod built_in;
mod catalog;
mod codes;
mod copy_make;
mod game;
mod options;
mod plane_model;
mod stones;
mod sum;
mod variant;

pub use any::{AnyBoard, AnyEngine, AnyMove, AnySolver, Playable};
pub use appearance::{Appearance, Cell, Colours, Counter, Grid, Look, Mark, PieceKind, Surface, Unit};
pub use batch::BatchHeuristic;
pub use builder::VariantBuilder;
pub use catalog::{Evaluator, HeuristicInfo};
pub use codes::Codes;
pub use copy_make::{CopyMake, State};
pub use game::{Game, OptionInfo};
pub use options::{OptionError, Options, Spec};
pub use plane_model::{PlaneHeuristic, PlaneModel};
pub use stones::{Point, Scoring, StoneBoard};
pub use variant::{EngineKind, NetworkLoader, Variant};
