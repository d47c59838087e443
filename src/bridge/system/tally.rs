use std::mem;

use super::{Bidder, System, Totals, bidder::GROUP, classes::ClassTable, key::HandKey};
use crate::{SimdLevel, bridge::Hand};

/// Counts hands by class, which takes one instruction for each, and works out the rest at the end.
///
/// A class draws an allowance of hands, and counts down what is left of it. Running out is the
/// only thing to test for, whether the class is new or common.
pub(in crate::bridge) struct ClassTally<'s> {
    bidder: &'s Bidder,
    simd: SimdLevel,
    /// Narrow, so that the common classes fit in the L1 cache.
    left: Box<[u16]>,
    /// A hand of its class for each allowance that was drawn.
    allowances: Vec<HandKey>,
    totals: Totals,
}

const ALLOWANCE: u64 = 1 << u16::BITS;
const MAX_ALLOWANCES: usize = 1 << 19;

impl<'s> ClassTally<'s> {
    pub(in crate::bridge) fn new(system: &'s System, bidder: &'s Bidder, simd: SimdLevel) -> Self {
        let left = bytemuck::zeroed_slice_box(bidder.table().map_or(0, |table| table.len()));
        Self { bidder, simd, left, allowances: Vec::new(), totals: Totals::new(system) }
    }

    pub(in crate::bridge) fn add(&mut self, mut hands: &[Hand]) {
        let Some(table) = self.bidder.table() else {
            return self.bidder.open_each(self.simd, hands, |openings| {
                let opened = hands.split_off(..openings.len()).into_iter().flatten().zip(openings);
                opened.for_each(|(&hand, &opening)| self.totals.add(opening, hand, 1));
            });
        };
        let mut keys = [HandKey::default(); GROUP];
        for hands in hands.chunks(GROUP) {
            HandKey::of_each(self.simd, hands, &mut keys);
            self.add_keys(table, &keys[..hands.len()]);
        }
        if self.allowances.len() > MAX_ALLOWANCES {
            self.settle();
        }
    }

    fn add_keys(&mut self, table: &ClassTable, hands: &[HandKey]) {
        let (class, left) = (table.classifier(), &mut *self.left);
        for keys in hands {
            let left = &mut left[class(keys)];
            let has_run_out;
            (*left, has_run_out) = left.overflowing_sub(1);
            if has_run_out {
                draw(&mut self.allowances, keys);
            }
        }
    }

    /// Moves what has been used of the allowances to the totals.
    fn settle(&mut self) {
        let Some(table) = self.bidder.table() else { return };
        let hands = Vec::from_iter(self.allowances.iter().map(|keys| keys.example()));
        let mut drawn = hands.iter().zip(self.allowances.drain(..));
        self.bidder.evaluate_each(self.simd, &hands, |openings| {
            for (&opening, (&hand, keys)) in openings.iter().zip(&mut drawn) {
                let unused = mem::take(&mut self.left[table.classifier()(&keys)]);
                self.totals.add(opening, hand, ALLOWANCE - u64::from(unused));
            }
        });
    }

    pub(in crate::bridge) fn finish(mut self) -> Totals {
        self.settle();
        self.totals
    }
}

#[cold]
#[inline(never)]
fn draw(allowances: &mut Vec<HandKey>, keys: &HandKey) {
    allowances.push(*keys);
}
