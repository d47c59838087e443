//! Run-time choice of vector instructions, and the pieces that kernels share.
//!
//! A kernel is written once, generic over [`fearless_simd::Simd`], and compiled for each
//! [`SimdLevel`]. It must be `#[inline(always)]`, so that it lands inside the function that
//! enables the level's instructions. Loops of table look-ups stay outside: given AVX-512, the compiler turns
//! them into gathers, which are several times slower than plain loads.

mod alphabet;
mod bit_sets;
mod level;
mod positions;
mod triples;
mod vector;

pub(crate) use alphabet::Alphabet;
pub(crate) use bit_sets::bit_sets;
pub(crate) use level::{Backend, dispatch};
pub use level::{SimdLevel, UnknownSimdLevel};
pub(crate) use positions::{Marks, Positions};
pub(crate) use triples::Triples;
pub(crate) use vector::{BLOCK, Bytes, WIDEST, load, load_strided, prefetch_ahead, repeat_block};
