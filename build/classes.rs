use std::{collections::HashMap, hash::Hash};

/// Gives each distinct value a number that fits in a byte.
pub struct Classes<T> {
    numbers: HashMap<T, u8>,
    values: Vec<T>,
}

impl<T: Copy + Default + Eq + Hash> Classes<T> {
    pub const MOST: usize = 256;

    pub fn new() -> Self {
        Self { numbers: HashMap::new(), values: Vec::new() }
    }

    pub fn number(&mut self, value: T) -> u8 {
        *self.numbers.entry(value).or_insert_with(|| {
            self.values.push(value);
            u8::try_from(self.values.len() - 1).expect("a byte numbers the classes")
        })
    }

    /// The values, by number.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// A value for every byte, so that a look-up needs no bounds check.
    pub fn padded(&self) -> Vec<T> {
        (0..Self::MOST).map(|number| self.values.get(number).copied().unwrap_or_default()).collect()
    }
}
