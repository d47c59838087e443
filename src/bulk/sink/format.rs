use std::io::Write;

use super::{
    rows::Tabulation,
    text::{Dialect, TextFormat},
};
use crate::bulk::{Analysis, Cases, Error, Summary};

/// How rows are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum RowFormat {
    /// A sentence for each case.
    #[default]
    Text,
    /// Comma-separated values under a header.
    Csv,
    /// Tab-separated values under a header.
    Tsv,
    /// A JSON object on each line.
    Jsonl,
    /// Typed columns, for data tools.
    #[cfg(feature = "parquet")]
    Parquet,
}

impl<C> Cases<'_, C> {
    /// Writes a row for each outcome of `analysis`, in order. The bytes don't depend on the threads.
    ///
    /// # Errors
    /// If `out` fails or two columns have one name, and at the first input that can't be read or is
    /// invalid. Every earlier row has been written.
    pub fn write<A: Analysis<Case = C>>(
        self,
        analysis: &A,
        format: RowFormat,
        mut out: impl Write + Send,
    ) -> Result<Summary, Error> {
        let simd = self.simd_level();
        let sentence = (format == RowFormat::Text).then(|| analysis.sentence());
        let are_phrases = sentence.is_some();
        let (start, columns) = match sentence {
            Some(sentence) => (sentence.start, sentence.phrases),
            None => ("", analysis.columns()),
        };
        let run = Tabulation::new(self, analysis, columns, are_phrases)?;
        let fields = run.fields();
        let dialect = match format {
            RowFormat::Text => Dialect::sentences(&fields, start),
            RowFormat::Csv => Dialect::separated(&fields, ','),
            RowFormat::Tsv => Dialect::separated(&fields, '\t'),
            RowFormat::Jsonl => Dialect::json_lines(&fields),
            #[cfg(feature = "parquet")]
            RowFormat::Parquet => {
                return run
                    .run(&super::parquet::Parquet::new(fields).map_err(Error::Write)?, &mut out);
            }
        };
        run.run(&TextFormat { fields, dialect, simd }, &mut out)
    }
}
