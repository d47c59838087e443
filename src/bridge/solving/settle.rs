//! Finds the fewest and cheapest searches that settle a program's results for one deal.
//!
//! Two trick counts that narrow the program in the same way need not be told apart. If that leaves
//! two groups of counts, as `tricks >= 9` and `score > 0` do, a yes-or-no search is enough.

use std::io;

use super::{
    Solver,
    problem::{Goal, Problem, TRICKS},
};
use crate::bridge::{
    Deal, Seat, Strain, TrickTable,
    formula::{Bounds, DIVIDES_BY_ZERO, Id, Node, Program, QUALIFIES, QUANTITIES, Term},
};

type DeclarerStrain = (Seat, Strain);

/// A deal whose results are not all settled yet.
struct PendingDeal {
    deal: Deal,
    /// Its program, narrowed by the answers so far.
    program: Program,
    tricks: TrickTable,
    /// The searches that have been submitted but not answered.
    awaited: Vec<DeclarerStrain>,
}

impl Solver {
    /// For each deal, a trick table on which its program gives the right results. The entries are
    /// not always the true counts: each may be only a lower bound.
    ///
    /// Each program must have no terms but tricks. Its quantities matter only if the deal
    /// qualifies. A lower `priority` goes first.
    pub(in crate::bridge) fn settle(
        &self,
        deals: Vec<(Deal, Program)>,
        priority: Option<u64>,
    ) -> io::Result<Vec<TrickTable>> {
        let mut client = self.0.client(priority);
        let pending = |(deal, program)| PendingDeal {
            deal,
            program,
            tricks: TrickTable::default(),
            awaited: Vec::new(),
        };
        let mut deals = Vec::from_iter(deals.into_iter().map(pending));
        for (index, pending) in deals.iter_mut().enumerate() {
            pending
                .next_problems()
                .into_iter()
                .try_for_each(|problem| client.submit(index, problem))?;
        }
        while let Some(reply) = client.next_reply()? {
            let pending = &mut deals[reply.tag];
            for declarer in reply.problem.goal.declarers() {
                pending.learn((declarer, reply.problem.strain), reply.known.min_tricks(declarer));
            }
            if pending.awaited.is_empty() {
                pending
                    .next_problems()
                    .into_iter()
                    .try_for_each(|problem| client.submit(reply.tag, problem))?;
            }
        }
        Ok(deals.into_iter().map(|pending| pending.tricks).collect())
    }
}

impl PendingDeal {
    /// Empty once the deal is settled.
    fn next_problems(&mut self) -> Vec<Problem> {
        let mut goals = self.next_goals();
        while let Some(&(key, _)) = goals.iter().find(|(_, goal)| goal.is_none()) {
            self.learn(key, 0);
            goals = self.next_goals();
        }
        let mut problems = Vec::new();
        for strain in Strain::highest_first() {
            let of_strain = goals.iter().filter(|((_, of), _)| *of == strain);
            let mut goals = Vec::from_iter(of_strain.filter_map(|&(_, goal)| goal));
            if goals.iter().filter(|goal| matches!(goal, Goal::ExactTricks(_))).count() > 2 {
                goals = vec![Goal::EachDeclarer];
            }
            for goal in goals {
                self.awaited.extend(goal.declarers().map(|declarer| (declarer, strain)));
                problems.push(Problem { deal: self.deal, strain, goal });
            }
        }
        problems
    }

    /// What to search next: the cheapest declarer and strain of the first undecided condition or,
    /// once both conditions are decided, the first of each quantity.
    fn next_goals(&self) -> Vec<(DeclarerStrain, Option<Goal>)> {
        let (formula, results) = self.program.to_formula();
        let keys = |results: &[Id]| {
            formula.needed_for(results).into_iter().filter_map(|id| match *formula.node(id) {
                Node::Term(declarer, Term::Tricks(strain)) => Some((declarer, strain)),
                _ => None,
            })
        };
        let with_goal = |key| (key, self.goal(key));
        let cost =
            |(_, goal): &(_, Option<Goal>)| goal.map(|goal| matches!(goal, Goal::ExactTricks(_)));
        let of_condition = |index| keys(&results[index..=index]).map(with_goal).min_by_key(cost);
        if let Some(cheapest) = of_condition(QUALIFIES).or_else(|| of_condition(DIVIDES_BY_ZERO)) {
            return vec![cheapest];
        } else if results[QUALIFIES] == Id::NEVER {
            return Vec::new();
        }
        let firsts = results[QUANTITIES..].iter().filter_map(|&result| keys(&[result]).next());
        indexmap::IndexSet::<DeclarerStrain>::from_iter(firsts).into_iter().map(with_goal).collect()
    }

    /// `None` if the count makes no difference.
    fn goal(&self, key @ (declarer, _): DeclarerStrain) -> Option<Goal> {
        let left = Vec::from_iter((0..=TRICKS).map(|tricks| self.given(key, tricks)));
        let mut steps = (1..=TRICKS)
            .filter(|&tricks| left[usize::from(tricks)] != left[usize::from(tricks - 1)]);
        let first = steps.next()?;
        Some(if steps.next().is_some() {
            Goal::ExactTricks(declarer)
        } else {
            Goal::AtLeast(declarer, first)
        })
    }

    fn given(&self, (declarer, strain): DeclarerStrain, tricks: u8) -> Program {
        self.program.narrowed(|seat, term| {
            ((seat, term) == (declarer, Term::Tricks(strain))).then_some(Bounds::exactly(tricks))
        })
    }

    fn learn(&mut self, key: DeclarerStrain, tricks: u8) {
        self.program = self.given(key, tricks);
        self.tricks[key] = tricks;
        self.awaited.retain(|&awaited| awaited != key);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bridge::{Query, Question, System};

    #[test]
    fn a_comparison_in_any_form_asks_for_a_yes_or_a_no() {
        let (yes_or_no, count) = (Goal::AtLeast(Seat::South, 9), Goal::ExactTricks(Seat::South));
        for (quantities, expected) in [
            (&["tricks(south, NT) >= 9"][..], yes_or_no),
            (
                &["tricks(south, NT) < 9", "score(3NT, south) > 0", "tricks(south, NT) / 9"],
                yes_or_no,
            ),
            (&["tricks(south, NT) > south(hcp) - 2"], yes_or_no),
            (&["tricks(south, NT) == 9"], count),
            (&["tricks(south, NT) >= 9", "tricks(south, NT) >= 10"], count),
        ] {
            let query = Query {
                quantities: quantities.iter().map(|&value| value.into()).collect(),
                ..Query::default()
            };
            let program = Question::new(System::contest(), query).unwrap().program();
            let program = program.narrowed(|_, term| match term {
                Term::Tricks(_) => None,
                Term::Vulnerable => Some(Bounds::exactly(true)),
                _ => Some(Bounds::exactly(10)),
            });
            let deal = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. -".parse().unwrap();
            let mut pending =
                PendingDeal { deal, program, tricks: TrickTable::default(), awaited: Vec::new() };
            assert!(
                pending.next_problems().iter().map(|problem| problem.goal).eq([expected]),
                "{quantities:?}"
            );
        }
    }
}
