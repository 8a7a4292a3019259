//! UGI, Gomocup and GTP at both ends.
//!
//! [`OutsideEngine`] makes another program an ordinary [`Engine`](gamebench_core::Engine).

mod client;
mod lines;
mod protocol;
mod vocabulary;

pub use client::{OutsideEngine, Program, build_engine, outside_engines};
pub use lines::MAX_LINE_BYTES;
pub use protocol::Protocol;
