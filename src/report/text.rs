use comfy_table::{CellAlignment, presets};

use super::{Report, Row, Table, words};
use crate::{Printable, number_format};

pub(super) fn render(report: &Report) -> String {
    let mut text = format!("{}\n", Printable(&words::title(report)));
    for (label, fact) in words::facts(report) {
        text += &format!("{label}: {}\n", Printable(&fact));
    }
    for table in report.tables.iter().filter(|table| table.notable_rows().next().is_some()) {
        text += &format!("\n{}\n", aligned(report, table));
        text.extend(
            words::summary(report, table).map(|summary| format!("{}\n", Printable(&summary))),
        );
    }
    if let Some(words::Banner { headline, reason, .. }) = words::verdict(report) {
        text += &format!("\n{headline}. {}\n", Printable(&reason));
    }
    text
}

/// A heading, and what stands under it in each row.
type Column<'a> = (&'a str, CellAlignment, &'a dyn Fn(&Row) -> Option<String>);

fn aligned(report: &Report, table: &Table) -> String {
    use CellAlignment::{Left, Right};
    let rows = table.notable_rows();
    let largest = rows.clone().filter_map(Row::share).fold(f64::MIN_POSITIVE, f64::max);
    let columns: [Column<'_>; 7] = [
        (&table.name, Left, &|row| Some(row.value.clone())),
        ("count", Right, &|row| Some(number_format::with_commas(row.count))),
        ("share", Right, &|row| row.share().map(number_format::share)),
        ("95% interval", Right, &|row| report.interval(row).map(number_format::interval)),
        ("exact", Right, &|row| {
            row.expected.filter(|_| report.is_sample()).map(number_format::share)
        }),
        ("example", Left, &|row| row.example.clone()),
        ("", Left, &|row| row.share().map(|share| bar(share / largest))),
    ];
    let columns: Vec<_> =
        columns.iter().filter(|(_, _, cell)| rows.clone().any(|row| cell(row).is_some())).collect();

    let mut grid = comfy_table::Table::new();
    grid.load_style(presets::NOTHING)
        .set_header(columns.iter().map(|(heading, ..)| Printable(heading)));
    for row in rows {
        grid.add_row(
            columns
                .iter()
                .map(|(_, _, cell)| Printable(&cell(row).unwrap_or_default()).to_string()),
        );
    }
    for (column, &&(_, alignment, _)) in grid.column_iter_mut().zip(&columns) {
        column.set_padding((0, 2)).set_cell_alignment(alignment);
    }
    grid.trim_fmt()
}

fn bar(fraction: f64) -> String {
    const WIDTH: f64 = 16.0;
    let eighths = (fraction * WIDTH * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
