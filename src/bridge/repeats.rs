//! Finds the deals that come more than once, within a [sample](Distinct) of them.

use super::{Hand, Label, Seat, board::KnownHands, seating::Seating};
use crate::report::{
    DealCounts,
    distinct::{Distinct, level_of},
};

/// A deal as one input has it.
pub(super) struct Sighting {
    cards: [u64; 4],
    label: Option<Label>,
    /// Its position among the deals of its chunk, from 1.
    position: u64,
    /// A bit for each seat whose hand is counted.
    seats: u8,
}

impl Sighting {
    /// `None` unless the deal may be in the sample at this `level`.
    #[inline(always)]
    pub(super) fn new(
        Seating { board, seats }: &Seating,
        position: u64,
        level: u32,
    ) -> Option<Self> {
        (level_of(&board.hands.0) >= level).then(|| Self {
            cards: board.hands.0,
            label: board.label.clone(),
            position,
            seats: seats.as_slice().iter().flatten().map(|&seat| 1 << seat as u8).sum(),
        })
    }
}

#[derive(Default)]
pub(super) struct Seen {
    /// The first label that the deal had, and the index of the input that gave it. Without a label,
    /// the last input that had the deal.
    label: Option<Label>,
    input: u32,
    times: u32,
    seats: u8,
    /// Without a label: its first and last position in that input, and how often it came there
    /// other than straight after itself.
    positions: [u64; 2],
    rounds: u8,
}

impl Seen {
    /// Records a sighting. If that shows that the deal was used for two boards, returns both.
    fn boards(
        &mut self,
        input: u32,
        label: Option<Label>,
        position: u64,
    ) -> Option<[(u32, Label); 2]> {
        match (&self.label, label) {
            (Some(first), Some(label)) if *first != label => {
                return Some([(self.input, first.clone()), (input, label)]);
            }
            (Some(_), _) => {}
            (None, Some(label)) => (self.label, self.input) = (Some(label), input),
            (None, None) if self.rounds == 0 || self.input != input => {
                (self.input, self.positions, self.rounds) = (input, [position; 2], 1);
            }
            // A second occurrence may come from a file that was concatenated with a copy of itself.
            // A third is unlikely to.
            (None, None) => {
                let earlier = self.positions;
                self.rounds = self.rounds.saturating_add((position > earlier[1] + 1).into());
                self.positions[1] = position;
                return (self.rounds > 2).then(|| earlier.map(|position| (input, position.into())));
            }
        }
        None
    }
}

#[derive(Default)]
pub(super) struct Repeats {
    pub sample: Distinct<Seen>,
    /// The first deal that came again as another board: both labels, each with its input.
    pub relabelled: Option<[(u32, Label); 2]>,
}

impl Repeats {
    /// Adds a deal from the input with this index. `before` is the number of deals in that input's
    /// earlier chunks. Deals must come in input order.
    #[inline]
    pub(super) fn add(&mut self, input: u32, before: u64, sighting: Sighting) {
        let Sighting { cards, label, position, seats } = sighting;
        self.sample.note(cards, |seen| {
            seen.times = seen.times.saturating_add(1);
            seen.seats |= seats;
            let boards = seen.boards(input, label, before + position);
            // One hand alone can come again by chance.
            if boards.is_some() && self.relabelled.is_none() && KnownHands(cards).len() > 1 {
                self.relabelled = boards;
            }
        });
    }

    /// Counts the distinct deals among all that were `read`. If repeats would skew a test, it also
    /// returns the hands of each seat to test instead.
    pub(super) fn finish(&self, read: u64, to_order: u64) -> (DealCounts, Option<[Vec<Hand>; 4]>) {
        let kept = self.sample.kept.len() as f64;
        let sightings = self.sample.kept.values().map(|seen| f64::from(seen.times)).sum::<f64>();
        let mut is_skewed = self.sample.is_skewed_by_repeats(|seen| seen.times);
        // A hand can also be known once with its deal, and once without.
        let has_parts =
            self.sample.kept.keys().any(|&cards| KnownHands(cards).len() < Seat::ALL.len());
        let hands = (is_skewed || has_parts).then(|| {
            Seat::ALL.map(|seat| {
                let counted =
                    self.sample.kept.iter().filter(|(_, seen)| seen.seats >> seat as u8 & 1 == 1);
                let mut hands: Vec<_> = counted.map(|(cards, _)| cards[seat as usize]).collect();
                if has_parts {
                    let len = hands.len();
                    hands.sort_unstable();
                    hands.dedup();
                    is_skewed |= len - hands.len() > if self.sample.level == 0 { 0 } else { 2 };
                }
                hands.into_iter().map(Hand::from_bits).collect()
            })
        });

        // The share of repeats is exact where all deals come equally often. The sample's size is
        // always within a hundredth or so.
        let by_size = kept * f64::from(self.sample.level).exp2();
        let distinct = (read as f64 * kept / sightings).clamp(0.98 * by_size, 1.02 * by_size);
        let counts = DealCounts {
            read,
            to_order,
            distinct: (distinct.round() as u64).min(read),
            is_estimate: self.sample.level > 0,
            tested: if is_skewed { self.sample.kept.len() as u64 } else { read },
        };
        (counts, hands.filter(|_| is_skewed))
    }
}
