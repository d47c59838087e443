//! Splits a row into as few pieces as it can.
//!
//! Punctuation, empty columns and neighbouring columns of codes all become one look-up, in a table
//! that holds each combination ready rendered.

use std::{mem, sync::Arc};

use super::Dialect;
use crate::bulk::rows::{ColumnType, Field, Short};

/// Whether a column's cells have been empty so far.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Emptiness {
    Always,
    Never,
    Sometimes,
}

/// What a column's cells have needed so far.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Needs {
    pub emptiness: Emptiness,
    /// How many snippets a cell is split into, unless it is a code.
    pub snippets: usize,
}

impl Default for Needs {
    fn default() -> Self {
        Self { emptiness: Emptiness::Always, snippets: 1 }
    }
}

#[derive(Default)]
pub(super) struct Plan {
    /// What stands before and after the case number, if the row starts with that.
    pub head: Option<(String, String)>,
    pub pieces: Vec<Piece>,
    /// The tables of all the look-ups, end to end.
    pub tables: Vec<Short>,
}

pub(super) enum Piece {
    LookUp(LookUp),
    /// One of the snippets that the cells of a column without codes are split into.
    Cells {
        column: usize,
        part: usize,
    },
}

pub(super) struct LookUp {
    /// Each column and its code for an empty cell. The codes are the digits of the index.
    digits: Vec<(usize, u16)>,
    /// Where its table starts.
    first: u32,
}

impl LookUp {
    /// Works out each row's index, given the `codes` of each column. Those may stop early if the
    /// rest are 0.
    #[inline(always)]
    pub(super) fn index<'c>(&self, codes: impl Fn(usize) -> &'c [u16], indices: &mut [u32]) {
        indices.fill(self.first);
        let mut step = 1;
        for &(column, empty) in self.digits.iter().rev() {
            for (index, &code) in indices.iter_mut().zip(codes(column)) {
                *index += step * u32::from(code.min(empty));
            }
            step *= u32::from(empty) + 1;
        }
    }
}

/// A look-up that may still grow.
struct Draft {
    digits: Vec<(usize, u16)>,
    texts: Vec<String>,
}

impl Default for Draft {
    fn default() -> Self {
        Self { digits: Vec::new(), texts: vec![String::new()] }
    }
}

impl Plan {
    /// A larger table would not stay in the L1 cache, and would take long to make.
    const LARGEST_TABLE: usize = 2048;
    /// What a head has room for, beside the twenty digits of a number.
    const MAX_IN_HEAD: usize = 40;

    pub(super) fn new(fields: &[Arc<Field>], dialect: &Dialect, needs: &[Needs]) -> Self {
        let (mut plan, mut draft) = (Self::default(), Draft::default());
        for (column, (field, frame)) in fields.iter().zip(&dialect.frames).enumerate() {
            let is_text =
                matches!(field.kind, ColumnType::Text | ColumnType::Set(_) | ColumnType::Names(_));
            let quote = if is_text { dialect.quote } else { "" };
            let (open, close) =
                (format!("{}{quote}", frame.before), format!("{quote}{}", frame.after));
            if column == 0 && field.name == "case" && open.len() <= Self::MAX_IN_HEAD {
                plan.head = Some((open, close));
                continue;
            }
            match (needs[column].emptiness, rendered_codes(&field.kind, dialect)) {
                (Emptiness::Always, _) => draft.append(&frame.empty),
                (_, Some(values)) => {
                    let cells = values.iter().map(|value| format!("{open}{value}{close}"));
                    plan.branch(&mut draft, column, cells.chain([frame.empty.clone()]).collect());
                }
                (Emptiness::Never, None) => {
                    draft.append(&open);
                    plan.push_cells(&mut draft, column, needs[column].snippets);
                    draft.append(&close);
                }
                (Emptiness::Sometimes, None) => {
                    plan.branch(&mut draft, column, vec![open, frame.empty.clone()]);
                    plan.push_cells(&mut draft, column, needs[column].snippets);
                    plan.branch(&mut draft, column, vec![close, String::new()]);
                }
            }
        }
        draft.append(dialect.row_end);
        plan.push(&mut draft);
        plan
    }

    /// Adds one of `texts`, by the code of `column`. The last is for an empty cell.
    fn branch(&mut self, draft: &mut Draft, column: usize, texts: Vec<String>) {
        if texts.iter().all(|text| *text == texts[0]) {
            return draft.append(&texts[0]);
        }
        if draft.texts.len() * texts.len() > Self::LARGEST_TABLE {
            self.push(draft);
        }
        draft.digits.push((column, (texts.len() - 1) as u16));
        let with_each = |start| texts.iter().map(move |text| [start, text.as_str()].concat());
        draft.texts = draft.texts.iter().map(String::as_str).flat_map(with_each).collect();
    }

    fn push_cells(&mut self, draft: &mut Draft, column: usize, snippets: usize) {
        self.push(draft);
        self.pieces.extend((0..snippets).map(|part| Piece::Cells { column, part }));
    }

    fn push(&mut self, draft: &mut Draft) {
        let Draft { digits, texts } = mem::take(draft);
        if let (Some((before, after)), [text], []) = (&mut self.head, &texts[..], &self.pieces[..])
            && before.len() + after.len() + text.len() <= Self::MAX_IN_HEAD
        {
            *after += text;
            return;
        }
        // A text that is too long for one snippet takes several look-ups.
        let longest = texts.iter().map(String::len).max().unwrap_or(0);
        for start in (0..longest).step_by(Short::MAX_LEN) {
            let part = |text: &String| {
                let rest = text.as_bytes().get(start..).unwrap_or_default();
                Short::new(&rest[..rest.len().min(Short::MAX_LEN)])
            };
            let first = self.tables.len() as u32;
            self.tables.extend(texts.iter().map(part));
            self.pieces.push(Piece::LookUp(LookUp { digits: digits.clone(), first }));
        }
    }
}

impl Draft {
    fn append(&mut self, constant: &str) {
        self.texts.iter_mut().for_each(|text| *text += constant);
    }
}

/// The value of each code, if the column has codes.
fn rendered_codes(kind: &ColumnType, dialect: &Dialect) -> Option<Vec<String>> {
    Some(match kind {
        ColumnType::Bounded(range) => range.clone().map(|number| number.to_string()).collect(),
        ColumnType::Names(names) => {
            names.iter().map(|name| (dialect.escape)(name).into()).collect()
        }
        ColumnType::Boolean => [false, true].map(|truth| truth.to_string()).into(),
        ColumnType::Integer
        | ColumnType::Unsigned
        | ColumnType::Float
        | ColumnType::Text
        | ColumnType::Set(_) => return None,
    })
}
