//! Bidding systems: rules as data, and their compiled form.
//!
//! A system file is [parsed](parser) into [conditions](condition) on [terms](term). A term sees
//! only each suit's [kind](kind), so hands fall into [classes](classes) that a system can't tell
//! apart. The rules are evaluated once for each class that turns up; after that, a bid is five
//! table look-ups.

mod classes;
mod condition;
mod error;
mod file;
mod kind;
mod lexer;
mod opening;
mod parser;
mod rule;
mod term;

use std::fmt;

use classes::ClassTable;
pub use error::SystemError;
use kind::Kinds;
pub use opening::Opening;
use rule::Rule;
use term::Profile;

use super::{Bid, Hand};
use crate::SimdLevel;

/// How many hands take each step together.
const GROUP: usize = 128;

/// A list of rules for the opening bid. The first that fits decides; a hand that fits none passes.
///
/// ```
/// use handmill::bridge::System;
///
/// let system = System::contest();
/// let opening = system.open("SK SQ HT H8 H4 CA CQ CT C5 DK DQ DJ D8".parse()?);
/// assert_eq!(opening.bid().to_string(), "1 No Trump");
/// assert_eq!(system.rule_name(opening), "6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct System {
    name: String,
    rules: Vec<Rule>,
    /// `None` if the rules tell too many classes apart for a table to pay.
    table: Option<ClassTable>,
}

impl System {
    /// The rule name of a hand that fits no rule.
    pub const NO_RULE: &str = "(none)";

    /// The rules of the contest problem "Bridge Bidding".
    pub fn contest() -> Self {
        let source = include_str!("../../../data/systems/contest.toml");
        file::parse("contest", source).expect("the tests compile every shipped system")
    }

    fn new(name: String, rules: Vec<Rule>) -> Self {
        let table = ClassTable::new(&rules);
        Self { name, rules, table }
    }

    /// The name that the system gives itself.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The opening bid.
    pub fn bid(&self, hand: Hand) -> Bid {
        self.open(hand).bid()
    }

    /// The opening bid, and the rule that gives it.
    #[inline]
    pub fn open(&self, hand: Hand) -> Opening {
        let mut opening = [Opening::new(0, Bid::PASS)];
        self.open_all(&[Kinds::of(hand)], &mut opening);
        opening[0]
    }

    /// The name of the rule behind one of this system's openings.
    pub fn rule_name(&self, opening: Opening) -> &str {
        self.rules.get(opening.rule()).map_or(Self::NO_RULE, |rule| &rule.name)
    }

    /// The names of the rules in order, and then [`NO_RULE`](Self::NO_RULE).
    pub fn rule_names(&self) -> impl Iterator<Item = &str> {
        self.rules.iter().map(|rule| rule.name.as_str()).chain([Self::NO_RULE])
    }

    /// Appends what `outcome` makes of each hand and its opening.
    #[inline(always)]
    pub(super) fn open_each<T>(
        &self,
        simd: SimdLevel,
        hands: &[Hand],
        outcomes: &mut Vec<T>,
        outcome: impl Fn(Hand, Opening) -> T,
    ) {
        let mut kinds = [Kinds::default(); GROUP];
        let mut openings = [Opening::new(0, Bid::PASS); GROUP];
        for hands in hands.chunks(GROUP) {
            Kinds::of_each(simd, hands, &mut kinds);
            self.open_all(&kinds[..hands.len()], &mut openings);
            outcomes.extend(
                hands.iter().zip(&openings).map(|(&hand, &opening)| outcome(hand, opening)),
            );
        }
    }

    #[inline(always)]
    fn open_all(&self, hands: &[Kinds], openings: &mut [Opening]) {
        match &self.table {
            Some(table) => table.look_up(hands, openings, |kinds| self.evaluate(kinds)),
            None => hands
                .iter()
                .zip(openings)
                .for_each(|(&kinds, opening)| *opening = self.evaluate(kinds)),
        }
    }

    #[cold]
    #[inline(never)]
    fn evaluate(&self, kinds: Kinds) -> Opening {
        rule::first_fit(&self.rules, &Profile::new(kinds))
    }
}

impl fmt::Debug for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("System").field("name", &self.name).finish_non_exhaustive()
    }
}
