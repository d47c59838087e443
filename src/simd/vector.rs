//! Loads vectors of any width.

use fearless_simd::{prelude::*, u8x16};

/// The bytes in a block, the part of a vector within which every level shuffles cheaply.
pub(crate) const BLOCK: usize = 16;

/// The bytes in the widest vector.
pub(crate) const WIDEST: usize = 64;

/// A vector of bytes, of any width.
pub(crate) trait Bytes<S: Simd>:
    SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = Self>
{
}

impl<S: Simd, V: SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = V>> Bytes<S> for V {}

/// A vector that holds `block` in each of its blocks.
#[inline(always)]
pub(crate) fn repeat_block<S: Simd>(simd: S, block: [u8; BLOCK]) -> S::u8s {
    S::u8s::block_splat(u8x16::load_array(simd, block))
}

/// A vector of the bytes from `start` on.
#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, bytes: &[u8], start: usize) -> S::u8s {
    S::u8s::from_slice(simd, &bytes[start..start + S::u8s::LEN])
}

/// A vector whose blocks lie `stride` bytes apart in `bytes`, the first at `start`.
#[inline(always)]
pub(crate) fn load_strided<S: Simd>(simd: S, bytes: &[u8], start: usize, stride: usize) -> S::u8s {
    // Two loads and one shuffle are quicker than four loads and three inserts.
    if S::u8s::LEN == WIDEST
        && stride + BLOCK <= WIDEST
        && start + 2 * stride + WIDEST <= bytes.len()
    {
        let picks = S::u8s::from_fn(simd, |lane| {
            (lane / 32 * WIDEST + lane / BLOCK % 2 * stride + lane % BLOCK) as u8
        });
        return load(simd, bytes, start)
            .concat_swizzle_dyn(load(simd, bytes, start + 2 * stride), picks);
    }
    let mut vector = S::u8s::splat(simd, 0);
    for index in 0..S::u8s::LEN / BLOCK {
        vector.as_mut_slice()[index * BLOCK..][..BLOCK]
            .copy_from_slice(&bytes[start + index * stride..][..BLOCK]);
    }
    vector
}

/// Asks for the `len` bytes that a scan of `text` will reach a little later. The processor's own
/// prefetcher starts afresh at every page, and rests while cases are being analysed.
#[inline(always)]
pub(crate) fn prefetch_ahead(text: &[u8], len: usize) {
    const DISTANCE: usize = 8192;
    const CACHE_LINE: usize = 64;
    for line in 0..len.div_ceil(CACHE_LINE) {
        prefetch_index::prefetch_index(text, DISTANCE + line * CACHE_LINE);
    }
}
