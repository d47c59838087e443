//! Runs that fill in rows, chunk by chunk, for a format to take.

use std::{
    io::{self, Write},
    sync::Arc,
};

use super::offsets::{self, Offsets};
use crate::{
    SimdLevel,
    bulk::{
        Analysed, Analysis, Cases, Column, Error, Failure, Origin, Outcomes, Parents, Summary,
        analysis,
        engine::{ChunkInfo, Numbering, OrderedWriter, Sink},
        rows::{ColumnType, Field, Rows},
    },
};

/// An output format. It gets each chunk's rows twice: in order, and then in parallel.
pub(super) trait Format: Sync {
    /// What one thread keeps between calls.
    type State: Default + Send;

    /// Writes what comes before the rows.
    fn start(&self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    /// Called with each chunk's rows, in the order of the input. It may take them. Other threads
    /// wait meanwhile.
    fn in_order(&self, _state: &mut Self::State, _rows: &mut Rows) {}

    fn write(
        &self,
        _state: &mut Self::State,
        _rows: &Rows,
        _out: OrderedWriter<'_, '_>,
    ) -> io::Result<()> {
        Ok(())
    }

    /// Writes what comes after the rows.
    fn finish(&self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}

/// A run that knows its columns.
pub(super) struct Tabulation<'a, 'r, A: Analysis> {
    cases: Cases<'a, A::Case>,
    analysis: &'r A,
    columns: Vec<Column<A::Case, A::Outcome>>,
}

impl<'a, 'r, A: Analysis> Tabulation<'a, 'r, A> {
    /// The rows have the kept columns, the case number, and then `columns`. Names must be unique,
    /// unless `are_phrases` says that those of `columns` are templates.
    pub(super) fn new(
        mut cases: Cases<'a, A::Case>,
        analysis: &'r A,
        mut columns: Vec<Column<A::Case, A::Outcome>>,
        are_phrases: bool,
    ) -> Result<Self, Error> {
        let exceeds_i64 =
            matches!(cases.origin(), Origin::Random { cases, .. } if cases.end > i64::MAX as u64);
        let kind = if exceeds_i64 { ColumnType::Unsigned } else { ColumnType::Integer };
        let kept = cases
            .kept_fields()
            .into_iter()
            .map(|Field { name, kind }| Column::new(name, kind, |_, _| {}));
        let number = (!cases.options.is_unnumbered).then(|| Column::case_number("case", kind));
        let phrases = if are_phrases { columns.len() } else { 0 };
        columns.splice(..0, kept.chain(number));
        let named = columns.len() - phrases;
        for (index, column) in columns[..named].iter().enumerate() {
            // Some tools ignore letter case.
            let name = &column.field.name;
            if columns[..index].iter().any(|other| other.field.name.eq_ignore_ascii_case(name)) {
                return Err(Error::RepeatedColumn(name.clone()));
            }
        }
        Ok(Self { cases: cases.paced_for(analysis), analysis, columns })
    }

    pub(super) fn fields(&self) -> Vec<Arc<Field>> {
        self.columns.iter().map(|column| Arc::clone(&column.field)).collect()
    }

    /// After an invalid case, the output is still well formed, and has every earlier row.
    pub(super) fn run(
        self,
        format: &impl Format,
        out: &mut (dyn Write + Send),
    ) -> Result<Summary, Error> {
        let Self { cases, analysis, columns } = self;
        let simd = cases.simd_level();
        format.start(out).and_then(|()| out.flush()).map_err(Error::Write)?;
        let new = || RowSink {
            analysis,
            columns: &columns,
            format,
            simd,
            outcomes: Outcomes::new(),
            offsets: Offsets::default(),
            rows: Rows::default(),
            state: Default::default(),
        };
        let end = cases.run(out, new).map(|(_, summary)| summary);
        if let Ok(_) | Err(Error::Invalid(_)) = end {
            format.finish(out).and_then(|()| out.flush()).map_err(Error::Write)?;
        }
        end
    }
}

struct RowSink<'r, A: Analysis, F: Format> {
    analysis: &'r A,
    columns: &'r [Column<A::Case, A::Outcome>],
    format: &'r F,
    simd: SimdLevel,
    outcomes: Outcomes<A::Outcome>,
    offsets: Offsets,
    rows: Rows,
    state: F::State,
}

impl<A: Analysis, F: Format> Sink<A::Case> for RowSink<'_, A, F> {
    fn accept(&mut self, cases: &[A::Case], parents: &Parents) {
        let batch = analysis::analyse(self.analysis, self.simd, cases, parents, &mut self.outcomes);
        let batch = Analysed { rows_before: self.offsets.rows, ..batch };
        self.rows.columns.resize_with(self.columns.len(), Default::default);
        for (column, values) in self.columns.iter().zip(&mut self.rows.columns) {
            (column.fill)(&batch, values);
        }
        self.offsets.add(&batch);
    }

    fn failure(&mut self) -> Option<Failure> {
        self.outcomes.failure.take()
    }

    fn end_chunk(&mut self, numbering: &Numbering) {
        self.rows.len = self.offsets.rows;
        self.offsets.finish(numbering, &mut self.rows.offsets);
        numbering.kept.fill(self.columns.iter().map(|column| &column.field.kind), &mut self.rows);
    }

    fn in_order(&mut self, info: &ChunkInfo<'_>) {
        self.rows.first = info.first_case_number;
        self.rows.len = offsets::rows_left(self.rows.len, &self.rows.offsets, info.numbering);
        self.format.in_order(&mut self.state, &mut self.rows);
    }

    fn write_rows(&mut self, out: OrderedWriter<'_, '_>) -> io::Result<()> {
        self.format.write(&mut self.state, &self.rows, out)?;
        self.rows.clear();
        Ok(())
    }
}
