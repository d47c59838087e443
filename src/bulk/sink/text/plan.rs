//! Splits a row into as few pieces as it can.
//!
//! Punctuation, empty columns and neighbouring columns of codes all become one look-up, in a table
//! that holds each combination ready spelt.

use std::{mem, sync::Arc};

use super::{Dialect, dialect::Frame};
use crate::bulk::{
    Snippet,
    rows::{Cells, Field, Kind},
};

/// What the cells of a column have been like so far. A plan must allow for the most unruly.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Habit {
    Empty,
    /// Never empty, and never in need of escapes.
    Plain,
    Unruly,
}

#[derive(Default)]
pub(super) struct Plan {
    /// What stands before and after the case number, if the row starts with that.
    pub head: Option<(String, String)>,
    pub pieces: Vec<Piece>,
}

pub(super) enum Piece {
    LookUp(LookUp),
    /// The bare text of a column's cells.
    Plain(usize),
    /// A column's cells with their frames, worked out one by one.
    Framed(usize),
}

pub(super) struct LookUp {
    /// Each column and its code for an empty cell. The codes are the digits of the index.
    columns: Vec<(usize, u16)>,
    pub snippets: Snippets,
    pub longest: usize,
}

impl LookUp {
    /// Works out the index of each of a block's `rows`.
    #[inline(always)]
    pub(super) fn index(&self, cells: &[Cells], rows: usize, indices: &mut Vec<u16>) {
        indices.clear();
        indices.resize(rows, 0);
        for &(column, empty) in &self.columns {
            let Cells::Codes(codes) = &cells[column] else { continue };
            for (index, &code) in indices.iter_mut().zip(codes) {
                *index = index.wrapping_mul(empty.wrapping_add(1)) + code.min(empty);
            }
        }
    }
}

pub(super) enum Snippets {
    Short(Vec<Snippet<16>>),
    Medium(Vec<Snippet<32>>),
    Long(Vec<Snippet<64>>),
}

/// A look-up that may still grow.
struct Draft {
    columns: Vec<(usize, u16)>,
    texts: Vec<String>,
}

impl Default for Draft {
    fn default() -> Self {
        Self { columns: Vec::new(), texts: vec![String::new()] }
    }
}

impl Plan {
    /// A larger table would not stay in the nearest cache, and would take long to make.
    const MOST_SNIPPETS: usize = 2048;
    /// What a head has room for, beside the twenty digits of a number.
    const MOST_IN_HEAD: usize = 40;

    /// The column `case` is the only one that may be the head.
    pub(super) fn new(fields: &[Arc<Field>], dialect: &Dialect, habits: &[Habit]) -> Self {
        let (mut plan, mut draft) = (Self::default(), Draft::default());
        for (column, (field, frame)) in fields.iter().zip(&dialect.frames).enumerate() {
            let is_head = column == 0 && field.name == "case";
            match (habits[column], field.kind.codes()) {
                _ if is_head && frame.before.len() <= Self::MOST_IN_HEAD => {
                    plan.head = Some((frame.before.clone(), String::new()));
                }
                (Habit::Empty, _) => draft.append(&frame.empty),
                (_, Some(empty)) => {
                    let cells = coded_cells(&field.kind, frame, dialect);
                    if draft.texts.len() * cells.len() > Self::MOST_SNIPPETS {
                        plan.push(&mut draft);
                    }
                    draft.columns.push((column, empty));
                    let with_each = |text| cells.iter().map(move |cell| format!("{text}{cell}"));
                    draft.texts = draft.texts.iter().flat_map(with_each).collect();
                }
                (Habit::Plain, None) => {
                    draft.append(&format!("{}{}", frame.before, dialect.quote));
                    plan.push(&mut draft);
                    plan.pieces.push(Piece::Plain(column));
                    draft.append(&format!("{}{}", dialect.quote, frame.after));
                }
                (Habit::Unruly, None) => {
                    plan.push(&mut draft);
                    plan.pieces.push(Piece::Framed(column));
                }
            }
        }
        draft.append(dialect.row_end);
        plan.push(&mut draft);
        plan
    }

    fn push(&mut self, draft: &mut Draft) {
        let Draft { columns, texts } = mem::take(draft);
        if let (Some((before, after)), [text], []) = (&mut self.head, &texts[..], &self.pieces[..])
            && before.len() + after.len() + text.len() <= Self::MOST_IN_HEAD
        {
            return *after += text;
        }
        // A text that is too long for one snippet takes several look-ups.
        let longest = texts.iter().map(String::len).max().unwrap_or(0);
        for start in (0..longest).step_by(63) {
            let parts = texts
                .iter()
                .map(|text| &text.as_bytes()[start.min(text.len())..(start + 63).min(text.len())]);
            let longest = (longest - start).min(63);
            let snippets = match longest {
                ..16 => Snippets::Short(parts.map(Snippet::new).collect()),
                16..32 => Snippets::Medium(parts.map(Snippet::new).collect()),
                _ => Snippets::Long(parts.map(Snippet::new).collect()),
            };
            self.pieces.push(Piece::LookUp(LookUp { columns: columns.clone(), snippets, longest }));
        }
    }
}

impl Draft {
    fn append(&mut self, constant: &str) {
        self.texts.iter_mut().for_each(|text| *text += constant);
    }
}

/// The framed cell of each code, and last the empty one.
fn coded_cells(kind: &Kind, frame: &Frame, dialect: &Dialect) -> Vec<String> {
    let values: Vec<String> = match kind {
        Kind::Bounded(range) => range.clone().map(|number| number.to_string()).collect(),
        Kind::Names(names) => names.iter().map(|name| (dialect.escape)(name).into()).collect(),
        _ => [false, true].map(|truth| truth.to_string()).into(),
    };
    let framed = values.iter().map(|value| format!("{}{value}{}", frame.before, frame.after));
    framed.chain([frame.empty.clone()]).collect()
}
