//! Keeps as many lines as it can on their notation's fast path.

use super::{LineSyntax, tidy::tidy};
use crate::bulk::{Batch, source::text};

#[derive(Default)]
pub(in crate::bulk::source) struct FastPath {
    tidied: Vec<u8>,
    /// The lines to go until the next attempt. An attempt has a fixed cost, so each failure doubles
    /// the wait.
    backoff_left: u32,
    next_backoff: u32,
}

impl FastPath {
    /// Reads lines off the front of `text`, as they are or tidied, up to one that needs the general
    /// reader. Returns how many.
    #[inline(always)]
    pub(super) fn read<S: LineSyntax>(
        &mut self,
        syntax: &S,
        text: &mut &[u8],
        batch: &mut Batch<'_, S::Case>,
    ) -> u64 {
        self.attempt(|path| match syntax.read_fast(text, batch) {
            few @ ..2 => few + path.read_untidy(syntax, text, batch),
            lines => lines,
        })
    }

    /// Calls `read`, unless backing off after failed attempts. Returns the number of lines read.
    #[inline(always)]
    pub(in crate::bulk::source) fn attempt(&mut self, read: impl FnOnce(&mut Self) -> u64) -> u64 {
        const MAX_BACKOFF: u32 = 256;
        if self.backoff_left > 0 {
            self.backoff_left -= 1;
            return 0;
        }
        let lines = read(self);
        self.backoff_left = if lines <= 2 { self.next_backoff } else { 0 };
        self.next_backoff = if lines <= 2 { MAX_BACKOFF.min(2 * self.next_backoff + 1) } else { 0 };
        lines
    }

    /// The sizes of the windows to tidy. They start small, as tidying past a line that fails is
    /// wasted.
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

    /// Tidies and reads complete lines. If there are none, or some are left unread, it fails with
    /// the number of non-blank lines that it read.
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

/// Consumes lines from `text` until `wanted` of them have held data. Returns how many it consumed.
fn skip_data(text: &mut &[u8], mut wanted: u64) -> u64 {
    let mut lines = 0;
    while wanted > 0 && !text.is_empty() {
        wanted -= u64::from(text::holds_data(text::take_line(text)));
        lines += 1;
    }
    lines
}
