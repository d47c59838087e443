//! Counts as people write them.

/// Reads `1000000`, `1_000_000`, `1M`, `2.5k` or `1e6`.
pub fn parse(text: &str) -> Result<u64, &'static str> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let unit = [('k', 3), ('m', 6), ('g', 9), ('b', 9), ('t', 12)]
        .into_iter()
        .find(|&(letter, _)| text.ends_with(letter));
    let (number, zeros) = match (unit, text.split_once('e')) {
        (Some((_, zeros)), _) => (&text[..text.len() - 1], Some(zeros)),
        (None, Some((number, zeros))) => (number, zeros.parse().ok()),
        (None, None) => (text.as_str(), Some(0u32)),
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let count = || {
        let zeros = zeros?.checked_sub(fraction.len().try_into().ok()?)?;
        format!("{whole}{fraction}").parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros)?)
    };
    count().ok_or("a count is a whole number below 2^64, such as 1000000, 1_000_000, 1M or 1e6")
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn counts_are_exact_or_refused() {
        for text in ["2500000", "2_500_000", "2.5M", "2500k", "25e5", "2.5E6", "0.0025G"] {
            assert_eq!(parse(text), Ok(2_500_000), "{text}");
        }
        assert_eq!(parse("18446744073709551615"), Ok(u64::MAX));
        for text in
            ["", "M", "-1", "1.5", "1.000", "1,5", "1e", "1e-3", "1e20", "1.2345k", "2e19", "1MM"]
        {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
