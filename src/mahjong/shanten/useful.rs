//! What a hand should draw, and what it should discard.

use std::hint::select_unpredictable;

use super::{
    Shanten,
    outlook::{Discard, Outlook, ROOM, Useful},
};
use crate::mahjong::{Hand, Tile, TileSet};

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

impl Discard {
    const NONE: Self = Self {
        tile: Tile::ALL[0],
        shanten: Shanten::FURTHEST,
        useful: Useful { tiles: TileSet(0), copies: 0 },
    };

    /// Orders discards from the best: by shanten, and then by live copies.
    #[inline(always)]
    fn cost(&self) -> i16 {
        i16::from_be_bytes([self.shanten.missing, !self.useful.copies])
    }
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
        (!self.must_discard()).then(|| Outlook::new(self).useful())
    }

    /// The discard that leaves the least shanten, then the most live copies, then comes first in
    /// mpsz order. `None` for a hand of 3n+1 tiles, and for a win.
    pub fn best_discard(&self) -> Option<Discard> {
        let outlook = Outlook::new(self);
        if !self.must_discard() || outlook.shanten == Shanten::WIN {
            return None;
        }
        // Some discard always keeps the shanten of a hand that has not won.
        let mut best = Discard::NONE;
        for &candidate in &*outlook.candidates(TileSet(u64::MAX), outlook.shanten) {
            let discard = outlook.discard(candidate);
            best = select_unpredictable(discard.cost() < best.cost(), discard, best);
        }
        Some(best)
    }

    /// Every discard, in that order. Empty for a hand of 3n+1 tiles.
    pub fn discards(&self) -> Vec<Discard> {
        if !self.must_discard() {
            return Vec::new();
        }
        self.ranked_discards().map(|(discard, _)| discard).collect()
    }

    /// The [discards](Self::discards) of a hand of 3n+2 tiles. Each comes with its rank, which is one
    /// more than the number of better ones.
    #[inline(always)]
    pub(in crate::mahjong) fn ranked_discards(
        &self,
    ) -> impl ExactSizeIterator<Item = (Discard, u8)> + use<> {
        let outlook = Outlook::new(self);
        let candidates = outlook.candidates(TileSet(u64::MAX), Shanten::FURTHEST);
        let (mut discards, mut costs) = ([Discard::NONE; ROOM], [i16::MAX; ROOM]);
        for (index, &candidate) in candidates.iter().enumerate() {
            discards[index] = outlook.discard(candidate);
            costs[index] = discards[index].cost();
        }
        // Counting the better ones has no branches to mispredict, as a sort would.
        let mut better = [0i16; ROOM];
        for rival in &costs[..Hand::MOST] {
            better
                .iter_mut()
                .zip(&costs)
                .for_each(|(better, cost)| *better += i16::from(rival < cost));
        }
        let (mut order, mut ties) = ([(0, 0); ROOM], [0u8; ROOM]);
        for (index, &better) in better.iter().enumerate().take(candidates.len()) {
            let better = better as usize % ROOM;
            order[(better + usize::from(ties[better])) % ROOM] = (index as u8, better as u8 + 1);
            ties[better] += 1;
        }
        (0..candidates.len()).map(move |position| {
            let (index, rank) = order[position % ROOM];
            (discards[usize::from(index) % ROOM], rank)
        })
    }

    /// Sets the discard of `tile` beside the best one, even in a complete hand. `None` unless the hand
    /// has 3n+2 tiles, and that one among them.
    pub fn review(&self, tile: Tile) -> Option<Review> {
        if !self.must_discard() || self.counts()[tile] == 0 {
            return None;
        }
        let outlook = Outlook::new(self);
        let made = outlook.discard(outlook.candidate(tile));
        let mut review = Review { made, best: made, rank: 1 };
        for &candidate in &*outlook.candidates(TileSet(!TileSet::from(tile).0), made.shanten) {
            let rival = outlook.discard(candidate);
            let is_best = (rival.cost(), rival.tile) < (review.best.cost(), review.best.tile);
            review.best = select_unpredictable(is_best, rival, review.best);
            review.rank += u8::from(rival.cost() < made.cost());
        }
        Some(review)
    }
}
