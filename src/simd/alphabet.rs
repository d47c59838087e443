use fearless_simd::{prelude::*, u8x16};

use super::{BLOCK, Bytes, WIDEST};

/// A few symbols, each with a value, looked up a vector at a time.
///
/// A shuffle is a table of sixteen entries, so symbols are hashed to sixteen slots: a symbol's
/// slot is its low nibble plus a shift that its high nibble picks. The slot holds the symbol
/// itself, which tells a member from a stranger that hashes alike.
pub(crate) struct Alphabet {
    shifts: [u8; BLOCK],
    symbols: [u8; BLOCK],
    values: [u8; BLOCK],
    /// The same two by a symbol's low six bits, for a level that shuffles 64 bytes at once.
    wide: [[u8; WIDEST]; 2],
}

impl Alphabet {
    /// Gives the n-th symbol the value `n * step`. Fails to compile if the symbols don't fit.
    pub(crate) const fn new(symbols: &[u8], step: u8) -> Self {
        // A spare slot holds a symbol that hashes elsewhere, so that nothing matches it.
        let mut alphabet = Self {
            shifts: [0; BLOCK],
            symbols: [symbols[0]; BLOCK],
            values: [0; BLOCK],
            wide: [[symbols[0]; WIDEST], [0; WIDEST]],
        };
        let mut taken = 0;
        let mut row = 0;
        while row < BLOCK {
            let slots = low_nibbles(symbols, row);
            while slots.rotate_left(alphabet.shifts[row] as u32) & taken != 0 {
                alphabet.shifts[row] += 1;
                assert!(alphabet.shifts[row] < BLOCK as u8, "the symbols collide");
            }
            taken |= slots.rotate_left(alphabet.shifts[row] as u32);
            row += 1;
        }

        let mut index = 0;
        while index < symbols.len() {
            let symbol = symbols[index];
            let slot = (symbol + alphabet.shifts[symbol as usize / BLOCK]) as usize % BLOCK;
            alphabet.symbols[slot] = symbol;
            alphabet.values[slot] = index as u8 * step;
            let wide_slot = symbol as usize % WIDEST;
            assert!(
                index == 0
                    || alphabet.wide[0][wide_slot] == symbols[0]
                        && wide_slot != symbols[0] as usize % WIDEST,
                "the symbols collide"
            );
            alphabet.wide[0][wide_slot] = symbol;
            alphabet.wide[1][wide_slot] = alphabet.values[slot];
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
        let table = |entries| V::block_splat(u8x16::load_array(simd, entries));
        let shifts = table(self.shifts).swizzle_dyn_within_blocks(bytes >> 4);
        let slots = (bytes + shifts) & 0x0f;
        let values = table(self.values).swizzle_dyn_within_blocks(slots);
        let symbols = table(self.symbols).swizzle_dyn_within_blocks(slots);
        (values, symbols ^ bytes)
    }
}

/// The low nibbles, as a bit set, of the symbols whose high nibble is `row`.
const fn low_nibbles(symbols: &[u8], row: usize) -> u16 {
    let mut set = 0;
    let mut index = 0;
    while index < symbols.len() {
        if symbols[index] as usize / BLOCK == row {
            set |= 1 << (symbols[index] as usize % BLOCK);
        }
        index += 1;
    }
    set
}
