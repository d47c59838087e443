//! Keeps as many lines as it can on their notation's fast path.

use super::{LineNotation, lines, tidy::tidy};
use crate::bulk::Batch;

#[derive(Default)]
pub(super) struct FastLane {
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
        notation: &N,
        text: &mut &[u8],
        batch: &mut Batch<'_, N::Case>,
    ) -> u64 {
        const LONGEST_WAIT: u32 = 256;
        if self.lines_to_wait > 0 {
            self.lines_to_wait -= 1;
            return 0;
        }
        let mut lines = read_usual(notation, text, batch);
        if lines <= 1 {
            lines += self.read_untidy(notation, text, batch);
        }
        self.lines_to_wait = if lines <= 2 { self.next_wait } else { 0 };
        self.next_wait = if lines <= 2 { LONGEST_WAIT.min(2 * self.next_wait + 1) } else { 0 };
        lines
    }

    fn read_untidy<N: LineNotation>(
        &mut self,
        notation: &N,
        text: &mut &[u8],
        batch: &mut Batch<'_, N::Case>,
    ) -> u64 {
        // Tidying is wasted beyond a line that fails, so it starts small.
        const WINDOWS: [usize; 2] = [1 << 10, 8 << 10];
        let (mut window, mut lines) = (WINDOWS[0], 0);
        loop {
            let whole = lines::whole(&text[..text.len().min(window)]);
            let (tidied, len) = tidy(batch.simd(), whole, &mut self.tidied);
            let mut rest = tidied;
            let cases = read_usual(notation, &mut rest, batch);
            if whole.is_empty() || tidied.len() - rest.len() < len {
                return lines + skip_cases(text, cases);
            }
            lines += lines::count(whole);
            (*text, window) = (&text[whole.len()..], WINDOWS[1].min(2 * window));
        }
    }
}

/// Gives the number of cases, which is also that of the lines.
fn read_usual<N: LineNotation>(
    notation: &N,
    text: &mut &[u8],
    batch: &mut Batch<'_, N::Case>,
) -> u64 {
    let simd = batch.simd();
    batch.fill(|cases, most| *text = &text[notation.parse_usual(simd, text, cases, most)..])
}

/// Takes the lines up to the end of this many cases off `text`, and gives how many those are.
fn skip_cases(text: &mut &[u8], mut cases: u64) -> u64 {
    let mut lines = 0;
    while cases > 0 {
        cases -= u64::from(lines::holds_data(lines::take(text)));
        lines += 1;
    }
    lines
}
