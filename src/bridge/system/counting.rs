//! Exact counts over all hands.

use super::{Opening, System, Totals, groups::Groups};
use crate::bridge::{
    Bid, Hand, Holding, Seat, Situation,
    exact::{self, Answers, Budget, Class, Pack, TooHard},
    formula::{Bounds, Id, Node, Program, Term},
    shape::Lengths,
};

impl System {
    /// The totals over all hands that are not left out.
    pub(in crate::bridge) fn totals(&self) -> Totals {
        self.totals_by(self.opening, &Budget::unlimited(self.progress.clone()))
            .expect("there is no limit")
    }

    /// Like [`totals`](Self::totals), but `None` if they are slow to count. The flag says whether
    /// they include the openings. `other_situations` means that some hands are in situations where
    /// they may open, or be filtered, differently.
    pub(in crate::bridge) fn cheap_totals(&self, other_situations: bool) -> Option<(Totals, bool)> {
        if other_situations && !self.bidders().has_one_filter {
            return None;
        }
        let totals = |opening| self.totals_by(opening, &Budget::new(Budget::CHEAP)).ok();
        let whole = (!other_situations).then(|| totals(self.opening)).flatten();
        whole.map(|totals| (totals, true)).or_else(|| Some((totals(Id::NEVER)?, false)))
    }

    /// If `opening` is [`Id::NEVER`], every hand passes.
    fn totals_by(&self, opening: Id, budget: &Budget) -> Result<Totals, TooHard> {
        let mut formula = self.lowering.formula.clone();
        let pass = formula.constant(Opening::new(self.rules.len(), Bid::PASS).code());
        let lengths = (0..3).map(|nth| {
            (
                formula.term(Seat::North, Term::NthLongest(nth)),
                (Lengths::RADIX as i64).pow(nth.into()),
            )
        });
        let shape = Node::Sum(lengths.collect(), 0);
        let [hcp, shape] = [formula.term(Seat::North, Term::HCP), formula.add(shape)];
        let opening = if opening == Id::NEVER { pass } else { opening };
        let program =
            self.narrow_without_board(&formula.program(&[self.filter.admits, opening, hcp, shape]));
        exact::count(
            (&program, &Pack::ONE_HAND, budget),
            || Totals::new(self),
            |totals, more| totals.merge(&more),
            |totals, class, answers| {
                totals.add(
                    Opening::from_code(answers.get(1)),
                    Hand::from_bits(class.example[0]),
                    class.ways as u64,
                );
            },
        )
    }

    /// Calls `add` to group the hands for which the first result of `program` holds.
    pub(super) fn group<K: Ord + Send>(
        &self,
        program: &Program,
        add: impl Fn(&mut Groups<K>, &Class, Answers<'_>) + Sync,
    ) -> Groups<K> {
        let budget = Budget::unlimited(self.progress.clone());
        exact::count((program, &Pack::ONE_HAND, &budget), Groups::new, Groups::merge, add)
            .expect("there is no limit")
    }

    /// Finds a hand for which the node `marker` is not 0, which marks a division by zero. Returns
    /// that value, and a message.
    pub(super) fn find_division_by_zero(&mut self, marker: Id) -> Option<(i32, String)> {
        let formula = &mut self.lowering.formula;
        let is_marked =
            Some(formula.within(marker, Bounds::at_least(1))).filter(|&id| id != Id::NEVER)?;
        each_situation(&formula.program(&[is_marked, marker])).iter().find_map(|program| {
            let Groups(mut by_marker) = self
                .group(program, |by_marker, class, answers| by_marker.add(answers.get(1), class));
            let (number, hands) = by_marker.pop_first()?;
            Some((
                number,
                format!("this divides by zero for some hands, such as {}", hands.example),
            ))
        })
    }

    /// Each spot card that is named can double the classes, and counts of hands have no budget.
    pub(super) fn check_spot_cards(&self, filter: Id) -> Result<(), String> {
        const MAX: u32 = Hand::LEN as u32;
        let cards = self.lowering.formula.program(&[self.opening, filter]).cards();
        let is_too_many = (cards & Holding::lowest(8).in_every_suit()).count_ones() > MAX;
        let message = || {
            format!(
                "a system and a condition on single hands name at most {MAX} cards below the ten"
            )
        };
        if is_too_many { Err(message()) } else { Ok(()) }
    }
}

/// `program` narrowed by each situation, without duplicates.
pub(super) fn each_situation(program: &Program) -> Vec<Program> {
    let mut programs = Vec::new();
    for situation in Situation::all() {
        let left = program.narrowed(|_, term| term.in_situation(situation));
        programs.extend((!programs.contains(&left)).then_some(left));
    }
    programs
}
