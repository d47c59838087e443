use fearless_simd::{prelude::*, u8x16};

use super::vector::{BLOCK, Bytes, WIDEST};

/// A few ASCII symbols, each with a value, looked up a vector at a time.
///
/// A shuffle is a table of sixteen entries, so a byte's slot is its low nibble. Where two or three
/// symbols share that, the byte is first clamped to a range around one of them, whose ends fall on
/// free slots. A slot also holds its symbol, which tells that from any other byte that lands there.
pub(crate) struct Alphabet {
    /// By low nibble, the ends of that range. `None` if no nibble needs one.
    floors: Option<[u8; BLOCK]>,
    ceilings: Option<[u8; BLOCK]>,
    symbols: [u8; BLOCK],
    values: [u8; BLOCK],
    /// The symbols and values by their low six bits, for a level that shuffles 64 bytes at once.
    wide: [[u8; WIDEST]; 2],
}

impl Alphabet {
    /// Gives the n-th symbol the value `n * step`. Fails to compile if the symbols don't fit.
    pub(crate) const fn new(symbols: &[u8], step: u8) -> Self {
        // A spare slot holds a symbol that lands elsewhere, so that nothing matches it.
        let mut alphabet = Self {
            floors: None,
            ceilings: None,
            symbols: [symbols[0]; BLOCK],
            values: [0; BLOCK],
            wide: [[symbols[0]; WIDEST], [0; WIDEST]],
        };
        let (mut floors, mut ceilings) = ([0; BLOCK], [u8::MAX; BLOCK]);
        let (mut taken, mut taken_wide, mut index) = (low_nibbles(symbols), 0u64, 0);
        while index < symbols.len() {
            let (symbol, value) = (symbols[index], index as u8 * step);
            let (nibble, mut slot) = (symbol as usize % BLOCK, symbol as usize % BLOCK);
            let unmoved = unmoved(symbols, symbol);
            if symbol != unmoved {
                slot = taken.trailing_ones() as usize;
                taken |= 1 << slot;
                let above = unmoved + (slot + BLOCK - nibble) as u8 % BLOCK as u8;
                if symbol > unmoved {
                    ceilings[nibble] = above;
                    alphabet.ceilings = Some(ceilings);
                } else {
                    floors[nibble] = above - BLOCK as u8;
                    alphabet.floors = Some(floors);
                }
            }
            (alphabet.symbols[slot], alphabet.values[slot]) = (symbol, value);

            let slot = symbol as usize % WIDEST;
            assert!(symbol.is_ascii() && taken_wide >> slot & 1 == 0, "the symbols don't fit");
            taken_wide |= 1 << slot;
            (alphabet.wide[0][slot], alphabet.wide[1][slot]) = (symbol, value);
            index += 1;
        }
        alphabet
    }

    /// The value of each byte, and a vector that is zero exactly where the byte is a symbol.
    #[inline(always)]
    pub(crate) fn look_up<S: Simd, V: Bytes<S>>(&self, simd: S, bytes: V) -> (V, V) {
        if S::u8s::LEN == WIDEST && V::LEN == WIDEST {
            let slots = bytes & (WIDEST as u8 - 1);
            let symbols = V::from_slice(simd, &self.wide[0]).swizzle_dyn(slots);
            return (V::from_slice(simd, &self.wide[1]).swizzle_dyn(slots), symbols ^ bytes);
        }
        let mut slots = bytes;
        if let Some(floors) = self.floors {
            slots = slots.max(by_low_nibble(simd, floors, bytes));
        }
        if let Some(ceilings) = self.ceilings {
            slots = slots.min(by_low_nibble(simd, ceilings, bytes));
        }
        (by_low_nibble(simd, self.values, slots), by_low_nibble(simd, self.symbols, slots) ^ bytes)
    }
}

/// Each byte's entry in `table`. A byte that is not ASCII may get 0 instead.
#[inline(always)]
fn by_low_nibble<S: Simd, V: Bytes<S>>(simd: S, table: [u8; BLOCK], bytes: V) -> V {
    let table = V::block_splat(u8x16::load_array(simd, table));
    // This processor's shuffle ignores bits 4 to 6 of an index by itself.
    #[cfg(target_arch = "x86_64")]
    if simd.level().as_avx2().is_some() {
        return table.swizzle_dyn_within_blocks(bytes);
    }
    table.swizzle_dyn_within_blocks(bytes & 0x0f)
}

/// The low nibbles of the symbols, as a bit set.
const fn low_nibbles(mut symbols: &[u8]) -> u16 {
    let mut set = 0;
    while let [symbol, rest @ ..] = symbols {
        set |= 1 << (*symbol as usize % BLOCK);
        symbols = rest;
    }
    set
}

/// Of the symbols with the low nibble of `symbol`, the one that keeps that slot: the second highest.
const fn unmoved(mut symbols: &[u8], symbol: u8) -> u8 {
    let mut sharing = 0u128;
    while let [other, rest @ ..] = symbols {
        sharing |= (((*other ^ symbol) & 0x0f == 0) as u128) << *other;
        symbols = rest;
    }
    assert!(sharing.count_ones() <= 3, "the symbols don't fit");
    let below_highest = sharing ^ 1 << sharing.ilog2();
    if below_highest == 0 { symbol } else { below_highest.ilog2() as u8 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{SimdLevel, simd::dispatch};

    #[test]
    fn every_byte_is_looked_up_as_by_a_search() {
        for symbols in [&b"NBSH"[..], b"SHDC", b"23456789TJQKA", b"ESWNwgr", b"\t ,;|"] {
            let alphabet = Alphabet::new(symbols, 3);
            for (level, byte) in
                SimdLevel::supported().flat_map(|level| (0..=255).map(move |byte| (level, byte)))
            {
                let found = dispatch!(level, simd => first_lane(simd, &alphabet, byte));
                let index = symbols.iter().position(|&symbol| symbol == byte);
                assert_eq!(found, index.map(|index| 3 * index as u8), "{byte} at {level}");
            }
        }
    }

    #[inline(always)]
    fn first_lane<S: Simd>(simd: S, alphabet: &Alphabet, byte: u8) -> Option<u8> {
        let (values, wrong) = alphabet.look_up(simd, S::u8s::splat(simd, byte));
        (wrong.as_slice()[0] == 0).then_some(values.as_slice()[0])
    }
}
