//! Rows are pasted together from snippets that were rendered before the run. A snippet is padded
//! to a fixed size, so pasting it is one wide store; the next paste overwrites the padding.

/// Fewer than `N` bytes of text. The last byte of the padding holds the length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Snippet<const N: usize>([u8; N]);

impl<const N: usize> Snippet<N> {
    pub(crate) const EMPTY: Self = Self([0; N]);

    pub(crate) fn new(text: impl AsRef<[u8]>) -> Self {
        Self::EMPTY.with(text.as_ref())
    }

    /// This snippet followed by `text`, which must fit.
    pub(crate) const fn with(mut self, text: &[u8]) -> Self {
        let len = self.len();
        let (_, spare) = self.0.split_at_mut(N - 1).0.split_at_mut(len as usize);
        spare.split_at_mut(text.len()).0.copy_from_slice(text);
        self.0[N - 1] = len + text.len() as u8;
        self
    }

    pub(crate) const fn as_bytes(&self) -> &[u8] {
        self.0.split_at(self.len() as usize).0
    }

    pub(crate) const fn len(&self) -> u8 {
        self.0[N - 1]
    }
}

/// What [`Cursor::spell`] needs.
pub(crate) const SPELLING_ROOM: usize = 256 + 4;

/// The place where the next bytes of a row go.
pub(crate) struct Cursor<'a> {
    bytes: &'a mut [u8],
    /// Narrow, so that the compiler needs no check for overflow.
    len: u32,
}

impl Cursor<'_> {
    #[inline(always)]
    pub(crate) fn paste<const N: usize>(&mut self, snippet: &Snippet<N>) {
        self.put(&snippet.0, snippet.len().into());
    }

    #[inline(always)]
    pub(crate) fn write(&mut self, text: &[u8]) {
        self.put(text, text.len() as u32);
    }

    #[inline(always)]
    pub(crate) fn number(&mut self, number: u64) {
        self.write(itoa::Buffer::new().format(number).as_bytes());
    }

    /// The next `N` bytes, to be filled in.
    #[inline(always)]
    pub(crate) fn next<const N: usize>(&mut self) -> &mut [u8; N] {
        let start = self.len as usize;
        self.len += N as u32;
        self.bytes[start..].first_chunk_mut().expect("a row is no wider than it says")
    }

    /// Lets `write` fill in some bytes, and say how many. No place that a byte can name is out of
    /// bounds, nor the four bytes from there.
    #[inline(always)]
    pub(crate) fn spell(&mut self, write: impl FnOnce(&mut [u8; SPELLING_ROOM]) -> u8) {
        let start = self.len;
        self.len = start + u32::from(write(self.next()));
    }

    /// Takes back the last byte.
    #[inline(always)]
    pub(crate) fn back_up(&mut self) {
        self.len -= 1;
    }

    /// Starts each row with `head`, its last `width` bytes replaced by the row's own digits.
    #[inline(never)]
    fn rows<const N: usize, T>(
        &mut self,
        head: Snippet<N>,
        width: usize,
        rows: impl Iterator<Item = (T, u32)>,
        rest: &impl Fn(T, &mut Cursor<'_>) -> bool,
    ) {
        // A copy of the cursor can stay in registers.
        let mut cursor = Cursor { bytes: self.bytes, len: self.len };
        let digits_at = (usize::from(head.len()) - width).min(N - 4);
        for (item, digits) in rows {
            let start = cursor.len;
            cursor.put(&head.0, head.len().into())[digits_at..][..4]
                .copy_from_slice(&digits.to_le_bytes());
            let is_kept = rest(item, &mut cursor);
            cursor.len = std::hint::select_unpredictable(is_kept, cursor.len, start);
        }
        self.len = cursor.len;
    }

    /// Stores all of `padded`, and moves on by `len`.
    #[inline(always)]
    pub(crate) fn put(&mut self, padded: &[u8], len: u32) -> &mut [u8] {
        let start = self.len as usize;
        self.len += len;
        let place = &mut self.bytes[start..start + padded.len()];
        place.copy_from_slice(padded);
        place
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
    /// adds, which is at most `widest` bytes with its padding. `rest` says whether to keep the row.
    #[inline(always)]
    pub(crate) fn numbered<T>(
        &mut self,
        prefix: &str,
        first: u64,
        mut items: &[T],
        widest: usize,
        rest: impl Fn(&T, &mut Cursor<'_>) -> bool,
    ) {
        let mut number = first;
        while !items.is_empty() {
            let head =
                Snippet::<32>::new(prefix).with(itoa::Buffer::new().format(number).as_bytes());
            // Rows that differ only in their last three digits, or fewer, share a head.
            let width = (head.as_bytes().len() - prefix.len()).min(3);
            let digits = &DIGITS[(number % 1000) as usize..10usize.pow(width as u32)];
            let (part, later) = items.split_at(items.len().min(digits.len()));

            let rows = part.iter().zip(digits.iter().map(|digits| digits >> (8 * (3 - width))));
            self.append(part.len() * (32 + widest), |cursor| {
                if head.len() < 16 {
                    cursor.rows(Snippet::<16>::new(head.as_bytes()), width, rows, &rest);
                } else {
                    cursor.rows(head, width, rows, &rest);
                }
            });
            number += part.len() as u64;
            items = later;
        }
    }

    /// Lets `write` add up to `room` bytes, padding included.
    #[inline(always)]
    pub(super) fn append(&mut self, room: usize, write: impl FnOnce(&mut Cursor<'_>)) {
        if self.bytes.len() < self.len + room {
            self.bytes.resize(self.len + room, 0);
        }
        let mut cursor = Cursor { bytes: &mut self.bytes[self.len..], len: 0 };
        write(&mut cursor);
        self.len += cursor.len as usize;
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The rows so far; the buffer starts again.
    pub(super) fn take(&mut self) -> &[u8] {
        &self.bytes[..std::mem::take(&mut self.len)]
    }
}

/// `000` to `999`, the first digit in the lowest byte.
static DIGITS: [u32; 1000] = {
    let mut table = [0; 1000];
    let mut number = 0;
    while number < 1000 {
        table[number as usize] = u32::from_le_bytes(*b"000\0")
            + number / 100
            + ((number / 10 % 10) << 8)
            + ((number % 10) << 16);
        number += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_match_the_standard_library_across_every_change_of_width() {
        for first in (0..19).map(|power| 10u64.pow(power).saturating_sub(1200)) {
            let mut buffer = RowBuffer::default();
            buffer.numbered("For round ", first, &[(); 2500], 1, |(), row| {
                row.write(b"\n");
                true
            });
            let expected: String =
                (first..first + 2500).map(|n| format!("For round {n}\n")).collect();
            assert_eq!(buffer.take(), expected.as_bytes(), "from {first}");
        }
    }
}
