//! The loops that put rows together.

use super::numbers::Head;
use crate::{
    SimdLevel,
    bulk::rows::{Buffer, ROOM_FOR_A_CASE, Short, Texts},
    simd::dispatch,
};

/// The most rows in a block.
pub(super) const BLOCK_ROWS: usize = 1000;

/// A block of rows, ready to be pasted.
pub(super) struct Pieces<'w> {
    pub snippets: &'w [Short],
    /// For each piece, the snippet of each row.
    pub indices: &'w [[u32; BLOCK_ROWS]],
    /// For each piece, the texts that it has instead if they are too long for snippets.
    pub long: &'w [Option<&'w Texts>],
}

impl Pieces<'_> {
    /// Writes the rows from `first` on that share `head`, each with its `digits`.
    pub(super) fn paste(
        &self,
        simd: SimdLevel,
        head: &Head,
        digits: &[u32; BLOCK_ROWS],
        first: usize,
        buffer: &mut Buffer,
    ) {
        let paste = match self.indices.len() {
            _ if self.long.iter().any(Option::is_some) => None,
            1 if head.text.len() <= 16 => Some(Self::paste_few::<16, 1> as fn(_, _, _, _, _, _)),
            1 => Some(Self::paste_few::<64, 1> as _),
            2 => Some(Self::paste_few::<64, 2> as _),
            3 if head.text.len() <= 16 => Some(Self::paste_few::<16, 3> as _),
            3 => Some(Self::paste_few::<64, 3> as _),
            4 => Some(Self::paste_few::<64, 4> as _),
            5 => Some(Self::paste_few::<64, 5> as _),
            6 => Some(Self::paste_few::<64, 6> as _),
            _ => None,
        };
        paste.unwrap_or(Self::paste_any)(self, simd, head, digits, first, buffer);
    }

    /// With so few pieces, a row's length fits in a byte and no store needs a check.
    #[inline(never)]
    fn paste_few<const HEAD: usize, const PIECES: usize>(
        &self,
        simd: SimdLevel,
        head: &Head,
        digits: &[u32; BLOCK_ROWS],
        first: usize,
        buffer: &mut Buffer,
    ) {
        let room = head.rows * (HEAD + PIECES * size_of::<Short>()) + ROOM_FOR_A_CASE;
        dispatch!(simd, _simd => buffer.append(room, #[inline(always)] |text| {
            // Local copies stay in registers.
            let (snippets, at, head_len) = (self.snippets, head.digits_at as u8, head.text.len());
            let (start, indices) = (head.text.0.as_chunks::<HEAD>().0[0], &self.indices[..PIECES]);
            for row in first..BLOCK_ROWS.min(first + head.rows) {
                text.write_with(#[inline(always)] |text| {
                    text[..HEAD].copy_from_slice(&start);
                    text[usize::from(at)..][..4].copy_from_slice(&digits[row].to_le_bytes());
                    let mut len = head_len;
                    for indices in indices {
                        let snippet = &snippets[indices[row] as usize];
                        text[usize::from(len)..][..size_of::<Short>()].copy_from_slice(&snippet.0);
                        len += snippet.len();
                    }
                    len
                });
            }
        }));
    }

    fn paste_any(
        &self,
        simd: SimdLevel,
        head: &Head,
        digits: &[u32; BLOCK_ROWS],
        first: usize,
        buffer: &mut Buffer,
    ) {
        let long: usize = self.long.iter().flatten().map(|texts| texts.text().len()).sum();
        let room = size_of_val(&head.text) + self.indices.len() * size_of::<Short>();
        dispatch!(simd, _simd => buffer.append(head.rows * room + long, #[inline(always)] |text| {
            for row in first..BLOCK_ROWS.min(first + head.rows) {
                text.put(&head.text.0, head.text.len().into())[head.digits_at..][..4]
                    .copy_from_slice(&digits[row].to_le_bytes());
                for (indices, long) in self.indices.iter().zip(self.long) {
                    match long {
                        None => text.paste(&self.snippets[indices[row] as usize]),
                        Some(texts) => text.write(texts.get(row).unwrap_or_default()),
                    }
                }
            }
        }));
    }
}
