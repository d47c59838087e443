use super::Report;
use crate::escape::csv_field;

pub(super) const COLUMNS: [&str; 5] = ["table", "value", "count", "share", "expected"];

pub(super) fn render(report: &Report) -> String {
    let fraction = |share: Option<f64>| share.map_or_else(String::new, |share| share.to_string());
    let mut csv = COLUMNS.join(",") + "\n";
    for table in &report.tables {
        for row in table.possible_rows() {
            let (name, value) = (csv_field(&table.name), csv_field(&row.value));
            let (share, expected) = (fraction(row.share()), fraction(row.expected));
            csv += &format!("{name},{value},{},{share},{expected}\n", row.count);
        }
    }
    csv
}
