//! Keeps as many lines as it can on their notation's fast path.

use super::{LineNotation, header::Header, lines, tidy::tidy};
use crate::bulk::Batch;

#[derive(Default)]
pub(super) struct FastLane {
    /// The cases of some rows, one on each line.
    column: Vec<u8>,
    tidied: Vec<u8>,
    /// An attempt has a fixed cost, so after each that gets nowhere, more lines go without one.
    lines_to_wait: u32,
    next_wait: u32,
}

impl FastLane {
    /// Reads lines off the front of `text`, as they are or tidied, up to one that needs the general
    /// reader. Gives how many.
    #[inline(always)]
    pub(super) fn read<N: LineNotation>(
        &mut self,
        notation: &mut N,
        header: Option<Header>,
        text: &mut &[u8],
        batch: &mut Batch<'_, N::Case>,
    ) -> u64 {
        const LONGEST_WAIT: u32 = 256;
        if self.lines_to_wait > 0 {
            self.lines_to_wait -= 1;
            return 0;
        }
        let mut lines = if header.is_none() { notation.read_usual(text, batch) } else { 0 };
        if lines <= 1 {
            lines += self.read_untidy(notation, header, text, batch);
        }
        self.lines_to_wait = if lines <= 2 { self.next_wait } else { 0 };
        self.next_wait = if lines <= 2 { LONGEST_WAIT.min(2 * self.next_wait + 1) } else { 0 };
        lines
    }

    fn read_untidy<N: LineNotation>(
        &mut self,
        notation: &mut N,
        header: Option<Header>,
        text: &mut &[u8],
        batch: &mut Batch<'_, N::Case>,
    ) -> u64 {
        // Tidying is wasted beyond a line that fails, so it starts small.
        const WINDOWS: [usize; 2] = [1 << 10, 8 << 10];
        let (mut window, mut lines) = (WINDOWS[0], 0);
        loop {
            let whole = lines::whole(&text[..text.len().min(window)]);
            let (whole, cases) =
                header.map_or((whole, whole), |header| column(header, whole, &mut self.column));
            let (tidied, len) = tidy(batch.simd(), cases, &mut self.tidied);
            let mut rest = tidied;
            let read = notation.read_usual(&mut rest, batch);
            if whole.is_empty() || tidied.len() - rest.len() < len {
                return lines + skip_data(text, read);
            }
            lines += lines::count(whole);
            (*text, window) = (&text[whole.len()..], WINDOWS[1].min(2 * window));
        }
    }
}

/// Takes lines off `text` until `wanted` of them have held data, and gives how many it took.
fn skip_data(text: &mut &[u8], mut wanted: u64) -> u64 {
    let mut lines = 0;
    while wanted > 0 {
        wanted -= u64::from(lines::holds_data(lines::take(text)));
        lines += 1;
    }
    lines
}

/// The first rows of `text` that have a case and no place in a group, and those cases as lines.
fn column<'t>(header: Header, text: &'t [u8], cases: &'t mut Vec<u8>) -> (&'t [u8], &'t [u8]) {
    cases.clear();
    let mut rest = text;
    loop {
        let len = text.len() - rest.len();
        let line = lines::take(&mut rest);
        let row = header.row(line);
        let has_place = row.labels.is_some_and(|[_, place]| !place.is_empty());
        if has_place || !lines::holds_data(line) || !lines::holds_data(&line[row.case.clone()]) {
            return (&text[..len], cases);
        }
        cases.extend_from_slice(&line[row.case]);
        cases.push(b'\n');
    }
}
