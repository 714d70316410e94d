//! A game's log, for a report.

/// Only an endless loop writes a longer log.
const MAX_LINES: usize = 400;

/// A log that is too long loses its middle.
pub(crate) fn abridged(mut log: Vec<String>) -> Vec<String> {
    if log.len() > MAX_LINES {
        let middle = MAX_LINES / 2..log.len() - MAX_LINES / 2;
        let gap = format!("... {} more lines ...", middle.len());
        log.splice(middle, [gap]);
    }
    log
}
