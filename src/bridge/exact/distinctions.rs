//! What a formula can tell apart, once the suit lengths are known.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::pack::Split;
use crate::{
    SimdLevel,
    bridge::{
        BySuit, Holding, Seat, Suit,
        formula::{Formula, Id, LANES, Machine, Node, Term},
    },
};

type Ids = IndexSet<Id, FxBuildHasher>;

/// Deals are alike if they have the same totals, and in each suit the same answers.
#[derive(Clone, Default)]
pub(in crate::bridge) struct Distinctions {
    /// Numbers that are a sum over the suits.
    pub totals: Ids,
    /// What is asked of each suit by itself.
    pub questions: BySuit<Ids>,
}

/// What one split of a suit contributes to a class's key.
pub(in crate::bridge) struct Share {
    /// What it adds to each total, as the digits of one number.
    pub totals: u128,
    /// Splits with the same answers have the same variant, from 0.
    pub variant: u64,
}

impl Distinctions {
    /// Uses one total for each whole-hand term.
    pub(in crate::bridge) fn by_terms(formula: &mut Formula, results: &[Id]) -> Self {
        Self::find(formula, results, false)
    }

    /// Like [`by_terms`](Self::by_terms), but uses one total for each sum of terms if that makes
    /// fewer classes.
    pub(super) fn fewest(formula: &mut Formula, results: &[Id]) -> Self {
        let [by_terms, by_sums] =
            [false, true].map(|by_sums| Self::find(formula, results, by_sums));
        let bits = |distinctions: &Self| -> f64 {
            let all = distinctions.questions.0.iter().flatten().chain(&distinctions.totals);
            all.map(|&id| (formula.bounds(id).len() as f64).log2()).sum()
        };
        let fits = by_sums.totals_span(formula).is_some_and(|span| span <= u64::MAX.into());
        if fits && bits(&by_sums) < bits(&by_terms) { by_sums } else { by_terms }
    }

    fn find(formula: &mut Formula, results: &[Id], by_sums: bool) -> Self {
        let suits = suits_of(formula, results);
        let only_suit = |id: &Id| Suit::ALL.into_iter().find(|&suit| suits[id] == 1 << suit as u8);
        let (mut found, mut seen, mut left) =
            (Self::default(), FxHashSet::default(), results.to_vec());
        while let Some(id) = left.pop() {
            if suits[&id] == 0 || !seen.insert(id) {
                continue;
            } else if let Some(suit) = only_suit(&id) {
                found.questions[suit].insert(id);
                continue;
            }
            let node = formula.node(id).clone();
            match &node {
                Node::Term(..) => _ = found.totals.insert(id),
                Node::Sum(addends, _) if by_sums => {
                    let (plain, others): (Vec<_>, Vec<_>) = addends.iter().partition(|(id, _)| {
                        only_suit(id).is_some() || matches!(formula.node(*id), Node::Term(..))
                    });
                    found.totals.insert(formula.add(Node::Sum(plain, 0)));
                    left.extend(others.iter().map(|(id, _)| id));
                }
                // The parts that are about one suit matter only together.
                Node::Sum(..) | Node::All(_) | Node::Any(_) => {
                    for suit in Suit::ALL {
                        let part = formula.add(node.with_only(|id| only_suit(&id) == Some(suit)));
                        found.questions[suit]
                            .extend(formula.bounds(part).value().is_none().then_some(part));
                    }
                    node.visit_operands(|id| left.extend(only_suit(&id).is_none().then_some(id)));
                }
                _ => node.visit_operands(|id| left.push(id)),
            }
        }
        found
    }

    /// An exclusive upper bound on any deal's totals, packed into one number.
    pub(in crate::bridge) fn totals_span(&self, formula: &Formula) -> Option<u128> {
        let mut radices = self.totals.iter().map(|&total| u128::from(formula.bounds(total).len()));
        radices.try_fold(1, u128::checked_mul)
    }

    /// The totals before any card is dealt, and the share of each of `splits`.
    pub(in crate::bridge) fn shares(
        &self,
        formula: &Formula,
        suit: Suit,
        splits: &[Split],
    ) -> (u128, Vec<Share>) {
        let results = Vec::from_iter(self.totals.iter().chain(&self.questions[suit]).copied());
        let program = formula.program(&results);
        let mut machine = Machine::new(&program, SimdLevel::default());
        let totals = |machine: &Machine<'_>, lane: usize| {
            self.totals.iter().enumerate().fold(0, |digits, (index, &total)| {
                let bounds = formula.bounds(total);
                let digit = machine.values(index)[lane].wrapping_sub(bounds.low as i32);
                digits * u128::from(bounds.len()) + u128::from(digit.cast_unsigned())
            })
        };
        machine.run();
        let start = totals(&machine, 0);

        let (mut shares, mut answers) = (Vec::with_capacity(splits.len()), Vec::new());
        let mut variants = IndexSet::<Vec<i32>, FxBuildHasher>::default();
        for splits in splits.chunks(LANES) {
            for seat in Seat::ALL.map(|seat| seat as usize) {
                let holdings: &mut [Holding] = &mut machine.deals.holdings[seat][suit];
                holdings
                    .iter_mut()
                    .zip(splits)
                    .for_each(|(holding, split)| *holding = split.example[seat]);
            }
            machine.run();
            for lane in 0..splits.len() {
                answers.clear();
                answers.extend(
                    (self.totals.len()..results.len()).map(|index| machine.value(index, lane)),
                );
                // Comparing empty lists is slow, as `memcmp` still touches their dangling pointers.
                let variant = (answers.is_empty().then_some(0))
                    .or_else(|| variants.get_index_of(&answers))
                    .unwrap_or_else(|| variants.insert_full(answers.clone()).0);
                shares.push(Share {
                    totals: totals(&machine, lane).wrapping_sub(start),
                    variant: variant as u64,
                });
            }
        }
        (start, shares)
    }
}

/// For each part of `results`, a bit for each suit that it is about.
fn suits_of(formula: &Formula, results: &[Id]) -> FxHashMap<Id, u8> {
    let mut all = FxHashMap::default();
    for id in formula.needed_for(results) {
        let mut suits = match formula.node(id) {
            Node::Term(_, Term::Suit(_, suit)) => 1 << *suit as u8,
            Node::Term(..) => u8::MAX,
            _ => 0,
        };
        formula.node(id).visit_operands(|operand| suits |= all[&operand]);
        all.insert(id, suits);
    }
    all
}
