use std::mem;

use super::{GROUP, Opening, System, Totals, kind::Kinds, term::Profile};
use crate::{SimdLevel, bridge::Hand};

/// Counts hands by class, which takes one instruction for each, and works out the rest at the end.
///
/// A class draws an allowance of hands, and counts down what is left of it. Running out is the
/// only thing to test for, whether the class is new or common.
pub(in crate::bridge) struct Tally<'s> {
    system: &'s System,
    simd: SimdLevel,
    /// Narrow, so that the common classes fit in the nearest cache.
    left: Box<[u16]>,
    /// A hand of its class for each allowance that was drawn.
    allowances: Vec<Kinds>,
    totals: Totals,
}

const ALLOWANCE: u64 = 1 << u16::BITS;
const MOST_ALLOWANCES: usize = 1 << 19;

impl<'s> Tally<'s> {
    pub(in crate::bridge) fn new(system: &'s System, simd: SimdLevel) -> Self {
        let left = bytemuck::zeroed_slice_box(system.table().map_or(0, |table| table.len()));
        Self { system, simd, left, allowances: Vec::new(), totals: Totals::new(system) }
    }

    pub(in crate::bridge) fn add(&mut self, hands: &[Hand]) {
        let mut kinds = [Kinds::default(); GROUP];
        for hands in hands.chunks(GROUP) {
            Kinds::of_each(self.simd, hands, &mut kinds);
            self.add_kinds(&kinds[..hands.len()]);
        }
        if self.allowances.len() > MOST_ALLOWANCES {
            self.settle();
        }
    }

    fn add_kinds(&mut self, hands: &[Kinds]) {
        let Some(table) = self.system.table() else {
            let mut openings = [Opening::LEFT_OUT; GROUP];
            self.system.open_all(self.simd, hands, &mut openings);
            let opened = hands.iter().zip(openings);
            return opened
                .for_each(|(&kinds, opening)| self.totals.add(opening, &Profile::new(kinds), 1));
        };
        let (class, left) = (table.classifier(), &mut *self.left);
        for kinds in hands {
            let left = &mut left[class(kinds)];
            let has_run_out;
            (*left, has_run_out) = left.overflowing_sub(1);
            if has_run_out {
                draw(&mut self.allowances, kinds);
            }
        }
    }

    /// Moves what has been used of the allowances to the totals.
    fn settle(&mut self) {
        let Some(table) = self.system.table() else { return };
        for kinds in mem::take(&mut self.allowances) {
            let unused = mem::take(&mut self.left[table.classifier()(&kinds)]);
            let profile = Profile::new(kinds);
            self.totals.add(self.system.decide(&profile), &profile, ALLOWANCE - u64::from(unused));
        }
    }

    pub(in crate::bridge) fn finish(mut self) -> Totals {
        self.settle();
        self.totals
    }
}

#[cold]
#[inline(never)]
fn draw(allowances: &mut Vec<Kinds>, kinds: &Kinds) {
    allowances.push(*kinds);
}
