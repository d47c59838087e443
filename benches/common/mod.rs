//! What the whole-process benchmarks share.

#![allow(dead_code, reason = "each benchmark uses a part")]

pub mod inputs;
pub mod late_walls;
mod respell;
pub mod timing;
