use std::{collections::BTreeMap, fmt};

use super::System;
use crate::{
    bridge::{
        Deal, Hand, Seat,
        dealing::Diagrams,
        dealing::uniform,
        exact::{Budget, Pack},
        shape::Lengths,
    },
    bulk::Cases,
    random::{Dice, Run, Stream},
};

/// The hands that a [filtered](System::only_where) system admits, ready to be dealt. A rare hand
/// comes as fast as a common one.
///
/// ```
/// use handmill::{bridge::{self, HandFormat, System}, random::Run};
///
/// let thirteen_spades = System::contest().only_where("spades == 13")?.selection()?;
/// let mut text = Vec::new();
/// bridge::write_hands(thirteen_spades.random_hands(Run::new(1, 1)), HandFormat::Dotted, &mut text)?;
/// assert_eq!(text, b"AKQJT98765432...\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Selection {
    diagrams: Diagrams,
    /// Each set of lengths that has hands, with the number of its first hand.
    firsts: Vec<(u64, Lengths)>,
    hands: u64,
    /// The `gen` options that make this selection.
    options: BTreeMap<String, String>,
}

/// No hand meets a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no hand meets the condition, so none can be dealt")]
pub struct NoSuchHand;

impl System {
    /// The hands that this system does not leave out.
    ///
    /// # Errors
    /// If it leaves out every hand.
    pub fn selection(&self) -> Result<Selection, NoSuchHand> {
        let (condition, budget) = (
            self.narrow_without_board(&self.lowering.formula.program(&[self.filter.admits])),
            Budget::unlimited(None),
        );
        let diagrams = Diagrams::new((&condition, &Pack::ONE_HAND, &budget), Seat::North)
            .expect("there is no limit");
        let (mut firsts, mut hands) = (Vec::new(), 0);
        for lengths in Lengths::all().filter(|&lengths| diagrams.hands(lengths) > 0) {
            firsts.push((hands, lengths));
            hands += diagrams.hands(lengths);
        }
        let selection = Selection { diagrams, firsts, hands, options: self.dealing_options() };
        if hands == 0 { Err(NoSuchHand) } else { Ok(selection) }
    }
}

impl Selection {
    /// How many hands there are: at least one.
    pub fn count(&self) -> u64 {
        self.hands
    }

    /// The hand with this number, from 0, in a fixed order.
    pub fn get(&self, number: u64) -> Option<Hand> {
        (number < self.hands).then(|| self.nth(number))
    }

    /// Hands, each exactly uniform over the selection.
    pub fn random_hands(&self, run: Run) -> Cases<'_, Hand> {
        uniform::hands(run, |stream| self.roll(stream))
    }

    /// Deals in which North's hand is uniform over the selection, and the others over the rest.
    pub fn random_deals(&self, run: Run) -> Cases<'_, Deal> {
        let mut deals = uniform::deals(run, |stream| self.roll(stream), |deal, _| deal);
        deals.chosen_by = self.options.clone();
        deals
    }

    pub(in crate::bridge) fn roll(&self, stream: &mut Stream) -> Hand {
        let [number] = stream.roll(&Dice::new([self.hands]));
        self.nth(number)
    }

    fn nth(&self, number: u64) -> Hand {
        let (first, lengths) =
            self.firsts[self.firsts.partition_point(|&(first, _)| first <= number) - 1];
        Hand::from_bits(self.diagrams.pick([(lengths, number - first)])[0])
    }
}

impl fmt::Debug for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Selection").field("hands", &self.hands).finish_non_exhaustive()
    }
}
