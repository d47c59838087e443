//! Lists the suit lengths that some seats can have together, and sorts them into groups.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Budget, Pack, Taken, TooHard};
use crate::bridge::{
    BySuit, Hand, Seat, Suit,
    formula::{Formula, Id, Program},
    shape::Lengths,
};

/// Suit lengths that all narrow a program to the same results.
pub(super) struct Group {
    pub results: Vec<Id>,
    pub lengths: Vec<BySuit<Taken>>,
}

/// The groups in which the first result may hold, and the formula that their results are in.
pub(super) fn groups(
    program: &Program,
    pack: &Pack,
    budget: &Budget,
) -> Result<(Formula, Vec<Group>), TooHard> {
    let (mut formula, results) = program.to_formula();
    let mut seats = program.seats();
    if seats.len() > 2 {
        // The seats with the fewest lengths come first, which keeps the lists short.
        seats.sort_by_cached_key(|&seat| {
            let lengths = pack.lengths(seat).into_iter();
            lengths
                .filter(|&(lengths, _)| given(program, seat, lengths, &mut formula).is_some())
                .count()
        });
    }

    let free = Hand::from_bits(pack.free()).lengths();
    let mut groups = vec![Group { results, lengths: vec![BySuit::default()] }];
    for seat in seats {
        let (mut next, mut held) = (IndexMap::<_, Vec<_>, FxBuildHasher>::default(), 0);
        let choices = pack.lengths(seat);
        budget
            .spend(groups.iter().map(|group| group.lengths.len()).sum::<usize>() * choices.len())?;
        for group in groups {
            let program = formula.program(&group.results);
            for &(lengths, more) in &choices {
                let mut longer = group
                    .lengths
                    .iter()
                    .filter_map(|&taken| with(taken, seat, more, free))
                    .peekable();
                budget.spend(4 * program.len())?;
                if let Some(results) =
                    longer.peek().and_then(|_| given(&program, seat, lengths, &mut formula))
                {
                    let lengths = next.entry(results).or_default();
                    let before = lengths.len();
                    lengths.extend(longer);
                    held += lengths.len() - before;
                    budget.hold(held.max(formula.len()))?;
                }
            }
        }
        groups = next.into_iter().map(|(results, lengths)| Group { results, lengths }).collect();
    }
    Ok((formula, groups))
}

/// The results narrowed by the lengths of `seat`. `None` if the first can't hold.
fn given(
    program: &Program,
    seat: Seat,
    lengths: Lengths,
    formula: &mut Formula,
) -> Option<Vec<Id>> {
    Some(program.given(formula, seat, lengths)).filter(|results| results[0] != Id::NEVER)
}

/// `None` if too few cards are `free`.
fn with(
    mut taken: BySuit<Taken>,
    seat: Seat,
    more: BySuit<u8>,
    free: BySuit<u8>,
) -> Option<BySuit<Taken>> {
    let mut fits = true;
    for suit in Suit::ALL {
        taken[suit] = taken[suit].with(seat, more[suit]);
        fits &= taken[suit].by_seat().iter().sum::<u8>() <= free[suit];
    }
    fits.then_some(taken)
}
