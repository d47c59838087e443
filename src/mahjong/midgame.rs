//! Adds up a wall: every seat's keys in the middle of the game, and the proof that the wall is a
//! whole set.
//!
//! In scalar terms, each tile adds a power of five to the key of its seat and suit. Here a vector
//! has a block for each suit, and in that block four bytes for each seat, so it takes sixteen tiles
//! at a time. A byte holds three digits of a key, so three vectors hold all nine.

use fearless_simd::{prelude::*, u8x16, u8x64, u32x16};

use super::{
    BySeat, Suit, Tile,
    keys::Key,
    rules::{COPIES, KEY_BASE},
};
use crate::simd::BLOCK;

/// The tiles in a wall.
const TILES: usize = Tile::KINDS * COPIES as usize;

/// The keys of all the tiles that each seat has seen by [`TURN`](Self::TURN), by suit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Midgame(pub [BySeat<Key>; 4]);

impl Midgame {
    /// Two walls in three are won by this turn, and it ends a block.
    pub(super) const TURN: u8 = 11;

    /// `None` unless the wall has four of each kind.
    #[inline(always)]
    pub(super) fn of<S: Simd>(simd: S, kinds: &[u8; TILES]) -> Option<Self> {
        let (blocks, _) = kinds.as_chunks::<BLOCK>();
        let by_seat = u8x64::from_fn(simd, |lane| (lane % 4 * 4 + lane % BLOCK / 4) as u8);
        let mut early = Sums::new(simd);
        for block in &blocks[..3] {
            early.add(in_each_suit(simd, block));
        }
        for block in &blocks[3..6] {
            early.add(in_each_suit(simd, block).swizzle_dyn_within_blocks(by_seat));
        }

        // From here on it no longer matters who has which tile.
        let mut all = early;
        for block in &blocks[6..] {
            all.add(in_each_suit(simd, block));
        }
        let counted =
            u8x64::from_fn(
                simd,
                |lane| {
                    if lane % BLOCK < BLOCK - TILES % BLOCK { u8::MAX } else { 0 }
                },
            );
        all.add(in_each_suit(simd, kinds.last_chunk()?) | counted);

        // No other 136 tiles have the keys of a whole set: a fifth copy would carry into the next
        // digit, and so leave the sum of all digits below 136.
        let all = all.keys();
        let all = all + all.slide_within_blocks::<2>(all);
        let all = all + all.slide_within_blocks::<1>(all);
        let whole_suit =
            |suit: Suit| u32::from(COPIES) * (KEY_BASE.pow(suit.len() as u32) - 1) / (KEY_BASE - 1);
        if !all.simd_eq(u32x16::from_fn(simd, |lane| whole_suit(Suit::ALL[lane / 4]))).all_true() {
            return None;
        }
        let keys = early.keys() + u32x16::from_fn(simd, |lane| Key::empty(Suit::ALL[lane / 4]).0);
        Some(Self(
            bytemuck::cast::<_, [[u32; 4]; 4]>(keys.to_array()).map(|seats| BySeat(seats.map(Key))),
        ))
    }
}

#[inline(always)]
fn in_each_suit<S: Simd>(simd: S, tiles: &[u8; BLOCK]) -> u8x64<S> {
    u8x64::block_splat(u8x16::load_array_ref(simd, tiles))
}

/// The low, middle and high three digits. A byte gets nine tiles at most, so it can't overflow.
#[derive(Clone, Copy)]
struct Sums<S: Simd>([u8x64<S>; 3]);

impl<S: Simd> Sums<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self([u8x64::splat(simd, 0); 3])
    }

    #[inline(always)]
    fn add(&mut self, tiles: u8x64<S>) {
        let simd = tiles.simd;
        let first_of_suit = u8x64::from_fn(simd, |lane| (lane / BLOCK * Suit::MAX_KINDS) as u8);
        // A tile of another suit gets an index that is worth nothing.
        let indices = (tiles - first_of_suit).min(BLOCK as u8 - 1);
        for third in 0..3 {
            let worth = const { [worth(0), worth(1), worth(2)] }[third];
            self.0[third] += in_each_suit(simd, &worth).swizzle_dyn_within_blocks(indices);
        }
    }

    #[inline(always)]
    fn keys(self) -> u32x16<S> {
        let [low, middle, high] = self.0;
        weighted(low, 1) + weighted(middle, KEY_BASE.pow(3)) + weighted(high, KEY_BASE.pow(6))
    }
}

/// The sum of each four bytes, times `weight`.
#[inline(always)]
fn weighted<S: Simd>(bytes: u8x64<S>, weight: u32) -> u32x16<S> {
    let pairs = bytes.pairwise_widening_add().cast_signed();
    pairs.pairwise_dot_product(weight as i16).cast_unsigned()
}

/// What each tile of a suit adds to one third of the key.
const fn worth(third: usize) -> [u8; BLOCK] {
    let mut worth = [0; BLOCK];
    worth[3 * third] = 1;
    worth[3 * third + 1] = KEY_BASE as u8;
    worth[3 * third + 2] = KEY_BASE.pow(2) as u8;
    worth
}
