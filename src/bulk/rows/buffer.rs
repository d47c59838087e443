//! Text is pasted together from snippets that were rendered before the run. A snippet is padded
//! to a fixed size, so pasting it is one wide store; the next paste overwrites the padding.

/// Fewer than `N` bytes of text. The last byte of the padding holds the length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Snippet<const N: usize>(pub [u8; N]);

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
const SPELLING_ROOM: usize = 256 + 16;

/// The place where the next bytes of a text go.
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
        self.write(itoa::Buffer::new().format(number).as_bytes());
    }

    /// The next `N` bytes, to be filled in.
    #[inline(always)]
    pub(crate) fn next<const N: usize>(&mut self) -> &mut [u8; N] {
        let start = self.len as usize;
        self.len += N as u32;
        self.bytes[start..].first_chunk_mut().expect("a case fits its room")
    }

    /// Lets `write` fill in some bytes, and say how many. No place that a byte can name is out of
    /// bounds, nor the sixteen bytes from there.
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

/// Text that is being written. The memory is reused, and never cleared.
#[derive(Clone, Default)]
pub(in crate::bulk) struct Buffer {
    bytes: Vec<u8>,
    len: usize,
}

impl Buffer {
    /// No case of either game takes more in any notation, padding included.
    const ROOM_FOR_A_CASE: usize = 1 << 10;

    /// This many bytes may be read past the end of the text.
    pub(in crate::bulk) const PADDING: usize = 64;

    /// Lets `write` add up to `room` bytes, padding included.
    #[inline(always)]
    pub(in crate::bulk) fn append(&mut self, room: usize, write: impl FnOnce(&mut Cursor<'_>)) {
        let end = self.len + room + Self::PADDING;
        if self.bytes.len() < end {
            self.bytes.resize(end, 0);
        }
        let mut cursor = Cursor { bytes: &mut self.bytes[self.len..], len: 0 };
        write(&mut cursor);
        self.len += cursor.len as usize;
    }

    /// Lets `write` spell out a few of the games' `cases` at a time. It also gets the length of the
    /// text so far.
    #[inline(always)]
    pub(in crate::bulk) fn spell<T>(
        &mut self,
        cases: &[T],
        mut write: impl FnMut(&[T], usize, &mut Cursor<'_>),
    ) {
        for cases in cases.chunks(32) {
            let len = self.len;
            self.append(
                cases.len() * Self::ROOM_FOR_A_CASE,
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

    pub(in crate::bulk) fn len(&self) -> usize {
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
    pub(in crate::bulk) fn take(&mut self) -> &[u8] {
        &self.bytes[..std::mem::take(&mut self.len)]
    }
}

impl std::fmt::Write for Buffer {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.extend(text.as_bytes());
        Ok(())
    }
}
