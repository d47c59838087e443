//! Lists the patterns that some seats can have together.

use crate::{
    SimdLevel,
    bits::bits,
    bridge::{
        Seat,
        exact::{Cut, Pack, Pattern, Piles},
        formula::{DealLanes, LANES, Machine, Program},
    },
};

/// The patterns that some seats may have together.
#[derive(Clone)]
pub(super) struct Patterns {
    pub piles: Piles,
    pub seats: Vec<Seat>,
    /// Each entry has a pattern for each of `seats`, and the number of ways to deal them such
    /// hands. A fourth seat takes what is left.
    pub list: Vec<([Pattern; 3], u128)>,
}

/// Limits on a list of patterns. A longer list would take more time to build than it saves.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    /// The most pairs of an existing entry and a choice for the next seat.
    pub pairs: usize,
    /// The most such pairs that fit in the pack.
    pub fitting: usize,
}

impl Patterns {
    /// The list for no seats.
    pub(super) fn new(cut: Cut, pack: &Pack) -> Self {
        Self {
            piles: Piles::new(cut, pack),
            seats: Vec::new(),
            list: vec![(Default::default(), 1)],
        }
    }

    /// Extends the list to `seat`, which has one of `choices`, and drops the entries for which
    /// `condition` can't hold. `None` if that exceeds `limit`.
    pub(super) fn with(
        &self,
        seat: Seat,
        choices: &[Pattern],
        condition: &Program,
        pack: &Pack,
        limit: Limit,
    ) -> Option<Self> {
        if self.list.len() * choices.len() > limit.pairs {
            return None;
        }
        let (index, mut list) = (self.seats.len(), Vec::new());
        for &(mut patterns, ways) in &self.list {
            let left = self.left_by(&patterns);
            for &choice in choices.iter().filter(|&&choice| left.without(choice).is_some()) {
                patterns[index] = choice;
                list.push((patterns, ways * u128::from(self.piles.ways(left, choice))));
            }
            if list.len() > limit.fitting {
                return None;
            }
        }
        crate::stop::checkpoint();
        let seats = [&self.seats[..], &[seat]].concat();
        let mut longer = Self { piles: self.piles.clone(), seats, list };
        longer.keep_possible(condition, pack);
        Some(longer)
    }

    /// The one seat that still needs cards, if all others have their patterns.
    pub(super) fn last_seat(&self, pack: &Pack) -> Option<Seat> {
        let mut open = pack.open_seats().filter(|seat| !self.seats.contains(seat));
        open.next().filter(|_| open.next().is_none())
    }

    fn left_by(&self, patterns: &[Pattern; 3]) -> Pattern {
        patterns
            .iter()
            .fold(self.piles.whole(), |left, &taken| left.without(taken).unwrap_or_default())
    }

    fn keep_possible(&mut self, condition: &Program, pack: &Pack) {
        let seats = Vec::from_iter(self.seats.iter().copied().chain(self.last_seat(pack)));
        let implied =
            condition.widened(|seat, term| seats.contains(&seat) && self.piles.cut.settles(term));
        let (mut machine, mut kept) = (Machine::new(&implied, SimdLevel::default()), 0);
        for start in (0..self.list.len()).step_by(LANES) {
            let chunk = &self.list[start..self.list.len().min(start + LANES)];
            for (index, &seat) in seats.iter().enumerate() {
                let hands = chunk.iter().map(|(patterns, _)| {
                    let pattern = if index < self.seats.len() {
                        patterns[index]
                    } else {
                        self.left_by(patterns)
                    };
                    pack.held[seat as usize] | self.piles.example(pattern)
                });
                machine.load(seat, hands);
            }
            machine.run();
            for lane in bits(machine.holds(0) & DealLanes::first_lanes(chunk.len())) {
                self.list[kept] = self.list[start + lane];
                kept += 1;
            }
        }
        self.list.truncate(kept);
    }
}
