//! Counts hands in parts that the test of fairness can take for independent: each seat of the deals
//! by itself, and the hands that are in no deal. Deals that repeat others belong to no part.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use rayon::prelude::*;

use super::{Hand, Seat, System, system::Tally, totals::Totals};
use crate::{
    SimdLevel,
    bulk::{Cases, Error, Group, Summary},
    report::Strata,
};

/// Up to this many hands of deals are kept, to find every repeat. Among more, a repeat is found
/// only straight after its original, so that memory does not grow.
const MOST_KEPT: u64 = 400_000;

/// The totals of all the hands, and those of each part.
pub(super) fn count(
    hands: Cases<'_, Hand>,
    system: &System,
) -> Result<(Totals, Strata, Summary), Error> {
    let (simd, in_deals) = (hands.simd_level(), AtomicU64::new(0));
    let new = || Tallies::new(system, simd);
    let (mut tallies, summary) = hands.fold_each(new, |tallies, hands, deals| {
        tallies.add(hands, deals);
        if !deals.is_empty() && in_deals.fetch_add(hands.len() as u64, Relaxed) <= MOST_KEPT {
            tallies.keep(hands, deals);
        }
    })?;

    let mut deals: Vec<_> = tallies.iter_mut().flat_map(|tallies| tallies.kept.drain(..)).collect();
    let mut parts = finish(tallies);
    let whole = parts.values().fold(Totals::new(system), Totals::merge);
    let kept = deals.len();
    if in_deals.into_inner() <= MOST_KEPT {
        deals.par_sort_unstable();
        deals.dedup();
    }
    if deals.len() < kept {
        let mut distinct = new();
        for seat in Seat::ALL {
            let known = deals.iter().map(|deal| deal[seat as usize]).filter(|&cards| cards != 0);
            distinct.add_to(Stratum::Seat(seat), &known.map(Hand::from_bits).collect::<Vec<_>>());
        }
        parts.extend(finish(vec![distinct]));
    }

    let mut strata = Strata::default();
    let has_deals = parts.keys().any(|&stratum| stratum != Stratum::Loose);
    for (stratum, totals) in parts.iter().filter(|(_, totals)| has_deals && totals.hands() > 0) {
        match stratum {
            Stratum::Loose => strata.insert(Strata::LOOSE, &totals.tables(system)),
            Stratum::Seat(seat) => strata.insert(&seat.to_string(), &totals.tables(system)),
            Stratum::Repeat => {}
        }
    }
    Ok((whole, strata, summary))
}

fn finish(tallies: Vec<Tallies<'_>>) -> BTreeMap<Stratum, Totals> {
    let each = tallies.into_par_iter().flat_map(|tallies| tallies.by_stratum);
    let finished: Vec<_> = each.map(|(stratum, tally)| (stratum, tally.finish())).collect();
    let mut sums = BTreeMap::new();
    for (stratum, totals) in finished {
        let sum = sums.remove(&stratum).iter().fold(totals, Totals::merge);
        sums.insert(stratum, sum);
    }
    sums
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stratum {
    Loose,
    Seat(Seat),
    Repeat,
}

/// One thread's counts.
struct Tallies<'s> {
    system: &'s System,
    simd: SimdLevel,
    by_stratum: BTreeMap<Stratum, Tally<'s>>,
    /// The cards of each seat; none where the hand is not known.
    kept: Vec<[u64; 4]>,
}

impl<'s> Tallies<'s> {
    fn new(system: &'s System, simd: SimdLevel) -> Self {
        Self { system, simd, by_stratum: BTreeMap::new(), kept: Vec::new() }
    }

    fn add(&mut self, hands: &[Hand], deals: &[Group]) {
        if deals.is_empty() {
            return self.add_to(Stratum::Loose, hands);
        }
        let (mut by_seat, mut repeats) =
            (Seat::ALL.map(|_| Vec::with_capacity(deals.len())), Vec::new());
        Group::visit(deals, hands, |deal, place, &hand| {
            if deal.is_repeat { &mut repeats } else { &mut by_seat[place] }.push(hand);
        });
        self.add_to(Stratum::Repeat, &repeats);
        Seat::ALL
            .into_iter()
            .zip(by_seat)
            .for_each(|(seat, hands)| self.add_to(Stratum::Seat(seat), &hands));
    }

    fn add_to(&mut self, stratum: Stratum, hands: &[Hand]) {
        if !hands.is_empty() {
            self.by_stratum
                .entry(stratum)
                .or_insert_with(|| Tally::new(self.system, self.simd))
                .add(hands);
        }
    }

    fn keep(&mut self, hands: &[Hand], deals: &[Group]) {
        let mut hands = hands.iter();
        for deal in deals {
            let mut cards = [0; 4];
            Group::visit(std::slice::from_ref(deal), &mut hands, |_, place, hand| {
                cards[place] = hand.bits()
            });
            if !deal.is_repeat && deal.places != 0 {
                self.kept.push(cards);
            }
        }
    }
}
