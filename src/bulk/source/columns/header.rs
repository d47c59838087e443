use super::{
    row::{CaseField, SheetColumn},
    splitter::Splitter,
};
use crate::{Printable, bulk::source::text};

/// The names of a sheet's columns.
#[derive(Clone)]
pub(crate) struct Header {
    pub(in crate::bulk::source) separator: u8,
    written: Vec<String>,
    /// In lower case, with only their letters, digits and symbols.
    names: Vec<String>,
}

impl Header {
    /// Reads `line` by whichever separator gives it the most cells. A space counts only if no
    /// other does.
    pub(in crate::bulk::source) fn new(line: &[u8]) -> Self {
        let by = |separator| Self::with_separator(line, separator);
        let by_punctuation = b"|\t;,".map(by).into_iter().max_by_key(Self::width);
        let by_spaces = Some(by(b' ')).filter(|header| header.width() > 1);
        by_punctuation.filter(|header| header.width() > 1).or(by_spaces).unwrap_or_else(|| by(b','))
    }

    fn with_separator(line: &[u8], separator: u8) -> Self {
        let mut splitter = Splitter::new(line, separator);
        let row = splitter.row(0);
        let name = |cell| text::decoded(&row.unquoted(cell)).into_owned();
        Self { separator, ..Self::named((0..row.width()).map(name).collect()) }
    }

    /// The header of a table with these column names.
    pub(in crate::bulk::source) fn named(written: Vec<String>) -> Self {
        Self {
            separator: b'\t',
            names: written.iter().map(|name| simplified(name)).collect(),
            written,
        }
    }

    /// The header that rows of an id and then a `case` would have.
    pub(in crate::bulk::source) fn with_ids(separator: u8, case: &str) -> Self {
        Self { separator, ..Self::named(vec!["id".to_owned(), case.to_owned()]) }
    }

    /// The indices of the columns whose names pass `test`, and a header of only those.
    pub(in crate::bulk::source) fn only(&self, test: impl Fn(&str) -> bool) -> (Vec<usize>, Self) {
        let indices: Vec<_> = (0..self.width()).filter(|&index| test(&self.names[index])).collect();
        let header =
            Self::named(indices.iter().map(|&index| self.written[index].clone()).collect());
        (indices, header)
    }

    /// The index of each of `names`: the one column with exactly that name, or else the one that
    /// matches but for letter case and punctuation.
    pub(in crate::bulk::source) fn positions(
        &self,
        names: &[String],
    ) -> Result<Vec<usize>, NoColumn> {
        let position = |name: &String| {
            let mut same =
                (0..self.width()).filter(|&index| self.written[index].trim() == name.trim());
            let like = || Some(self.column(&[&simplified(name)])?.index);
            let index = same.next().filter(|_| same.next().is_none()).or_else(like);
            index.ok_or_else(|| NoColumn { name: name.clone(), header: self.written.join(", ") })
        };
        names.iter().map(position).collect()
    }

    pub(in crate::bulk::source) fn width(&self) -> usize {
        self.names.len()
    }

    /// The names that are not empty.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str).filter(|name| !name.is_empty())
    }

    /// The column that has one of these names. If two have, neither can be trusted.
    pub(crate) fn column(&self, names: &[&str]) -> Option<SheetColumn> {
        let mut indices = (0..self.width()).filter(|&index| names.contains(&&*self.names[index]));
        let index = indices.next().filter(|_| indices.next().is_none())?;
        let next_named = (index + 1..self.width()).find(|&next| !self.names[next].is_empty());
        Some(SheetColumn { index, next_named, is_last: index + 1 == self.width() })
    }

    /// The columns `card1`, `card2` and so on, for the `stem` `card`. They may count from 0, and
    /// if there are a hand's worth, the stem may be its initial or be left out.
    pub(crate) fn numbered(&self, stem: &str) -> Option<CaseField> {
        [(stem, 2), (&stem[..1], Self::HAND_LEN), ("", Self::HAND_LEN)].into_iter().find_map(
            |(stem, fewest)| {
                let number = |index: usize| self.names[index].strip_prefix(stem)?.parse().ok();
                let mut columns: Vec<(usize, usize)> =
                    (0..self.width()).filter_map(|index| Some((number(index)?, index))).collect();
                columns.sort_unstable();
                let first = columns.first()?.0;
                let is_a_run =
                    columns.iter().zip(0..).all(|(&(number, _), step)| number - first == step);
                (first <= 1 && is_a_run && columns.len() >= fewest).then(|| CaseField::Joined {
                    indices: columns.into_iter().map(|(_, index)| index).collect(),
                    between: b' ',
                })
            },
        )
    }

    const HAND_LEN: usize = 13;
}

fn simplified(name: &str) -> String {
    match name.trim() {
        "#" => "id".to_owned(),
        _ => name
            .to_lowercase()
            .replace(|letter: char| letter.is_ascii() && !letter.is_alphanumeric(), ""),
    }
}

/// A column that is to be kept is missing, or is there twice.
#[derive(Debug, thiserror::Error)]
#[error("the column `{}` to keep is missing, or is there twice; the columns are {:.300}", Printable(name), Printable(header).to_string())]
pub(in crate::bulk::source) struct NoColumn {
    name: String,
    header: String,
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
        && !(is_valid && width >= Header::HAND_LEN)
        && !text::is_binary(row)
}
