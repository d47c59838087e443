//! Tries deals of a proposal until one meets the condition.

use super::{patterns::Limit, plan::Planner, proposal::Proposal};
use crate::{
    SimdLevel,
    bridge::{
        Deal,
        exact::{self, Budget, Pack},
        formula::{DIVIDES_BY_ZERO, Id, LANES, Machine, Program, QUALIFIES, QUANTITIES},
    },
    bulk::Cause,
    random::{DiceCup, Stream},
    stop,
};

/// The index of the result that says whether a deal either qualifies or divides by zero. It stands
/// where a question's program has [`QUALIFIES`].
const ENDS_SEARCH: usize = QUALIFIES;
/// The index of the condition's first clause. The clauses stand where the [`QUANTITIES`] would.
const CLAUSES: usize = QUANTITIES;

/// Deals to one condition.
pub(in crate::bridge) struct Sampler {
    program: Program,
    proposal: Proposal,
    /// About how many tries a deal takes.
    pub tries_for_a_deal: u64,
    /// The limit on consecutive failed tries.
    max_tries: u64,
}

/// Why no deal was found.
pub(in crate::bridge) enum SampleError {
    DividesByZero(Deal),
    /// The limit on tries was reached. The clause with this index never held, either alone or
    /// together with those before it.
    GaveUp {
        tries: u64,
        clause: usize,
    },
    Stopped,
    /// A deal could not be evaluated.
    Failed(Cause),
}

impl Sampler {
    /// The results of `program` are [`ENDS_SEARCH`], [`DIVIDES_BY_ZERO`] and the [`CLAUSES`].
    /// `None` if no deal can end a search.
    pub(in crate::bridge) fn new(program: &Program) -> Option<Self> {
        const QUICK: Limit = Limit { pairs: 4_000_000, fitting: 300_000 };
        const THOROUGH: Limit = Limit { pairs: 100_000_000, fitting: 2_000_000 };
        const RARE: u64 = 2000;
        const MAX_TRIES: u64 = 50_000_000;
        /// A program with more nodes gets fewer tries, so that they take no longer.
        const LARGE: u64 = 500;

        let pack = Pack::for_condition(program)?;
        let program = pack.narrow(program);
        let (formula, results) = program.to_formula();
        let condition = (results[ENDS_SEARCH] != Id::NEVER)
            .then(|| formula.program(&[results[ENDS_SEARCH]]))?;
        let planner = Planner::new(&condition, &pack);
        let max_tries = MAX_TRIES * LARGE / LARGE.max(program.len() as u64);
        let mut sampler =
            Self { max_tries, program, proposal: planner.proposal(QUICK)?, tries_for_a_deal: 0 };
        let mut estimate = sampler.estimate();
        if estimate.is_none_or(|tries| tries > RARE) {
            sampler.proposal = planner.proposal(THOROUGH)?;
            estimate = sampler.estimate();
        }
        sampler.tries_for_a_deal = estimate.unwrap_or(sampler.max_tries);
        (estimate.is_some() || !is_ruled_out(&condition, &pack)).then_some(sampler)
    }

    pub(in crate::bridge) fn give_up_after(&mut self, tries: u64) {
        self.max_tries = self.max_tries.min(tries.max(1));
    }

    /// How many deals its tries are drawn from.
    pub(in crate::bridge) fn proposed(&self) -> u128 {
        self.proposal.len()
    }

    pub(in crate::bridge) fn deal_stream(
        &self,
        simd: SimdLevel,
        stream: &mut Stream,
    ) -> DealStream<'_> {
        let (machine, rolls_dice) = (Machine::new(&self.program, simd), self.program.rolls_dice());
        DealStream {
            sampler: self,
            simd,
            machine,
            cup: DiceCup::new(stream),
            rolls_dice,
            lane: LANES,
        }
    }

    /// Estimates the tries per deal from a short run with a fixed seed.
    fn estimate(&self) -> Option<u64> {
        const ENOUGH: u64 = 32;
        let mut stream = Stream::new(0, 0);
        let mut deals = self.deal_stream(SimdLevel::default(), &mut stream);
        let (mut made, mut found) = (0, 0);
        while found < ENOUGH && made < self.max_tries / 200 {
            deals.deal(&mut stream);
            (made, found) = (
                made + LANES as u64,
                found + u64::from(deals.machine.holds(ENDS_SEARCH).count_ones()),
            );
        }
        made.checked_div(found)
    }
}

/// Whether exact counts quickly show that no two hands fit `condition`.
fn is_ruled_out(condition: &Program, pack: &Pack) -> bool {
    let seats = condition.seats();
    let pairs = seats.iter().flat_map(|&one| seats.iter().map(move |&other| [one, other]));
    pairs.filter(|[one, other]| one < other).any(|pair| {
        let implied = condition.widened(|seat, term| pair.contains(&seat) && term.is_about_cards());
        exact::ways(&implied, pack, &Budget::new(Budget::CHEAP)).is_ok_and(|ways| ways == 0)
    })
}

/// The qualifying deals that a sampler draws from one random stream.
pub(in crate::bridge) struct DealStream<'s> {
    sampler: &'s Sampler,
    simd: SimdLevel,
    machine: Machine<'s>,
    cup: DiceCup,
    rolls_dice: bool,
    /// The first lane that has not been examined.
    lane: usize,
}

impl DealStream<'_> {
    /// The next deal that qualifies, and how many tries it took.
    #[inline]
    pub(in crate::bridge) fn next(
        &mut self,
        stream: &mut Stream,
    ) -> Result<(Deal, u64), SampleError> {
        let mut tries = 0;
        if self.machine.holds(ENDS_SEARCH).unbounded_shr(self.lane as u32) == 0 {
            tries = (LANES - self.lane) as u64 + self.search(stream)?;
        }
        let lane =
            self.lane + (self.machine.holds(ENDS_SEARCH) >> self.lane).trailing_zeros() as usize;
        tries += (lane + 1 - self.lane) as u64;
        self.lane = lane + 1;
        let deal = self.machine.deals.deal(lane);
        if self.machine.holds(DIVIDES_BY_ZERO) >> lane & 1 == 0 {
            Ok((deal, tries))
        } else {
            Err(SampleError::DividesByZero(deal))
        }
    }

    /// Deals 64 tries at a time until one ends the search. Returns the number of tries before the
    /// last 64.
    fn search(&mut self, stream: &mut Stream) -> Result<u64, SampleError> {
        // For each clause, whether it has held alone, and together with those before it.
        let mut has_held = Vec::new();
        for tries in (0..self.sampler.max_tries).step_by(LANES) {
            self.deal(stream);
            if self.machine.holds(ENDS_SEARCH) != 0 {
                return Ok(tries);
            } else if stop::is_requested() {
                return Err(SampleError::Stopped);
            }
            has_held.resize(self.sampler.program.result_count() - CLAUSES, [false; 2]);
            let mut together = u64::MAX;
            for (clause, [alone, so_far]) in has_held.iter_mut().enumerate() {
                together &= self.machine.holds(CLAUSES + clause);
                *alone |= self.machine.holds(CLAUSES + clause) != 0;
                *so_far |= together != 0;
            }
        }
        let never = |way: usize| has_held.iter().position(|held| !held[way]);
        let clause = never(0).or(never(1)).unwrap_or(0);
        Err(SampleError::GaveUp { tries: self.sampler.max_tries, clause })
    }

    fn deal(&mut self, stream: &mut Stream) {
        self.sampler.proposal.deal(self.simd, stream, &mut self.cup, &mut self.machine.deals);
        if self.rolls_dice {
            self.machine.deals.dice_seeds.fill_with(|| stream.word());
        }
        self.machine.run();
        self.lane = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bridge::{
        Rank, Seat, Suit,
        formula::{Bounds, Formula, Measure, Node, Term},
    };

    #[test]
    fn it_gives_up_on_the_clause_that_never_holds() {
        // No two hands show that four can't have one of the three top spades each.
        let mut formula = Formula::new();
        let mut at_least = |seat, measure, least| {
            let term = formula.term(seat, Term::Suit(measure, Suit::Spades));
            formula.within(term, Bounds::at_least(least))
        };
        let clauses = Seat::ALL.map(|seat| at_least(seat, Measure::Top(3), 1));
        let all = formula.add(Node::All(clauses.into()));
        let never = at_least_two_tens(&mut formula);
        for (last, expected) in [(Id::ALWAYS, 3), (never, 4)] {
            let program = formula.program(&[&[all, Id::NEVER], &clauses[..], &[last]].concat());
            let sampler = Sampler { max_tries: 6400, ..Sampler::new(&program).unwrap() };
            let stream = &mut Stream::new(1, 1);
            let error = sampler.deal_stream(SimdLevel::default(), stream).next(stream);
            assert!(
                matches!(error, Err(SampleError::GaveUp { tries: 6400, clause }) if clause == expected)
            );
        }
    }

    fn at_least_two_tens(formula: &mut Formula) -> Id {
        let ten = Term::Suit(Measure::Has(Rank::Ten), Suit::Spades);
        let holders = Seat::ALL.map(|seat| (formula.term(seat, ten), 1));
        let tens = formula.add(Node::Sum(holders.into(), 0));
        formula.within(tens, Bounds::at_least(2))
    }
}
