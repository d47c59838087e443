use super::Report;
use crate::escape::csv_field;

pub(super) fn render(report: &Report) -> String {
    let fraction = |share: Option<f64>| share.map_or_else(String::new, |share| share.to_string());
    let mut csv = "table,value,count,share,expected\n".to_owned();
    for table in &report.tables {
        let can_occur = table
            .rows
            .iter()
            .filter(|row| row.count > 0 || row.out_of > 0 && row.expected > Some(0.0));
        for row in can_occur {
            let (name, value) = (csv_field(&table.name), csv_field(&row.value));
            csv += &format!(
                "{name},{value},{},{},{}\n",
                row.count,
                fraction(row.share()),
                fraction(row.expected)
            );
        }
    }
    csv
}
