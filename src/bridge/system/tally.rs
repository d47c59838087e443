use rayon::prelude::*;

use super::{GROUP, System, kind::Kinds, term::Profile};
use crate::{
    SimdLevel,
    bridge::{Hand, totals::Totals},
};

/// Counts hands by class, which takes one increment for each, and works out the rest at the end.
pub(in crate::bridge) struct Tally<'s> {
    system: &'s System,
    simd: SimdLevel,
    /// Narrow, so that more of them fit in the cache.
    counts: Box<[u32]>,
    /// A hand of each class that has a count.
    examples: Vec<Kinds>,
    counted: u32,
    totals: Totals,
}

impl<'s> Tally<'s> {
    pub(in crate::bridge) fn new(system: &'s System, simd: SimdLevel) -> Self {
        let counts =
            bytemuck::zeroed_slice_box(system.table.as_ref().map_or(0, |table| table.len()));
        Self { system, simd, counts, examples: Vec::new(), counted: 0, totals: Totals::new(system) }
    }

    pub(in crate::bridge) fn add(&mut self, hands: &[Hand]) {
        let mut kinds = [Kinds::default(); GROUP];
        for hands in hands.chunks(GROUP) {
            Kinds::of_each(self.simd, hands, &mut kinds);
            self.add_kinds(&kinds[..hands.len()]);
        }
    }

    fn add_kinds(&mut self, hands: &[Kinds]) {
        let Some(table) = &self.system.table else {
            return hands.iter().for_each(|&kinds| self.settle(kinds, 1));
        };
        if self.counted > u32::MAX - GROUP as u32 {
            self.flush();
        }
        self.counted += hands.len() as u32;
        let (class, counts) = (table.classifier(), &mut *self.counts);
        for kinds in hands {
            let count = &mut counts[class(kinds)];
            if *count == 0 {
                remember(&mut self.examples, *kinds);
            }
            *count += 1;
        }
    }

    /// Moves the counts of the classes into the totals.
    fn flush(&mut self) {
        let Some(table) = &self.system.table else { return };
        for kinds in std::mem::take(&mut self.examples) {
            let hands = std::mem::take(&mut self.counts[table.classifier()(&kinds)]);
            self.settle(kinds, hands.into());
        }
        self.counted = 0;
    }

    fn settle(&mut self, kinds: Kinds, hands: u64) {
        let profile = Profile::new(kinds);
        self.totals.add(self.system.decide(&profile), &profile, hands);
    }

    pub(in crate::bridge) fn finish(system: &System, tallies: Vec<Self>) -> Totals {
        let totals = tallies.into_par_iter().map(|mut tally| {
            tally.flush();
            tally.totals
        });
        totals.reduce(|| Totals::new(system), Totals::merge)
    }
}

#[cold]
fn remember(examples: &mut Vec<Kinds>, kinds: Kinds) {
    examples.push(kinds);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_go_past_32_bits() {
        let system = System::contest();
        let hands = ["SA S2 HK HJ HT H9 H2 D3 CK CQ C7 C4 C3".parse().unwrap(); 1000];
        let mut tally = Tally::new(&system, SimdLevel::default());
        tally.add(&hands[..1]);
        let class = system.table.as_ref().unwrap().classifier()(&tally.examples[0]);
        (tally.counts[class], tally.counted) = (u32::MAX - 500, u32::MAX - 500);
        tally.add(&hands);
        assert_eq!(Tally::finish(&system, vec![tally]).hands(), u64::from(u32::MAX) + 500);
    }
}
