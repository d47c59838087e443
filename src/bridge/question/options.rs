//! A question as command-line options, which reports and generated files record.

use std::collections::BTreeMap;

use super::{Query, Question};
use crate::{
    bridge::{Schedule, expr::one_line},
    report::Subject,
};

impl Question {
    /// The options that restrict the cases, by their names on the command line. A repeated option
    /// has one line for each value.
    pub(super) fn filter_options(&self) -> BTreeMap<String, String> {
        let Query { condition, opens, mix, predeal, .. } = &self.query;
        let options = [
            ("where", Vec::from_iter(condition.as_deref().map(one_line))),
            ("opens", Vec::from_iter(opens.map(|bid| bid.to_string()))),
            ("mix", mix.iter().map(|source| one_line(source)).collect()),
            ("predeal", predeal.by_seat()),
        ];
        let given = options.into_iter().filter(|(_, values)| !values.is_empty());
        given.map(|(name, values)| (name.to_owned(), values.join("\n"))).collect()
    }

    /// [`filter_options`](Self::filter_options) plus position, dealer and vulnerability.
    fn options(&self) -> BTreeMap<String, String> {
        let mut options = self.filter_options();
        options.extend(self.system.assumed_options());
        if let Some(dealer) = self.query.dealer {
            options.insert("dealer".to_owned(), dealer.to_string().to_lowercase());
        }
        if self.query.vulnerable() == Schedule::Cycle {
            options.insert("vulnerable".to_owned(), "cycle".to_owned());
        }
        options
    }

    pub(super) fn subject(&self) -> Subject {
        let counted = if self.is_about_deals { "deals" } else { "hands" };
        Subject {
            system: Some(self.system.id()),
            options: self.options(),
            ..Subject::new("bridge", counted)
        }
    }

    /// The options to record with generated boards; empty if the deals are unconstrained.
    pub(super) fn dealing_options(&self) -> BTreeMap<String, String> {
        if self.filter_options().is_empty() {
            return BTreeMap::new();
        }
        let mut options = self.options();
        let asks_system = self.query.opens.is_some()
            || options.values().any(|value| self.system.is_used_by(value));
        if asks_system {
            options.insert("system".to_owned(), self.system.name().to_owned());
        }
        if self.query.rotate {
            options.insert("rotate".to_owned(), true.to_string());
        }
        options
    }
}
