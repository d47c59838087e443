use super::{Report, Row, Table};
use crate::escape::csv_field;

/// The columns that come before the fractions.
pub(super) const COLUMNS: [&str; 3] = ["table", "value", "count"];

const FRACTIONS: [&str; 7] = ["share", "expected", "low", "high", "mean", "mean_low", "mean_high"];

impl Report {
    /// The names of the fraction columns. Only a sample with user-defined tables has intervals and
    /// means.
    pub(super) fn fraction_names(&self) -> &'static [&'static str] {
        let has_own_tables = self.tables.iter().any(|table| table.expression.is_some());
        if self.is_sample() && has_own_tables { &FRACTIONS } else { &FRACTIONS[..2] }
    }

    /// The fraction cells of each row of `table`.
    pub(super) fn fractions(
        &self,
        table: &Table,
    ) -> impl Fn(&Row) -> [Option<f64>; FRACTIONS.len()] {
        let ends = |interval: Option<[f64; 2]>| [0, 1].map(|end| Some(interval?[end]));
        let mean = self.mean(table);
        let [mean_low, mean_high] = ends(mean.as_ref().and_then(|mean| mean.interval));
        let mean = mean.map(|mean| mean.value);
        move |row| {
            let [low, high] = ends(self.interval(row));
            [row.share(), row.expected, low, high, mean, mean_low, mean_high]
        }
    }
}

pub(super) fn render(report: &Report) -> String {
    let names = report.fraction_names();
    let mut csv = [&COLUMNS, names].concat().join(",") + "\n";
    for table in &report.tables {
        let fractions = report.fractions(table);
        for row in table.possible_rows() {
            csv += &format!("{},{},{}", csv_field(&table.name), csv_field(&row.value), row.count);
            for fraction in &fractions(row)[..names.len()] {
                csv += &fraction.map_or(",".to_owned(), |fraction| format!(",{fraction}"));
            }
            csv += "\n";
        }
    }
    csv
}
