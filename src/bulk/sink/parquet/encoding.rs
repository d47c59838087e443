//! The encodings of Parquet's pages, as its `Encodings.md` defines them.
//!
//! The `parquet` crate finds each value's index in a dictionary by hashing it. Our columns have
//! their codes already, so packing them here is many times quicker.

use crate::bulk::rows::Buffer;

fn varint(mut number: u64, out: &mut Buffer) {
    while number >= 0x80 {
        out.extend(&[number as u8 | 0x80]);
        number >>= 7;
    }
    out.extend(&[number as u8]);
}

fn zigzag(number: i64, out: &mut Buffer) {
    varint((number << 1 ^ number >> 63).cast_unsigned(), out);
}

/// The hybrid of runs and bit-packing, for values of `width` bits: one run, or else all packed.
pub(super) fn hybrid(values: &[u16], width: u8, out: &mut Buffer) {
    let Some(&first) = values.first() else { return };
    if values.iter().fold(0, |other, &value| other | value ^ first) == 0 {
        varint((values.len() as u64) << 1, out);
        return out.extend(&first.to_le_bytes()[..width.div_ceil(8).into()]);
    }
    varint((values.len().div_ceil(8) as u64) << 1 | 1, out);
    packed(values, width, out);
}

/// Values of `width` bits, the first in the lowest, padded to a multiple of eight.
pub(super) fn packed(values: &[u16], width: u8, out: &mut Buffer) {
    let (eights, rest) = values.as_chunks::<8>();
    let mut last = [0; 8];
    last[..rest.len()].copy_from_slice(rest);
    // Joins neighbours, then pairs of those, and then the two halves.
    let four = |four: [u16; 4]| {
        let word = u64::from_le(bytemuck::cast(four.map(u16::to_le)));
        let twos = word & 0xffff_0000_ffff | (word >> 16 & 0xffff_0000_ffff) << width;
        twos & 0xffff_ffff | twos >> 32 << (2 * width)
    };
    out.append(16 * (eights.len() + 1), |bytes| {
        for eight in eights.iter().chain(Some(&last).filter(|_| !rest.is_empty())) {
            let [low, high] = bytemuck::cast::<_, [[u16; 4]; 2]>(*eight).map(four).map(u128::from);
            bytes.put(&(low | high << (4 * width)).to_le_bytes(), width.into());
        }
    });
}

/// `DELTA_BINARY_PACKED`. Numbers that count up evenly take next to no room.
pub(super) fn deltas(values: &[i64], out: &mut Buffer) {
    const BLOCK: usize = 256;
    const MINIBLOCKS: usize = 4;
    [BLOCK, MINIBLOCKS, values.len()].into_iter().for_each(|count| varint(count as u64, out));
    zigzag(values.first().copied().unwrap_or(0), out);
    for (before, after) in
        values.chunks(BLOCK).zip(values.get(1..).unwrap_or_default().chunks(BLOCK))
    {
        let deltas = before.iter().zip(after).map(|(before, after)| after.wrapping_sub(*before));
        let first = after[0].wrapping_sub(before[0]);
        let is_even = deltas.clone().fold(0, |other, delta| other | delta ^ first) == 0;
        let least = if is_even { first } else { deltas.clone().fold(first, i64::min) };
        let above = deltas.map(|delta| delta.wrapping_sub(least).cast_unsigned());
        let widest = if is_even { 0 } else { above.clone().fold(0, |all, above| all | above) };
        let width = u64::BITS - widest.leading_zeros();

        let used = after.len().div_ceil(BLOCK / MINIBLOCKS);
        let mut widths = [0; MINIBLOCKS];
        widths[..used].fill(width as u8);
        zigzag(least, out);
        out.extend(&widths);
        let padded = above.chain(std::iter::repeat(0)).take(used * BLOCK / MINIBLOCKS);
        if width > 0 {
            packed_wide(padded, width, out);
        }
    }
}

/// Like [`packed`], for a multiple of 64 values.
fn packed_wide(values: impl Iterator<Item = u64>, width: u32, out: &mut Buffer) {
    let (mut word, mut bits) = (0u128, 0);
    for value in values {
        word |= u128::from(value) << bits;
        bits += width;
        if bits >= u64::BITS {
            out.extend(&(word as u64).to_le_bytes());
            (word, bits) = (word >> u64::BITS, bits - u64::BITS);
        }
    }
}
