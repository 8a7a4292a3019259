//! Tests of the rules, the scorer and the engine.

mod perft;
