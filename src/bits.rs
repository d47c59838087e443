/// The indices of the set bits, lowest first.
#[inline(always)]
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = std::num::NonZeroU64::new(set)?.trailing_zeros();
        set &= set - 1;
        Some(lowest as usize)
    })
}
