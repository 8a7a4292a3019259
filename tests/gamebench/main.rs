//! Tests of the program, the example games and the guide.

mod commands;
mod examples;
mod outside;
mod program;
mod guide;
