//! Bidding systems: rules as data, and their compiled form.
//!
//! A system's rules become one formula, whose value is the opening. A hand is bid through a table
//! that remembers the opening of each class of hands, or where that would be too large, by running
//! the formula. Exact answers come from running it once for every class.

mod bidder;
mod check;
mod classes;
mod counting;
mod diff;
mod explain;
mod file;
mod filter;
mod groups;
mod key;
mod opening;
mod selection;
mod shipped;
mod tally;
mod totals;

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

pub(super) use bidder::{Bidder, Bidders};
pub use check::{Finding, Shadow};
pub use explain::Explanation;

pub use groups::Hands;
pub use opening::Opening;
pub use selection::{NoSuchHand, Selection};
pub use shipped::Shipped;
pub(super) use tally::ClassTally;
pub(super) use totals::Totals;

use super::{
    Bid, Hand, Situation,
    exact::Progress,
    expr::{self, Definition, Expr, Lowering, RawError, Rule},
    formula::{Id, Node, Program},
    situation::Assumed,
};
use crate::report::SystemId;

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
#[derive(Clone)]
pub struct System {
    name: String,
    /// Sorted by name.
    definitions: Vec<Definition>,
    rules: Vec<Rule>,
    /// The definitions, the rules and the filter, as a formula.
    pub(super) lowering: Lowering,
    /// The [code](Opening::code) of North's opening.
    opening: Id,
    filter: Filter,
    pub(super) assumed: Assumed,
    pub(super) progress: Progress,
    bidders: OnceLock<Arc<Bidders>>,
}

/// Which hands a system's rows, reports and random hands are about.
#[derive(Clone)]
struct Filter {
    /// The condition as it was written, if there is one.
    source: Option<String>,
    when: Id,
    opens: Option<Bid>,
    /// The node that is true if a hand meets the condition and makes the bid.
    admits: Id,
}

impl Default for Filter {
    fn default() -> Self {
        Self { source: None, when: Id::ALWAYS, opens: None, admits: Id::ALWAYS }
    }
}

impl System {
    /// The rule name of a hand that fits no rule.
    pub const NO_RULE: &str = "(none)";

    fn new(
        name: String,
        definitions: Vec<Definition>,
        rules: Vec<Rule>,
        mut lowering: Lowering,
    ) -> Self {
        let (lowered, formula) = (lowering.rules(), &mut lowering.formula);
        let branches = lowered.iter().enumerate().map(|(index, rule)| {
            (
                rule.when,
                formula.add(Node::Sum(vec![(rule.bid, 1)], Opening::new(index, Bid::PASS).code())),
            )
        });
        let (branches, no_rule) = (branches.collect(), Opening::new(rules.len(), Bid::PASS).code());
        let no_rule = formula.constant(no_rule);
        let opening = formula.add(Node::First(branches, no_rule));
        let (filter, assumed, progress, bidders) = Default::default();
        Self { name, definitions, rules, lowering, opening, filter, assumed, progress, bidders }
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
        self.open_in(hand, self.assumed.without_board())
    }

    /// Like [`open`](Self::open), in a given position and at a given vulnerability.
    #[inline]
    pub fn open_in(&self, hand: Hand, situation: Situation) -> Opening {
        self.bidders().get(situation).open(hand)
    }

    /// Calls `on_progress`, on any thread, with the share of an exact count that is done. A job may
    /// take several counts.
    pub fn on_progress(self, on_progress: impl Fn(f64) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(on_progress)), ..self }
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
            format!("{}\n{}\n{}\n", rule.name, expr::normalised(&rule.source), bids.join(","))
        });
        let definitions = self.definitions.iter().map(|definition| {
            format!(
                "{} = {}\n",
                definition.name.to_lowercase(),
                expr::normalised(&definition.source)
            )
        });
        let hash =
            xxhash_rust::xxh64::xxh64(rules.chain(definitions).collect::<String>().as_bytes(), 0);
        SystemId { name: self.name.clone(), fingerprint: format!("{hash:016x}") }
    }

    /// Reads an expression that may use this system's definitions.
    pub(super) fn parse(&self, source: &str, start: usize) -> Result<Expr, RawError> {
        expr::parse(
            source,
            start,
            &Vec::from_iter(self.definitions.iter().map(|definition| &*definition.name)),
        )
    }

    /// Whether some line of `text` is an expression that uses the rules or the definitions.
    pub(super) fn is_used_by(&self, text: &str) -> bool {
        let mut is_used = false;
        for expr in text.lines().filter_map(|line| self.parse(line, 0).ok()) {
            expr.visit(&mut |part| {
                is_used |= matches!(part.kind, expr::Kind::Opens(_) | expr::Kind::Defined(_))
            });
        }
        is_used
    }

    #[inline]
    pub(super) fn bidders(&self) -> &Bidders {
        let program = || self.lowering.formula.program(&[self.filter.admits, self.opening]);
        self.bidders.get_or_init(|| Bidders::new(&program()).into())
    }

    /// Narrows `program` by the position and vulnerability assumed for a hand without a board.
    fn narrow_without_board(&self, program: &Program) -> Program {
        program.narrowed(|_, term| term.in_situation(self.assumed.without_board()))
    }
}

impl fmt::Debug for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("System").field("name", &self.name).finish_non_exhaustive()
    }
}
