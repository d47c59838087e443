use super::{Cursor, Short, buffer};
use crate::SimdLevel;

/// A game's value that is quick to write as text.
pub(crate) trait Render: Sized + Send + Sync + 'static {
    /// The length of every value's text, if they are all the same and [short](Self::render_short).
    const LEN: Option<usize> = None;

    /// Writes nothing if it [is empty](Self::is_empty).
    fn render(&self, text: &mut Cursor<'_>);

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
    fn render_short(_simd: SimdLevel, values: &[Self], shorts: &mut [Short]) -> bool {
        buffer::render_short(values, shorts, Self::render)
    }
}

impl Render for Short {
    #[inline(always)]
    fn render(&self, text: &mut Cursor<'_>) {
        text.paste(self);
    }

    fn is_plain(&self) -> bool {
        false
    }
}

impl<T: Render> Render for Option<T> {
    #[inline(always)]
    fn render(&self, text: &mut Cursor<'_>) {
        if let Some(value) = self {
            value.render(text);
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
