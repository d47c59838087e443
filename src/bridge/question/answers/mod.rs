//! What can be asked of a [`Question`](super::Question): about one file for each command.

#[cfg(feature = "solver")]
pub(super) mod leads;
mod odds;
pub(super) mod picks;
#[cfg(feature = "solver")]
pub(super) mod solutions;
mod stats;
pub(super) mod tables;
