//! Numbers the hands that meet a condition, so that one roll of a die deals any of them.
//!
//! For each set of suit lengths there is a decision diagram with a layer for each suit. An edge is
//! a kind of holding, and knows how many hands lie along it. A number picks the lengths, and then
//! in each layer an edge and the spot cards, like the digits of a mixed radix.

use std::{collections::BTreeMap, fmt};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    Profile, System,
    census::{Class, Partition},
    decision::Decision,
    kind::Kind,
};
use crate::{
    bridge::{BySuit, Deal, Hand, Suit, dealer, shape::Lengths},
    bulk::Cases,
    random::{Dice, Run, Stream},
};

/// The hands that a [filtered](System::only_where) system admits, ready to be dealt. A rare hand
/// comes as fast as a common one.
///
/// ```
/// use handmill::{bridge::{self, HandFormat, System}, random::Run};
///
/// let thirteen_spades = System::contest().only_where("spades == 13")?.selection()?;
/// let mut text = Vec::new();
/// bridge::write_hands(thirteen_spades.random_hands(Run::new(1, 1)), HandFormat::Dotted, &mut text)?;
/// assert_eq!(text, b"AKQJT98765432...\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Selection {
    /// The diagrams that have hands, and the number of each one's first.
    diagrams: Vec<Diagram>,
    firsts: Vec<u64>,
    hands: u64,
    /// The options that ask for it.
    options: BTreeMap<String, String>,
}

/// No hand meets a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no hand meets the condition, so none can be dealt")]
pub struct NoSuchHand;

impl System {
    /// The hands that this system does not leave out.
    ///
    /// # Errors
    /// If it leaves out every hand.
    pub fn selection(&self) -> Result<Selection, NoSuchHand> {
        let all: Vec<_> = Lengths::all().collect();
        let rules = if self.filter.opens.is_some() { &self.rules[..] } else { &[] };
        let diagrams = all
            .into_par_iter()
            .inspect(|_| crate::stop::checkpoint())
            .map(|lengths| Diagram::new(&Decision::new(rules, &self.filter, lengths), lengths));
        let diagrams: Vec<_> = diagrams.filter(|diagram| diagram.root.hands > 0).collect();
        let (mut firsts, mut hands) = (Vec::new(), 0);
        for diagram in &diagrams {
            firsts.push(hands);
            hands += diagram.root.hands;
        }
        let selection = Selection { diagrams, firsts, hands, options: self.dealing_options() };
        if hands == 0 { Err(NoSuchHand) } else { Ok(selection) }
    }
}

impl Selection {
    /// How many hands there are: at least one.
    pub fn count(&self) -> u64 {
        self.hands
    }

    /// The hand with this number, from 0, in a fixed order.
    pub fn get(&self, number: u64) -> Option<Hand> {
        (number < self.hands).then(|| self.nth(number))
    }

    /// Hands, each exactly uniform over the selection.
    pub fn random_hands(&self, run: Run) -> Cases<'_, Hand> {
        dealer::hands(run, |stream| self.roll(stream))
    }

    /// Deals in which North's hand is uniform over the selection, and the others over the rest.
    pub fn random_deals(&self, run: Run) -> Cases<'_, Deal> {
        let mut deals = dealer::deals(run, |stream| self.roll(stream));
        deals.chosen_by = self.options.clone();
        deals
    }

    fn roll(&self, stream: &mut Stream) -> Hand {
        let [number] = stream.roll(&Dice::new([self.hands]));
        self.nth(number)
    }

    fn nth(&self, number: u64) -> Hand {
        let index = self.firsts.partition_point(|&first| first <= number) - 1;
        let diagram = &self.diagrams[index];
        let (mut node, mut number) = (diagram.root, number - self.firsts[index]);
        Hand(BySuit::from_fn(|_| {
            let edges = &diagram.edges[node.edges.0 as usize..node.edges.1 as usize];
            let edge = &edges[edges.partition_point(|edge| edge.first <= number) - 1];
            let (along, holdings) = (number - edge.first, edge.kind.holdings());
            (node, number) = (edge.to, along / holdings);
            edge.kind.holding((along % holdings) as usize)
        }))
    }
}

impl fmt::Debug for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Selection").field("hands", &self.hands).finish_non_exhaustive()
    }
}

struct Diagram {
    root: Node,
    edges: Vec<Edge>,
}

/// The ways to finish a hand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    hands: u64,
    /// Where its edges start and end.
    edges: (u32, u32),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Edge {
    /// The number, within its node, of the first hand along it.
    first: u64,
    kind: Kind,
    to: Node,
}

impl Diagram {
    fn new(decision: &Decision, lengths: Lengths) -> Self {
        let partition = Partition::new(lengths, decision.conditions());
        let mut builder = Builder {
            decision,
            partition: &partition,
            by_class: FxHashMap::default(),
            by_edges: FxHashMap::default(),
            edges: Vec::new(),
        };
        Self { root: builder.node(&Suit::ALL, Class::START), edges: builder.edges }
    }
}

struct Builder<'a> {
    decision: &'a Decision,
    partition: &'a Partition,
    by_class: FxHashMap<(Suit, u64), Node>,
    /// Classes that can be finished in the same ways share a node.
    by_edges: FxHashMap<Vec<Edge>, Node>,
    edges: Vec<Edge>,
}

impl Builder<'_> {
    fn node(&mut self, suits: &[Suit], class: Class) -> Node {
        let Some((&suit, later)) = suits.split_first() else {
            let is_admitted =
                self.decision.decide(&Profile::new(class.example)).admitted().is_some();
            return Node { hands: is_admitted.into(), edges: (0, 0) };
        };
        if let Some(&node) = self.by_class.get(&(suit, class.key)) {
            return node;
        }

        let (mut edges, mut hands) = (Vec::new(), 0);
        for holdings in &self.partition.0[suit] {
            let to = self.node(later, class.joined(suit, holdings));
            edges.extend((to.hands > 0).then_some(Edge {
                first: hands,
                kind: holdings.example[suit],
                to,
            }));
            hands += holdings.hands * to.hands;
        }
        let node = *self.by_edges.entry(edges).or_insert_with_key(|edges| {
            let start = self.edges.len() as u32;
            self.edges.extend(edges);
            Node { hands, edges: (start, self.edges.len() as u32) }
        });
        self.by_class.insert((suit, class.key), node);
        node
    }
}
