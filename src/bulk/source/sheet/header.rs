use super::{
    row::{Column, Field},
    splitter::Splitter,
};
use crate::bulk::source::text;

/// The names of a sheet's columns.
pub(crate) struct Header {
    pub(super) separator: u8,
    /// In lower case, with only their letters, digits and symbols.
    names: Vec<String>,
}

impl Header {
    /// Reads `line` by whichever separator gives it the most cells. A space counts only if no
    /// other does.
    pub(super) fn new(line: &[u8]) -> Self {
        let by = |separator| Self::with_separator(line, separator);
        let by_punctuation = b"|\t;,".map(by).into_iter().max_by_key(Self::width);
        let by_spaces = Some(by(b' ')).filter(|header| header.width() > 1);
        by_punctuation.filter(|header| header.width() > 1).or(by_spaces).unwrap_or_else(|| by(b','))
    }

    fn with_separator(line: &[u8], separator: u8) -> Self {
        let mut splitter = Splitter::new(line, separator);
        let row = splitter.row(0);
        let name = |cell| {
            let name = String::from_utf8_lossy(&row.unquoted(cell)).to_lowercase();
            match name.trim() {
                "#" => "id".to_owned(),
                _ => {
                    name.replace(|letter: char| letter.is_ascii() && !letter.is_alphanumeric(), "")
                }
            }
        };
        Self { separator, names: (0..row.width()).map(name).collect() }
    }

    /// The header that rows of an id and then a `case` would have.
    pub(super) fn with_ids(separator: u8, case: &str) -> Self {
        Self { separator, names: vec!["id".to_owned(), case.to_owned()] }
    }

    pub(super) fn width(&self) -> usize {
        self.names.len()
    }

    /// The names that are not empty.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str).filter(|name| !name.is_empty())
    }

    /// The column that has one of these names. If two have, neither can be trusted.
    pub(crate) fn column(&self, names: &[&str]) -> Option<Column> {
        let mut indices = (0..self.width()).filter(|&index| names.contains(&&*self.names[index]));
        let index = indices.next().filter(|_| indices.next().is_none())?;
        let next_named = (index + 1..self.width()).find(|&next| !self.names[next].is_empty());
        Some(Column { index, next_named, is_last: index + 1 == self.width() })
    }

    /// The columns `card1`, `card2` and so on, for the `stem` `card`. They may count from 0, and
    /// if there are a hand's worth, the stem may be its initial or be left out.
    pub(crate) fn numbered(&self, stem: &str) -> Option<Field> {
        [(stem, 2), (&stem[..1], Self::A_HAND), ("", Self::A_HAND)].into_iter().find_map(
            |(stem, fewest)| {
                let number = |index: usize| self.names[index].strip_prefix(stem)?.parse().ok();
                let mut columns: Vec<(usize, usize)> =
                    (0..self.width()).filter_map(|index| Some((number(index)?, index))).collect();
                columns.sort_unstable();
                let first = columns.first()?.0;
                let is_a_run =
                    columns.iter().zip(0..).all(|(&(number, _), step)| number - first == step);
                (first <= 1 && is_a_run && columns.len() >= fewest).then(|| Field::Joined {
                    indices: columns.into_iter().map(|(_, index)| index).collect(),
                    between: b' ',
                })
            },
        )
    }

    const A_HAND: usize = 13;
}

/// Whether a title must be the header of the `row` below it, as it has as many cells. The order of
/// a valid row's cards or tiles needs no header.
pub(in crate::bulk::source) fn is_header_of(title: &[u8], row: &[u8], is_valid: bool) -> bool {
    let header = Header::new(title);
    let mut splitter = Splitter::new(row, header.separator);
    let width = splitter.row(0).width();
    header.separator != b' '
        && header.names().count() > 1
        && header.width() == width
        && !(is_valid && width >= Header::A_HAND)
        && !text::is_binary(row)
}
