use crate::bulk::{
    Cursor, Snippet,
    rows::{Buffer, Texts},
};

/// A few rows that are built a column at a time. Each has a slot wide enough for the longest, so
/// that the padding of one paste can't spoil the next row.
#[derive(Default)]
pub(super) struct Slots {
    bytes: Vec<u8>,
    width: usize,
    /// Where in `bytes` each row has got to.
    ends: Vec<u32>,
}

impl Slots {
    /// Starts so many `rows`, of at most `longest` bytes.
    pub(super) fn start(&mut self, rows: usize, longest: usize) {
        self.width = longest.next_multiple_of(16) + Buffer::PADDING;
        self.bytes.resize(self.bytes.len().max(rows * self.width), 0);
        self.ends.clear();
        self.ends.extend((0..rows).map(|row| (row * self.width) as u32));
    }

    #[inline(always)]
    pub(super) fn paste_snippets<const N: usize>(&mut self, table: &[Snippet<N>], indices: &[u16]) {
        let bytes = self.bytes.as_mut_slice();
        for (end, &index) in self.ends.iter_mut().zip(indices) {
            let (snippet, start) = (&table[usize::from(index)], *end as usize);
            bytes[start..start + N].copy_from_slice(&snippet.0);
            *end += u32::from(snippet.len());
        }
    }

    /// No text has more than `longest` bytes.
    #[inline(always)]
    pub(super) fn paste_texts(&mut self, texts: &Texts, longest: usize) {
        match longest {
            0 => {}
            1..=16 => self.copy_texts(texts, |_| 16),
            17..=32 => self.copy_texts(texts, |_| 32),
            33..=64 => self.copy_texts(texts, |_| 64),
            _ => self.copy_texts(texts, |len| len),
        }
    }

    #[inline(always)]
    fn copy_texts(&mut self, texts: &Texts, padded: impl Fn(usize) -> usize) {
        let (bytes, text, mut from) = (self.bytes.as_mut_slice(), texts.text().padded(), 0);
        for (end, &to) in self.ends.iter_mut().zip(texts.ends()) {
            let (start, len) = (*end as usize, padded(to - from));
            bytes[start..start + len].copy_from_slice(&text[from..][..len]);
            *end += (to - from) as u32;
            from = to;
        }
    }

    /// Each row's slot, and how much of that is text.
    #[inline(always)]
    pub(super) fn rows(&self, first: usize) -> impl Iterator<Item = (&[u8], u32)> {
        let slots = self.bytes[first * self.width..].chunks_exact(self.width);
        let starts = (first..).map(|row| (row * self.width) as u32);
        slots.zip(self.ends[first..].iter().zip(starts).map(|(end, start)| end - start))
    }
}

/// Writes a row that has at most `N` bytes, or any row if `N` is 0.
#[inline(always)]
pub(super) fn write<const N: usize>((slot, len): (&[u8], u32), text: &mut Cursor<'_>) {
    text.put(&slot[..if N == 0 { len as usize } else { N }], len);
}
