use super::{FastPath, Header, InputSyntax, Keeper, Sheet, SheetRow, Splitter};
use crate::{SimdLevel, bulk::source::lines::testing::cases};

pub(crate) fn header(line: &str) -> Header {
    Header::new(line.as_bytes())
}

/// Calls `read` with the first row of some CSV.
pub(crate) fn with_row<T>(text: &[u8], read: impl FnOnce(&SheetRow<'_>) -> T) -> T {
    read(&Splitter::new(text, b',').row(0))
}

/// The cases that the fast path takes from the first `rows` below a `header`.
pub(crate) fn bare_cases<G: InputSyntax>(game: &G, header: &str, rows: &[u8]) -> Vec<G::Case> {
    let sheet = Sheet::under_header(game, header.as_bytes()).unwrap().unwrap();
    let (mut splitter, keeper) = (Splitter::new(rows, b','), Keeper::Table(0));
    cases(SimdLevel::default(), |batch| {
        sheet.read_bare(rows, &mut 0, &mut splitter, &mut FastPath::default(), &keeper, batch);
    })
}
