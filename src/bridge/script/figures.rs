//! A script's averages and frequencies.

use super::action::{Action, Axis, Value};
use crate::{
    bridge::{
        QuestionError,
        question::{Counts, Quantity},
    },
    report::Table,
};

/// What one action has counted.
pub(super) enum Figure<'s> {
    Average {
        label: Option<&'s str>,
        value: Value,
        sum: i128,
        /// The count of each value, if a report is wanted.
        counts: Option<Counts>,
    },
    Frequency {
        label: Option<&'s str>,
        axes: &'s [Axis],
        /// Row by row, where the first axis gives the row.
        cells: Vec<u64>,
    },
}

impl<'s> Figure<'s> {
    pub(super) fn new(action: &'s Action, is_for_report: bool) -> Option<Self> {
        match action {
            Action::Average(label, value) => Some(Self::Average {
                label: label.as_deref(),
                value: *value,
                sum: 0,
                counts: is_for_report.then(Counts::default),
            }),
            Action::Frequency(label, axes) => {
                let cells = vec![0; axes.iter().map(|axis| axis.classes()).product()];
                Some(Self::Frequency { label: label.as_deref(), axes, cells })
            }
            Action::Print(_) | Action::Pages(_) => None,
        }
    }

    /// Counts some deals, given each value's column.
    pub(super) fn add<'c>(&mut self, column: impl Fn(Value) -> &'c [i32]) {
        match self {
            Self::Average { value, sum, counts, .. } => {
                *sum +=
                    i128::from(column(*value).iter().map(|&value| i64::from(value)).sum::<i64>());
                counts.iter_mut().for_each(|counts| {
                    column(*value).iter().for_each(|&value| counts.add(value, 1))
                });
            }
            Self::Frequency { axes: [rows, columns], cells, .. } => {
                for (&row, &other) in column(rows.value).iter().zip(column(columns.value)) {
                    cells[rows.class(row) * columns.classes() + columns.class(other)] += 1;
                }
            }
            Self::Frequency { axes, cells, .. } => {
                column(axes[0].value).iter().for_each(|&value| cells[axes[0].class(value)] += 1);
            }
        }
    }

    /// The figure as `dealer` prints it. `deals` is the number produced.
    pub(super) fn text(&self, deals: u64) -> String {
        match self {
            Self::Average { label, sum, .. } => {
                let label = label.map_or(String::new(), |label| format!("{label}: "));
                format!("{label}{}\n", six_digits(*sum as f64 / deals as f64))
            }
            Self::Frequency { label, axes, cells } => {
                let body = if let [rows, columns] = axes {
                    two_way(*rows, *columns, cells)
                } else {
                    one_way(axes[0], cells)
                };
                format!("Frequency {}:\n{body}", label.unwrap_or_default())
            }
        }
    }

    /// Its name is its label, or else its expression.
    pub(super) fn table(self, quantities: &[Quantity]) -> Result<Table, QuestionError> {
        let (Self::Average { label, .. } | Self::Frequency { label, .. }) = self;
        let mut table = match self {
            Self::Average { value, counts, .. } => {
                counts.unwrap_or_default().table(&quantities[value], "deals", None)?
            }
            Self::Frequency { axes, cells, .. } => {
                let spelt = |axis: &Axis, class| {
                    axis.number(class).map_or_else(str::to_owned, |number| number.to_string())
                };
                let value = |cell: usize| match axes {
                    [rows, columns] => format!(
                        "{}, {}",
                        spelt(rows, cell / columns.classes()),
                        spelt(columns, cell % columns.classes())
                    ),
                    _ => spelt(&axes[0], cell),
                };
                let expression =
                    Vec::from_iter(axes.iter().map(|axis| &*quantities[axis.value].source))
                        .join(", ");
                let mut table = Table::new(
                    &expression,
                    "deals",
                    cells.iter().enumerate().map(|(cell, &count)| (value(cell), count)),
                );
                table.rows.iter_mut().for_each(|row| row.number = row.value.parse().ok());
                Table { expression: Some(expression), ..table }
            }
        };
        table.name = label
            .map(str::trim)
            .filter(|label| !label.is_empty())
            .map_or(table.name, str::to_owned);
        Ok(table)
    }
}

fn one_way(axis: Axis, cells: &[u64]) -> String {
    let lines = cells.iter().enumerate().map(|(class, count)| match axis.number(class) {
        Ok(number) => format!("{number:5}\t{count:8}\n"),
        Err(name) if *count > 0 => format!("{name}\t{count:8}\n"),
        Err(_) => String::new(),
    });
    lines.collect()
}

fn two_way(rows: Axis, columns: Axis, cells: &[u64]) -> String {
    let spelt = |axis: Axis, class| {
        axis.number(class).map_or_else(str::to_owned, |number| number.to_string())
    };
    let mut text = String::from("    ");
    text.extend((0..columns.classes()).map(|class| format!(" {:>6}", spelt(columns, class))));
    text += "    Sum\n";

    let mut add_row = |name: String, counts: &[u64]| {
        text += &name;
        text.extend(counts.iter().chain([&counts.iter().sum()]).map(|count| format!(" {count:6}")));
        text.push('\n');
    };
    let mut sums = vec![0; columns.classes()];
    for (class, counts) in cells.chunks(columns.classes()).enumerate() {
        add_row(
            rows.number(class)
                .map_or_else(|name| format!("{name:4}"), |number| format!("{number:4}")),
            counts,
        );
        sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
    }
    add_row("Sum ".to_owned(), &sums);
    text + "\n"
}

/// Formats `number` like C's `%g`.
fn six_digits(number: f64) -> String {
    let scientific = format!("{number:.5e}");
    let Some((digits, exponent)) = scientific.split_once('e') else { return "-nan".to_owned() };
    let exponent: i32 = exponent.parse().unwrap_or_default();
    let trimmed = |text: &str| {
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }
            .to_owned()
    };
    match exponent {
        -4..6 => trimmed(&format!("{number:.*}", (5 - exponent) as usize)),
        _ => format!("{}e{exponent:+03}", trimmed(digits)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn averages_have_six_digits_as_in_c() {
        let numbers = [
            0.0,
            -3.0,
            19.0 / 3.0,
            865_000.0,
            999_999.7,
            1_234_567.0,
            0.000_123_456_78,
            0.000_05,
            f64::NAN,
        ];
        let spelt = [
            "0",
            "-3",
            "6.33333",
            "865000",
            "1e+06",
            "1.23457e+06",
            "0.000123457",
            "5e-05",
            "-nan",
        ];
        assert_eq!(numbers.map(super::six_digits), spelt);
    }
}
