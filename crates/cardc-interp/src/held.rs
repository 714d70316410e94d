//! The abilities that an object has, and how its keywords combine.

use cardc_ir::{Copies, Game};
use serde::{Deserialize, Serialize};

use crate::{AbilityId, Code, Evaluate, Form, Host, Key, KeywordId, Scope};

/// Keywords that are built on one another stop unfolding when an object has this many abilities: twice what a card can
/// have by itself.
const MOST_ABILITIES: usize = 2 * cardc_ir::limits::MAX_ABILITIES as usize;

/// One copy of an ability on one object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Held {
    pub ability: AbilityId,
    pub scope: Scope,
    /// For a keyword that stands alone, its number. Once combined, that is the total.
    pub number: Option<i32>,
    /// The printed or granted keyword from whose definition it comes.
    pub within: Option<AbilityId>,
}

impl Held {
    /// The keyword that it is, that stands after its cost, or from whose definition it comes.
    pub fn keyword<G: Game>(&self, code: &Code<G>) -> Option<KeywordId> {
        match &code[self.ability].form {
            Form::Keyword(used) => Some(used.keyword),
            Form::Played(played) => played.keyword.or(self.scope.keyword),
            Form::Static(_) | Form::Triggered(_) => self.scope.keyword,
        }
    }
}

/// Combines the copies of each keyword in one object's abilities, and puts its definition after each that is left.
///
/// A keyword that a definition brings in is left out unless `keeps` passes it.
pub fn expand_keywords<G: Game>(host: &impl Host<G>, abilities: &mut Vec<Held>, keeps: impl Fn(&Held) -> bool) {
    let code = host.code();
    let height = |held: &Held| match &code[held.ability].form {
        Form::Keyword(used) => Some(code[used.keyword].height),
        Form::Static(_) | Form::Triggered(_) | Form::Played(_) => None,
    };
    let Some(highest) = abilities.iter().filter_map(height).max() else { return };
    for level in (0..=highest).rev() {
        let mut index = 0;
        while index < abilities.len() {
            if height(&abilities[index]) == Some(level) {
                combine(host, abilities, index);
                index +=
                    unfold(code, abilities, index, |inner| height(inner).is_none_or(|h| h < level && keeps(inner)));
            }
            index += 1;
        }
    }
}

/// Merges the later copies of the keyword at `first` into it.
fn combine<G: Game>(host: &impl Host<G>, abilities: &mut Vec<Held>, first: usize) {
    let code = host.code();
    let head = &code[abilities[first].ability];
    let Form::Keyword(used) = &head.form else { return };
    let keyword = &code[used.keyword];
    let number = |held: &Held| match &code[held.ability].form {
        Form::Keyword(used) => held.number.or_else(|| Some(host.amount(used.number.as_ref()?, held.scope.context()))),
        Form::Static(_) | Form::Triggered(_) | Form::Played(_) => None,
    };
    let mut total = number(&abilities[first]);
    // Copies with nothing to add up can only accumulate as abilities of their own.
    let adds = keyword.copies == Copies::Cumulative && total.is_some();
    if adds || keyword.copies == Copies::Isolated {
        for index in (first + 1..abilities.len()).rev() {
            let other = &code[abilities[index].ability];
            if matches!(&other.form, Form::Keyword(copy) if copy.keyword == used.keyword)
                && host.combines(&other.source.works, &head.source.works)
            {
                let copy = abilities.remove(index);
                total = total.map(|sum| if adds { sum.saturating_add(number(&copy).unwrap_or(0)) } else { sum });
            }
        }
        let scope = &mut abilities[first].scope;
        scope.key = Key::default().with(used.keyword.0, u32::MAX).with(scope.this.0, u32::MAX);
    }
    abilities[first].number = total.map(|sum| if adds && !keyword.may_be_negative { sum.max(0) } else { sum });
}

/// Puts the definition after the keyword at `index`, and returns its length.
fn unfold<G: Game>(code: &Code<G>, abilities: &mut Vec<Held>, index: usize, keeps: impl Fn(&Held) -> bool) -> usize {
    let head = &abilities[index];
    let Form::Keyword(used) = &code[head.ability].form else { return 0 };
    let Some(scope) = head.scope.call(used.keyword, head.number.unwrap_or(0), used.effect) else { return 0 };
    let within = head.within.or(Some(head.ability));
    let mut added = 0;
    for ability in code.unfolds_to(abilities[index].ability) {
        let mut inner = Held { ability: *ability, scope: scope.clone(), number: None, within };
        inner.scope.key = scope.key.with(ability.0, 0);
        if abilities.len() < MOST_ABILITIES && keeps(&inner) {
            added += 1;
            abilities.insert(index + added, inner);
        }
    }
    added
}
