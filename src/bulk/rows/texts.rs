use std::{
    fmt::{Display, Write},
    ops::Range,
};

use super::{Buffer, Render, Short};
use crate::SimdLevel;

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
        let Some(cell) = cell else { return self.pad(self.len() + 1) };
        self.text.extend(cell);
        self.ends.push(self.text.len());
    }

    #[inline]
    pub(crate) fn push_number(&mut self, number: u64) {
        self.push(Some(itoa::Buffer::new().format(number).as_bytes()));
    }

    pub(crate) fn push_display(&mut self, cell: Option<impl Display>) {
        let Some(cell) = cell else { return self.push(None) };
        // Writing to a buffer can't fail.
        let _ = write!(self.text, "{cell}");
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

    pub(super) fn render<T: Render>(&mut self, values: &[T]) {
        const BLOCK: usize = 256;
        if let Some(len) = T::LEN {
            let (start, mut shorts) = (self.text.len(), [Short::EMPTY; BLOCK + Short::SLACK]);
            for values in values.chunks(BLOCK) {
                T::render_short(SimdLevel::default(), values, &mut shorts);
                self.text.append(values.len() * len, |text| {
                    shorts[..values.len()].iter().for_each(|short| text.write(&short.0[..len]));
                });
            }
            return self.ends.extend((1..values.len() + 1).map(|cells| start + cells * len));
        }
        if values.iter().any(Render::is_empty) {
            self.is_empty.resize(self.len(), false);
            self.is_empty.extend(values.iter().map(Render::is_empty));
        }
        self.text.append_in_groups(values, |values, start, text| {
            let first = self.ends.len();
            self.ends.resize(first + values.len(), 0);
            for (value, end) in values.iter().zip(&mut self.ends[first..]) {
                value.render(text);
                *end = start + text.mark() as usize;
            }
        });
    }

    /// Adds the name of each code, or an empty cell where it has none.
    #[cfg(feature = "parquet")]
    pub(in crate::bulk) fn push_names(&mut self, names: &[String], codes: &[u16]) {
        if names.iter().any(|name| name.len() > Short::MAX_LEN) {
            let name = |&code: &u16| Some(names.get(usize::from(code))?.as_bytes());
            return codes.iter().for_each(|code| self.push(name(code)));
        }
        let shorts: Vec<_> = names.iter().map(Short::new).collect();
        self.render(&Vec::from_iter(
            codes.iter().map(|&code| shorts.get(usize::from(code)).copied()),
        ));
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

    /// Which cells are empty, up to the last that is.
    pub(in crate::bulk) fn gaps(&self) -> &[bool] {
        &self.is_empty
    }

    /// Fills in a snippet for each cell, with as many of its bytes from `offset` on as fit.
    pub(in crate::bulk) fn snippets_from(&self, offset: usize, shorts: &mut [Short]) {
        let (text, mut start) = (self.text.padded(), offset);
        for (short, &end) in shorts.iter_mut().zip(&self.ends) {
            if let Some(&padded) = text.get(start..).and_then(<[u8]>::first_chunk) {
                short.0 = padded;
            }
            short.0[Short::MAX_LEN] = end.saturating_sub(start).min(Short::MAX_LEN) as u8;
            start = end + offset;
        }
    }

    pub(in crate::bulk) fn text(&self) -> &Buffer {
        &self.text
    }

    /// The bytes in each cell.
    pub(in crate::bulk) fn lengths(&self) -> impl Iterator<Item = usize> {
        let later = self.ends.iter().zip(self.ends.get(1..).unwrap_or_default());
        self.ends.first().copied().into_iter().chain(later.map(|(start, end)| end - start))
    }

    #[inline]
    pub(super) fn start(&self, cell: usize) -> usize {
        cell.checked_sub(1).map_or(0, |before| self.ends[before])
    }
}
