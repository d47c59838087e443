//! Chooses the proposal for a condition.

use std::{collections::HashMap, sync::Arc};

use super::{
    Diagrams,
    patterns::{Limit, Patterns},
    proposal::Proposal,
};
use crate::{
    binomial::ways_to_take,
    bridge::{
        Hand, Seat, Suit,
        exact::{self, Budget, Cut, Pack, Pattern, Piles},
        formula::{Node, Program, Term},
        shape::Lengths,
    },
};

/// What is known of a condition, seat by seat.
pub(super) struct Planner<'c> {
    condition: &'c Program,
    pack: &'c Pack,
    /// The seats in the condition, rarest lengths first, except that the seat with `diagrams` is
    /// moved to the front.
    seats: Vec<SeatCondition>,
    /// Decision diagrams for `seats[0]`, if its honour condition is rare enough to be worth them.
    diagrams: Option<Arc<Diagrams>>,
}

/// What a condition asks of one seat, whatever the others have.
struct SeatCondition {
    seat: Seat,
    condition: Program,
    /// The lengths that it allows.
    lengths: Vec<Lengths>,
    /// The share of all hands that have those lengths, and the share of these that meet the
    /// condition.
    length_share: f64,
    honour_share: f64,
}

impl<'c> Planner<'c> {
    pub(super) fn new(condition: &'c Program, pack: &'c Pack) -> Self {
        let mut seats = Vec::from_iter(
            condition.seats().into_iter().map(|seat| SeatCondition::new(condition, pack, seat)),
        );
        seats.sort_by(|one, other| one.length_share.total_cmp(&other.length_share));
        let rarest = seats
            .iter()
            .enumerate()
            .min_by(|(_, one), (_, other)| one.honour_share.total_cmp(&other.honour_share));
        let diagrams = rarest
            .filter(|(_, own)| own.honour_share < Proposal::WORTH_A_DIAGRAM)
            .and_then(|(index, own)| {
                let job = (&own.condition, pack, &Budget::new(Budget::CHEAP));
                Some((index, Arc::new(Diagrams::new(job, own.seat).ok()?)))
            });
        let diagrams = diagrams.map(|(index, diagrams)| {
            seats[..=index].rotate_right(1);
            diagrams
        });
        Self { condition, pack, seats, diagrams }
    }

    /// The proposal in which a deal that qualifies costs least, or `None` if there is no such deal.
    pub(super) fn proposal(&self, limit: Limit) -> Option<Proposal> {
        let mut best = (Patterns::new(Cut::Suits, self.pack), None);
        let cost = |(patterns, diagrams): &(Patterns, Option<_>)| {
            Proposal::cost(patterns, diagrams.is_some(), self.pack)
        };
        for (cut, diagrams) in [(Cut::Suits, &self.diagrams), (Cut::Ranks, &None)] {
            let settled = self.condition.widened(|_, term| cut.settles(term)).seats();
            let mut patterns = Patterns::new(cut, self.pack);
            for (index, own) in self.seats.iter().enumerate() {
                let diagrams_here = diagrams.as_deref().filter(|_| index == 0);
                let narrows_proposal =
                    settled.contains(&own.seat) || cut == Cut::Suits && own.length_share < 1.0;
                if !narrows_proposal && diagrams_here.is_none()
                    || index > 0 && patterns.last_seat(self.pack).is_some()
                {
                    continue;
                }
                let choices = self.choices(own, cut);
                let Some(longer) =
                    patterns.with(own.seat, &choices, self.condition, self.pack, limit)
                else {
                    break;
                };
                patterns = longer;
                for (patterns, ways) in &mut patterns.list {
                    let hands = |diagrams: &Diagrams| {
                        diagrams.hands(Proposal::lengths(self.pack, own.seat, patterns[0]))
                    };
                    *ways = diagrams_here.map_or(*ways, |diagrams| hands(diagrams).into());
                }
                patterns.list.retain(|&(_, ways)| ways > 0);
                if patterns.list.is_empty() {
                    return None;
                }
                let candidate = (patterns.clone(), diagrams.clone());
                if cost(&candidate) < cost(&best) {
                    best = candidate;
                }
            }
        }
        Some(Proposal::new(best.0, best.1, *self.pack))
    }

    /// The patterns that a seat may have, whatever the others have.
    fn choices(&self, own: &SeatCondition, cut: Cut) -> Vec<Pattern> {
        let mut choices = Piles::new(cut, self.pack).choices(&own.condition, self.pack, own.seat);
        if cut == Cut::Suits {
            choices.retain(|&choice| {
                own.lengths.contains(&Proposal::lengths(self.pack, own.seat, choice))
            });
        }
        choices
    }
}

impl SeatCondition {
    /// If the whole condition is slow to count, this falls back to fewer of the seat's terms.
    fn new(condition: &Program, pack: &Pack, seat: Seat) -> Self {
        let keeps: [fn(Term) -> bool; 3] =
            [Term::is_about_cards, |term| term.is_about_lengths() || term == Term::HCP, |_| false];
        let counted = keeps.into_iter().find_map(|keep| {
            let condition = condition.widened(|of, term| of == seat && keep(term));
            Some((hands_by_lengths(&condition, pack, seat)?, condition))
        });
        let (hands, condition) = counted.expect("a condition without terms is quick to count");
        let (mut lengths, mut all, mut allowed, mut meeting) = (Vec::new(), 0, 0, 0);
        for (possible, taken) in pack.lengths(seat) {
            let free = Hand::from_bits(pack.free()).lengths();
            let ways: u64 =
                Suit::ALL.iter().map(|&suit| ways_to_take(free[suit], taken[suit])).product();
            all += ways;
            if let Some(&hands) = hands.get(&possible) {
                lengths.push(possible);
                (allowed, meeting) = (allowed + ways, meeting + hands);
            }
        }
        let share = |part: u64, whole: u64| part as f64 / whole.max(1) as f64;
        Self {
            seat,
            condition,
            lengths,
            length_share: share(allowed, all),
            honour_share: share(meeting, allowed),
        }
    }
}

/// How many hands of `seat` with each set of lengths meet `condition`, if that is quick to count.
fn hands_by_lengths(condition: &Program, pack: &Pack, seat: Seat) -> Option<HashMap<Lengths, u64>> {
    let (mut formula, results) = condition.to_formula();
    let digits = (0..3).zip(Suit::ALL).map(|(exponent, suit)| {
        (formula.term(seat, Term::length(suit)), (Lengths::RADIX as i64).pow(exponent))
    });
    let lengths = Node::Sum(digits.collect(), 0);
    let lengths = formula.add(lengths);
    let (program, others) = (formula.program(&[results[0], lengths]), pack.ways_without(&[seat]));
    let merge = |mut all: HashMap<_, u128>, more| {
        all.extend::<HashMap<_, _>>(more);
        all
    };
    let deals = exact::count(
        (&program, pack, &Budget::new(Budget::CHEAP / 2)),
        HashMap::new,
        merge,
        |deals, class, _| {
            *deals.entry(Hand::from_bits(class.example[seat as usize]).lengths()).or_default() +=
                class.ways;
        },
    );
    Some(
        deals
            .ok()?
            .into_iter()
            .map(|(lengths, deals)| (lengths, (deals / others) as u64))
            .collect(),
    )
}
