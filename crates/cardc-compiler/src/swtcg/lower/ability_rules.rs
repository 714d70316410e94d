//! Rules about what it takes to play abilities: their costs, and bans on them.

use cardc_grammar::Rule as Syntax;
use cardc_ir::Comparison;
use cardc_ir::swtcg::{Amount, Continuous, Deed, Duration, Modifier, Player, Resource, Rule};

use super::actions::resource;
use super::keywords::keyword_name;
use super::noun::Range;
use super::qualifiers::any_unit;
use super::rules::{any_card, of_player};
use super::{Lowered, Lowerer};
use crate::english::number;
use crate::parse::Phrase;

impl Lowerer<'_> {
    pub(super) fn abilities_rule(&mut self, verb: Phrase) -> Lowered<Vec<Rule>> {
        if let Some(whose) = verb.child(Syntax::possessor) {
            return Ok(vec![Rule::Forbid(Deed::Disrupt { cards: of_player(any_card(), &self.possessor(whose)?) })]);
        }
        let mut deeds = Vec::new();
        if let Some(nominal) = verb.child(Syntax::nominal) {
            let player = nominal
                .child(Syntax::possessor)
                .map(|whose| self.possessor(whose))
                .transpose()?
                .unwrap_or(Player::Anyone);
            deeds.push(Deed::Play { player: Player::Anyone, cards: self.nominal(nominal, Range::Cards)?.selector });
            deeds.push(Deed::Activate { player, units: any_unit() });
        }
        for abilities in verb.all(Syntax::abilities) {
            let player = abilities
                .child(Syntax::possessor)
                .map(|whose| self.possessor(whose))
                .transpose()?
                .unwrap_or(Player::Anyone);
            let holder = abilities
                .children()
                .find(|child| ![Syntax::possessor, Syntax::keyword_names, Syntax::priced].contains(&child.rule()));
            let units = match holder {
                Some(holder) if holder.rule() == Syntax::objects => Some(self.source(holder)?),
                Some(holder) if holder.rule() == Syntax::nominal => Some(self.nominal(holder, Range::Play)?.selector),
                Some(holder) => Some(self.referent(holder, Range::Play, super::noun::Position::Subject)?.selector),
                None => None,
            };
            match abilities.child(Syntax::keyword_names) {
                Some(names) => deeds.extend(names.all(Syntax::keyword_name).map(|name| Deed::Use {
                    player: player.clone(),
                    cards: units.clone().unwrap_or_else(any_card),
                    keyword: keyword_name(name),
                })),
                None => deeds.push(Deed::Activate { player, units: units.unwrap_or_else(any_unit) }),
            }
        }
        match verb.child(Syntax::costs) {
            Some(costs) if costs.has(Syntax::objects) || costs.says("deploy") => {
                costs.refuse("an ability is played, not deployed or attached")
            }
            Some(costs) => self.surcharges(costs, deeds, verb.contains(Syntax::priced)),
            None if verb.contains(Syntax::priced) => verb.refuse("abilities can't be barred by their cost"),
            None if verb.says("disrupted") => {
                let immune = |deed| match deed {
                    Deed::Activate { player, units } => {
                        Ok(Rule::Forbid(Deed::Disrupt { cards: of_player(units, &player) }))
                    }
                    _ => verb.refuse("only all of a unit's activated abilities can be kept from disrupts"),
                };
                deeds.into_iter().map(immune).collect()
            }
            None => Ok(deeds.into_iter().map(Rule::Forbid).collect()),
        }
    }

    /// Reads "... that cost 1 or more Force can't cost less than 1 Force" into the discounts before it, if it is such a
    /// clause. Each of those comes with its duration.
    pub(super) fn sets_floor(
        &mut self,
        clause: Phrase,
        verb: Phrase,
        earlier: Vec<(&mut Continuous, Option<&Duration>)>,
    ) -> Lowered<bool> {
        let Some(words) = verb.descendants(Syntax::cost_floor).pop() else { return Ok(false) };
        let cards = self.optional_tests(clause.child(Syntax::subject), Range::Cards)?;
        let lasts = clause.child(Syntax::duration).map(|duration| self.duration(duration)).transpose()?;
        let least = number(words.need(Syntax::number)?);
        let agrees = self.bound(words.need(Syntax::bound)?)? == (Comparison::AtLeast, Amount::Number(least))
            && clause.first_word() != "1";
        let mut found = false;
        for (effect, _) in
            earlier.into_iter().filter(|(_, duration)| agrees && (lasts.is_none() || lasts.as_ref() == *duration))
        {
            let Modifier::Rule(Rule::Cost { deed, floor, .. }) = &mut effect.modifier else { continue };
            if match deed {
                Deed::Play { cards: discounted, .. } if cards.is_some() => cards.as_ref() == Some(discounted),
                _ => cards.is_none(),
            } {
                (*floor, found) = (least, true);
            }
        }
        if found {
            Ok(true)
        } else {
            verb.refuse("a lowest cost must follow a discount on the same things, for the same time")
        }
    }

    pub(super) fn surcharges(&mut self, costs: Phrase, deeds: Vec<Deed>, only_if_due: bool) -> Lowered<Vec<Rule>> {
        let floor =
            costs.child(Syntax::floor).and_then(|floor| floor.all(Syntax::number).next_back()).map_or(0, number);
        let mut rules = Vec::new();
        for surcharge in costs.all(Syntax::surcharge) {
            let by = self.count(surcharge)?.times(if surcharge.says("less") { -1 } else { 1 });
            let resource = surcharge.child(Syntax::resource).map_or(Resource::BuildPoints, resource);
            rules.extend(deeds.iter().map(|deed| Rule::Cost {
                deed: deed.clone(),
                resource,
                by: by.clone(),
                floor,
                only_if_due,
            }));
        }
        Ok(rules)
    }
}
