//! Look-ups from a letter to its index in a list.

/// Each byte's index in a list of letters.
pub(crate) struct Symbols([u8; 256]);

impl Symbols {
    /// A letter stands for its other case too, unless the list has both.
    pub(crate) const fn new(letters: &[u8]) -> Self {
        let mut indices = [u8::MAX; 256];
        let mut index = 0;
        while index < letters.len() {
            indices[letters[index].to_ascii_lowercase() as usize] = index as u8;
            indices[letters[index].to_ascii_uppercase() as usize] = index as u8;
            index += 1;
        }
        while index > 0 {
            index -= 1;
            indices[letters[index] as usize] = index as u8;
        }
        Self(indices)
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

/// Whether `text` is `word` in any letter case. The word has three to five letters, so comparing
/// both ends covers it, without a loop whose end the processor can't predict.
#[inline(always)]
pub(crate) fn is_short_word(text: &[u8], word: &str) -> bool {
    let ends = |text: &[u8]| {
        let (&[a, b, c], &[y, z]) = (text.first_chunk()?, text.last_chunk()?);
        Some((text.len(), u64::from_le_bytes([a, b, c, y, z, 0, 0, 0].map(|byte| byte | 0x20))))
    };
    ends(text) == ends(word.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_word_is_only_itself_in_any_letter_case() {
        for word in ["ron", "East", "tsumo"] {
            for (at, byte) in
                (0..=word.len()).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte)))
            {
                let (before, after) = word.as_bytes().split_at(at);
                for text in [
                    [before, &[byte], after].concat(),
                    [before, &[byte], after.get(1..).unwrap_or_default()].concat(),
                    before.into(),
                ] {
                    assert_eq!(
                        is_short_word(&text, word),
                        text.eq_ignore_ascii_case(word.as_bytes())
                    );
                }
            }
        }
    }
}
