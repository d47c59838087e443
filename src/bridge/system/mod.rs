//! Bidding systems: rules as data, and their compiled form.
//!
//! A system file is [parsed](parser) into [conditions](condition) on [terms](term). A term sees
//! only each suit's [kind](kind), so hands fall into [classes](classes) that a system can't tell
//! apart. The rules are evaluated once for each class that turns up; after that, a bid is five
//! table look-ups.

mod census;
mod classes;
mod condition;
mod distinctions;
mod error;
mod file;
mod kind;
mod lexer;
mod opening;
mod parser;
mod rule;
mod tally;
mod term;

use std::fmt;

use census::Partition;
use classes::ClassTable;
use distinctions::Distinctions;
pub use error::SystemError;
use kind::Kinds;
pub use opening::Opening;
use rayon::prelude::*;
use rule::{Decision, Rule};
pub(super) use tally::Tally;
pub(super) use term::Profile;

use super::{Bid, Hand, shape::Lengths, totals::Totals};
use crate::{SimdLevel, report::SystemId};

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
    /// By the index of the suit lengths.
    decisions: Vec<Decision>,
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
        let mut decisions = Vec::new();
        let mut distinctions = Distinctions::new();
        for lengths in Lengths::all() {
            let decision = Decision::new(&rules, lengths);
            decision.conditions().for_each(|condition| distinctions.note(condition, lengths));
            decisions.resize_with(lengths.index(), || Decision::new(&[], lengths));
            decisions.push(decision);
        }
        Self { name, rules, decisions, table: ClassTable::new(&distinctions) }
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

    /// Whether some rule names `bid`. Any system may pass.
    pub(super) fn may_bid(&self, bid: Bid) -> bool {
        bid == Bid::PASS || self.rules.iter().any(|rule| rule.call.bids().contains(&bid))
    }

    /// Stored reports hold this, so what goes into it may never change.
    pub(super) fn id(&self) -> SystemId {
        let rules = self.rules.iter().map(|rule| {
            let bids: Vec<_> = rule.call.bids().iter().map(Bid::to_string).collect();
            format!("{}\n{}\n{}\n", rule.name, lexer::normalised(&rule.source), bids.join(","))
        });
        let hash = xxhash_rust::xxh64::xxh64(rules.collect::<String>().as_bytes(), 0);
        SystemId { name: self.name.clone(), fingerprint: format!("{hash:016x}") }
    }

    /// The totals over all hands.
    pub(super) fn totals(&self) -> Totals {
        let add_lengths = |mut totals: Totals, lengths: Lengths| {
            let decision = &self.decisions[lengths.index()];
            for class in Partition::new(lengths, decision.conditions()).classes() {
                let profile = Profile::new(class.example);
                totals.add(decision.decide(&profile), &profile, class.hands);
            }
            totals
        };
        let all: Vec<_> = Lengths::all().collect();
        all.into_par_iter()
            .fold(|| Totals::new(self), add_lengths)
            .reduce(|| Totals::new(self), Totals::merge)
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
        self.decide(&Profile::new(kinds))
    }

    fn decide(&self, profile: &Profile) -> Opening {
        self.decisions[profile.lengths().index()].decide(profile)
    }
}

impl fmt::Debug for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("System").field("name", &self.name).finish_non_exhaustive()
    }
}
