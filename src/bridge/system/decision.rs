use super::{Filter, Opening, condition::Condition, rule::Rule, term::Profile};
use crate::bridge::{Bid, shape::Lengths};

/// A system's rules for hands with one set of suit lengths. Few are left, and those are short.
pub(super) struct Decision {
    /// The first that holds decides.
    branches: Vec<(Condition, Opening)>,
    otherwise: Opening,
}

impl Decision {
    pub(super) fn new(rules: &[Rule], filter: &Filter, lengths: Lengths) -> Self {
        let unwanted = (filter.when.given(lengths).negated(), Opening::LEFT_OUT);
        let fits = rules.iter().enumerate().map(|(index, rule)| {
            (rule.when.given(lengths), filter.opening(index, rule.call.bid(lengths)))
        });

        let mut decision =
            Self { branches: Vec::new(), otherwise: filter.opening(rules.len(), Bid::PASS) };
        for (when, opening) in
            [unwanted].into_iter().chain(fits).filter(|(when, _)| *when != Condition::NEVER)
        {
            if when == Condition::ALWAYS {
                decision.otherwise = opening;
                break;
            }
            decision.branches.push((when, opening));
        }
        while decision.branches.pop_if(|(_, opening)| *opening == decision.otherwise).is_some() {}
        decision
    }

    pub(super) fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.branches.iter().map(|(when, _)| when)
    }

    #[inline]
    pub(super) fn decide(&self, profile: &Profile) -> Opening {
        let fit = self.branches.iter().find(|(when, _)| when.holds(profile));
        fit.map_or(self.otherwise, |&(_, opening)| opening)
    }
}
