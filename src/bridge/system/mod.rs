//! Bidding systems: rules as data, and their compiled form.
//!
//! A system file is parsed into conditions on terms. For each set of suit lengths, the rules boil
//! down to a short decision. Everything else runs those decisions: a hand is bid through a table
//! that remembers each class of hands, and exact answers come from deciding every class once.
//! Where a table would be too large, a panel of hands meets the rules side by side.

mod census;
mod check;
mod classes;
mod condition;
mod decision;
mod diff;
mod distinctions;
mod error;
mod explain;
mod file;
mod filter;
mod groups;
mod kind;
mod lexer;
mod opening;
mod panel;
mod parser;
mod rule;
mod selection;
mod shipped;
mod tally;
mod term;
mod totals;

use std::{fmt, sync::OnceLock};

pub use check::{Finding, Shadow};
use classes::ClassTable;
use decision::Decision;
use distinctions::Distinctions;
pub use error::SystemError;
pub use explain::Explanation;
use filter::Filter;
pub use groups::Hands;
use kind::{Kind, Kinds};
pub use opening::Opening;
use panel::Panel;
use rule::Rule;
pub use selection::{NoSuchHand, Selection};
pub use shipped::Shipped;
pub(super) use tally::Tally;
use term::Profile;
pub(super) use totals::Totals;

use super::{Bid, BySuit, Hand, shape::Lengths};
use crate::{SimdLevel, bits::bits, report::SystemId};

/// How many hands take each step together.
const GROUP: usize = 256;

/// A list of rules for the opening bid. The first that fits decides; a hand that fits none passes.
///
/// ```
/// use handmill::bridge::System;
///
/// let system = System::from_toml("mine.toml", r#"
///     name = "Notrump only"
///     [[rule]]
///     name = "strong"
///     when = "hcp in 15-17 and balanced"
///     bid = "1NT"
/// "#)?;
/// let opening = system.open("KQ.T84.KQJ8.AQT5".parse()?);
/// assert_eq!(opening.bid().to_string(), "1 No Trump");
/// assert_eq!(system.rule_name(opening), "strong");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct System {
    name: String,
    rules: Vec<Rule>,
    filter: Filter,
    /// By the index of the suit lengths, each made when it is first needed.
    decisions: Vec<OnceLock<Decision>>,
    /// `None` if the rules tell too many classes apart for a table to pay.
    table: OnceLock<Option<ClassTable>>,
}

impl System {
    /// The rule name of a hand that fits no rule.
    pub const NO_RULE: &str = "(none)";

    fn new(name: String, rules: Vec<Rule>, filter: Filter) -> Self {
        let decisions = (0..Lengths::INDICES).map(|_| OnceLock::new()).collect();
        Self { name, rules, filter, decisions, table: OnceLock::new() }
    }

    /// The name that the system gives itself.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The opening bid.
    #[inline]
    pub fn bid(&self, hand: Hand) -> Bid {
        self.open(hand).bid()
    }

    /// The opening bid, and the rule that gives it.
    #[inline]
    pub fn open(&self, hand: Hand) -> Opening {
        let kinds = Kinds::of(hand);
        let mut opening = [Opening::LEFT_OUT];
        match self.table() {
            Some(table) => table.look_up(&[kinds], &mut opening, |kinds| self.evaluate(kinds)),
            None => opening[0] = self.evaluate(kinds),
        }
        opening[0].admitted().unwrap_or_else(|| self.open_unfiltered(kinds))
    }

    #[cold]
    fn open_unfiltered(&self, kinds: Kinds) -> Opening {
        let profile = Profile::new(kinds);
        let fit = self.rules.iter().enumerate().find(|(_, rule)| rule.when.holds(&profile));
        let (rule, bid) = fit.map_or((self.rules.len(), Bid::PASS), |(index, rule)| {
            (index, rule.call.bid(profile.lengths()))
        });
        Opening::new(rule, bid)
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

    /// Calls `report` with the openings of a few hands at a time. Some may be left out.
    #[inline(always)]
    pub(super) fn open_each(
        &self,
        simd: SimdLevel,
        hands: &[Hand],
        mut report: impl FnMut(&[Opening]),
    ) {
        let mut kinds = [Kinds::default(); GROUP];
        let mut openings = [Opening::LEFT_OUT; GROUP];
        for hands in hands.chunks(GROUP) {
            Kinds::of_each(simd, hands, &mut kinds);
            self.open_all(simd, &kinds[..hands.len()], &mut openings);
            report(&openings[..hands.len()]);
        }
    }

    #[inline(always)]
    fn open_all(&self, simd: SimdLevel, hands: &[Kinds], openings: &mut [Opening]) {
        if let Some(table) = self.table() {
            return table.look_up(hands, openings, |kinds| self.evaluate(kinds));
        }
        for (hands, openings) in hands.chunks(panel::HANDS).zip(openings.chunks_mut(panel::HANDS)) {
            self.open_panel(simd, hands, openings);
        }
    }

    /// Finds the openings of up to [`panel::HANDS`] hands, and at least one.
    fn open_panel(&self, simd: SimdLevel, hands: &[Kinds], openings: &mut [Opening]) {
        let panel = Panel::new(simd, hands);
        let lengths = |hand: usize| BySuit(hands[hand].0.map(Kind::len));
        let mut left =
            self.filter.when.holds_among(&panel, u64::MAX >> (panel::HANDS - hands.len()));
        openings.fill(Opening::LEFT_OUT);
        for (index, rule) in self.rules.iter().enumerate() {
            let fitting = rule.when.holds_among(&panel, left);
            left &= !fitting;
            for hand in bits(fitting) {
                openings[hand] = self.filter.opening(index, rule.call.bid(lengths(hand)));
            }
        }
        let no_rule = self.filter.opening(self.rules.len(), Bid::PASS);
        bits(left).for_each(|hand| openings[hand] = no_rule);
    }

    #[cold]
    #[inline(never)]
    fn evaluate(&self, kinds: Kinds) -> Opening {
        self.decide(&Profile::new(kinds))
    }

    fn decide(&self, profile: &Profile) -> Opening {
        self.decision(profile.lengths()).decide(profile)
    }

    fn decision(&self, lengths: Lengths) -> &Decision {
        self.decisions[lengths.index()]
            .get_or_init(|| Decision::new(&self.rules, &self.filter, lengths))
    }

    /// The decision for all hands with these lengths, whatever the filter.
    fn unfiltered_decision(&self, lengths: Lengths) -> Decision {
        Decision::new(&self.rules, &Filter::default(), lengths)
    }

    #[inline(always)]
    fn table(&self) -> Option<&ClassTable> {
        /// Beyond this, even finding out how large the table would be holds up a small job.
        const MOST_TESTS: usize = 1000;
        let new = || {
            let tests = self
                .rules
                .iter()
                .map(|rule| &rule.when)
                .chain([&self.filter.when])
                .map(|when| when.tests());
            if tests.sum::<usize>() > MOST_TESTS {
                return None;
            }
            let mut distinctions = Distinctions::new();
            for lengths in Lengths::all() {
                self.decision(lengths)
                    .conditions()
                    .for_each(|condition| distinctions.note(condition, lengths));
            }
            ClassTable::new(&distinctions)
        };
        self.table.get_or_init(new).as_ref()
    }
}

/// The copy compiles its rules afresh.
impl Clone for System {
    fn clone(&self) -> Self {
        Self::new(self.name.clone(), self.rules.clone(), self.filter.clone())
    }
}

impl fmt::Debug for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("System").field("name", &self.name).finish_non_exhaustive()
    }
}
