//! Keeps as many lines as it can on their notation's fast path.

use super::{LineSyntax, tidy::tidy};
use crate::bulk::{Batch, source::text};

#[derive(Default)]
pub(in crate::bulk::source) struct FastPath {
    tidied: Vec<u8>,
    /// An attempt has a fixed cost, so after each that gets nowhere, more lines go without one.
    lines_to_wait: u32,
    next_wait: u32,
}

impl FastPath {
    /// Reads lines off the front of `text`, as they are or tidied, up to one that needs the general
    /// reader. Gives how many.
    #[inline(always)]
    pub(super) fn read<S: LineSyntax>(
        &mut self,
        syntax: &S,
        text: &mut &[u8],
        batch: &mut Batch<'_, S::Case>,
    ) -> u64 {
        self.attempt(|lane| match syntax.read_fast(text, batch) {
            few @ ..2 => few + lane.read_untidy(syntax, text, batch),
            lines => lines,
        })
    }

    /// Lets `read` try for some lines, unless its last tries got nowhere. Gives how many it read.
    #[inline(always)]
    pub(in crate::bulk::source) fn attempt(&mut self, read: impl FnOnce(&mut Self) -> u64) -> u64 {
        const LONGEST_WAIT: u32 = 256;
        if self.lines_to_wait > 0 {
            self.lines_to_wait -= 1;
            return 0;
        }
        let lines = read(self);
        self.lines_to_wait = if lines <= 2 { self.next_wait } else { 0 };
        self.next_wait = if lines <= 2 { LONGEST_WAIT.min(2 * self.next_wait + 1) } else { 0 };
        lines
    }

    /// Tidying is wasted beyond a line that fails, so it starts with few bytes and takes more.
    pub(in crate::bulk::source) fn windows() -> impl Iterator<Item = usize> {
        [1 << 10, 2 << 10, 4 << 10].into_iter().chain(std::iter::repeat(8 << 10))
    }

    fn read_untidy<S: LineSyntax>(
        &mut self,
        syntax: &S,
        text: &mut &[u8],
        batch: &mut Batch<'_, S::Case>,
    ) -> u64 {
        let mut lines = 0;
        for window in Self::windows() {
            let whole = text::whole_lines(&text[..text.len().min(window)]);
            if let Err(read) = self.read_tidied(syntax, whole, batch) {
                return lines + skip_data(text, read);
            }
            lines += text::count_lines(whole);
            *text = &text[whole.len()..];
        }
        lines
    }

    /// Reads whole lines. Unless there are some and it reads them all, it fails with the number
    /// that it did read, blank ones aside.
    pub(in crate::bulk::source) fn read_tidied<S: LineSyntax>(
        &mut self,
        syntax: &S,
        lines: &[u8],
        batch: &mut Batch<'_, S::Case>,
    ) -> Result<(), u64> {
        let words = &lines[..syntax.only_words(lines)];
        let (tidied, len) = tidy(batch.simd(), words, &mut self.tidied);
        let mut rest = tidied;
        let read = syntax.read_fast(&mut rest, batch);
        let is_all = words.len() == lines.len() && tidied.len() - rest.len() >= len;
        if is_all && !lines.is_empty() { Ok(()) } else { Err(read) }
    }
}

/// Takes lines off `text` until `wanted` of them have held data, and gives how many it took.
fn skip_data(text: &mut &[u8], mut wanted: u64) -> u64 {
    let mut lines = 0;
    while wanted > 0 && !text.is_empty() {
        wanted -= u64::from(text::holds_data(text::take_line(text)));
        lines += 1;
    }
    lines
}
