//! Rows are pasted together from snippets that were rendered before the run. A snippet is padded
//! to a fixed size, so pasting it is one wide store; the next paste overwrites the padding.

/// At most `N` bytes of text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Snippet<const N: usize> {
    padded: [u8; N],
    len: u8,
}

impl<const N: usize> Snippet<N> {
    pub(crate) const EMPTY: Self = Self { padded: [0; N], len: 0 };

    pub(crate) fn new(text: impl AsRef<[u8]>) -> Self {
        Self::EMPTY.with(text.as_ref())
    }

    /// This snippet followed by `text`, which must fit.
    pub(crate) const fn with(mut self, text: &[u8]) -> Self {
        let (_, spare) = self.padded.split_at_mut(self.len as usize);
        spare.split_at_mut(text.len()).0.copy_from_slice(text);
        self.len += text.len() as u8;
        self
    }

    pub(crate) const fn as_bytes(&self) -> &[u8] {
        self.padded.split_at(self.len as usize).0
    }
}

/// The place where the next bytes of a row go.
pub(crate) struct Cursor<'a> {
    bytes: &'a mut [u8],
    len: usize,
}

impl Cursor<'_> {
    #[inline(always)]
    pub(crate) fn paste<const N: usize>(&mut self, snippet: &Snippet<N>) {
        self.bytes[self.len..self.len + N].copy_from_slice(&snippet.padded);
        self.len += usize::from(snippet.len);
    }

    /// Takes back the last byte.
    #[inline(always)]
    pub(crate) fn back_up(&mut self) {
        self.len -= 1;
    }

    /// For users' text, whose length has no small bound.
    #[inline(always)]
    pub(crate) fn write(&mut self, text: &[u8]) {
        self.bytes[self.len..self.len + text.len()].copy_from_slice(text);
        self.len += text.len();
    }
}

/// Rows on their way out. The memory is reused, and never cleared.
#[derive(Default)]
pub(crate) struct RowBuffer {
    bytes: Vec<u8>,
    len: usize,
}

impl RowBuffer {
    /// Writes a row for each item: `prefix`, a number that counts up from `first`, and what `rest`
    /// adds, which is at most `widest` bytes with its padding.
    #[inline(always)]
    pub(crate) fn numbered<T>(
        &mut self,
        prefix: &str,
        first: u64,
        mut items: &[T],
        widest: usize,
        mut rest: impl FnMut(&T, &mut Cursor<'_>),
    ) {
        const HEAD: usize = 32;
        let mut number = first;
        while !items.is_empty() {
            // A thousand rows share all but their last three digits, which come from a table.
            let (thousands, units) = (number / 1000, (number % 1000) as usize);
            let mut head = Snippet::<HEAD>::new(prefix);
            let mut digits = &DIGITS[units..];
            if thousands > 0 {
                head = head.with(itoa::Buffer::new().format(thousands).as_bytes());
                digits = &THREE_DIGITS[units..];
            }
            let (part, later) = items.split_at(items.len().min(digits.len()));

            let mut cursor = self.cursor(part.len() * (HEAD + 4 + widest));
            for (item, digits) in part.iter().zip(digits) {
                cursor.paste(&head);
                cursor.paste(digits);
                rest(item, &mut cursor);
            }
            self.len = cursor.len;
            number += part.len() as u64;
            items = later;
        }
    }

    fn cursor(&mut self, room: usize) -> Cursor<'_> {
        if self.bytes.len() < self.len + room {
            self.bytes.resize(self.len + room, 0);
        }
        Cursor { bytes: &mut self.bytes, len: self.len }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The rows so far; the buffer starts again.
    pub(super) fn take(&mut self) -> &[u8] {
        &self.bytes[..std::mem::take(&mut self.len)]
    }
}

static DIGITS: [Snippet<4>; 1000] = decimals(1);
static THREE_DIGITS: [Snippet<4>; 1000] = decimals(100);

/// The numbers below 1000, with zeros in front up to the place of `lowest_first_place`.
const fn decimals(lowest_first_place: usize) -> [Snippet<4>; 1000] {
    let mut table = [Snippet::EMPTY; 1000];
    let mut number = 0;
    while number < table.len() {
        let mut place = 100;
        while place > 0 {
            if place <= number || place <= lowest_first_place {
                table[number] = table[number].with(&[b'0' + (number / place % 10) as u8]);
            }
            place /= 10;
        }
        number += 1;
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_match_the_standard_library_across_every_change_of_width() {
        for first in (0..20).map(|power| 10u64.pow(power).saturating_sub(1200)) {
            let mut buffer = RowBuffer::default();
            buffer.numbered("For round ", first, &[(); 2500], 1, |(), row| row.write(b"\n"));
            let expected: String =
                (first..first + 2500).map(|n| format!("For round {n}\n")).collect();
            assert_eq!(buffer.take(), expected.as_bytes(), "from {first}");
        }
    }
}
