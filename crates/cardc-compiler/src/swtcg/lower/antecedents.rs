//! Which earlier mention a word such as "it", "that Jedi" or "the rest" points back to.

use cardc_grammar::Rule;
use cardc_ir::swtcg::{Reference, Role, Selector, Trait};

use super::mentions::{Grip, Mention};
use super::noun::{Noun, Position, Quantifier, Range};
use super::nouns::bare_groups;
use super::references::numbered;
use super::{Lowered, Lowerer, Mood, unbound};
pub(super) use crate::english::ordinal;
use crate::parse::Phrase;

impl Lowerer<'_> {
    pub(super) fn pronoun(&self, phrase: Phrase, position: Position) -> Lowered<Mention> {
        let mentions = &self.state.mentions;
        let (word, written) = (phrase.first_word(), phrase.value().to_lowercase());
        let plural = ["they", "them", "their"].contains(&word);
        let gendered = ["he", "she", "him", "her", "his", "he's", "she's"].contains(&written.as_str());
        if let Some(subject) = self.state.subject.as_ref().filter(|_| word == "itself") {
            return Ok(Mention::new(subject.clone(), subject.clone()));
        }
        let is_each = |m: &Mention| m.plural && m.role.is_some_and(|role| role != "chosen");
        if !plural && !gendered && word != "it" && mentions.objects.last().is_some_and(is_each) {
            return phrase.refuse("this refers to one of several objects; begin the sentence with \"For each\"");
        }
        let fits = |m: &Mention| {
            m.plural == plural && (position == Position::Subject || Some(&m.selector) != self.state.subject.as_ref())
        };
        let firm = |m: &Mention| fits(m) && m.grip != Grip::Vague;
        let found = (gendered.then(|| mentions.latest(|m| firm(m) && m.is_person())).flatten())
            .or_else(|| mentions.latest(|m| fits(m) && m.salient).filter(|_| position == Position::Subject))
            .or_else(|| mentions.latest(fits).filter(|_| plural))
            .or_else(|| mentions.latest(firm))
            .or_else(|| mentions.latest(fits))
            .or_else(|| mentions.latest(|m| m.plural == plural));
        match found {
            Some(mention) => Ok(mention.clone()),
            None if mentions.objects.is_empty()
                && !plural
                && !self.is_spent()
                && (gendered || self.state.standing || self.state.mood == Mood::Static) =>
            {
                Ok(Mention::new(Selector::THIS, Selector::THIS))
            }
            None => unbound(phrase, &format!("nothing comes before \"{written}\" for it to refer to")),
        }
    }

    pub(super) fn anaphor(&mut self, phrase: Phrase, position: Position) -> Lowered<Mention> {
        let group = phrase.need(Rule::group)?;
        let Some(role) = phrase.child(Rule::role).map(Phrase::first_word) else {
            return self.latest_such(phrase, &phrase.all(Rule::group).collect::<Vec<_>>(), position);
        };
        let role = if ["new", "removed", "set"].contains(&role) { "moved" } else { role };
        let controller = match phrase.child(Rule::possessor) {
            Some(possessor) => Some(Selector::ControlledBy(self.possessor(possessor)?)),
            None => None,
        };
        let objects = &self.state.mentions.objects;
        let fits = |m: &&Mention| controller.as_ref().is_none_or(|test| m.described.conjuncts().contains(test));
        // Of several, "the chosen Droid" is the one that was chosen as a Droid.
        let kind =
            Selector::and(group.all(Rule::class).map(|class| self.class(class, false)).collect::<Lowered<Vec<_>>>()?);
        let brought_up = || objects.iter().filter(fits).filter(|m| m.role == Some(role));
        let found = brought_up()
            .rfind(|m| m.is_known_as(&kind) && ordinal(phrase).is_none())
            .or_else(|| brought_up().rfind(|m| m.later_roles.contains(&"singled out") && ordinal(phrase).is_none()))
            .or_else(|| numbered(phrase, brought_up()))
            .or_else(|| {
                objects.iter().rev().filter(fits).find(|m| m.later_roles.contains(&role) && ordinal(phrase).is_none())
            });
        match found {
            Some(mention) => Ok(mention.clone()),
            None if self.keeps_choice && (role == "chosen" || phrase.mentions("set aside")) => {
                let keeper = if self.granted { Reference::Grantor } else { Reference::This };
                let noted =
                    Selector::and([self.groups(&[group], Range::Cards)?, Selector::Has(Trait::NotedBy(keeper))]);
                Ok(Mention::new(noted.clone(), noted))
            }
            None if role == "attacked" => {
                Ok(Mention::new(Selector::Is(Reference::Role(Role::Defender)), Selector::THIS))
            }
            None => unbound(phrase, &format!("nothing has been {role} before this point")),
        }
    }

    /// What "that Jedi" or "the Jedi" refers to.
    pub(super) fn latest_such(&mut self, phrase: Phrase, groups: &[Phrase], position: Position) -> Lowered<Mention> {
        let test = self.groups(groups, Range::Test)?;
        let plural =
            phrase.says("those") || groups.iter().any(|group| group.tokens().last().is_some_and(|t| t.inflected));
        let mentions = &self.state.mentions;
        let yours = Selector::ControlledBy(cardc_ir::Player::You);
        let skipped = mentions.objects.last().filter(|_| phrase.says("other")).map(|m| &m.selector);
        let fits = |m: &Mention| {
            !m.is_own_card()
                && Some(&m.selector) != skipped
                && (!phrase.says("yours") || m.described.conjuncts().contains(&yours))
                && m.could_be(&test)
                && !(m.role == Some("drawn") && test == Selector::Has(Trait::UnitType))
        };
        let has_group = mentions.latest(|m| fits(m) && m.plural).is_some();
        let agrees = |m: &Mention| {
            fits(m) && (m.plural == plural || plural && !has_group && !phrase.says("both") && m.role == Some("chosen"))
        };
        let is_vehicle = self.granted && !phrase.says("those") && !phrase.says("that");
        // As an object, it means something other than the clause's subject if it can.
        let is_apart = |m: &Mention| {
            position == Position::Subject
                || m.selector != Selector::Is(Reference::Affected) && Some(&m.selector) != self.state.subject.as_ref()
        };
        let found = (mentions.latest(|m| agrees(m) && m.is_known_as(&test) && is_apart(m)))
            .or_else(|| mentions.latest(|m| agrees(m) && m.is_known_as(&test)))
            .or_else(|| {
                let firm = mentions.latest(|m| agrees(m) && is_apart(m) && m.grip == Grip::Firm && !plural);
                firm.or(mentions.latest(|m| agrees(m) && is_apart(m)))
                    .or(mentions.latest(agrees))
                    .filter(|_| !is_vehicle)
            });
        match found {
            Some(mention) => Ok(mention.clone()),
            None if mentions.latest(fits).is_some_and(|m| m.plural) && !plural => {
                phrase.refuse("this refers to one of several objects, in a later sentence")
            }
            None if self.granted && !plural && (is_vehicle || mentions.latest(Mention::is_own_card).is_some()) => {
                Ok(Mention::new(Selector::THIS, Selector::THIS))
            }
            None => {
                let words: Vec<&str> = phrase.tokens().iter().map(|token| token.value.as_str()).collect();
                let words = words.join(" ").replace(" '", "'");
                unbound(phrase, &format!("\"{words}\" refers to nothing that was chosen or named before it"))
            }
        }
    }

    /// What "your Jedi" means, if the ability has chosen one of that player's.
    pub(super) fn possessed(&mut self, phrase: Phrase) -> Lowered<Option<Mention>> {
        let Some(nominal) = phrase.child(Rule::nominal).filter(|_| !phrase.has(Rule::determiner)) else {
            return Ok(None);
        };
        let is_singular = |groups: &Vec<Phrase>| {
            groups.iter().flat_map(|group| group.tokens()).all(|word| !word.inflected && word.word != "other")
        };
        let (Some(possessor), Some(groups)) = (nominal.child(Rule::possessor), groups_of(nominal).filter(is_singular))
        else {
            return Ok(None);
        };
        let (controller, test) =
            (Selector::ControlledBy(self.possessor(possessor)?), self.groups(&groups, Range::Test)?);
        let fits = |m: &Mention| {
            let is_meant =
                m.role == Some("chosen") || m.role.is_some() && groups.iter().any(|group| group.has(Rule::noun));
            is_meant && !m.plural && m.described.conjuncts().contains(&controller) && m.could_be(&test)
        };
        match self.state.mentions.latest(fits) {
            None if groups.iter().any(|group| group.has(Rule::noun))
                && phrase.tokens().first().is_some_and(|first| first.word == "your")
                && self.state.mentions.objects.iter().any(|m| m.role == Some("chosen")) =>
            {
                unbound(phrase, "no such card of that player's has been chosen before this point")
            }
            found => Ok(found.cloned()),
        }
    }

    /// "Another", with no noun: one more of what was last chosen.
    pub(super) fn another_such<'t>(&self, phrase: Phrase<'t>) -> Lowered<Noun<'t>> {
        let is_unit =
            |m: &Mention| m.role == Some("chosen") && m.described.conjuncts().contains(&super::qualifiers::any_unit());
        let Some(first) = self.state.mentions.latest(is_unit) else { return unbound(phrase, "say another what") };
        Ok(Noun::new(
            phrase,
            Selector::and([first.described.clone(), first.selector.clone().negated()]),
            Quantifier::One,
        ))
    }

    /// The latest group of objects, without those that were picked from it.
    pub(super) fn the_rest(&self, phrase: Phrase) -> Lowered<Selector> {
        let objects = &self.state.mentions.objects;
        let picked_from = |group: &Mention, m: &Mention| {
            m.selector != group.selector && m.described.conjuncts().contains(&group.selector)
        };
        let group = objects.iter().rev().find(|group| group.plural && objects.iter().any(|m| picked_from(group, m)));
        let chosen = self.state.mentions.latest(|m| m.role == Some("chosen")).filter(|_| group.is_none());
        if let Some(chosen) = chosen {
            return Ok(Selector::and([chosen.described.clone(), chosen.selector.clone().negated()]));
        }
        let Some(group) = group else {
            return unbound(phrase, "nothing has been picked from a group before this point");
        };
        let is_pick = |m: &&Mention| {
            picked_from(group, m) && (m.role.is_some() || m.selector.conjuncts().contains(&group.selector))
        };
        let beyond =
            |m: &Mention| Selector::and(m.selector.conjuncts().iter().filter(|test| **test != group.selector).cloned());
        let taken = objects.iter().filter(is_pick).map(|m| beyond(m).negated());
        Ok(Selector::and(taken.chain([group.selector.clone()])))
    }
}

/// The groups of a nominal that says no more of them than from which arena they go.
fn groups_of(nominal: Phrase) -> Option<Vec<Phrase>> {
    bare_groups(nominal).or_else(
        || match nominal.all(Rule::branch).flat_map(Phrase::children).collect::<Vec<_>>()[..] {
            [group, source] if source.rule() == Rule::source && source.contains(Rule::arenas) => Some(vec![group]),
            _ => None,
        },
    )
}
