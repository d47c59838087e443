//! Starts rows with their case numbers. Rows whose numbers differ only in the last three digits
//! share a head, and each has its own digits stored over it.

use std::ops::Range;

use crate::bulk::{
    Cursor, Snippet,
    rows::{Buffer, Rows},
};

/// Writes some of `rows`. Each starts with its number between the two parts of `head`. Then `write`
/// adds up to `room` bytes for its item; `items` gives those, after so many.
#[inline(always)]
pub(super) fn write_rows<T, I: Iterator<Item = T>>(
    (rows, range): (&Rows, Range<usize>),
    head: Option<&(String, String)>,
    (room, buffer): (usize, &mut Buffer),
    items: impl Fn(usize) -> I,
    write: impl Fn(T, &mut Cursor<'_>),
) {
    let Some((before, after)) = head else {
        return buffer.append(
            range.len() * room,
            #[inline(always)]
            |text| items(0).for_each(|item| write(item, text)),
        );
    };
    let mut row = range.start;
    while row < range.end {
        let (offset, mut itoa) = (rows.offset(row), itoa::Buffer::new());
        let number = rows.first + offset;
        let digits = itoa.format(number);
        let head = Snippet::<64>::new(before).with(digits.as_bytes()).with(after.as_bytes());
        let (width, low) = (digits.len().min(3), (number % 1000) as usize);
        let place = Place::new(&head, before.len() + digits.len(), width);
        let shared = &DIGITS[low..10usize.pow(width as u32)];

        let offsets = rows.offsets.get(row..range.end);
        let len = offsets.map_or(shared.len().min(range.end - row), |offsets| {
            offsets.partition_point(|&other| other - offset < shared.len() as u64)
        });
        let items = items(row - range.start);
        buffer.append(
            len * (64 + room),
            #[inline(always)]
            |text| match offsets {
                None => place.write(head, shared[..len].iter().copied().zip(items), &write, text),
                Some(offsets) => {
                    let digits =
                        offsets[..len].iter().map(|other| shared[(other - offset) as usize]);
                    place.write(head, digits.zip(items), &write, text);
                }
            },
        );
        row += len;
    }
}

/// How an entry of [`DIGITS`] goes into a head.
#[derive(Clone, Copy)]
struct Place {
    at: usize,
    /// Drops the leading zeros of a short number.
    shift: u32,
    /// The bytes of the head that the four-byte store covers beyond the digits.
    rest: u32,
}

impl Place {
    /// For the `width` digits before `end`.
    #[inline(always)]
    fn new(head: &Snippet<64>, end: usize, width: usize) -> Self {
        let (at, bits) = (end - width, 8 * width as u32);
        let covered = head.0[at..].first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
        Self { at, shift: 24 - bits, rest: covered >> bits << bits }
    }

    #[inline(always)]
    fn write<T>(
        self,
        head: Snippet<64>,
        rows: impl Iterator<Item = (u32, T)>,
        write: &impl Fn(T, &mut Cursor<'_>),
        text: &mut Cursor<'_>,
    ) {
        if self.at + 4 <= 16 && head.len() < 16 {
            self.write_with(Snippet::<16>::new(head.as_bytes()), rows, write, text);
        } else {
            self.write_with(head, rows, write, text);
        }
    }

    #[inline(always)]
    fn write_with<T, const N: usize>(
        self,
        head: Snippet<N>,
        rows: impl Iterator<Item = (u32, T)>,
        write: &impl Fn(T, &mut Cursor<'_>),
        text: &mut Cursor<'_>,
    ) {
        let (at, len) = (self.at.min(N - 4), head.len().into());
        for (digits, item) in rows {
            let digits = digits >> self.shift | self.rest;
            text.put(&head.0, len)[at..][..4].copy_from_slice(&digits.to_le_bytes());
            write(item, text);
        }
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
        let heads = [("", ""), ("#", ",,,"), ("For round ", ""), ("{\"case\":", ",\"hand\":\"")];
        for first in (0..20).map(|power| 10u64.pow(power).saturating_sub(1200)) {
            for ((before, after), step) in heads.into_iter().flat_map(|head| [(head, 1), (head, 7)])
            {
                let offsets = (0..2500).filter(|_| step > 1).map(|row| row * step).collect();
                let rows = Rows { len: 2500, first, offsets, columns: Vec::new() };
                let (head, mut buffer) = ((before.into(), after.into()), Buffer::default());
                let end = |_, text: &mut Cursor<'_>| text.write(b"\n");
                write_rows((&rows, 0..2500), Some(&head), (1, &mut buffer), |from| from.., end);
                let expected: String = (0..2500)
                    .map(|row| format!("{before}{}{after}\n", first + row * step))
                    .collect();
                assert_eq!(buffer.take(), expected.as_bytes(), "from {first}");
            }
        }
    }
}
