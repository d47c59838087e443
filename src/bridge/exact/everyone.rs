//! Counts for three or four seats, where their patterns settle all that is asked.
//!
//! Three or four seats have too many combinations of lengths to store. But there are only 37
//! million ways for all four to have their suits, and 1.5 million to have their honours, so each
//! can be a class.

use super::{Budget, Class, Cut, Pack, Pattern, Piles, TooHard};
use crate::bridge::{Seat, formula::Program};

/// Enumerates the patterns of all the seats that still need cards.
pub(super) struct Everyone<'p> {
    pack: &'p Pack,
    piles: Piles,
    /// Every such seat but the last, with the patterns that it can have.
    choices: Vec<(Seat, Vec<Pattern>)>,
    last: Seat,
}

impl<'p> Everyone<'p> {
    /// `None` if this method does not suit `program`.
    pub(super) fn new(program: &Program, pack: &'p Pack) -> Option<Self> {
        let settles = |cut: &Cut| {
            program.seats().len() > 2 && program.terms().all(|(_, term)| cut.settles(term))
        };
        let piles = Piles::new([Cut::Suits, Cut::Ranks].into_iter().find(settles)?, pack);
        let mut seats = Vec::from_iter(pack.open_seats());
        seats.sort_by_key(|seat| !program.seats().contains(seat));
        let last = seats.pop()?;
        let choices = seats.into_iter().map(|seat| (seat, piles.choices(program, pack, seat)));
        Some(Self { pack, choices: choices.collect(), piles, last })
    }

    /// How many patterns the first seat may have.
    pub(super) fn parts(&self) -> usize {
        self.choices[0].1.len()
    }

    /// Calls `ask` with the classes in which the first seat has the pattern with this index.
    pub(super) fn visit(
        &self,
        part: usize,
        budget: &Budget,
        mut ask: impl FnMut(&[Class]) -> Result<(), TooHard>,
    ) -> Result<(), TooHard> {
        let start = Class { key: 0, ways: 1, example: self.pack.held, like_example: 1 };
        let (mut partial, mut classes) = (Vec::new(), Vec::new());
        let [(first, all), between @ .., (third, choices)] = &self.choices[..] else {
            return Err(TooHard);
        };
        partial.extend(self.give((start, self.piles.whole()), *first, all[part]));
        for (seat, choices) in between {
            partial = partial
                .iter()
                .flat_map(|&so_far| {
                    choices.iter().filter_map(move |&choice| self.give(so_far, *seat, choice))
                })
                .collect();
        }
        for so_far in partial {
            budget.spend(choices.len())?;
            classes.clear();
            for (mut class, left) in
                choices.iter().filter_map(|&choice| self.give(so_far, *third, choice))
            {
                class.example[self.last as usize] |= self.piles.example(left);
                classes.push(class);
            }
            ask(&classes)?;
        }
        Ok(())
    }

    /// A class and what is left of the piles, after `seat` has taken its cards.
    #[inline]
    fn give(
        &self,
        (mut class, left): (Class, Pattern),
        seat: Seat,
        taken: Pattern,
    ) -> Option<(Class, Pattern)> {
        let rest = left.without(taken)?;
        class.ways *= u128::from(self.piles.ways(left, taken));
        class.example[seat as usize] |= self.piles.example(taken);
        Some((class, rest))
    }
}
