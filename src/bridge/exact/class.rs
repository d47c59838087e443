use std::array;

use rustc_hash::FxHashMap;

/// Deals, or some suits of deals, that a program can't tell apart.
#[derive(Clone, Copy)]
pub(in crate::bridge) struct Class {
    /// Keys add up across suits, and may wrap on the way.
    pub key: u128,
    /// How many deals the class has.
    pub ways: u128,
    /// The cards of each seat in a typical deal, and how many deals differ from that only in cards
    /// which the program ignores.
    pub example: [u64; 4],
    pub like_example: u64,
}

impl Class {
    /// Combines this class with one for other suits.
    #[inline(always)]
    pub(in crate::bridge) fn joined(&self, other: &Self) -> Self {
        Self {
            key: self.key.wrapping_add(other.key),
            ways: self.ways * other.ways,
            example: array::from_fn(|seat| self.example[seat] | other.example[seat]),
            like_example: self.like_example.saturating_mul(other.like_example),
        }
    }
}

/// Collects classes, and merges those with equal keys.
pub(super) struct Merger {
    classes: Vec<Class>,
    /// For each key, its index in `classes` plus one, or 0 if absent. Small keys need no hashing.
    small: Vec<u32>,
    large: FxHashMap<u128, u32>,
}

impl Merger {
    /// For keys below `span`.
    pub(super) fn new(span: u128) -> Self {
        let small = vec![0; if span <= 1 << 16 { span as usize } else { 0 }];
        Self { classes: Vec::new(), small, large: FxHashMap::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.classes.len()
    }

    /// About how many steps it takes to add a class.
    pub(super) fn cost(&self) -> usize {
        if self.small.is_empty() { 4 } else { 1 }
    }

    /// Adds each of `classes`, joined with `more`.
    pub(super) fn add(&mut self, classes: &[Class], more: &Class) {
        for class in classes {
            let key = class.key.wrapping_add(more.key);
            let slot = match self.small.get_mut(key as usize) {
                Some(slot) => slot,
                None => self.large.entry(key).or_default(),
            };
            let Some(known) = self.classes.get_mut((*slot as usize).wrapping_sub(1)) else {
                self.classes.push(class.joined(more));
                *slot = self.classes.len() as u32;
                continue;
            };
            known.ways += class.ways * more.ways;
            if class.like_example.saturating_mul(more.like_example) > known.like_example {
                *known = Class { ways: known.ways, ..class.joined(more) };
            }
        }
    }

    /// Returns the classes so far, and resets the merger.
    pub(super) fn take(&mut self) -> Vec<Class> {
        for class in &self.classes {
            if let Some(slot) = self.small.get_mut(class.key as usize) {
                *slot = 0;
            }
        }
        self.large.clear();
        let classes = self.classes.clone();
        self.classes.clear();
        classes
    }
}
