//! Words that point at objects which are known already: "this unit", "it", "the chosen unit", "the rest".

use cardc_grammar::Rule;
use cardc_ir::swu::{CardType, Choice, Fate, Kind, Player, Reference, Role, Selector, Trait};

use super::noun::{Noun, Quantifier};
use super::{Lowered, Lowerer, Mood, ONE, kind, unbound};
use crate::english::{miscalled, ordinal};
use crate::parse::Phrase;
use crate::refusal::Refusal;

/// Objects that later words can point back at.
#[derive(Clone, Debug)]
pub(super) struct Mention {
    pub selector: Selector,
    /// The words by which they were picked out.
    pub description: Selector,
    /// The noun, or nothing if it could be one of several.
    pub head: &'static str,
    pub plural: bool,
    /// Whether "it" or "them" is likely to mean these.
    pub salient: bool,
    /// What was done to them, as in "the revealed card".
    pub role: &'static str,
    /// A player picked them.
    pub is_choice: bool,
}

pub(super) const HEADS: [&str; 8] = ["unit", "upgrade", "event", "card", "base", "leader", "resource", "token"];
pub(super) const ATTACHED: Selector = Selector::Is(Reference::Role(Role::Attached));

impl Mention {
    pub fn new(selector: Selector, head: &'static str, plural: bool) -> Self {
        Self { description: selector.clone(), selector, head, plural, salient: true, role: "", is_choice: false }
    }

    pub fn answers_to(&self, head: &str) -> bool {
        let is_token = head == "token" && self.description.conjuncts().contains(&Selector::Has(Trait::Token));
        self.head == head || head == "card" || self.head.is_empty() || is_token
    }
}

/// The fate that a participle such as "defeated" names.
pub(super) fn fate(participle: Phrase) -> Option<Fate> {
    participle.pick(&[
        ("created", Fate::Created),
        ("damaged", Fate::Damaged),
        ("defeated", Fate::Defeated),
        ("discarded", Fate::Discarded),
        ("drawn", Fate::Drawn),
        ("exhausted", Fate::Exhausted),
        ("exploited", Fate::Exploited),
        ("revealed", Fate::Revealed),
        ("searched", Fate::Searched),
    ])
}

impl Lowerer<'_> {
    pub(super) fn mention(&mut self, mention: Mention) {
        self.state.mentions.push(Mention { salient: mention.salient && !self.state.aside, ..mention });
    }

    /// Notes what has been done to the objects that were mentioned last.
    pub(super) fn tag(&mut self, role: &'static str) {
        if let Some(mention) = self.state.mentions.last().cloned() {
            self.state.mentions.push(Mention { role, is_choice: false, ..mention });
        }
    }

    pub(super) fn latest(&self, test: impl Fn(&Mention) -> bool) -> Option<Mention> {
        let mut found = self.state.mentions.iter().rev().filter(|mention| test(mention));
        found.clone().find(|mention| mention.salient).or_else(|| found.next()).cloned()
    }

    /// What "it" or "them" means, of those that `fit`.
    pub(super) fn pronoun(&self, phrase: Phrase, fit: impl Fn(&Mention) -> bool) -> Lowered<Mention> {
        let plural = ["them", "they", "their"].iter().any(|word| phrase.says(word));
        let found = self.latest(|mention| mention.plural == plural && fit(mention));
        found.map_or_else(|| unbound(phrase, "nothing that this could mean was chosen or named before it"), Ok)
    }

    /// The objects of "its" or "that unit's".
    pub(super) fn owner(&mut self, owner: Phrase) -> Lowered<Selector> {
        let Some(reference) = owner.children().next() else { return Ok(self.pronoun(owner, |_| true)?.selector) };
        let noun = self.reference(reference)?;
        self.mention(noun.mention());
        Ok(noun.selector)
    }

    pub(super) fn reference<'t>(&mut self, phrase: Phrase<'t>) -> Lowered<Noun<'t>> {
        let head = HEADS.into_iter().find(|head| phrase.says(head)).unwrap_or("unit");
        let mention = match phrase.rule() {
            Rule::swu_this => self.check_own_type(phrase).map(|()| Mention::new(Selector::THIS, head, false))?,
            Rule::swu_role if phrase.says("attached") => {
                self.check_attached(phrase)?;
                Mention::new(ATTACHED, head, false)
            }
            Rule::swu_role => {
                let attacks = phrase.says("attacker") || phrase.says("attacking");
                Mention::new(
                    Selector::Is(Reference::Role(if attacks { Role::Attacker } else { Role::Defender })),
                    head,
                    false,
                )
            }
            Rule::swu_top => return self.top_cards(phrase),
            Rule::swu_named_card => {
                let selector = Selector::and([kind(Kind::Card), self.chosen_name(phrase)?]);
                return Ok(Noun::new(phrase, selector, Quantifier::Every));
            }
            Rule::swu_rest => match self.state.rest.clone() {
                Some(rest) => {
                    Mention::new(rest, "", phrase.says("rest") || phrase.tokens().iter().any(|it| it.inflected))
                }
                None => return unbound(phrase, "no choice among several cards comes before this"),
            },
            Rule::swu_anaphor => self.anaphor(phrase)?,
            _ => self.pronoun(phrase, |_| true)?,
        };
        Ok(Noun::of(phrase, mention))
    }

    pub(super) fn chosen_name(&self, phrase: Phrase) -> Lowered<Selector> {
        let chosen = self.state.name.map(|slot| Selector::Has(Trait::ChosenName(slot)));
        chosen.map_or_else(|| unbound(phrase, "no card was named before this"), Ok)
    }

    fn top_cards<'t>(&mut self, phrase: Phrase<'t>) -> Lowered<Noun<'t>> {
        let count = self.count_in(phrase)?.unwrap_or(ONE);
        let player = match phrase.child(Rule::swu_possessor) {
            Some(possessor) => self.possessor(possessor)?,
            None if self.state.mood == Mood::Effect => Player::Slot(self.choose(Choice::Player)),
            None => return phrase.refuse("say whose deck this is"),
        };
        let plural = count != ONE;
        let selector = Selector::Has(Trait::Top { player, count: Box::new(count) });
        Ok(Noun { plural, head: "card", ..Noun::new(phrase, selector, Quantifier::Every) })
    }

    fn anaphor(&mut self, phrase: Phrase) -> Lowered<Mention> {
        let plural =
            phrase.says("those") || phrase.descendants(Rule::swu_noun).iter().any(|it| it.tokens()[0].inflected);
        let (head, tests) = match phrase.child(Rule::swu_group) {
            Some(group) => self.plain_description(group)?,
            None => (self.head(phrase.need(Rule::swu_noun)?).0, Vec::new()),
        };
        let fits = |mention: &Mention| {
            let described = tests.iter().all(|test| mention.description.conjuncts().contains(test));
            let is_unnamed = matches!(mention.selector, Selector::Is(Reference::This | Reference::Affected));
            !is_unnamed && mention.answers_to(head) && described
        };
        let participle = phrase.child(Rule::swu_participle);
        let role = participle.map(Phrase::first_word).or(phrase.says("played").then_some("played"));
        let mentions = &self.state.mentions;
        // In "a friendly unit captures that unit", the two differ.
        let is_subject =
            |it: &Mention| self.state.subject.as_ref().is_some_and(|subject| subject.selector == it.selector);
        let last = |test: &dyn Fn(&Mention) -> bool| {
            let mut found = mentions.iter().rev().filter(|it| fits(it) && test(it));
            found.clone().find(|it| !is_subject(it)).or_else(|| found.next()).cloned()
        };
        let found = match (ordinal(phrase), role) {
            (Some(index), Some("chosen")) => mentions.iter().filter(|it| it.is_choice).nth(index).cloned(),
            (Some(_), _) => return phrase.refuse("only what was chosen can be numbered"),
            (None, Some("chosen")) => {
                last(&|it| it.role == "chosen" && it.plural == plural).or_else(|| last(&|it| it.is_choice))
            }
            (None, Some(role)) => last(&|it| it.role == role),
            (None, None) => last(&|it| it.plural == plural),
        };
        let message = || format!("no {head} like this was chosen or named before it");
        found.map_or_else(|| unbound(phrase, &message()), |found| Ok(Mention { is_choice: false, ..found }))
    }

    fn check_own_type(&self, this: Phrase) -> Lowered<()> {
        let Some(face) = self.context.face.filter(|_| !self.granted) else { return Ok(()) };
        let fits = match CardType::ALL.into_iter().find(|it| this.says(&it.name().to_lowercase())) {
            Some(CardType::Unit) => {
                matches!(face.card_type, CardType::Unit | CardType::Leader) && !self.state.on_upgrade
            }
            Some(CardType::Upgrade) => self.state.on_upgrade,
            Some(called) => face.card_type == called,
            None => true,
        };
        let other = if self.state.on_upgrade { r#""attached unit""# } else { r#""a friendly unit""# };
        if fits { Ok(()) } else { miscalled(this, other) }
    }

    fn check_attached(&self, phrase: Phrase) -> Lowered<()> {
        let is_upgrade = |face: &cardc_ir::swu::Face| face.card_type == CardType::Upgrade || self.state.on_upgrade;
        if self.context.face.is_some_and(|face| !is_upgrade(face)) {
            let message = "only an upgrade has an attached unit";
            return Err(Refusal::against_rules("wrong-card-type", phrase.range(), message));
        }
        Ok(())
    }
}
