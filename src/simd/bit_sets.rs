use fearless_simd::prelude::*;

use super::vector::{BLOCK, repeat_block};

/// For each of a lane's eight bytes, the shuffle that copies it all over that lane.
const PICKS: [[u8; BLOCK]; 8] = {
    let (mut picks, mut index) = ([[0; BLOCK]; 8], 0);
    while index < 8 * BLOCK {
        picks[index / BLOCK][index % BLOCK] = ((index & 8) + index / BLOCK) as u8;
        index += 1;
    }
    picks
};

/// For each lane, the bits that its first `count` bytes number, from 0 to 63. A number that comes
/// twice may cancel itself, and the lane's other bytes may count too. A larger number
/// may set any one bit, or none.
#[inline(always)]
pub(crate) fn bit_sets<S: Simd>(simd: S, numbers: S::u64s, count: u32) -> S::u64s {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        let numbers = fearless_simd::u64x8::from_slice(avx512, numbers.as_slice());
        return S::u64s::from_slice(simd, by_matrices(avx512, numbers).as_slice());
    }
    let one = S::u64s::splat(simd, 1);
    let mut bits = S::u64s::splat(simd, 0);
    for picks in &PICKS[..count as usize] {
        // The compiler makes one instruction of the shuffle and the mask.
        let picks = repeat_block(simd, *picks);
        bits |= one << (numbers.swizzle_dyn_within_blocks(picks) & 0xff);
    }
    bits
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// Five instructions instead of thirty. As a square of eight bytes, a single bit is the product
    /// of a column that picks its byte and a row that picks its bit in that byte. So eight bits
    /// add up to the product of two matrices, which is one instruction.
    #[inline(always)]
    fn by_matrices(
        avx512: Avx512,
        numbers: fearless_simd::u64x8<fearless_simd::Avx512>,
    ) -> fearless_simd::u64x8<fearless_simd::Avx512> {
        use std::arch::x86_64::_mm512_gf2p8affine_epi64_epi8 as product;

        use fearless_simd::u8x64;

        let table = |entry: fn(usize) -> u8| u8x64::from_fn(avx512, entry);
        let numbers: u8x64<_> = numbers.bitcast();
        let bytes = table(|number| 1 << (number / 8)).swizzle_dyn(numbers);
        let bits = table(|number| 1 << (number % 8)).swizzle_dyn(numbers);
        // A product with a diagonal transposes. The instruction reads its right side upside down.
        let columns = product::<0>(table(|lane| 1 << (lane % 8)).into(), bytes.into());
        let rows = product::<0>(table(|lane| 0x80 >> (lane % 8)).into(), bits.into());
        product::<0>(columns, rows).simd_into(avx512)
    }
);
