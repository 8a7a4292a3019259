//! Tests of the rules, the scorer and the engine.

mod corpus;
mod diagrams;
mod engine;
mod fen;
mod gnugo;
mod perft;
mod referee;
mod rule_sets;
mod rules;
mod scoring;
mod textbook;
