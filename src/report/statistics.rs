//! Confidence intervals, and the test of a sample against the exact odds.

use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::{Strata, Table};

/// Whether a sample fits the exact odds.
///
/// Each table with known odds gets a chi-square test, and for deals one more for each seat. The
/// tests are not independent; `p` is the smallest of their p-values times their number, which is valid
/// however they depend on each other.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(tag = "result", rename_all = "snake_case")]
pub enum Verdict {
    /// A test would mean nothing.
    TooFewCases,
    /// Chance explains the differences.
    Fair {
        /// At least 0.001.
        p: f64,
    },
    /// Fair cases are this far off less than once in a thousand samples, or a deal came again as
    /// another board. For that, `p` is 0 and `table` is `deals`.
    Suspicious {
        /// Below 0.001.
        p: f64,
        /// The name of the table that fits worst.
        table: String,
    },
}

const SUSPICIOUS: f64 = 0.001;
const FEWEST_CASES: f64 = 100.0;

/// Cells that expect less are pooled. The usual 5 is too few this far out in the tail.
const FEWEST_EXPECTED: f64 = 20.0;

/// The standard deviations on each side that hold 95% of a normal distribution.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;

/// The loose cases count for less by `inflation`, as an input was read more than once.
pub(super) fn verdict(tables: &[Table], strata: &Strata, inflation: f64) -> Option<Verdict> {
    tables.iter().flat_map(|table| &table.rows).find(|row| row.expected.is_some())?;
    let mut tests = Vec::new();
    for (stratum, counts) in strata.samples(tables, inflation) {
        let mut counts = counts.into_iter();
        for table in tables {
            let name = || {
                stratum
                    .as_ref()
                    .map_or(table.name.clone(), |stratum| format!("{} ({stratum})", table.name))
            };
            let counts: Vec<_> = counts.by_ref().take(table.rows.len()).collect();
            tests.extend(p_value(table, &counts).map(|p| (p, name())));
        }
    }
    let number = tests.len() as f64;
    Some(
        match tests
            .into_iter()
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(p, table)| ((p * number).min(1.0), table))
        {
            None => Verdict::TooFewCases,
            Some((p, table)) if p < SUSPICIOUS => Verdict::Suspicious { p, table },
            Some((p, _)) => Verdict::Fair { p },
        },
    )
}

/// Tests `counts` against the odds in `table`.
fn p_value(table: &Table, counts: &[f64]) -> Option<f64> {
    let total = Some(counts.iter().sum::<f64>()).filter(|&total| total >= FEWEST_CASES)?;
    let cells =
        table.rows.iter().zip(counts).map(|(row, &count)| Some((count, row.expected? * total)));
    let mut cells: Vec<_> = cells.collect::<Option<_>>()?;
    // The rarest cells come last, and are pooled until none is rare.
    cells.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut pool = cells.pop()?;
    while let Some(cell) = cells.pop_if(|cell| cell.1.min(pool.1) < FEWEST_EXPECTED) {
        pool = (pool.0 + cell.0, pool.1 + cell.1);
    }
    let distribution = ChiSquared::new(cells.len() as f64).ok()?;
    let chi_square: f64 = cells
        .iter()
        .chain([&pool])
        .map(|(seen, expected)| (seen - expected).powi(2) / expected)
        .sum();
    Some(distribution.sf(chi_square))
}

/// Wilson's interval, which is sound for rare values too.
pub(super) fn interval(count: u128, out_of: u128) -> [f64; 2] {
    let (hits, trials) = (count as f64, out_of as f64);
    let z_squared = Z_95 * Z_95;
    let centre = (hits + z_squared / 2.0) / (trials + z_squared);
    let reach =
        Z_95 * (hits * (trials - hits) / trials + z_squared / 4.0).sqrt() / (trials + z_squared);
    [
        if count == 0 { 0.0 } else { centre - reach },
        if count == out_of { 1.0 } else { centre + reach },
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_a_worked_example() {
        let [low, high] = interval(81, 263);
        assert!((low - 0.2553).abs() < 5e-5 && (high - 0.3662).abs() < 5e-5, "{low} {high}");
    }

    #[test]
    fn rare_cells_are_pooled_before_the_test() {
        let table =
            Table::new("t", (0..4).zip([0u8; 4])).expecting([0.5, 0.485, 0.01, 0.005].map(Some));
        // The last three make one cell: chi-square is 2 * 31 * 31 / 500 on one degree of freedom.
        let p = p_value(&table, &[531.0, 439.0, 0.0, 30.0]).unwrap();
        assert!((p - 0.04992).abs() < 1e-5, "{p}");
        assert_eq!(p_value(&table, &[10.0, 10.0, 1.0, 0.0]), None);
    }
}
