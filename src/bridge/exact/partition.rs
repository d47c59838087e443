use std::{array, collections::BTreeMap};

use super::{Budget, Class, Distinctions, Pack, Taken, TooHard};
use crate::bridge::{BySuit, Suit, formula::Program};

/// Each way to split each suit, with the key that it adds to a class.
pub(in crate::bridge) struct Partition {
    /// The class before any suit is dealt.
    pub start: Class,
    /// An exclusive upper bound on the keys of the classes.
    pub span: u128,
    /// Keyed by the number of free cards that each seat takes.
    pub splits: BySuit<BTreeMap<Taken, Vec<Class>>>,
}

impl Partition {
    /// `program` must already be narrowed by lengths, for which the seats take the given numbers of
    /// free cards. Splits differ in the `named` cards, which must include those of the program.
    pub(in crate::bridge) fn new(
        (program, pack, budget): (&Program, &Pack, &Budget),
        named: u64,
        taken: &[BySuit<Taken>],
    ) -> Result<Self, TooHard> {
        let (mut formula, results) = program.to_formula();
        let distinctions = Distinctions::fewest(&mut formula, &results);
        let mut partition = Self {
            start: Class { key: 0, ways: 1, example: [0; 4], like_example: 1 },
            span: distinctions.totals_span(&formula).ok_or(TooHard)?,
            splits: BySuit::default(),
        };
        budget.spend(1000 + 100 * program.len())?;
        for suit in Suit::ALL {
            let classes = &mut partition.splits[suit];
            taken.iter().for_each(|taken| _ = classes.entry(taken[suit]).or_default());
            let (mut splits, mut lens) = (Vec::new(), Vec::new());
            for &taken in classes.keys() {
                let more = pack.splits(suit, named, taken);
                budget.spend(more.len() * (20 + distinctions.questions[suit].len()))?;
                budget.hold(splits.len() + more.len())?;
                lens.push(more.len());
                splits.extend(more);
            }

            let (start, shares) = distinctions.shares(&formula, suit, &splits);
            let variants = shares.iter().map(|share| share.variant + 1).max().unwrap_or(1);
            let multiplier = partition.span;
            partition.span = multiplier.checked_mul(variants.into()).ok_or(TooHard)?;
            partition.start.key = start;
            let mut all = splits.iter().zip(shares).map(|(split, share)| Class {
                key: share.totals.wrapping_add(u128::from(share.variant) * multiplier),
                ways: split.ways.into(),
                example: array::from_fn(|seat| split.example[seat].in_suit(suit)),
                like_example: split.ways,
            });
            classes
                .values_mut()
                .zip(lens)
                .for_each(|(classes, len)| classes.extend(all.by_ref().take(len)));
        }
        Ok(partition)
    }
}
