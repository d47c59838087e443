use super::System;

/// A system that is built in.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Shipped {
    /// What `--system` calls it.
    pub name: &'static str,
    /// Its system file.
    pub source: &'static str,
}

macro_rules! shipped {
    ($($name:literal),*) => {
        [$(Shipped { name: $name, source: include_str!(concat!("../../../data/systems/", $name, ".toml")) }),*]
    };
}

impl Shipped {
    /// Every built-in system, the default first.
    pub const ALL: &[Self] = &shipped!["contest", "sayc", "acol", "precision"];

    /// The built-in system with this name, ignoring ASCII case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|shipped| shipped.name.eq_ignore_ascii_case(name))
    }

    /// The first line of its file.
    pub fn summary(self) -> &'static str {
        self.source.lines().next().unwrap_or_default().trim_start_matches(['#', ' '])
    }

    /// Compiles it.
    pub fn system(self) -> System {
        System::from_toml(self.name, self.source).expect("the tests compile every shipped system")
    }
}

impl System {
    /// The rules of the contest problem "Bridge Bidding".
    pub fn contest() -> Self {
        Shipped::ALL[0].system()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bridge::Situation;

    /// The other tests bid by these systems, and so take both ways: by a table, and by the formula.
    #[test]
    fn built_in_systems_bid_by_a_table_and_one_with_every_term_does_not() {
        let has_table =
            |system: System| system.bidders().get(Situation::default()).table().is_some();
        assert!(Shipped::ALL.iter().all(|shipped| has_table(shipped.system())));
        let every_term = include_str!("../../../tests/cases/every-term.toml");
        assert!(!has_table(System::from_toml("every term", every_term).unwrap()));
    }
}
