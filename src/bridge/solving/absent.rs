//! A stub that replaces this folder in a build without the feature `solver`.

use std::io;

use super::{Deal, TrickTable, formula::Program};

#[derive(Default)]
pub(super) struct Solver {}

impl Solver {
    pub(super) fn threads(&self) -> usize {
        1
    }

    pub(super) fn settle(
        &self,
        _: Vec<(Deal, Program)>,
        _: Option<u64>,
    ) -> io::Result<Vec<TrickTable>> {
        let cause = "double-dummy tricks need handmill's feature `solver`";
        Err(io::Error::new(io::ErrorKind::Unsupported, cause))
    }
}
