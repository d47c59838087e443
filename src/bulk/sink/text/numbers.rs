//! Starts rows with their case numbers. Rows whose numbers differ only in the last three digits
//! share a head, and each has its own digits stored over it.

use std::ops::Range;

use crate::bulk::{Snippet, rows::Rows};

/// The start of some consecutive rows.
pub(super) struct Head {
    /// The start of the first row.
    pub text: Snippet<64>,
    /// Where each row's four bytes go.
    pub digits_at: usize,
    pub rows: usize,
}

impl Head {
    /// The head of as many of `range` as can share one. Their digits go into `digits`.
    #[inline(always)]
    pub(super) fn new(
        rows: &Rows,
        range: Range<usize>,
        (before, after): &(String, String),
        digits: &mut [u32],
    ) -> Self {
        let (offset, mut itoa) = (rows.offset(range.start), itoa::Buffer::new());
        let number = rows.first + offset;
        let spelt = itoa.format(number);
        let text = Snippet::new(before).with(spelt.as_bytes()).with(after.as_bytes());
        let width = spelt.len().min(3);
        let digits_at = before.len() + spelt.len() - width;

        // A short number has no leading zeros, and the four bytes also cover what follows it.
        let bits = 8 * width as u32;
        let covered = text.0[digits_at..].first_chunk().map_or(0, |&four| u32::from_le_bytes(four));
        let placed = |digits: u32| digits >> (24 - bits) | covered >> bits << bits;
        let shared = &DIGITS[(number % 1000) as usize..10usize.pow(width as u32)];
        let rows = match rows.offsets.get(range.clone()) {
            None => {
                let shared = &shared[..shared.len().min(range.len())];
                digits.iter_mut().zip(shared).for_each(|(ours, &digits)| *ours = placed(digits));
                shared.len()
            }
            Some(offsets) => {
                let len = offsets.partition_point(|other| other - offset < shared.len() as u64);
                for (ours, other) in digits.iter_mut().zip(&offsets[..len]) {
                    *ours = placed(three_digits((number % 1000 + other - offset) as u32));
                }
                len
            }
        };
        Self { text, digits_at, rows }
    }

    /// For rows that start with something else.
    pub(super) fn none(rows: usize) -> Self {
        Self { text: Snippet::EMPTY, digits_at: 0, rows }
    }
}

/// `000` to `999`, the first digit in the lowest byte.
#[inline(always)]
const fn three_digits(number: u32) -> u32 {
    // These products divide any such number by 100 and by 10.
    let (hundreds, tens) = ((number * 41) >> 12, (number * 205) >> 11);
    u32::from_le_bytes(*b"000\0")
        + hundreds
        + ((tens - 10 * hundreds) << 8)
        + ((number - 10 * tens) << 16)
}

static DIGITS: [u32; 1000] = {
    let mut table = [0; 1000];
    let mut number = 0;
    while number < 1000 {
        table[number as usize] = three_digits(number);
        number += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_match_the_standard_library_across_every_change_of_width() {
        let heads = [("", ""), ("#", ",,,"), ("{\"case\":", ",\"hand\":\"")];
        for first in (0..20).map(|power| 10u64.pow(power).saturating_sub(1200)) {
            for ((before, after), step) in heads.into_iter().flat_map(|head| [(head, 1), (head, 7)])
            {
                let offsets = (0..2500).filter(|_| step > 1).map(|row| row * step).collect();
                let rows = Rows { len: 2500, first, offsets, columns: Vec::new() };
                let (mut row, mut digits) = (0, [0; 1000]);
                while row < rows.len {
                    let mut head = Head::new(
                        &rows,
                        row..rows.len,
                        &(before.into(), after.into()),
                        &mut digits,
                    );
                    for digits in &digits[..head.rows] {
                        head.text.0[head.digits_at..][..4].copy_from_slice(&digits.to_le_bytes());
                        let expected = format!("{before}{}{after}", first + row as u64 * step);
                        assert_eq!(head.text.as_bytes(), expected.as_bytes());
                        row += 1;
                    }
                }
            }
        }
    }
}
