//! What a hand should draw, and what it should discard.

use fearless_simd::{i16x16, prelude::*};

use super::{
    Shanten,
    outlook::{Discard, Outlook, Useful},
};
use crate::{
    SimdLevel,
    mahjong::{Hand, Tile, TileSet},
    simd::dispatch,
};

/// A discard that was made, beside the best one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The one that was made.
    pub made: Discard,
    /// The first of the hand's [discards](Hand::discards).
    pub best: Discard,
    /// One more than the number of better ones.
    pub rank: u8,
}

impl Hand {
    /// The useful tiles of a hand of 3n+1 tiles; `None` for one that must discard first.
    ///
    /// ```
    /// use handmill::mahjong::Hand;
    ///
    /// let useful = "1112345678999m".parse::<Hand>()?.useful().unwrap();
    /// assert_eq!((useful.tiles.to_string().as_str(), useful.copies), ("123456789m", 23));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn useful(&self) -> Option<Useful> {
        useful(SimdLevel::default(), self)
    }

    /// The discard that leaves the least shanten, then the most live copies, then comes first in
    /// mpsz order. `None` for a hand of 3n+1 tiles, and for a win.
    pub fn best_discard(&self) -> Option<Discard> {
        Ranking::new(SimdLevel::default()).best(self)
    }

    /// Every discard, in that order. Empty for a hand of 3n+1 tiles.
    pub fn discards(&self) -> Vec<Discard> {
        Ranking::new(SimdLevel::default()).all(self).map(|(discard, _)| discard).collect()
    }

    /// Sets the discard of `tile` beside the best one, even in a complete hand. `None` unless the hand
    /// has 3n+2 tiles, and that one among them.
    pub fn review(&self, tile: Tile) -> Option<Review> {
        Ranking::new(SimdLevel::default()).review(self, tile)
    }
}

#[inline]
fn useful(simd: SimdLevel, hand: &Hand) -> Option<Useful> {
    (!hand.must_discard()).then(|| dispatch!(simd, simd => Outlook::new(simd, hand).useful()))
}

/// Room for each of a hand's discards. A power of two saves bounds checks.
const ROOM: usize = Hand::MOST.next_power_of_two();

/// Compares the discards of a hand. It can be used for one hand after another.
pub(in crate::mahjong) struct Ranking {
    simd: SimdLevel,
    /// In mpsz order.
    discards: [Discard; ROOM],
    /// Orders the discards from the best: by shanten, then by live copies, then by index.
    costs: [i16; ROOM],
    len: usize,
}

/// Which discards are worked out.
#[derive(Clone, Copy)]
enum Wanted {
    /// The discards that keep the shanten. A hand that has not won always has some.
    Keepers,
    /// At least the discards that leave no more shanten than this one.
    RivalsOf(Tile),
    All,
}

impl Ranking {
    #[inline]
    pub(in crate::mahjong) fn new(simd: SimdLevel) -> Self {
        let useful = Useful { tiles: TileSet(0), copies: 0 };
        let discards = [Discard { tile: Tile::ALL[0], shanten: Shanten::WIN, useful }; ROOM];
        Self { simd, discards, costs: [i16::MAX; ROOM], len: 0 }
    }

    /// As [`Hand::useful`].
    #[inline]
    pub(in crate::mahjong) fn useful(&self, hand: &Hand) -> Option<Useful> {
        useful(self.simd, hand)
    }

    /// As [`Hand::best_discard`].
    #[inline]
    pub(in crate::mahjong) fn best(&mut self, hand: &Hand) -> Option<Discard> {
        let best = self.work_out(hand, Wanted::Keepers);
        (self.len > 0).then_some(self.discards[best])
    }

    /// As [`Hand::review`].
    #[inline]
    pub(in crate::mahjong) fn review(&mut self, hand: &Hand, tile: Tile) -> Option<Review> {
        if hand.counts()[tile] == 0 {
            return None;
        }
        let best = self.work_out(hand, Wanted::RivalsOf(tile));
        let earlier = self.discards[..self.len].iter().filter(|rival| rival.tile < tile).count();
        let made = *self.discards[..self.len].get(earlier)?;
        Some(Review { made, best: self.discards[best], rank: self.rank(earlier) })
    }

    /// As [`Hand::discards`], each with its rank.
    #[inline]
    pub(in crate::mahjong) fn all(
        &mut self,
        hand: &Hand,
    ) -> impl ExactSizeIterator<Item = (Discard, u8)> {
        self.work_out(hand, Wanted::All);
        let order = dispatch!(self.simd, simd => self.order(simd));
        (0..self.len).map(move |position| {
            let (index, rank) = order[position % ROOM];
            (self.discards[usize::from(index) % ROOM], rank)
        })
    }

    /// One more than the number of better discards.
    #[inline(always)]
    fn rank(&self, index: usize) -> u8 {
        let cost = self.costs[index % ROOM] & !(ROOM as i16 - 1);
        1 + self.costs.iter().map(|&rival| u8::from(rival < cost)).sum::<u8>()
    }

    /// The index and the rank of each discard, from the best. Counting the better ones has no
    /// branches to mispredict, as a sort would.
    #[inline(always)]
    fn order<S: Simd>(&self, simd: S) -> [(u8, u8); ROOM] {
        let costs = i16x16::load_array_ref(simd, &self.costs);
        let without_index = costs & !(ROOM as i16 - 1);
        let (mut positions, mut ranks) = (i16x16::splat(simd, 0), i16x16::splat(simd, 1));
        for &rival in &self.costs[..Hand::MOST] {
            positions -= costs.simd_gt(rival).to_vector();
            ranks -= without_index.simd_gt(rival).to_vector();
        }
        let mut order = [(0, 0); ROOM];
        for (index, (position, rank)) in
            (0..Hand::MOST as u8).zip(positions.to_array().into_iter().zip(ranks.to_array()))
        {
            order[position as usize % ROOM] = (index, rank as u8);
        }
        order
    }

    /// Fills in the `wanted` discards, and returns the index of the best.
    #[inline(never)]
    fn work_out(&mut self, hand: &Hand, wanted: Wanted) -> usize {
        (self.costs, self.len) = ([i16::MAX; ROOM], 0);
        if !hand.must_discard() {
            return 0;
        }
        dispatch!(self.simd, simd => self.work_out_with(simd, hand, wanted))
    }

    #[inline(always)]
    fn work_out_with<S: Simd>(&mut self, simd: S, hand: &Hand, wanted: Wanted) -> usize {
        let outlook = Outlook::new(simd, hand);
        let limit = match wanted {
            Wanted::Keepers => Some(outlook.shanten),
            Wanted::RivalsOf(tile) => {
                Some(outlook.shanten_without(tile)).filter(|&left| left == outlook.shanten)
            }
            Wanted::All => None,
        };
        let mut tiles = outlook.held;
        if let Some(limit) = limit {
            for tile in outlook.held.iter() {
                tiles.0 ^= u64::from(outlook.shanten_without(tile) > limit) << tile.0;
            }
        }
        let (mut least, mut len) = (i16::MAX, 0);
        for tile in tiles.iter() {
            let discard = outlook.discard(tile);
            let (shanten, fewer_copies) = (discard.shanten.missing, !discard.useful.copies);
            let cost =
                (256 * i16::from(shanten) + i16::from(fewer_copies)) * ROOM as i16 + len as i16;
            (self.discards[len % ROOM], self.costs[len % ROOM]) = (discard, cost);
            (least, len) = (least.min(cost), len + 1);
        }
        self.len = len;
        least as usize % ROOM
    }
}
