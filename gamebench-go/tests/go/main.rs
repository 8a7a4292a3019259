//! Tests of the rules, the scorer and the engine.

mod corpus;
mod diagrams;
mod perft;
