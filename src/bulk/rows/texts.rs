use std::{
    fmt::{Display, Write},
    ops::Range,
};

use super::{Buffer, Cursor};

/// A game's value that is quick to write, and whose text needs no escapes in any format.
pub(crate) trait Spell: Send + Sync + 'static {
    /// Writes nothing if it [is empty](Self::is_empty).
    fn spell(&self, text: &mut Cursor<'_>);

    /// Whether it stands for an empty cell.
    fn is_empty(&self) -> bool {
        false
    }

    /// For a set, a bit for each member that it has.
    fn members(&self) -> u64 {
        0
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

    fn members(&self) -> u64 {
        self.as_ref().map_or(0, T::members)
    }
}

/// Cells of text in UTF-8, end to end.
#[derive(Clone, Default)]
pub(crate) struct Texts {
    text: Buffer,
    ends: Vec<usize>,
    /// Which cells are empty, as opposed to holding no characters. It stops after the last.
    is_empty: Vec<bool>,
}

impl Texts {
    pub(in crate::bulk) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(crate) fn push(&mut self, cell: Option<&[u8]>) {
        match cell {
            Some(cell) => self.push_parts(&[cell]),
            None => self.pad(self.len() + 1),
        }
    }

    /// Adds one cell.
    #[inline(always)]
    pub(in crate::bulk) fn push_parts(&mut self, parts: &[&[u8]]) {
        parts.iter().filter(|part| !part.is_empty()).for_each(|part| self.text.extend(part));
        self.ends.push(self.text.len());
    }

    #[inline]
    pub(crate) fn push_number(&mut self, number: u64) {
        self.push(Some(itoa::Buffer::new().format(number).as_bytes()));
    }

    pub(crate) fn push_display(&mut self, cell: Option<impl Display>) {
        let Some(cell) = cell else { return self.push(None) };
        let _a_buffer_takes_anything = write!(self.text, "{cell}");
        self.ends.push(self.text.len());
    }

    /// Adds empty cells until there are `len`.
    pub(crate) fn pad(&mut self, len: usize) {
        if len > self.len() {
            self.is_empty.resize(self.len(), false);
            self.is_empty.resize(len, true);
            self.ends.resize(len, self.text.len());
        }
    }

    pub(super) fn spell(&mut self, values: &[impl Spell]) {
        if values.iter().any(Spell::is_empty) {
            self.is_empty.resize(self.len(), false);
            self.is_empty.extend(values.iter().map(Spell::is_empty));
        }
        self.text.spell(values, |values, start, text| {
            let first = self.ends.len();
            self.ends.resize(first + values.len(), 0);
            for (value, end) in values.iter().zip(&mut self.ends[first..]) {
                value.spell(text);
                *end = start + text.mark() as usize;
            }
        });
    }

    pub(super) fn extend_from(&mut self, other: &Self, cells: Range<usize>) {
        if let Some(is_empty) = other.is_empty.get(cells.start..cells.end.min(other.is_empty.len()))
            && is_empty.contains(&true)
        {
            self.is_empty.resize(self.len(), false);
            self.is_empty.extend(is_empty);
        }
        let (ours, theirs) = (self.text.len(), other.start(cells.start));
        self.text.extend(&other.text.as_bytes()[theirs..other.start(cells.end)]);
        self.ends.extend(other.ends[cells].iter().map(|end| end - theirs + ours));
    }

    pub(in crate::bulk) fn clear(&mut self) {
        self.text.take();
        self.ends.clear();
        self.is_empty.clear();
    }

    #[inline]
    pub(in crate::bulk) fn get(&self, cell: usize) -> Option<&[u8]> {
        let is_there = self.is_empty.get(cell) != Some(&true);
        is_there.then(|| &self.text.as_bytes()[self.start(cell)..self.ends[cell]])
    }

    pub(in crate::bulk) fn iter(&self) -> impl Iterator<Item = Option<&[u8]>> {
        (0..self.len()).map(|cell| self.get(cell))
    }

    pub(in crate::bulk) fn has_empty(&self) -> bool {
        !self.is_empty.is_empty()
    }

    pub(in crate::bulk) fn text(&self) -> &Buffer {
        &self.text
    }

    pub(in crate::bulk) fn ends(&self) -> &[usize] {
        &self.ends
    }

    /// The bytes in each cell.
    pub(in crate::bulk) fn lengths(&self) -> impl Iterator<Item = usize> {
        let later = self.ends.iter().zip(self.ends.get(1..).unwrap_or_default());
        self.ends.first().copied().into_iter().chain(later.map(|(start, end)| end - start))
    }

    #[inline]
    fn start(&self, cell: usize) -> usize {
        cell.checked_sub(1).map_or(0, |before| self.ends[before])
    }
}
