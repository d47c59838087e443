use super::{Cursor, Short, buffer};
use crate::SimdLevel;

/// A game's value that is quick to write as text.
pub(crate) trait Spell: Sized + Send + Sync + 'static {
    /// The length of every value's text, if they are all the same and [short](Self::spell_short).
    const LEN: Option<usize> = None;

    /// Writes nothing if it [is empty](Self::is_empty).
    fn spell(&self, text: &mut Cursor<'_>);

    /// Whether it stands for an empty cell.
    fn is_empty(&self) -> bool {
        false
    }

    /// Whether its text needs no escapes in any format.
    fn is_plain(&self) -> bool {
        true
    }

    /// For a set, a bit for each member that it has.
    fn members(&self) -> u64 {
        0
    }

    /// Puts the text of each of `values` at the start of `shorts`, unless one is too long. `shorts`
    /// has some [slack](Short::SLACK).
    #[inline(always)]
    fn spell_short(_simd: SimdLevel, values: &[Self], shorts: &mut [Short]) -> bool {
        buffer::spell_short(values, shorts, Self::spell)
    }
}

impl Spell for Short {
    #[inline(always)]
    fn spell(&self, text: &mut Cursor<'_>) {
        text.paste(self);
    }

    fn is_plain(&self) -> bool {
        false
    }
}

impl<T: Spell> Spell for Option<T> {
    #[inline(always)]
    fn spell(&self, text: &mut Cursor<'_>) {
        if let Some(value) = self {
            value.spell(text);
        }
    }

    fn is_empty(&self) -> bool {
        self.is_none()
    }

    fn is_plain(&self) -> bool {
        self.as_ref().is_none_or(T::is_plain)
    }

    fn members(&self) -> u64 {
        self.as_ref().map_or(0, T::members)
    }
}
