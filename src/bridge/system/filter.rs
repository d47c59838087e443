use std::collections::BTreeMap;

use super::{Opening, System, SystemError, condition::Condition, lexer, parser};
use crate::{bridge::Bid, report::Subject};

/// Which hands a system's rows, reports and random hands are about.
#[derive(Clone)]
pub(super) struct Filter {
    pub when: Condition,
    /// The condition as it was written, if there is one.
    source: Option<String>,
    pub opens: Option<Bid>,
}

impl Default for Filter {
    fn default() -> Self {
        Self { when: Condition::ALWAYS, source: None, opens: None }
    }
}

impl Filter {
    /// The opening of a hand that meets the condition, and gets `bid` by this rule.
    pub(super) fn opening(&self, rule: usize, bid: Bid) -> Opening {
        if self.opens.is_none_or(|wanted| wanted == bid) {
            Opening::new(rule, bid)
        } else {
            Opening::LEFT_OUT
        }
    }
}

impl System {
    /// The same system, but rows, reports and [selections](Self::selection) leave out the hands
    /// that don't meet `condition`. It replaces any earlier condition. [`open`](Self::open),
    /// [`check`](Self::check) and [`diff`](Self::diff) still look at every hand.
    ///
    /// ```
    /// use handmill::bridge::{self, System};
    ///
    /// let yarboroughs = System::contest().only_where("hcp == 0 and top(5, spades) + \
    ///     top(5, hearts) + top(5, diamonds) + top(5, clubs) == 0")?;
    /// assert_eq!(bridge::odds(&yarboroughs).cases(), 347_373_600);
    /// # Ok::<(), bridge::SystemError>(())
    /// ```
    ///
    /// # Errors
    /// At the first mistake in `condition`.
    pub fn only_where(self, condition: &str) -> Result<Self, SystemError> {
        let when = parser::condition(condition)
            .map_err(|mistake| mistake.in_source("condition", condition))?;
        let source = Some(lexer::one_line(condition));
        Ok(Self::new(self.name, self.rules, Filter { when, source, ..self.filter }))
    }

    /// Like [`only_where`](Self::only_where), for the hands that open `bid`.
    pub fn only_opening(self, bid: Bid) -> Self {
        Self::new(self.name, self.rules, Filter { opens: Some(bid), ..self.filter })
    }

    /// Whether some hands may be left out.
    pub fn is_filtered(&self) -> bool {
        self.filter.source.is_some() || self.filter.opens.is_some()
    }

    /// The options of `gen` that deal the hands which this system does not leave out.
    pub(in crate::bridge) fn dealing_options(&self) -> BTreeMap<String, String> {
        let mut options = self.subject().options;
        options.extend(self.filter.opens.map(|_| ("system".to_owned(), self.name.clone())));
        options
    }

    /// What a report with this system is about.
    pub(in crate::bridge) fn subject(&self) -> Subject {
        let options = [
            ("where", self.filter.source.clone()),
            ("opens", self.filter.opens.map(|bid| bid.to_string())),
        ];
        let options =
            options.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
        Subject {
            system: Some(self.id()),
            options: options.collect(),
            ..Subject::new("bridge", "hands")
        }
    }
}
