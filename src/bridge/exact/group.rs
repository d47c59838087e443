//! Builds up the classes of one group, a suit at a time.
//!
//! The group's lengths are a tree with a level for each suit. A node stands for the classes of the
//! suits below it, and nodes with the same branches are worked out once.

use std::{cmp::Reverse, mem};

use rustc_hash::FxHashMap;

use super::{Budget, Class, Pack, Partition, Taken, TooHard, class::Merger};
use crate::bridge::{BySuit, Holding, Suit, formula::Program};

/// Calls `ask` with all the classes. Each deal of the program's seats counts `times` over.
pub(super) fn visit(
    job @ (program, pack, budget): (&Program, &Pack, &Budget),
    lengths: &[BySuit<Taken>],
    times: u128,
    mut ask: impl FnMut(&[Class]) -> Result<(), TooHard>,
) -> Result<(), TooHard> {
    /// Enough to merge most classes, and few enough to stay in the cache.
    const MAX_WAITING: usize = 1 << 13;

    // The classes of the top level are never all in memory, so the suit that is split most finely
    // goes there.
    let mut suits = Suit::ALL;
    suits.sort_by_key(|&suit| Reverse(Holding::among(program.cards() & pack.free(), suit).len()));
    let mut paths = Vec::from_iter(lengths.iter().map(|taken| suits.map(|suit| taken[suit])));
    paths.sort_unstable();
    let mut tree = Tree::new(Partition::new(job, program.cards(), lengths)?, suits, times, budget);

    let mut merger = Merger::new(tree.partition.span);
    for (taken, below) in tree.branches(0, &paths)? {
        for split in &tree.partition.splits[suits[0]][&taken] {
            budget.spend(tree.nodes[below].len() * merger.cost())?;
            merger.add(&tree.nodes[below], split);
            if merger.len() > MAX_WAITING {
                ask(&merger.take())?;
            }
        }
    }
    ask(&merger.take())
}

/// The free cards that each seat takes of each suit, in the order of the levels.
type Path = [Taken; 4];

/// What the seats take of one suit, and the node for the suits below.
type Branch = (Taken, usize);

struct Tree<'b> {
    partition: Partition,
    suits: [Suit; 4],
    /// The classes of each node. Node 0 is the leaf, which covers no suits.
    nodes: Vec<Vec<Class>>,
    by_branches: FxHashMap<Vec<Branch>, usize>,
    merger: Merger,
    held: usize,
    budget: &'b Budget,
}

impl<'b> Tree<'b> {
    fn new(mut partition: Partition, suits: [Suit; 4], times: u128, budget: &'b Budget) -> Self {
        let (mut merger, start) = (Merger::new(partition.span), partition.start);
        for splits in partition.splits.0.iter_mut().flat_map(|splits| splits.values_mut()) {
            merger.add(&mem::take(splits), &start);
            *splits = merger.take();
            splits.iter_mut().for_each(|split| split.key = split.key.wrapping_sub(start.key));
        }
        let nodes = vec![vec![Class { ways: times, ..start }]];
        Self { partition, suits, nodes, by_branches: FxHashMap::default(), merger, held: 0, budget }
    }

    /// `paths` are sorted, and agree above `level`.
    fn branches(&mut self, level: usize, paths: &[Path]) -> Result<Vec<Branch>, TooHard> {
        let runs = paths.chunk_by(|one, other| one[level] == other[level]);
        runs.map(|paths| Ok((paths[0][level], self.node(level + 1, paths)?))).collect()
    }

    fn node(&mut self, level: usize, paths: &[Path]) -> Result<usize, TooHard> {
        let Some(&suit) = self.suits.get(level) else { return Ok(0) };
        let branches = self.branches(level, paths)?;
        if let Some(&node) = self.by_branches.get(&branches) {
            return Ok(node);
        }
        for (taken, below) in &branches {
            let (splits, below) = (&self.partition.splits[suit][taken], &self.nodes[*below]);
            self.budget.spend(splits.len() * below.len() * self.merger.cost())?;
            for split in splits {
                self.merger.add(below, split);
                self.budget.hold(self.held + self.merger.len())?;
            }
        }
        self.held += self.merger.len();
        self.nodes.push(self.merger.take());
        self.by_branches.insert(branches, self.nodes.len() - 1);
        Ok(self.nodes.len() - 1)
    }
}
