//! A card on which a continuous change shows.

use cardc_ir::swtcg::{Alteration, Amount, Change, Copied, Feature, Loss, Selector, Trait};
use cardc_swtcg::{CardId, Position};

use super::prop::{self, Trick};
use super::{Opening, Stage};
use crate::trial::stage::{Conditions, Effects, Selectors, Stagehand};

impl Stage<'_> {
    pub fn show_changes(&mut self, card: CardId, changes: &[Change]) {
        if let Some(change) = self.one_of(changes) {
            self.within(|scope| scope.affected = card, |stage| stage.change(card, change));
        }
    }

    fn change(&mut self, card: CardId, change: &Change) {
        match change {
            Change::Grant(ability) => self.exercise(card, ability),
            Change::Lose(Loss::Keyword(name)) => self.use_keyword(card, name),
            Change::Lose(Loss::Ability(ability)) => {
                self.give(card, Some(("(the ability that is lost)".into(), (**ability).clone())));
                self.exercise(card, ability);
            }
            Change::Lose(Loss::AllBut(_)) => self.give(card, Some(prop::bonus())),
            Change::Game(alteration) => self.alteration(card, alteration),
            // A keyword's definition is filled in before it is staged.
            Change::Parameter => {}
        }
    }

    fn alteration(&mut self, card: CardId, alteration: &Alteration) {
        match alteration {
            Alteration::Add(_, amount) | Alteration::Set(_, amount) => self.raise(amount),
            Alteration::Copy { from, part } => {
                let model = self.cast(from);
                match part {
                    Copied::Abilities | Copied::ActivatedAbilities => _ = self[model].trick.get_or_insert(Trick::Draw),
                    Copied::PilotAbilities => self.give(model, Some(prop::pilot())),
                    Copied::Subtypes => self.fit(model, &Selector::Has(Trait::Subtype("Model".into())), true),
                }
            }
            Alteration::Control(player) => {
                let other = self.some_player(player).opponent();
                self[card].wish_side(Some(other));
            }
            Alteration::UnitType(arena) => {
                self[card].barred_types.push(arena.unit_type());
                if self.coin() {
                    self[card].wish_position(Position::BuildZone);
                    self.reach(Opening::Build);
                }
            }
            Alteration::LoseSubtype(phrase) => self.fit(card, &Selector::Has(Trait::Subtype(phrase.clone())), true),
            Alteration::CannotGain(feature) => self.press(card, feature, true),
            Alteration::CannotLose(feature) => self.press(card, feature, false),
            Alteration::Subtype(_) | Alteration::ChosenSubtype(_) | Alteration::ChosenAbility(_) => {}
        }
    }

    /// Another card is to try to give the card that feature, or to take it away.
    fn press(&mut self, card: CardId, feature: &Feature, gives: bool) {
        match feature {
            Feature::Stat(stat) => {
                let by = if gives { 1 } else { -1 };
                let predicate = format!("gets {by:+} {}.", format!("{stat:?}").to_lowercase());
                self.add_bearer(prop::aura(&predicate, Change::Game(Alteration::Add(*stat, Amount::Number(by)))));
            }
            Feature::Keyword(name) if gives => {
                if let Some((text, ability)) = prop::keyword(name, self.pool) {
                    self.exercise(card, &ability);
                    self.add_bearer(prop::aura(&format!("gets '{text}'."), Change::Grant(ability)));
                }
            }
            Feature::Keyword(name) => {
                self.use_keyword(card, name);
                self.add_bearer(prop::aura(&format!("loses {name}."), Change::Lose(Loss::Keyword(name.clone()))));
            }
        }
    }
}
