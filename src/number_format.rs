//! Numbers as people read them.

/// `1,234,567`
pub(crate) fn with_commas(number: u128) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// `1 deal` or `1,000 deals`
pub(crate) fn counted(number: u128, plural: &str) -> String {
    format!(
        "{} {}",
        with_commas(number),
        if number == 1 { plural.trim_end_matches('s') } else { plural }
    )
}

/// A percentage, or `1 in N` for a rare share.
pub(crate) fn share(share: f64) -> String {
    if share == 0.0 {
        "0".to_owned()
    } else if is_rare(share) {
        format!("1 in {}", one_in(share))
    } else {
        format!("{:.3}%", 100.0 * share)
    }
}

pub(crate) fn interval([low, high]: [f64; 2]) -> String {
    if is_rare(high) && low > 0.0 {
        format!("1 in {} to {}", one_in(high), one_in(low))
    } else if is_rare(high) {
        format!("under {}", share(high))
    } else {
        format!("{:.3} to {:.3}%", 100.0 * low, 100.0 * high)
    }
}

fn is_rare(share: f64) -> bool {
    0.0 < share && share < 0.001
}

fn one_in(share: f64) -> String {
    with_commas(share.recip().round() as u128)
}
