//! Rates and differences, with 95% intervals. All come from whole counts, so that equal counts give equal bytes.

use std::fmt;

use serde::Serialize;

/// 95% of a normal distribution lies within so many standard deviations.
const Z: f64 = 1.959_963_984_540_054;

/// A share from 0 to 1, with its 95% Wilson interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rate {
    pub rate: f64,
    pub low: f64,
    pub high: f64,
}

/// By how much a rate changed between two runs of the same seeds, from -1 to 1, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    pub difference: f64,
    pub low: f64,
    pub high: f64,
}

impl Rate {
    /// `None` if there was no try.
    pub(super) fn new(count: u64, tries: u64) -> Option<Self> {
        let (rate, n) = (count as f64 / tries as f64, tries as f64);
        let centre = (rate + Z * Z / (2.0 * n)) / (1.0 + Z * Z / n);
        let reach = Z * (rate * (1.0 - rate) / n + Z * Z / (4.0 * n * n)).sqrt() / (1.0 + Z * Z / n);
        let low = if count == 0 { 0.0 } else { centre - reach };
        let high = if count == tries { 1.0 } else { centre + reach };
        (tries > 0).then_some(Self { rate, low, high })
    }

    /// Such as `54% (51–58)`. The bounds are rounded outwards.
    pub fn rounded(&self) -> String {
        format!("{}% ({}–{})", (100.0 * self.rate).round(), (100.0 * self.low).floor(), (100.0 * self.high).ceil())
    }
}

impl Difference {
    /// Of `pairs` games played both ways, `gained` were won only with the change and `lost` only without it.
    ///
    /// The interval is Bonett and Price's. Unlike the plain one, it does not shrink to nothing when no game changed.
    pub(super) fn paired(gained: u64, lost: u64, pairs: u64) -> Self {
        let difference = (gained as f64 - lost as f64) / pairs.max(1) as f64;
        let n = pairs as f64 + 2.0;
        let (up, down) = ((gained as f64 + 1.0) / n, (lost as f64 + 1.0) / n);
        let reach = Z * ((up + down - (up - down) * (up - down)) / n).sqrt();
        let (low, high) = (up - down - reach, up - down + reach);
        Self { difference, low: low.clamp(-1.0, difference), high: high.clamp(difference, 1.0) }
    }

    pub(super) fn points(share: f64) -> String {
        if share == 0.0 { "0".to_owned() } else { format!("{:+.1}", 100.0 * share) }
    }

    /// For a change that is none, and so leaves nothing to chance.
    pub(super) fn without_doubt(self) -> Self {
        Self { low: self.difference, high: self.difference, ..self }
    }
}

/// Such as `54.2% (51.1 to 57.3)`.
impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}% ({:.1} to {:.1})", 100.0 * self.rate, 100.0 * self.low, 100.0 * self.high)
    }
}

/// Such as `+3.1 points (+0.4 to +5.8)`.
impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = Self::points;
        write!(f, "{} points ({} to {})", points(self.difference), points(self.low), points(self.high))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A bound of Wilson's interval is a rate from which the one seen is just Z standard deviations away.
    #[test]
    fn the_bounds_of_a_rate_solve_wilsons_equation() {
        for (count, tries) in [(81, 263), (1, 29), (500, 1000), (0, 20), (20, 20)] {
            let Rate { rate, low, high } = Rate::new(count, tries).unwrap();
            assert!(0.0 <= low && low <= rate && rate <= high && high <= 1.0 && low < high);
            for bound in [low, high] {
                assert!(((rate - bound).abs() - Z * (bound * (1.0 - bound) / tries as f64).sqrt()).abs() < 1e-12);
            }
        }
        assert_eq!(Rate::new(0, 0), None);
    }

    #[test]
    fn a_paired_interval_holds_the_true_difference_in_about_95_runs_of_100() {
        let ways = |n: u64, k: u64| (0..k).map(|i| (n - i) as f64 / (i + 1) as f64).product::<f64>();
        for (n, up, down) in [(100, 0.2_f64, 0.1_f64), (100, 0.05, 0.05), (40, 0.5, 0.02), (60, 0.01, 0.0)] {
            let mut covered = 0.0;
            for (gained, lost) in (0..=n).flat_map(|gained| (0..=n - gained).map(move |lost| (gained, lost))) {
                let chance = (ways(n, gained) * up.powi(gained as i32))
                    * (ways(n - gained, lost) * down.powi(lost as i32))
                    * (1.0 - up - down).powi((n - gained - lost) as i32);
                let Difference { low, high, .. } = Difference::paired(gained, lost, n);
                covered += if (low..=high).contains(&(up - down)) { chance } else { 0.0 };
            }
            assert!(covered > 0.94 && (covered < 0.98 || down == 0.0), "{covered} for {n}, {up}, {down}");
        }
    }
}
