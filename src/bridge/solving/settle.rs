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
    formula::{Bounds, Id, Node, Program, Term},
};

type Play = (Seat, Strain);

/// A deal whose results are not all settled yet.
struct Open {
    deal: Deal,
    /// Its program, narrowed by the answers so far.
    program: Program,
    tricks: TrickTable,
    /// The searches that have been submitted but not answered.
    awaited: Vec<Play>,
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
        turn: Option<u64>,
    ) -> io::Result<Vec<TrickTable>> {
        let mut client = self.0.client(turn);
        let open = |(deal, program)| Open {
            deal,
            program,
            tricks: TrickTable::default(),
            awaited: Vec::new(),
        };
        let mut deals = Vec::from_iter(deals.into_iter().map(open));
        for (index, open) in deals.iter_mut().enumerate() {
            open.next_problems().into_iter().try_for_each(|problem| client.ask(index, problem))?;
        }
        while let Some(reply) = client.next_reply()? {
            let open = &mut deals[reply.tag];
            for declarer in reply.problem.goal.declarers() {
                open.learn((declarer, reply.problem.strain), reply.known.least(declarer));
            }
            if open.awaited.is_empty() {
                open.next_problems()
                    .into_iter()
                    .try_for_each(|problem| client.ask(reply.tag, problem))?;
            }
        }
        Ok(deals.into_iter().map(|open| open.tricks).collect())
    }
}

impl Open {
    /// Empty once the deal is settled.
    fn next_problems(&mut self) -> Vec<Problem> {
        let mut goals = self.next_goals();
        while let Some(&(play, _)) = goals.iter().find(|(_, goal)| goal.is_none()) {
            self.learn(play, 0);
            goals = self.next_goals();
        }
        let mut problems = Vec::new();
        for strain in Strain::highest_first() {
            let of_strain = goals.iter().filter(|((_, of), _)| *of == strain);
            let mut goals = Vec::from_iter(of_strain.filter_map(|&(_, goal)| goal));
            if goals.iter().filter(|goal| matches!(goal, Goal::Count(_))).count() > 2 {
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
    fn next_goals(&self) -> Vec<(Play, Option<Goal>)> {
        let (formula, results) = self.program.formula();
        let plays = |results: &[Id]| {
            formula.needed_for(results).into_iter().filter_map(|id| match *formula.node(id) {
                Node::Term(declarer, Term::Tricks(strain)) => Some((declarer, strain)),
                _ => None,
            })
        };
        let with_goal = |play| (play, self.goal(play));
        let cost = |(_, goal): &(_, Option<Goal>)| goal.map(|goal| matches!(goal, Goal::Count(_)));
        let of_condition = |index| plays(&results[index..=index]).map(with_goal).min_by_key(cost);
        if let Some(cheapest) = of_condition(0).or_else(|| of_condition(1)) {
            return vec![cheapest];
        } else if results[0] == Id::NEVER {
            return Vec::new();
        }
        let firsts = results[2..].iter().filter_map(|&result| plays(&[result]).next());
        indexmap::IndexSet::<Play>::from_iter(firsts).into_iter().map(with_goal).collect()
    }

    /// `None` if the count makes no difference.
    fn goal(&self, play @ (declarer, _): Play) -> Option<Goal> {
        let left = Vec::from_iter((0..=TRICKS).map(|tricks| self.given(play, tricks)));
        let mut steps = (1..=TRICKS)
            .filter(|&tricks| left[usize::from(tricks)] != left[usize::from(tricks - 1)]);
        let first = steps.next()?;
        Some(if steps.next().is_some() {
            Goal::Count(declarer)
        } else {
            Goal::AtLeast(declarer, first)
        })
    }

    fn given(&self, (declarer, strain): Play, tricks: u8) -> Program {
        self.program.narrowed(|seat, term| {
            ((seat, term) == (declarer, Term::Tricks(strain))).then_some(Bounds::exactly(tricks))
        })
    }

    fn learn(&mut self, play: Play, tricks: u8) {
        self.program = self.given(play, tricks);
        self.tricks[play] = tricks;
        self.awaited.retain(|&awaited| awaited != play);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bridge::{Query, Question, System};

    #[test]
    fn a_comparison_in_any_form_asks_for_a_yes_or_a_no() {
        let (yes_or_no, count) = (Goal::AtLeast(Seat::South, 9), Goal::Count(Seat::South));
        for (values, expected) in [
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
                values: values.iter().map(|&value| value.into()).collect(),
                ..Query::default()
            };
            let program = Question::new(System::contest(), query).unwrap().program();
            let program = program.narrowed(|_, term| match term {
                Term::Tricks(_) => None,
                Term::Vulnerable => Some(Bounds::exactly(true)),
                _ => Some(Bounds::exactly(10)),
            });
            let deal = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. -".parse().unwrap();
            let mut open =
                Open { deal, program, tricks: TrickTable::default(), awaited: Vec::new() };
            assert!(
                open.next_problems().iter().map(|problem| problem.goal).eq([expected]),
                "{values:?}"
            );
        }
    }
}
