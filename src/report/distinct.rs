//! A fair sample of the distinct deals, in memory that does not grow.
//!
//! Every deal is kept until there are too many. Then only those stay whose hash has one more zero
//! bit, and so on. All copies of a deal stay or go together, however often it comes.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// Up to this many distinct deals, every repeat is found.
const MAX_KEPT: usize = 1 << 17;

/// A word for each hand.
pub(crate) type Key = [u64; 4];

/// The deals in the sample, each with what is known of it.
#[derive(Default)]
pub(crate) struct Distinct<V> {
    pub kept: IndexMap<Key, V, FxBuildHasher>,
    /// How often the sample has been halved.
    pub level: u32,
}

impl<V: Default> Distinct<V> {
    /// Calls `note` to update what is known of a deal, if the deal belongs in the sample.
    #[inline(always)]
    pub(crate) fn note(&mut self, key: Key, note: impl FnOnce(&mut V)) {
        if level_of(&key) >= self.level {
            note(self.kept.entry(key).or_default());
            while self.kept.len() > MAX_KEPT {
                self.raise_to(self.level + 1);
            }
        }
    }

    /// The result is the same however the deals were divided between the two.
    pub(crate) fn merge(&mut self, other: Self, join: impl Fn(&mut V, V)) {
        self.raise_to(self.level.max(other.level));
        other.kept.into_iter().for_each(|(key, theirs)| self.note(key, |ours| join(ours, theirs)));
    }

    fn raise_to(&mut self, level: u32) {
        self.level = level;
        self.kept.retain(|key, _| level_of(key) >= level);
    }

    /// Whether repeats would skew a test of all the deals. Among very many deals, a few repeats do
    /// not.
    pub(crate) fn is_skewed_by_repeats(&self, times: impl Fn(&V) -> u32) -> bool {
        let moment =
            |power| self.kept.values().map(|seen| f64::from(times(seen)).powi(power)).sum::<f64>();
        moment(2) > moment(1) * if self.level == 0 { 1.0 } else { 1.01 }
    }
}

/// The last level at which a deal is kept. Half of all deals reach each next one.
#[inline(always)]
pub(crate) fn level_of(&[north, east, south, west]: &Key) -> u32 {
    let mix = |left: u64, right: u64| {
        let product =
            u128::from(left ^ 0x9e37_79b9_7f4a_7c15) * u128::from(right ^ 0xd1b5_4a32_d192_ed03);
        (product >> 64) as u64 ^ product as u64
    };
    mix(mix(north, east), mix(south, west)).leading_zeros()
}
