//! Counts hands in parts that the test of fairness can take for independent: each seat of the deals
//! by itself, and the hands that are in no deal. Deals that repeat others belong to no part.

use std::{
    collections::BTreeMap,
    mem,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use rayon::prelude::*;

use super::{
    Hand, Seat, Situation, System,
    repeats::{Repeats, Sighting},
    seating::{Seating, Seats},
    system::{ClassTally, Totals},
};
use crate::{
    SimdLevel,
    bulk::{self, Cases, Error, Fingerprint, Parents, RunInfo, Tallied},
    report::{DealChecks, strata::LOOSE},
};

pub(super) struct Stratified {
    /// The totals of all the hands.
    pub totals: Totals,
    pub strata: Vec<(String, Totals)>,
    pub deals: DealChecks,
    /// Whether some board put a hand in a situation where other rules apply than to a lone hand.
    pub has_other_situations: bool,
    pub counted: RunInfo,
}

pub(super) fn count(hands: Cases<'_, Hand>, system: &System) -> Result<Stratified, Error> {
    let (simd, shared) = (hands.simd_level(), Shared::default());
    let new = || Tallies::new(system, simd, &shared);
    let Tallied { tallies, counted } = hands.tally(new)?;
    let to_order = tallies.iter().map(|tallies| tallies.to_order).sum();
    let alone = system.bidders().index(system.assumed.without_board());
    let has_other_situations = tallies
        .iter()
        .flat_map(|tallies| tallies.by_seat.keys())
        .any(|&(_, bidder)| bidder != alone);
    let mut parts = finish(tallies);
    let totals = parts.values().fold(Totals::new(system), Totals::merge);

    let Findings { repeats, dealt_to_order, read, .. } =
        mem::take(&mut *shared.findings.lock().expect("the run is over"));
    let (counts, distinct) = repeats.finish(read, to_order);
    if let Some(by_seat) = distinct {
        let mut distinct = new();
        Seat::ALL
            .into_iter()
            .zip(by_seat)
            .for_each(|(seat, hands)| distinct.add_to((Some(seat), alone), &hands));
        parts.extend(finish(vec![distinct]));
    }

    let strata = parts.into_iter().filter(|_| read > 0);
    let name = |seat: Option<Seat>| seat.map_or(LOOSE.to_owned(), |seat| seat.to_string());
    let strata = strata.map(|(seat, totals)| (name(seat), totals)).collect();
    let location = |(input, label): (u32, _)| {
        format!("board {label} of {}", counted.origin.inputs()[input as usize])
    };
    let deals = DealChecks {
        counts: Some(counts).filter(|_| read > 0),
        repeated: repeats.relabelled.map(|boards| boards.map(location)),
        dealt_to_order: dealt_to_order.iter().map(|options| options.to_string()).collect(),
        may_repeat: false,
    };
    Ok(Stratified { totals, strata, deals, has_other_situations, counted })
}

/// The totals of each seat, and under `None` those of the loose hands.
fn finish(tallies: Vec<Tallies<'_>>) -> BTreeMap<Option<Seat>, Totals> {
    let each = tallies.into_par_iter().flat_map(|tallies| tallies.by_seat);
    let finished: Vec<_> = each.map(|((seat, _), tally)| (seat, tally.finish())).collect();
    let mut sums = BTreeMap::new();
    for (seat, totals) in finished {
        let sum = sums.remove(&seat).iter().fold(totals, Totals::merge);
        sums.insert(seat, sum);
    }
    sums
}

/// What the threads find together.
#[derive(Default)]
struct Shared {
    findings: Mutex<Findings>,
    /// The sampling level of the repeats. It may lag behind.
    level: AtomicU32,
}

#[derive(Default)]
struct Findings {
    repeats: Repeats,
    /// The deals so far.
    read: u64,
    /// The index of the current input, and the number of deals in those before it.
    input: (usize, u64),
    /// The first few different options that deals were dealt to.
    dealt_to_order: Vec<Arc<String>>,
}

/// One thread's counts.
struct Tallies<'s> {
    system: &'s System,
    simd: SimdLevel,
    shared: &'s Shared,
    /// By seat, and by the index of the bidder.
    by_seat: BTreeMap<(Option<Seat>, usize), ClassTally<'s>>,
    to_order: u64,
    /// The current chunk's contribution to the findings.
    deals: u64,
    sightings: Vec<Sighting>,
    dealt_to_order: Vec<Arc<String>>,
    /// Scratch space to sort a batch's hands by bidder and seat. The fifth slot is for hands
    /// without a seat.
    sorted: [[Vec<Hand>; 5]; Situation::COUNT],
}

impl<'s> Tallies<'s> {
    fn new(system: &'s System, simd: SimdLevel, shared: &'s Shared) -> Self {
        let (by_seat, sightings, dealt_to_order, sorted) = Default::default();
        Self {
            system,
            simd,
            shared,
            by_seat,
            to_order: 0,
            deals: 0,
            sightings,
            dealt_to_order,
            sorted,
        }
    }

    fn add_to(&mut self, key: (Option<Seat>, usize), hands: &[Hand]) {
        if !hands.is_empty() {
            self.by_seat
                .entry(key)
                .or_insert_with(|| {
                    ClassTally::new(self.system, &self.system.bidders()[key.1], self.simd)
                })
                .add(hands);
        }
    }
}

fn note_options(known: &mut Vec<Arc<String>>, options: &Arc<String>) {
    if known.len() < DealChecks::MAX_OPTIONS && !known.contains(options) {
        known.push(Arc::clone(options));
    }
}

impl bulk::Tally<Hand> for Tallies<'_> {
    fn fingerprint(simd: SimdLevel, hands: &[Hand], fingerprint: &mut Fingerprint) {
        fingerprint.add(simd, hands, |hand| [hand.bits()]);
    }

    fn add(&mut self, hands: &[Hand], parents: &Parents) {
        let seatings: &[Seating] = parents.get();
        let (bidders, assumed) = (self.system.bidders(), self.system.assumed);
        if seatings.is_empty() {
            return self.add_to((None, bidders.index(assumed.without_board())), hands);
        }
        let level = self.shared.level.load(Relaxed);
        for seating in
            seatings.iter().filter(|seating| matches!(seating.seats.as_slice(), [Some(_), ..]))
        {
            self.deals += 1;
            self.sightings.extend(Sighting::new(seating, self.deals, level));
            if let Some(options) = &seating.board.dealt_to_order {
                self.to_order += 1;
                note_options(&mut self.dealt_to_order, options);
            }
        }

        let mut sorted = mem::take(&mut self.sorted);
        if bidders.is_single() && seatings.iter().all(|seating| seating.seats == Seats::ALL) {
            let (deals, _) = hands.as_chunks::<4>();
            for seat in Seat::ALL.map(|seat| seat as usize) {
                sorted[0][seat].extend(deals.iter().map(|deal| deal[seat]));
            }
        } else {
            Seating::visit(seatings, hands, |board, seat, &hand| {
                let by_seat = &mut sorted[bidders.index(assumed.at(board, seat))];
                by_seat[seat.map_or(Seat::ALL.len(), |seat| seat as usize)].push(hand);
            });
        }
        for (bidder, by_seat) in sorted.iter_mut().enumerate() {
            for (seat, hands) in Seat::ALL.map(Some).into_iter().chain([None]).zip(by_seat) {
                self.add_to((seat, bidder), hands);
                hands.clear();
            }
        }
        self.sorted = sorted;
    }

    fn end_chunk(&mut self, input: usize) {
        let findings = &mut *self.shared.findings.lock().expect("chunks end one at a time");
        if findings.input.0 != input {
            findings.input = (input, findings.read);
        }
        let before = findings.read - findings.input.1;
        for sighting in self.sightings.drain(..) {
            findings.repeats.add(input as u32, before, sighting);
        }
        findings.read += mem::take(&mut self.deals);
        self.shared.level.store(findings.repeats.sample.level, Relaxed);
        for options in self.dealt_to_order.drain(..) {
            note_options(&mut findings.dealt_to_order, &options);
        }
    }
}
