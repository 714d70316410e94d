//! Between the IR's amounts, which may be negative, and counts.

/// A count as the IR's amounts have it.
#[inline]
pub fn signed(count: impl TryInto<i32>) -> i32 {
    count.try_into().unwrap_or(i32::MAX)
}

/// An amount as a count: not below 0.
#[inline]
pub fn unsigned(amount: i32) -> u32 {
    amount.max(0).unsigned_abs()
}

#[inline]
pub fn count_of<T>(items: &[T]) -> u32 {
    u32::try_from(items.len()).unwrap_or(u32::MAX)
}
