//! Look-ups from a letter to its place in a list.

/// Each byte's place in a list of letters.
pub(crate) struct Symbols([u8; 256]);

impl Symbols {
    /// A letter stands for its other case too, unless the list has both.
    pub(crate) const fn new(letters: &[u8]) -> Self {
        let mut places = [u8::MAX; 256];
        let mut place = 0;
        while place < letters.len() {
            places[letters[place].to_ascii_lowercase() as usize] = place as u8;
            places[letters[place].to_ascii_uppercase() as usize] = place as u8;
            place += 1;
        }
        while place > 0 {
            place -= 1;
            places[letters[place] as usize] = place as u8;
        }
        Self(places)
    }

    #[inline(always)]
    pub(crate) fn contains(&self, letter: u8) -> bool {
        self.0[usize::from(letter)] != u8::MAX
    }

    /// The one of `values` that `letter` stands for.
    #[inline(always)]
    pub(crate) fn pick<T: Copy>(&self, letter: u8, values: &[T]) -> Option<T> {
        values.get(usize::from(self.0[usize::from(letter)])).copied()
    }
}
