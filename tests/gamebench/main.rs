//! Tests of the program, the example games and the guide.

mod examples;
mod guide;
