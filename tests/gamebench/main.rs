//! Tests of the program, the example games and the guide.

mod commands;
mod examples;
mod program;
mod guide;
