//! What has happened in a game, and words for telling it.

use std::sync::Arc;

use cardc_ir::{Game, Loss};
use serde::{Deserialize, Serialize};

const PAGE: usize = 32;

/// Copies of a game share its full pages.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Log<E> {
    pages: Vec<Arc<Vec<E>>>,
    last_page: Vec<E>,
    pub is_off: bool,
}

impl<E> Default for Log<E> {
    fn default() -> Self {
        Self { pages: Vec::new(), last_page: Vec::new(), is_off: false }
    }
}

impl<E> Log<E> {
    pub fn push(&mut self, entry: E) {
        if !self.is_off {
            self.last_page.push(entry);
        }
        if self.last_page.len() == PAGE {
            self.pages.push(Arc::new(std::mem::replace(&mut self.last_page, Vec::with_capacity(PAGE))));
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = &E> {
        self.pages.iter().flat_map(|page| page.iter()).chain(&self.last_page)
    }

    pub fn count(&self) -> usize {
        self.pages.len() * PAGE + self.last_page.len()
    }
}

/// "1 die", "2 dice".
pub fn counted(count: u32, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// "A", "A and B", "A, B and C".
pub fn listed(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
        None => "nothing".to_owned(),
    }
}

/// What a lasting effect leaves of a card's abilities, as it stands after "gets".
pub fn loss<G: Game>(loss: &Loss<G>) -> String {
    match loss {
        Loss::Keyword(keyword) => format!("no {keyword}"),
        Loss::Ability(_) => "one ability less".to_owned(),
        Loss::AllBut(kept) if kept.is_empty() => "no abilities".to_owned(),
        Loss::AllBut(kept) => format!("no abilities but {}", listed(kept)),
    }
}
