/// The ways to choose `k` of `n`. Enough for 34 of 136.
pub(crate) const fn binomial(n: u32, k: u32) -> u128 {
    if k == 0 { 1 } else { binomial(n, k - 1) * (n + 1).saturating_sub(k) as u128 / k as u128 }
}
