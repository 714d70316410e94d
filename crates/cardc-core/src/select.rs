//! The cards that some typed names stand for.

use std::collections::BTreeSet;

use cardc_ir::Pool;
use cardc_playtest::names::{self, is_spelling_of};

use crate::diagnostic::shortened;
use crate::games::{Language, with_cards};
use crate::{InputError, Project, RefusedCard};

pub(crate) struct Selection {
    /// Indices into the pool's `cards`.
    pub cards: Vec<usize>,
    pub refused: Vec<RefusedCard>,
}

impl Project {
    /// With no names, every card that compiled.
    pub(crate) fn select(&self, typed: &[impl AsRef<str>]) -> Result<Selection, InputError> {
        let compiled = self.card_count();
        if typed.is_empty() {
            return Ok(Selection { cards: (0..compiled).collect(), refused: Vec::new() });
        }
        let (mut selection, mut seen) = (Selection { cards: Vec::new(), refused: Vec::new() }, BTreeSet::new());
        for name in typed {
            for index in with_cards!(&self.cards, cards => self.named(&cards.pool, name.as_ref().trim()))?
                .into_iter()
                .filter(|index| seen.insert(*index))
            {
                match index.checked_sub(compiled) {
                    Some(index) => selection.refused.push(self.refused()[index].clone()),
                    None => selection.cards.push(index),
                }
            }
        }
        Ok(selection)
    }

    /// The index in the pool's `cards` of the one card that is meant. Of printings that mean the same, it is the first.
    pub(crate) fn one_card<G: Language>(&self, pool: &Pool<G>, typed: &str) -> Result<usize, InputError> {
        let Selection { cards, refused } = self.select(&[typed])?;
        let differs = |other: &usize| !names::mean_the_same(&pool.cards[cards[0]], &pool.cards[*other]);
        let cause = match (cards.first(), refused.first()) {
            (Some(first), None) if !cards.iter().any(differs) => return Ok(*first),
            (None, _) => format!("{} did not compile; `cardc check` shows why", typed.trim()),
            (Some(_), _) => {
                let compiled = cards.iter().map(|card| (&pool.cards[*card].name, &pool.cards[*card].set));
                let all = compiled.chain(refused.iter().map(|card| (&card.name, &card.set)));
                let names: Vec<_> = all.map(|(name, set)| format!("{name} {{{set}}}")).collect();
                format!("several different cards are named \"{}\"; write one of: {}", typed.trim(), names.join(", "))
            }
        };
        Err(InputError::new("card name", shortened(&cause, 1000)))
    }

    /// Indices into the compiled cards, followed by the refused ones.
    fn named<G: Language>(&self, pool: &Pool<G>, typed: &str) -> Result<Vec<usize>, InputError> {
        let compiled = pool.cards.iter().map(|card| (card.name.as_str(), card.set.as_str()));
        let all = compiled.chain(self.refused().iter().map(|card| (card.name.as_str(), card.set.as_str())));
        let matching = |part: fn(&str) -> &str| -> Vec<usize> {
            let is_meant = |(name, set)| answers_to(typed, part(name), set);
            all.clone().enumerate().filter(|(_, card)| is_meant(*card)).map(|(index, _)| index).collect()
        };
        let parts: [fn(&str) -> &str; 2] = [|name| name, G::title_of];
        match parts.into_iter().map(matching).find(|found| !found.is_empty()) {
            Some(found) => Ok(found),
            None => match names::find(pool, typed) {
                Ok(index) => Ok(vec![index]),
                Err(error) => Err(InputError::new("card name", shortened(&error.to_string(), 400))),
            },
        }
    }
}

/// A card whose row could not be read has no set, and may be of any.
pub(crate) fn answers_to(typed: &str, name: &str, set: &str) -> bool {
    let wanted = typed.strip_suffix('}').and_then(|rest| rest.rsplit_once('{')).map(|(_, set)| set.trim());
    let is_in_set = set.is_empty() || wanted.is_none_or(|wanted| wanted.eq_ignore_ascii_case(set));
    name == typed || is_in_set && is_spelling_of(typed, name)
}
