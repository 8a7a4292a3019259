//! UGI, UCI, Gomocup and GTP at both ends.
//!
//! [`OutsideEngine`] makes another program an ordinary [`Engine`](gamebench_core::Engine), and
//! [`serve`] makes one of our engines a program for others to run.

mod client;
mod flavour;
mod lines;
mod protocol;
mod server;
mod vocabulary;

pub use client::{OutsideEngine, Program, build_engine, outside_engines};
pub use lines::{Input, LineReader, MAX_LINE_BYTES};
pub use protocol::Protocol;
pub use server::{Host, ServeError, serve};
