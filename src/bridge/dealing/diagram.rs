//! Numbers the hands that meet a condition, so that one roll of a die deals any of them.
//!
//! For each set of suit lengths there is a decision diagram with a layer for each suit. An edge is
//! a length and some named cards, and knows how many hands lie along it. A number picks, in each
//! layer, an edge and the other cards, like the digits of a mixed radix.

use std::{array, hint::select_unpredictable};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    binomial::binomial,
    bits::bits,
    bridge::{
        BySuit, Hand, Holding, Rank, Seat, Situation, Suit,
        exact::{Budget, Class, Pack, Partition, Taken, TooHard},
        formula::{Formula, Id, Program},
        shape::Lengths,
    },
};

const SPOTS: u32 = (Rank::ALL.len() - Rank::HONOURS.len()) as u32;

/// For each number of spot cards, the sets of that size in ascending order, so that the sets drawn
/// from fewer than eight cards are a prefix.
static SPOT_SETS: [[u8; binomial(SPOTS, SPOTS / 2) as usize]; SPOTS as usize + 1] = {
    let (mut table, mut lens) = ([[0; _]; _], [0; SPOTS as usize + 1]);
    let mut set = 0u16;
    while set < 1 << SPOTS {
        let size = set.count_ones() as usize;
        table[size][lens[size]] = set as u8;
        lens[size] += 1;
        set += 1;
    }
    table
};

/// The hands of one seat that meet a condition.
pub(in crate::bridge) struct Diagrams {
    /// Indexed by [`Lengths::index`].
    by_lengths: Vec<Diagram>,
    /// The cards that a spot set stands for, in each suit.
    spots: Box<BySuit<[Holding; 1 << SPOTS]>>,
    /// The steps of a binary search among the edges of any node.
    search_steps: u32,
}

#[derive(Clone, Default)]
struct Diagram {
    root: Node,
    edges: Vec<Edge>,
}

/// The ways to finish a hand.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Node {
    hands: u64,
    /// Where its edges start and end.
    edges: (u32, u32),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Edge {
    /// The number, within its node, of the first hand along it.
    first: u64,
    to: Node,
    named: Holding,
    /// How many unnamed cards there are, and the number of ways to choose them.
    spots: u8,
    ways: u8,
}

impl Diagrams {
    /// For a `condition` on the cards of `seat` alone.
    pub(in crate::bridge) fn new(
        (condition, pack, budget): (&Program, &Pack, &Budget),
        seat: Seat,
    ) -> Result<Self, TooHard> {
        // The numbers of a seed's hands depend on all five honours being named.
        let named = condition.cards() | Holding::highest(Rank::HONOURS.len() as u8).in_every_suit();
        let plain = pack.free() & !named;
        let diagram = |(lengths, taken): (Lengths, BySuit<u8>)| {
            let mut formula = Formula::new();
            let left = condition.given(&mut formula, seat, lengths)[0];
            if left == Id::NEVER {
                return Ok((lengths, Diagram::default()));
            }
            let condition = &formula.program(&[left]);
            let taken = BySuit(taken.0.map(|cards| Taken::default().with(seat, cards)));
            let partition = &Partition::new((condition, pack, budget), named, &[taken])?;
            let (by_class, by_edges, edges) = Default::default();
            let mut builder =
                Builder { condition, partition, seat, plain, budget, by_class, by_edges, edges };
            Ok((
                lengths,
                Diagram { root: builder.node(&Suit::ALL, partition.start)?, edges: builder.edges },
            ))
        };

        let mut by_lengths = vec![Diagram::default(); Lengths::INDICES];
        let diagrams: Vec<_> =
            pack.lengths(seat).into_par_iter().map(diagram).collect::<Result<_, _>>()?;
        diagrams.into_iter().for_each(|(lengths, diagram)| by_lengths[lengths.index()] = diagram);
        let spots = BySuit::from_fn(|suit| {
            let cards = || bits(Holding::among(plain, suit).0.into()).enumerate();
            array::from_fn(|set| {
                Holding(cards().map(|(index, bit)| (set as u16 >> index & 1) << bit).sum())
            })
        });
        let nodes = by_lengths
            .iter()
            .flat_map(|diagram| diagram.edges.iter().map(|edge| edge.to).chain([diagram.root]));
        let widest = nodes.map(|node| node.edges.1 - node.edges.0).max().unwrap_or(0);
        Ok(Self {
            by_lengths,
            spots: spots.into(),
            search_steps: widest.next_power_of_two().ilog2(),
        })
    }

    /// How many hands have these lengths.
    pub(in crate::bridge) fn hands(&self, lengths: Lengths) -> u64 {
        self.by_lengths[lengths.index()].root.hands
    }

    /// Maps each pair of lengths and a hand number, from 0, to that hand's bits.
    ///
    /// Each lookup is a chain of dependent loads. To overlap them, all `N` walk down their diagrams
    /// in lockstep.
    #[inline]
    pub(in crate::bridge) fn pick<const N: usize>(&self, choices: [(Lengths, u64); N]) -> [u64; N] {
        let mut walks = choices.map(|(lengths, number)| {
            let diagram = &self.by_lengths[lengths.index()];
            (&diagram.edges[..], diagram.root.edges, number)
        });
        let mut hands = [0; N];
        for suit in Suit::ALL {
            for step in (0..self.search_steps).rev() {
                for (edges, (start, end), number) in &mut walks {
                    let probe = (*start + (1 << step)).min(*end - 1);
                    *start =
                        select_unpredictable(edges[probe as usize].first <= *number, probe, *start);
                }
            }
            for ((edges, range, number), hand) in walks.iter_mut().zip(&mut hands) {
                let edge = &edges[range.0 as usize];
                let (along, ways) = (*number - edge.first, u64::from(edge.ways));
                (*range, *number) = (edge.to.edges, along / ways);
                let set = SPOT_SETS[usize::from(edge.spots)][(along % ways) as usize];
                *hand |= Holding(edge.named.0 | self.spots[suit][usize::from(set)].0).in_suit(suit);
            }
        }
        hands
    }
}

struct Builder<'a> {
    condition: &'a Program,
    partition: &'a Partition,
    seat: Seat,
    /// The free cards that are not named.
    plain: u64,
    budget: &'a Budget,
    by_class: FxHashMap<(usize, u128), Node>,
    /// Classes that can be finished in the same ways share a node.
    by_edges: FxHashMap<Vec<Edge>, Node>,
    edges: Vec<Edge>,
}

impl Builder<'_> {
    fn node(&mut self, suits: &[Suit], class: Class) -> Result<Node, TooHard> {
        let key = (suits.len(), class.key);
        if let Some(&node) = self.by_class.get(&key) {
            return Ok(node);
        }
        let node = match suits.split_first() {
            Some((&suit, later)) => self.branch(suit, later, class)?,
            None => {
                self.budget.spend(10 + 2 * self.condition.len())?;
                let hand = Hand::from_bits(class.example[self.seat as usize]);
                Node {
                    hands: self.condition.value(hand, Situation::default()) as u64,
                    edges: (0, 0),
                }
            }
        };
        self.by_class.insert(key, node);
        Ok(node)
    }

    fn branch(&mut self, suit: Suit, later: &[Suit], class: Class) -> Result<Node, TooHard> {
        let (mut edges, mut hands) = (Vec::new(), 0);
        for split in self.partition.splits[suit].values().flatten() {
            let to = self.node(later, class.joined(split))?;
            let cards = split.example[self.seat as usize];
            edges.extend((to.hands > 0).then_some(Edge {
                first: hands,
                to,
                named: Holding::among(cards & !self.plain, suit),
                spots: (cards & self.plain).count_ones() as u8,
                ways: split.ways as u8,
            }));
            hands += split.ways as u64 * to.hands;
        }
        self.budget.spend(100)?;
        Ok(*self.by_edges.entry(edges).or_insert_with_key(|edges| {
            let start = self.edges.len() as u32;
            self.edges.extend(edges);
            Node { hands, edges: (start, self.edges.len() as u32) }
        }))
    }
}
