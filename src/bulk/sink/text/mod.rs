//! The formats that are text: sentences, CSV, TSV and JSON lines.
//!
//! Rows are written a block at a time. A [plan](Plan) splits them into a few pieces, and each piece
//! picks a padded snippet for each row. Writing a row is then one wide
//! store for each piece.

mod block;
mod dialect;
mod numbers;
mod paste;
mod plan;

use std::{
    io::{self, Write},
    ops::Range,
    sync::Arc,
};

use block::Block;
pub(super) use dialect::Dialect;
use numbers::Head;
use paste::{BLOCK, Pieces};
use plan::{Emptiness, Piece, Plan};

use super::rows::Format;
use crate::{
    SimdLevel,
    bulk::{
        engine::OrderedWriter,
        rows::{Buffer, Field, Rows, Short},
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
    plan: Plan,
    /// By column.
    emptiness: Vec<Emptiness>,
    blocks: Vec<Block>,
    /// The plan's tables, and after them room for each column's cells.
    snippets: Vec<Short>,
    /// By piece.
    indices: Vec<[u32; BLOCK]>,
    buffer: Buffer,
}

impl Format for Text {
    type State = Writer;

    fn start(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.dialect.header.as_bytes())
    }

    fn write(
        &self,
        writer: &mut Writer,
        rows: &Rows,
        out: OrderedWriter<'_, '_>,
    ) -> io::Result<()> {
        let mut row = 0;
        while row < rows.len {
            let len = self.block_len(writer);
            let block = row..rows.len.min(row + len);
            // A new plan has its snippets in other places.
            if self.load(writer, rows, block.clone()) {
                row = block.end;
                writer.write(self.simd, rows, block);
                out.write_if_due(&mut writer.buffer)?;
            }
        }
        out.write(writer.buffer.take())
    }
}

impl Text {
    /// Blocks with cells to spell are shorter, so that they stay in the L1 cache.
    const RENDERED_BLOCK: usize = 250;
    const ROOM_FOR_A_COLUMN: usize = Self::RENDERED_BLOCK + Short::SLACK;

    fn block_len(&self, writer: &Writer) -> usize {
        let spells = writer.plan.pieces.iter().any(|piece| matches!(piece, Piece::Cells(_)));
        if spells { Self::RENDERED_BLOCK } else { BLOCK }
    }

    /// Takes the cells of a block. If the plan does not suit them, this makes a new one and fails.
    fn load(&self, writer: &mut Writer, rows: &Rows, range: Range<usize>) -> bool {
        let Writer { plan, emptiness, blocks, snippets, indices, .. } = writer;
        let mut suits = !blocks.is_empty();
        if !suits {
            *blocks = self.fields.iter().map(|field| Block::new(&field.kind)).collect();
            *emptiness = vec![Emptiness::Always; self.fields.len()];
        }
        let mut rooms = snippets[plan.tables.len()..].chunks_mut(Self::ROOM_FOR_A_COLUMN);
        let columns = blocks.iter_mut().zip(&mut *emptiness).enumerate();
        for (column, (block, emptiness)) in columns {
            let (before, room) = (*emptiness, rooms.next().unwrap_or_default());
            *emptiness = match before {
                Emptiness::Always if rows.columns[column].is_empty() => before,
                Emptiness::Always => Emptiness::Never,
                _ if column == 0 && plan.head.is_some() => before,
                _ => {
                    let how = (&self.fields[column].kind, &self.dialect, self.simd);
                    let has_gaps = block.load((rows, column, range.clone()), how, room);
                    if has_gaps { Emptiness::Sometimes } else { before }
                }
            };
            suits &= *emptiness == before;
        }
        if !suits {
            *plan = Plan::new(&self.fields, &self.dialect, emptiness);
            snippets.clone_from(&plan.tables);
            snippets
                .resize(snippets.len() + self.fields.len() * Self::ROOM_FOR_A_COLUMN, Short::EMPTY);
            indices.resize(plan.pieces.len(), [0; BLOCK]);
            for (piece, indices) in plan.pieces.iter().zip(indices) {
                if let Piece::Cells(column) = piece {
                    let room = (plan.tables.len() + column * Self::ROOM_FOR_A_COLUMN) as u32;
                    *indices = std::array::from_fn(|row| room + row as u32);
                }
            }
        }
        suits
    }
}

impl Writer {
    fn write(&mut self, simd: SimdLevel, rows: &Rows, range: Range<usize>) {
        let Self { plan, blocks, snippets, indices, buffer, .. } = self;
        let mut long = vec![None; plan.pieces.len()];
        for ((piece, indices), long) in plan.pieces.iter().zip(&mut *indices).zip(&mut long) {
            match piece {
                Piece::Cells(column) => *long = blocks[*column].long_texts(),
                Piece::LookUp(look_up) => dispatch!(simd, _simd => {
                    look_up.index(|column| blocks[column].codes(), &mut indices[..range.len()])
                }),
            }
        }
        let (pieces, mut digits) = (Pieces { snippets, indices, long: &long }, [0; BLOCK]);
        let mut row = 0;
        while row < range.len() {
            let rest = range.start + row..range.end;
            let head = match &plan.head {
                Some(head) => {
                    dispatch!(simd, _simd => Head::new(rows, rest, head, &mut digits[row..]))
                }
                None => Head::none(rest.len()),
            };
            pieces.paste(simd, (&head, &digits), row, buffer);
            row += head.rows;
        }
    }
}
