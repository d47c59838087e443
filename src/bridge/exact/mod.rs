//! Counts hands and deals exactly, a class at a time.
//!
//! 1. The suit lengths of the seats in question are listed. Those that leave the same program
//!    when it is narrowed by them are one *group*.
//! 2. What is left asks about honours and other named cards. Its [`Distinctions`] give each way to
//!    split a suit a key, and keys add up across suits.
//! 3. Once the lengths are fixed the suits are independent, so a group's classes are built up a suit
//!    at a time, and those with equal keys merge.
//! 4. The program is run on one example of each class.

mod answers;
mod budget;
mod class;
mod distinctions;
mod everyone;
mod group;
mod lengths;
mod pack;
mod partition;
mod piles;

use std::{
    iter,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

pub(super) use answers::Answers;
pub(super) use budget::{Budget, Progress, TooHard};
pub(super) use class::Class;
pub(super) use distinctions::Distinctions;
use everyone::Everyone;
pub(super) use pack::{Pack, Taken};
pub(super) use partition::Partition;
pub(super) use piles::{Cut, Pattern, Piles};
use rayon::prelude::*;

use super::formula::Program;

/// Calls `add`, in parallel, for each class of the deals for which the first result of `program`
/// holds. No result may depend on the situation.
pub(super) fn count<T: Send>(
    (program, pack, budget): (&Program, &Pack, &Budget),
    new: impl Fn() -> T + Sync,
    merge: impl Fn(T, T) -> T,
    add: impl Fn(&mut T, &Class, Answers<'_>) + Sync,
) -> Result<T, TooHard> {
    let program = pack.narrow(program);
    let totals = if let Some(everyone) = Everyone::new(&program, pack) {
        in_parallel(&vec![1; everyone.parts()], budget, &new, |total, part| {
            everyone.visit(
                part,
                budget,
                answers::asking((&program, budget), |class, answers| add(total, class, answers)),
            )
        })
    } else {
        let (formula, groups) = lengths::groups(&program, pack, budget)?;
        let times = pack.ways_without(&program.seats());
        let sizes = Vec::from_iter(groups.iter().map(|group| group.lengths.len()));
        in_parallel(&sizes, budget, &new, |total, part| {
            let program = formula.program(&groups[part].results);
            let ask =
                answers::asking((&program, budget), |class, answers| add(total, class, answers));
            group::visit((&program, pack, budget), &groups[part].lengths, times, ask)
        })
    };
    Ok(totals?.into_iter().reduce(merge).unwrap_or_else(new))
}

/// Calls `add` for each part, with one total per thread. `sizes` weight the parts for progress
/// reports.
fn in_parallel<T: Send>(
    sizes: &[usize],
    budget: &Budget,
    new: &(impl Fn() -> T + Sync),
    add: impl Fn(&mut T, usize) -> Result<(), TooHard> + Sync,
) -> Result<Vec<T>, TooHard> {
    let (next, done, all) = (AtomicUsize::new(0), AtomicUsize::new(0), sizes.iter().sum::<usize>());
    let work = |_| {
        let mut total = new();
        for part in
            iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&part| part < sizes.len())
        {
            let size = sizes[part];
            add(&mut total, part)?;
            budget.report((done.fetch_add(size, Relaxed) + size) as f64 / all as f64);
        }
        Ok(total)
    };
    (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).map(work).collect()
}

/// How many deals the first result of `program` holds for.
pub(super) fn ways(program: &Program, pack: &Pack, budget: &Budget) -> Result<u128, TooHard> {
    count(
        (program, pack, budget),
        || 0,
        |ways, more| ways + more,
        |ways, class, _| *ways += class.ways,
    )
}
