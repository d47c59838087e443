//! Confidence intervals, and the test of a sample against the exact odds.

use statrs::distribution::{ChiSquared, ContinuousCDF, StudentsT};

use super::{Row, Table, strata, table::Moments};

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

/// The mean of a table's numbers.
#[derive(serde::Serialize)]
pub(super) struct Mean {
    pub value: f64,
    pub interval: Option<[f64; 2]>,
    pub expected: Option<f64>,
}

const SUSPICIOUS: f64 = 0.001;
const FEWEST_CASES: f64 = 100.0;

/// Cells with a lower expected count are pooled. The usual 5 is too few this far out in the tail.
const FEWEST_EXPECTED: f64 = 20.0;

/// The standard deviations on each side that hold 95% of a normal distribution.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;

/// The counts of the loose stratum are discounted by `inflation`, to allow for inputs that were
/// read more than once.
pub(super) fn verdict(tables: &[Table], inflation: f64) -> Option<Verdict> {
    tables.iter().flat_map(|table| &table.rows).find(|row| row.expected.is_some())?;
    let tables = strata::or_loose(tables);
    let names = Vec::from_iter(strata::names(&tables));
    // All the strata together, and each alone.
    let alone = names.iter().filter(|_| names.len() > 1).map(std::slice::from_ref);
    let mut tests = Vec::new();
    for (index, sample) in [&names[..]].into_iter().chain(alone).enumerate() {
        let weighed = |row: &Row, name| {
            row.count_in(name) as f64 / if name == strata::LOOSE { inflation } else { 1.0 }
        };
        for table in &tables {
            let counts =
                table.rows.iter().map(|row| sample.iter().map(|name| weighed(row, name)).sum());
            let name = || {
                if index == 0 {
                    table.name.clone()
                } else {
                    format!("{} ({})", table.name, sample[0])
                }
            };
            tests.extend(p_value(table, &Vec::from_iter(counts)).map(|p| (p, name())));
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
pub(crate) fn interval(count: u128, out_of: u128) -> [f64; 2] {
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

/// The chance that a fair coin falls at least as unevenly as these two counts.
#[cfg(feature = "solver")]
pub(crate) fn sign_test([one, other]: [u64; 2]) -> f64 {
    use statrs::distribution::{Binomial, DiscreteCDF};
    Binomial::new(0.5, one + other).map_or(1.0, |coin| (2.0 * coin.cdf(one.min(other))).min(1.0))
}

/// Student's interval, for two numbers or more.
pub(super) fn mean_interval(Moments { weight, mean, variance }: Moments) -> Option<[f64; 2]> {
    /// From here on the distribution is as good as normal, and slow to invert.
    const MANY: f64 = 1e4;
    let freedom = weight - 1.0;
    let t = if freedom < MANY {
        StudentsT::new(0.0, 1.0, freedom).ok()?.inverse_cdf(0.975)
    } else {
        Z_95
    };
    let reach = t * (variance / freedom).sqrt();
    Some([mean - reach, mean + reach])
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
    fn a_mean_has_students_interval() {
        // 1, 2, 2, 3 and 7: the standard error is 1.0488, and t with 4 degrees of freedom is 2.7764.
        let counts = [(1, 1u8), (2, 2), (3, 1), (7, 1)];
        let table = Table::new("t", "hands", counts).numbered(counts.map(|(number, _)| number));
        let [low, high] =
            mean_interval(table.moments(|row| Some(row.count as f64)).unwrap()).unwrap();
        assert!((low - 0.0881).abs() < 1e-3 && (high - 5.9119).abs() < 1e-3, "{low} {high}");
    }

    #[test]
    fn rare_cells_are_pooled_before_the_test() {
        let table = Table::new("t", "hands", (0..4).zip([0u8; 4]))
            .expecting([0.5, 0.485, 0.01, 0.005].map(Some));
        // The last three make one cell: chi-square is 2 * 31 * 31 / 500 on one degree of freedom.
        let p = p_value(&table, &[531.0, 439.0, 0.0, 30.0]).unwrap();
        assert!((p - 0.04992).abs() < 1e-5, "{p}");
        assert_eq!(p_value(&table, &[10.0, 10.0, 1.0, 0.0]), None);
    }
}
