//! What has happened in a game.

mod english;
mod entry;
mod lasting;
mod options;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use english::counter_kind;
pub use entry::{Entry, Logged, Purpose};
pub(crate) use lasting::lasting;

const PAGE: usize = 32;

/// Copies of a game share its full pages.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Log {
    pages: Vec<Arc<Vec<Entry>>>,
    last_page: Vec<Entry>,
    pub is_off: bool,
}

impl Log {
    pub fn push(&mut self, entry: Entry) {
        if !self.is_off {
            self.last_page.push(entry);
        }
        if self.last_page.len() == PAGE {
            self.pages.push(Arc::new(std::mem::replace(&mut self.last_page, Vec::with_capacity(PAGE))));
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.pages.iter().flat_map(|page| page.iter()).chain(&self.last_page)
    }

    pub fn len(&self) -> usize {
        self.pages.len() * PAGE + self.last_page.len()
    }
}

/// "1 die", "2 dice".
fn counted(count: u32, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// "A", "A and B", "A, B and C".
fn listed(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
        None => "nothing".to_owned(),
    }
}
