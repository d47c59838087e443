//! Text is pasted together from snippets that were rendered before the run. A snippet is padded
//! to a fixed size, so pasting it is one wide store; the next paste overwrites the padding.

/// Fewer than `N` bytes of text. The last byte of the padding holds the length.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Snippet<const N: usize>(pub [u8; N]);

/// A snippet that one vector store pastes.
pub(crate) type Short = Snippet<32>;

impl Short {
    /// The spare snippets that a slice needs at its end, as rendering one may overwrite this many.
    pub(in crate::bulk) const SLACK: usize = ROOM_FOR_A_CASE / size_of::<Self>();
}

impl<const N: usize> Snippet<N> {
    /// The longest text that fits.
    pub(crate) const MAX_LEN: usize = N - 1;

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

/// No hand, wall or cell takes more in any notation, padding included.
pub(crate) const ROOM_FOR_A_CASE: usize = 1 << 10;

/// What [`Cursor::write_with`] needs.
const WRITE_ROOM: usize = 256 + 32;

/// A write position in a byte buffer.
pub(crate) struct Cursor<'a> {
    bytes: &'a mut [u8],
    /// Narrow, so that the compiler needs no check for overflow.
    len: u32,
}

impl Cursor<'_> {
    /// Where it is now.
    #[inline(always)]
    pub(in crate::bulk) fn mark(&self) -> u32 {
        self.len
    }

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
        if number >= 100_000_000 {
            return self.write(itoa::Buffer::new().format(number).as_bytes());
        }
        // Splits the eight digits in halves three times, which leaves one in each byte.
        let fours = (number / 10_000) | (number % 10_000) << 32;
        let hundreds = (fours * 10_486) >> 20 & 0x7f_0000_007f;
        let twos = hundreds | (fours - 100 * hundreds) << 16;
        let tens = (twos * 103) >> 10 & 0x000f_000f_000f_000f;
        let digits = tens | (twos - 10 * tens) << 8;
        let zeros = (digits | 1 << 56).trailing_zeros() / 8;
        self.put(&((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes(), 8 - zeros);
    }

    /// The next `N` bytes, to be filled in.
    #[inline(always)]
    pub(crate) fn next<const N: usize>(&mut self) -> &mut [u8; N] {
        let start = self.len as usize;
        self.len += N as u32;
        &mut self.bytes[start..start + N].as_chunks_mut().0[0]
    }

    /// Lets `write` fill in some bytes and return how many. The array is so long that a store of 32
    /// bytes at any `u8` offset needs no bounds check.
    #[inline(always)]
    pub(crate) fn write_with(&mut self, write: impl FnOnce(&mut [u8; WRITE_ROOM]) -> u8) {
        let start = self.len;
        self.len = start + u32::from(write(self.next()));
    }

    /// Takes back the last byte.
    #[inline(always)]
    pub(crate) fn back_up(&mut self) {
        self.len -= 1;
    }

    /// Stores all of `padded`, and moves on by `len`.
    #[inline(always)]
    pub(crate) fn put(&mut self, padded: &[u8], len: u32) -> &mut [u8] {
        let start = self.len as usize;
        self.len += len;
        let stored = &mut self.bytes[start..start + padded.len()];
        stored.copy_from_slice(padded);
        stored
    }
}

/// Text that is being written. The memory is reused, and never cleared.
#[derive(Clone, Default)]
pub(crate) struct Buffer {
    bytes: Vec<u8>,
    len: usize,
}

impl Buffer {
    /// This many bytes may be read past the end of the text.
    pub(in crate::bulk) const PADDING: usize = 64;

    /// Lets `write` add up to `room` bytes, padding included.
    #[inline(always)]
    pub(crate) fn append(&mut self, room: usize, write: impl FnOnce(&mut Cursor<'_>)) {
        let end = self.len + room + Self::PADDING;
        if self.bytes.len() < end {
            self.bytes.resize(end, 0);
        }
        let mut cursor = Cursor { bytes: &mut self.bytes[self.len..], len: 0 };
        write(&mut cursor);
        self.len += cursor.len as usize;
    }

    /// Lets `write` render a few of the games' `cases` at a time. It also gets the length of the
    /// text so far.
    #[inline(always)]
    pub(in crate::bulk) fn append_in_groups<T>(
        &mut self,
        cases: &[T],
        mut write: impl FnMut(&[T], usize, &mut Cursor<'_>),
    ) {
        for cases in cases.chunks(32) {
            let len = self.len;
            self.append(
                cases.len() * ROOM_FOR_A_CASE,
                #[inline(always)]
                |cursor| write(cases, len, cursor),
            );
        }
    }

    #[inline]
    pub(in crate::bulk) fn extend(&mut self, text: &[u8]) {
        self.append(text.len(), |cursor| cursor.bytes[..text.len()].copy_from_slice(text));
        self.len += text.len();
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(in crate::bulk) fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    /// The text and its [padding](Self::PADDING), once anything has been appended.
    pub(in crate::bulk) fn padded(&self) -> &[u8] {
        &self.bytes
    }

    /// The text so far; the buffer starts again.
    pub(crate) fn take(&mut self) -> &[u8] {
        &self.bytes[..std::mem::take(&mut self.len)]
    }
}

impl std::fmt::Write for Buffer {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.extend(text.as_bytes());
        Ok(())
    }
}

/// Lets `write` render each of `values` as a snippet. Fails if one is too long for that.
#[inline(always)]
pub(crate) fn render_short<T>(
    values: &[T],
    shorts: &mut [Short],
    write: impl Fn(&T, &mut Cursor<'_>),
) -> bool {
    const SIZE: usize = size_of::<Short>();
    let bytes = bytemuck::cast_slice_mut(shorts);
    for (index, value) in values.iter().enumerate() {
        let mut text = Cursor { bytes: &mut bytes[index * SIZE..][..ROOM_FOR_A_CASE], len: 0 };
        write(value, &mut text);
        if text.len as usize > Short::MAX_LEN {
            return false;
        }
        text.bytes[Short::MAX_LEN] = text.len as u8;
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_those_of_the_standard_library() {
        let near_powers = (0..20).flat_map(|power| [1, 0].map(|less| 10u64.pow(power) - less));
        let mut buffer = Buffer::default();
        for number in (0..100_000_000).step_by(997).chain(0..11_000).chain(near_powers) {
            buffer.append(20, |text| text.number(number));
            assert_eq!(buffer.take(), number.to_string().as_bytes());
        }
    }
}
