//! Inline SVG. Widths are percentages, so that a chart fits any window and its text keeps its size.

use maud::{Markup, html};

/// A horizontal scale with five ticks.
pub(super) struct Scale {
    least: f64,
    most: f64,
}

const COLUMN_HEIGHT: f64 = 150.0;
/// The room above the columns for their counts.
const HEADROOM: f64 = 20.0;

impl Scale {
    /// The narrowest with round ticks that holds these rates.
    pub fn rates(low: f64, high: f64) -> Self {
        let spanning = |step: f64| {
            let least = ((low / step).floor() * step).min(1.0 - 4.0 * step);
            Self { least, most: least + 4.0 * step }
        };
        [0.05, 0.1].map(spanning).into_iter().find(|scale| scale.most >= high).unwrap_or(Self { least: 0.0, most: 1.0 })
    }

    /// As far to either side of 50% as `reach` needs.
    pub fn around_half(reach: f64) -> Self {
        let reach = [0.1, 0.2].into_iter().find(|most| *most >= reach).unwrap_or(0.5);
        Self { least: 0.5 - reach, most: 0.5 + reach }
    }

    /// As far to either side of 0 as `reach` needs.
    pub fn differences(reach: f64) -> Self {
        let most = [0.02, 0.04, 0.1, 0.2, 0.4].into_iter().find(|most| *most >= reach).unwrap_or(1.0);
        Self { least: -most, most }
    }

    pub fn axis(&self) -> Markup {
        let label = |tick: f64| match (100.0 * tick).round() as i32 {
            percent if self.least >= 0.0 => format!("{percent}%"),
            0 => "0".to_owned(),
            points => format!("{points:+}"),
        };
        html! { svg.axis height="18" aria-hidden="true" {
            @for tick in self.ticks() { text x=(self.x(tick)) y="13" { (label(tick)) } }
        } }
    }

    /// A dot on a bar from the lowest to the highest value, and a dashed line at the `reference`.
    pub fn interval(&self, [low, value, high]: [f64; 3], reference: f64, in_words: &str) -> Markup {
        html! { svg.interval role="img" {
            title { (in_words) }
            @for tick in self.ticks() { line.grid x1=(self.x(tick)) x2=(self.x(tick)) y1="0" y2="100%" {} }
            line.reference x1=(self.x(reference)) x2=(self.x(reference)) y1="0" y2="100%" {}
            line.range x1=(self.x(low)) x2=(self.x(high)) y1="50%" y2="50%" {}
            circle cx=(self.x(value)) cy="50%" r="5" {}
        } }
    }

    fn ticks(&self) -> [f64; 5] {
        [0.0, 0.25, 0.5, 0.75, 1.0].map(|part| self.least + part * (self.most - self.least))
    }

    fn x(&self, value: f64) -> String {
        percent((value - self.least) / (self.most - self.least))
    }
}

pub(super) fn columns(classes: &[(String, u64)], turn: &str) -> Markup {
    let highest = classes.iter().map(|(_, count)| *count).max().unwrap_or(0).max(1) as f64;
    let (slot, floor) = (1.0 / classes.len().max(8) as f64, HEADROOM + COLUMN_HEIGHT);
    html! { svg.columns role="img" height=(floor + 22.0) {
        title { "Games by their length in " (turn) "s" }
        @for (index, (label, count)) in classes.iter().enumerate() {
            @let (middle, height) = ((index as f64 + 0.5) * slot, (*count as f64 / highest * COLUMN_HEIGHT).ceil());
            rect x=(percent(middle - 0.4 * slot)) width=(percent(0.8 * slot)) y=(floor - height) height=(height) rx="2" {}
            @if *count > 0 { text.count x=(percent(middle)) y=(floor - height - 5.0) { (count) } }
            text x=(percent(middle)) y=(floor + 17.0) { (label) }
        }
        line.grid x1="0" x2="100%" y1=(floor) y2=(floor) {}
    } }
}

fn percent(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}
