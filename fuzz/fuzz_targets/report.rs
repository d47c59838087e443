//! Stored reports: one that opens can be rendered, stored again and merged.

#![no_main]

use handmill::report::{Report, ReportFormat};

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    let Ok(report) = Report::from_json(json) else { return };
    for format in [ReportFormat::Text, ReportFormat::Csv, ReportFormat::Html] {
        report.render(format);
    }
    let mut again = Report::from_json(report.render(ReportFormat::Json).as_bytes()).unwrap();
    assert_eq!(again, report);
    let _merged_or_refused = again.merge(&report);
});
