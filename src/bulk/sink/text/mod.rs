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

use block::{ColumnBlock, RENDERED_ROWS, Room};
pub(super) use dialect::Dialect;
use numbers::Head;
use paste::{BLOCK_ROWS, Pieces};
use plan::{Emptiness, Needs, Piece, Plan};

use super::rows::Format;
use crate::{
    SimdLevel,
    bulk::{
        engine::OrderedWriter,
        rows::{Buffer, Field, Rows, Short},
    },
    simd::dispatch,
};

pub(super) struct TextFormat {
    pub fields: Vec<Arc<Field>>,
    pub dialect: Dialect,
    pub simd: SimdLevel,
}

/// One thread's buffers, reused from chunk to chunk.
#[derive(Default)]
pub(super) struct Scratch {
    plan: Plan,
    /// By column, what the plan allows for.
    needs: Vec<Needs>,
    blocks: Vec<ColumnBlock>,
    /// The plan's tables, and after them the rooms for the columns' cells.
    snippets: Vec<Short>,
    /// By piece.
    indices: Vec<[u32; BLOCK_ROWS]>,
    buffer: Buffer,
}

impl Format for TextFormat {
    type State = Scratch;

    fn start(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.dialect.header.as_bytes())
    }

    fn write(
        &self,
        scratch: &mut Scratch,
        rows: &Rows,
        out: OrderedWriter<'_, '_>,
    ) -> io::Result<()> {
        if scratch.blocks.is_empty() {
            scratch.blocks = self.fields.iter().map(ColumnBlock::new).collect();
            scratch.needs = vec![Needs::default(); self.fields.len()];
            self.make_plan(scratch);
        }
        let mut row = 0;
        while row < rows.len {
            let block = row..rows.len.min(row + scratch.block_rows());
            if self.load_block(scratch, rows, block.clone()) {
                row = block.end;
                scratch.write_block(self.simd, rows, block);
                out.write_if_due(&mut scratch.buffer)?;
            } else {
                // A new plan moves the snippets, so the same rows are loaded again.
                self.make_plan(scratch);
            }
        }
        out.write(scratch.buffer.take())
    }
}

impl TextFormat {
    /// Loads the cells of some rows. Returns `false` if they need more than the plan allows for.
    fn load_block(&self, scratch: &mut Scratch, rows: &Rows, range: Range<usize>) -> bool {
        let Scratch { plan, needs, blocks, snippets, .. } = scratch;
        let (mut rooms, _) = snippets[plan.tables.len()..].as_chunks_mut();
        let mut fits = true;
        for (column, (block, needs)) in blocks.iter_mut().zip(needs).enumerate() {
            let (before, rooms) =
                (*needs, rooms.split_off_mut(..needs.snippets).unwrap_or_default());
            match before.emptiness {
                Emptiness::Always if rows.columns[column].is_empty() => {}
                Emptiness::Always => needs.emptiness = Emptiness::Never,
                _ if column == 0 && plan.head.is_some() => {}
                _ => block.load(rows, column, range.clone(), self.simd, &self.dialect, rooms),
            }
            *needs = block.needs(*needs);
            fits &= *needs == before;
        }
        fits
    }

    fn make_plan(&self, Scratch { plan, needs, snippets, indices, .. }: &mut Scratch) {
        const ROOM: usize = size_of::<Room>() / size_of::<Short>();
        let rooms_before =
            |column: usize| needs[..column].iter().map(|needs| needs.snippets).sum::<usize>();
        *plan = Plan::new(&self.fields, &self.dialect, needs);
        snippets.clone_from(&plan.tables);
        snippets.resize(plan.tables.len() + rooms_before(needs.len()) * ROOM, Short::EMPTY);
        indices.resize(plan.pieces.len(), [0; BLOCK_ROWS]);
        for (piece, indices) in plan.pieces.iter().zip(indices) {
            if let &Piece::Cells { column, part } = piece {
                let room = plan.tables.len() + (rooms_before(column) + part) * ROOM;
                *indices = std::array::from_fn(|row| (room + row) as u32);
            }
        }
    }
}

impl Scratch {
    fn block_rows(&self) -> usize {
        let renders = self.plan.pieces.iter().any(|piece| matches!(piece, Piece::Cells { .. }));
        if renders { RENDERED_ROWS } else { BLOCK_ROWS }
    }

    fn write_block(&mut self, simd: SimdLevel, rows: &Rows, range: Range<usize>) {
        let Self { plan, blocks, snippets, indices, buffer, .. } = self;
        let mut long = vec![None; plan.pieces.len()];
        for ((piece, indices), long) in plan.pieces.iter().zip(&mut *indices).zip(&mut long) {
            match piece {
                Piece::Cells { column, part: 0 } => *long = blocks[*column].long_texts(),
                Piece::Cells { .. } => {}
                Piece::LookUp(look_up) => dispatch!(simd, _simd => {
                    look_up.index(|column| blocks[column].codes(), &mut indices[..range.len()])
                }),
            }
        }
        let (pieces, mut digits) = (Pieces { snippets, indices, long: &long }, [0; BLOCK_ROWS]);
        let mut row = 0;
        while row < range.len() {
            let rest = range.start + row..range.end;
            let head = match &plan.head {
                Some(head) => {
                    dispatch!(simd, _simd => Head::new(rows, rest, head, &mut digits[row..]))
                }
                None => Head::none(rest.len()),
            };
            pieces.paste(simd, &head, &digits, row, buffer);
            row += head.rows;
        }
    }
}
