//! What follows "can't".

use cardc_grammar::Rule as Syntax;
use cardc_ir::swtcg::{DamagePattern, Deed, Place, Player, Rule, Selector};

use super::actions::resource;
use super::keywords::keyword_name;
use super::noun::Range;
use super::qualifiers::any_unit;
use super::rules::{any_card, of_player};
use super::{Lowered, Lowerer};
use crate::english::number;
use crate::parse::Phrase;

impl Lowerer<'_> {
    pub(super) fn bans(&mut self, deed: Phrase, subject: Option<&Selector>) -> Lowered<Vec<Rule>> {
        if let (Some(units), Some(nominal)) = (subject, deed.child(Syntax::nominal)) {
            self.pass_over_on_it(nominal);
            let (count, carried) = (number(deed.need(Syntax::number)?), self.nominal(nominal, Range::Play)?.selector);
            return Ok(vec![Rule::CarryAtMost { units: units.clone(), count, carried }]);
        }
        let using = deed
            .child(Syntax::purpose)
            .filter(|it| it.says("attack") || it.says("deploy"))
            .or(deed.says("using").then_some(deed));
        let deeds = if let Some(purpose) = using {
            let names = deed.child(Syntax::keyword_names).unwrap_or(deed).all(Syntax::keyword_name).map(keyword_name);
            let deeds = self.purposes(purpose, subject)?;
            names
                .flat_map(|keyword| {
                    deeds.iter().map(move |deed| Deed::Using { deed: Box::new(deed.clone()), keyword: keyword.clone() })
                })
                .collect()
        } else if let Some(names) = deed.child(Syntax::keyword_names) {
            names
                .all(Syntax::keyword_name)
                .map(|name| self.keyword_use(deed, keyword_name(name), subject))
                .collect::<Lowered<_>>()?
        } else if let Some(arenas) = deed.child(Syntax::arenas) {
            self.entries(deed, arenas, subject)?
        } else if let Some(subject) = subject {
            vec![self.object_deed(deed, subject.clone())?]
        } else {
            vec![self.player_deed(deed)?]
        };
        Ok(deeds.into_iter().map(Rule::Forbid).collect())
    }

    /// What a keyword can't be used for.
    fn purposes(&mut self, purpose: Phrase, subject: Option<&Selector>) -> Lowered<Vec<Deed>> {
        if let Some(arenas) = purpose.child(Syntax::arenas) {
            return self.entries(purpose, arenas, subject);
        }
        let attacker = subject.cloned().unwrap_or_else(|| of_player(any_unit(), &self.state.actor));
        Ok(vec![Deed::Attack { attacker, defender: self.tests(purpose.need(Syntax::objects)?, Range::Play)? }])
    }

    fn object_deed(&mut self, deed: Phrase, subject: Selector) -> Lowered<Deed> {
        let objects = self.optional_tests(deed.child(Syntax::objects), Range::Play)?;
        let says = |word| deed.says(word);
        Ok(match (deed.first_word(), objects) {
            ("be", by) if says("attacked") => Deed::Attack { attacker: by.unwrap_or_else(any_unit), defender: subject },
            ("be", _) if says("played") || says("completed") || says("deployed") => {
                Deed::Play { player: Player::Anyone, cards: subject }
            }
            ("be", _) if says("disrupted") => Deed::Disrupt { cards: subject },
            ("be", _) if says("rearranged") => Deed::Restack { units: subject },
            ("be", _) if says("retreated") => Deed::Retreat { units: subject },
            ("be", _) if says("untapped") => Deed::Untap { units: subject },
            ("be", _) => {
                Deed::Board { cards: subject, units: self.test(deed.need(Syntax::noun_phrase)?, Range::Play)? }
            }
            ("attack", defender) => Deed::Attack { attacker: subject, defender: defender.unwrap_or_else(any_unit) },
            ("retreat", None) => {
                let from = deed.child(Syntax::source).map(|source| self.places_test(source.nth(0)?)).transpose()?;
                Deed::Retreat { units: Selector::and(from.into_iter().chain([subject])) }
            }
            ("pilot", Some(units)) => Deed::Board { cards: subject, units },
            ("untap", None) => Deed::Untap { units: subject },
            (_, None) if says("activated") => Deed::Activate { player: Player::Anyone, units: subject },
            _ => return deed.refuse("this is something that a player does, not a card"),
        })
    }

    fn player_deed(&mut self, deed: Phrase) -> Lowered<Deed> {
        let player = self.state.actor.clone();
        let word = deed.first_word();
        let plays = ["play", "deploy", "complete"].contains(&word) && !deed.says("activated");
        let objects =
            self.optional_tests(deed.child(Syntax::objects), if plays { Range::Cards } else { Range::Play })?;
        let own = |objects: Option<Selector>| of_player(objects.unwrap_or_else(any_unit), &player);
        Ok(match word {
            "attack" => Deed::Attack { attacker: own(None), defender: objects.unwrap_or_else(any_unit) },
            "retreat" if !deed.has(Syntax::source) => Deed::Retreat { units: own(objects) },
            "untap" => Deed::Untap { units: own(objects) },
            "tap" => Deed::Tap { player, cards: objects.unwrap_or_else(any_unit) },
            "look" => Deed::Look { player, cards: objects.unwrap_or_else(any_card) },
            "put" | "remove" => {
                let counter = super::amounts::counter(deed.need(Syntax::counter)?);
                Deed::Counters { player, counter, added: word == "put", on: objects.unwrap_or_else(any_card) }
            }
            "rearrange" => Deed::Restack { units: own(objects) },
            "spend" => Deed::Spend { player, resource: resource(deed.need(Syntax::resource)?) },
            "gain" => Deed::Gain { player, resource: resource(deed.need(Syntax::resource)?) },
            "lose" => Deed::LoseGame { player },
            _ if plays => Deed::Play { player, cards: objects.unwrap_or_else(any_card) },
            _ if deed.says("activated") => Deed::Activate { player, units: objects.unwrap_or_else(any_unit) },
            _ => return deed.refuse("this is said of a card, not of a player"),
        })
    }

    fn keyword_use(&mut self, deed: Phrase, keyword: String, subject: Option<&Selector>) -> Lowered<Deed> {
        let player = if subject.is_some() { Player::Anyone } else { self.state.actor.clone() };
        let Some(purpose) = deed.child(Syntax::purpose) else {
            return Ok(Deed::Use { player, cards: subject.cloned().unwrap_or_else(any_card), keyword });
        };
        let users = subject.cloned().unwrap_or_else(any_unit);
        if purpose.says("prevent") {
            let pattern = self.damage_pattern(purpose)?;
            let to = Selector::and(pattern.to.into_iter().chain([of_player(users, &player)]));
            return Ok(Deed::Prevent { damage: DamagePattern { to: Some(to), ..pattern }, keyword: Some(keyword) });
        }
        let cards = match (purpose.child(Syntax::places), purpose.child(Syntax::objects)) {
            (Some(places), _) => Selector::and([users, self.places_test(places)?]),
            (_, Some(objects)) if subject.is_none() && purpose.says("of") => self.tests(objects, Range::Play)?,
            _ => return purpose.refuse("a keyword can't be barred for this purpose alone"),
        };
        Ok(Deed::Use { player, cards, keyword })
    }

    fn entries(&mut self, deed: Phrase, arenas: Phrase, subject: Option<&Selector>) -> Lowered<Vec<Deed>> {
        let cards = match (subject, self.optional_tests(deed.child(Syntax::objects), Range::Play)?) {
            (Some(cards), None) => cards.clone(),
            (None, Some(cards)) => of_player(cards, &self.state.actor),
            _ => return deed.refuse("say which units can't move"),
        };
        let sources = match deed.child(Syntax::source) {
            Some(source) => self.places(source.nth(0)?)?.into_iter().map(|(place, _)| Some(place)).collect(),
            None => vec![arenas.says("another").then_some(Place::AnyArena)],
        };
        let mut deeds = Vec::new();
        for to in if arenas.says("another") { vec![Place::AnyArena] } else { self.arenas(arenas)? } {
            let arena = if let Place::Arena(arena) = to { Some(arena) } else { None };
            deeds.extend(sources.iter().map(|from| Deed::Enter {
                cards: cards.clone(),
                from: from.clone(),
                arena: arena.clone(),
            }));
        }
        Ok(deeds)
    }
}
