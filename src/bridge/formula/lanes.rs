use super::{Bounds, Measure, Program, Term};
use crate::bridge::{BySuit, Deal, Hand, Holding, Seat, Shape, Situation, Suit, TrickTable};
use crate::random::scramble;

/// How many hands or deals are worked on side by side. A condition has a bit for each.
pub(in crate::bridge) const LANES: usize = u64::BITS as usize;

/// One seat's cards in each lane.
pub(in crate::bridge) type Holdings = BySuit<[Holding; LANES]>;

/// A number for each lane.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Numbers(pub [i32; LANES]);

/// The inputs of a [`Machine`](super::Machine): 64 deals as a struct of arrays, so that a vector
/// holds one seat's suit in many deals. A lone hand sits North.
#[derive(Clone)]
#[repr(C, align(64))]
pub(in crate::bridge) struct DealLanes {
    pub holdings: [Holdings; 4],
    pub situations: [[Situation; LANES]; 4],
    /// A random word for each lane, from which all its dice are derived.
    pub dice_seeds: [u64; LANES],
    /// One table per lane once the solver has run, and empty before.
    pub tricks: Vec<TrickTable>,
}

impl DealLanes {
    pub(in crate::bridge) fn new() -> Self {
        Self {
            holdings: [BySuit([[Holding(0); LANES]; 4]); 4],
            situations: [[Situation::default(); LANES]; 4],
            dice_seeds: [0; LANES],
            tricks: Vec::new(),
        }
    }

    /// A bit for each of the first `len` lanes.
    pub(in crate::bridge) fn first_lanes(len: usize) -> u64 {
        u64::MAX.unbounded_shr((LANES - len) as u32)
    }

    #[inline(always)]
    pub(in crate::bridge) fn load(&mut self, seat: Seat, hands: &[u64; LANES]) {
        for suit in Suit::ALL {
            let holdings = &mut self.holdings[seat as usize][suit];
            holdings
                .iter_mut()
                .zip(hands)
                .for_each(|(holding, &cards)| *holding = Holding::among(cards, suit));
        }
    }

    #[inline(always)]
    pub(in crate::bridge) fn hand(&self, seat: Seat, lane: usize) -> Hand {
        Hand(BySuit::from_fn(|suit| self.holdings[seat as usize][suit][lane]))
    }

    #[inline(always)]
    pub(in crate::bridge) fn deal(&self, lane: usize) -> Deal {
        Deal(Seat::ALL.map(|seat| self.hand(seat, lane)))
    }

    /// Narrows `program` by everything about the deal in `lane` except its tricks.
    pub(in crate::bridge) fn narrow(&self, program: &Program, lane: usize) -> Program {
        program.narrowed(|seat, term| {
            (!term.is_tricks()).then(|| Bounds::exactly(self.term(seat, term).0[lane]))
        })
    }

    #[inline(always)]
    pub(super) fn term(&self, seat: Seat, term: Term) -> Numbers {
        let holdings = &self.holdings[seat as usize];
        let mut values = [0; LANES];
        match term {
            Term::Suit(measure, suit) => add(measure, &holdings[suit], &mut values),
            Term::Hand(measure) => {
                for holdings in &holdings.0 {
                    add(measure, holdings, &mut values);
                }
            }
            Term::NthLongest(nth) => {
                let mut sorted_lengths = [[0; LANES]; 4];
                for lane in 0..LANES {
                    let shape = Shape::of(self.hand(seat, lane).lengths()).lengths();
                    sorted_lengths
                        .iter_mut()
                        .zip(shape)
                        .for_each(|(lengths, len)| lengths[lane] = len.into());
                }
                values = sorted_lengths[usize::from(nth)];
            }
            Term::Die(die) => {
                let roll = |seed: u64| {
                    scramble(seed.wrapping_add(die.into())) >> (u64::BITS - Term::DIE_BITS)
                };
                return Numbers(self.dice_seeds.map(|seed| roll(seed) as i32));
            }
            Term::Tricks(strain) => {
                for (value, tricks) in values.iter_mut().zip(&self.tricks) {
                    *value = tricks[(seat, strain)].into();
                }
            }
            Term::Position | Term::Vulnerable | Term::OpponentsVulnerable => {
                for (value, &situation) in values.iter_mut().zip(&self.situations[seat as usize]) {
                    *value = term.in_situation(situation).map_or(0, |value| value.low as u16);
                }
            }
        }
        let mut numbers = Numbers([0; LANES]);
        numbers.0.iter_mut().zip(values).for_each(|(number, value)| *number = value.into());
        numbers
    }
}

/// Each measure gets a loop of its own, which the compiler turns into vector instructions.
#[inline(always)]
fn add(measure: Measure, holdings: &[Holding; LANES], sums: &mut [u16; LANES]) {
    #[inline(always)]
    fn each(measure: Measure, holdings: &[Holding; LANES], sums: &mut [u16; LANES]) {
        for (sum, &holding) in sums.iter_mut().zip(holdings) {
            *sum += u16::from(measure.of(holding));
        }
    }
    match measure {
        Measure::Length => each(Measure::Length, holdings, sums),
        Measure::Hcp => each(Measure::Hcp, holdings, sums),
        Measure::Controls => each(Measure::Controls, holdings, sums),
        Measure::Losers => each(Measure::Losers, holdings, sums),
        Measure::Stopped => each(Measure::Stopped, holdings, sums),
        Measure::Top(n) => each(Measure::Top(n), holdings, sums),
        Measure::Has(rank) => each(Measure::Has(rank), holdings, sums),
    }
}
