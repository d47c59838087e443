//! The formats that are text: sentences, CSV, TSV and JSON lines.
//!
//! Rows are written a block at a time. A [plan](Plan) splits them into pieces, and each piece is
//! pasted into the [slots](Slots) of all the block's rows in one tight loop. A last loop joins the
//! slots up, each behind its case number. A row with only one piece needs no slot.

mod dialect;
mod numbers;
mod plan;
mod slots;

use std::{
    io::{self, Write},
    ops::Range,
    sync::Arc,
};

pub(super) use dialect::Dialect;
use plan::{Habit, LookUp, Piece, Plan, Snippets};
use slots::Slots;

use super::rows::Format;
use crate::{
    SimdLevel,
    bulk::{
        engine::Outlet,
        rows::{Buffer, Cells, Field, Kind, Rows, Texts, Values},
    },
    simd::dispatch,
};

pub(super) struct Text {
    pub fields: Vec<Arc<Field>>,
    pub dialect: Dialect,
    pub simd: SimdLevel,
}

/// One thread's room to work in.
#[derive(Default)]
pub(super) struct Writer {
    habits: Vec<Habit>,
    plan: Plan,
    /// The block's cells, by column.
    cells: Vec<Cells>,
    /// By piece: its texts unless they are a column's own, and the length of the longest.
    framed: Vec<(Texts, usize)>,
    indices: Vec<u16>,
    slots: Slots,
    buffer: Buffer,
}

impl Format for Text {
    type State = Writer;

    fn start(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.dialect.header.as_bytes())
    }

    fn write(&self, writer: &mut Writer, rows: &Rows, out: Outlet<'_, '_>) -> io::Result<()> {
        let mut row = 0;
        while row < rows.len {
            // Slots must stay in the nearest cache.
            let mut len =
                if writer.plan.pieces.len() == 1 { 1000 } else { 250 }.min(rows.len - row);
            while !self.write_block(writer, rows, row..row + len) {
                len /= 2;
            }
            row += len;
            out.offer(&mut writer.buffer)?;
        }
        out.write(writer.buffer.take())
    }
}

impl Text {
    /// Fails if the rows are several, and their slots would take too much memory.
    fn write_block(&self, writer: &mut Writer, rows: &Rows, block: Range<usize>) -> bool {
        const MOST_BYTES: usize = 1 << 20;
        self.gather(writer, rows, block.clone());
        let longest = self.measure(writer);
        let fits = block.len() == 1 || block.len() * longest <= MOST_BYTES;
        if fits {
            dispatch!(self.simd, _simd => writer.paste(rows, block, longest));
        }
        fits
    }

    /// Copies the block's cells, and makes sure that the plan suits them.
    fn gather(&self, writer: &mut Writer, rows: &Rows, block: Range<usize>) {
        let mut is_outdated = writer.cells.is_empty();
        if is_outdated {
            writer.cells = self.fields.iter().map(|field| Cells::new(&field.kind)).collect();
            writer.habits = vec![Habit::Empty; self.fields.len()];
            writer.plan = Plan::new(&self.fields, &self.dialect, &writer.habits);
        }
        let columns = writer.cells.iter_mut().zip(&mut writer.habits).enumerate();
        for (column, (cells, habit)) in columns.skip(writer.plan.head.is_some().into()) {
            let values = &rows.columns[column];
            if values.is_empty() && *habit == Habit::Empty {
                continue;
            }
            cells.clear();
            rows.copy(column, block.clone(), cells);
            let is_plain = |texts: &Texts| {
                let bytes = texts.text().as_bytes().iter();
                matches!(values, Values::Unspelt(_))
                    || bytes.fold(true, |all, &byte| all & dialect::is_plain(byte))
            };
            let now = match cells {
                Cells::Texts(texts) if !texts.has_empty() && is_plain(texts) => Habit::Plain,
                _ => Habit::Unruly,
            };
            if now > *habit {
                (*habit, is_outdated) = (now, true);
            }
        }
        if is_outdated {
            writer.plan = Plan::new(&self.fields, &self.dialect, &writer.habits);
            writer.framed.resize_with(writer.plan.pieces.len(), Default::default);
        }
    }

    /// Frames the cells that need it, and gives a length that no row's pieces exceed.
    fn measure(&self, writer: &mut Writer) -> usize {
        let measure = |(piece, (framed, longest)): (&Piece, &mut (Texts, usize))| {
            let texts = match *piece {
                Piece::LookUp(LookUp { longest, .. }) => return longest,
                Piece::Plain(column) => texts_of(&writer.cells[column], framed),
                Piece::Framed(column) => self.frame(column, &writer.cells[column], framed),
            };
            *longest = texts.lengths().fold(0, usize::max);
            *longest
        };
        writer.plan.pieces.iter().zip(&mut writer.framed).map(measure).sum()
    }

    fn frame<'t>(&self, column: usize, cells: &Cells, framed: &'t mut Texts) -> &'t Texts {
        let (dialect, frame) = (&self.dialect, &self.dialect.frames[column]);
        framed.clear();
        let mut push = |cell: Option<(&str, &[u8])>| match cell {
            Some((quote, text)) => {
                let [before, quote, after] =
                    [&frame.before, quote, &frame.after].map(str::as_bytes);
                framed.push_parts(&[before, quote, text, quote, after]);
            }
            None => framed.push(Some(frame.empty.as_bytes())),
        };
        let mut itoa = itoa::Buffer::new();
        let is_unsigned = self.fields[column].kind == Kind::Unsigned;
        match cells {
            Cells::Integers(integers) => integers.iter().for_each(|integer| {
                push(integer.map(|integer| match is_unsigned {
                    true => ("", itoa.format(integer.cast_unsigned()).as_bytes()),
                    false => ("", itoa.format(integer).as_bytes()),
                }));
            }),
            Cells::Floats(floats) => floats.iter().for_each(|float| {
                push(float.map(dialect.float).as_ref().map(|float| ("", float.as_bytes())));
            }),
            Cells::Texts(texts) => texts.iter().for_each(|text| match text {
                Some(text) if !text.iter().copied().all(dialect::is_plain) => {
                    push(Some(("", (dialect.escape)(&String::from_utf8_lossy(text)).as_bytes())));
                }
                _ => push(text.map(|text| (dialect.quote, text))),
            }),
            Cells::Codes(_) => unreachable!("codes are looked up"),
        }
        framed
    }
}

/// A column's own texts, or else the `framed` ones.
fn texts_of<'t>(cells: &'t Cells, framed: &'t Texts) -> &'t Texts {
    if let Cells::Texts(texts) = cells { texts } else { framed }
}

/// Runs `$body` with the table of a look-up, whichever size its snippets have.
macro_rules! with_snippets {
    ($look_up:expr, $table:ident => $body:expr) => {
        match &$look_up.snippets {
            Snippets::Short($table) => $body,
            Snippets::Medium($table) => $body,
            Snippets::Long($table) => $body,
        }
    };
}

impl Writer {
    #[inline(always)]
    fn paste(&mut self, rows: &Rows, block: Range<usize>, longest: usize) {
        let Self { plan, cells, framed, indices, slots, buffer, .. } = self;
        let (len, block, head) = (block.len(), (rows, block), plan.head.as_ref());
        let out = (longest + Buffer::PADDING, buffer);
        if let [Piece::LookUp(look_up)] = &plan.pieces[..] {
            look_up.index(cells, len, indices);
            let items = |from: usize| indices[from..].iter();
            return with_snippets!(look_up, table => {
                let table = table.as_slice();
                numbers::write_rows(block, head, out, items, |&index, text| {
                    text.paste(&table[usize::from(index)]);
                })
            });
        }

        slots.start(len, longest);
        for (piece, (framed, longest)) in plan.pieces.iter().zip(&*framed) {
            match piece {
                Piece::LookUp(look_up) => {
                    look_up.index(cells, len, indices);
                    with_snippets!(look_up, table => slots.paste_snippets(table, indices));
                }
                &Piece::Plain(column) => {
                    slots.paste_texts(texts_of(&cells[column], framed), *longest)
                }
                Piece::Framed(_) => slots.paste_texts(framed, *longest),
            }
        }
        let items = |from| slots.rows(from);
        match longest {
            ..=64 => numbers::write_rows(block, head, out, items, slots::write::<64>),
            65..=128 => numbers::write_rows(block, head, out, items, slots::write::<128>),
            _ => numbers::write_rows(block, head, out, items, slots::write::<0>),
        }
    }
}
