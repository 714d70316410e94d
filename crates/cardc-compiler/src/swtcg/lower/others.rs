//! What "other" leaves out.

use super::mentions::{Grip, Mention};
use super::{Lowered, Lowerer, unbound};
use crate::parse::Phrase;
use cardc_ir::swtcg::{Player, Selector, Trait};

impl Lowerer<'_> {
    /// What "other" leaves out: the last single object that the text has named, or else this card.
    pub(super) fn other(&self, phrase: Phrase) -> Lowered<Selector> {
        let rival =
            self.state.whose.as_ref().map(|whose| if *whose == Player::You { Player::Opponent } else { Player::You });
        let is_rival = |m: &Mention| {
            rival.clone().is_some_and(|rival| m.described.conjuncts().contains(&Selector::ControlledBy(rival)))
        };
        // A card that a cost has discarded is no unit, and "another Droid" is said only beside a Droid.
        let is_card = |m: &Mention| {
            m.later_roles.contains(&"discarded")
                && m.described.conjuncts().contains(&Selector::Has(Trait::In(cardc_ir::swtcg::Place::Hand)))
        };
        let is_unlike = |m: &Mention| {
            m.selector == Selector::Is(cardc_ir::Reference::Affected)
                && !self.state.subtypes.iter().all(|it| m.is_known_as(&Selector::Has(Trait::Subtype(it.clone()))))
        };
        let is_strangers = |m: &Mention| {
            self.state.whose == Some(Player::You)
                && matches!(m.role, Some("damaged" | "attacked"))
                && !m.described.conjuncts().contains(&Selector::ControlledBy(Player::You))
        };
        let is_gear = |m: &Mention| {
            m.is_own_card() && self.is_on(cardc_ir::swtcg::CardType::Equipment) && !self.state.names_equipment
        };
        let is_single = |m: &Mention| {
            m.grip == Grip::Firm
                && (!m.plural || m.role == Some("chosen"))
                && !is_rival(m)
                && !is_card(m)
                && !is_unlike(m)
                && !is_strangers(m)
                && !is_gear(m)
        };
        if self.granted && self.state.names_equipment {
            return Ok(Selector::Is(cardc_ir::Reference::Grantor).negated());
        }
        match self.state.mentions.latest(is_single) {
            Some(mention) => Ok(mention.selector.clone().negated()),
            None if self.is_spent() && !self.state.names_card => {
                unbound(phrase, "nothing comes before this for it to differ from")
            }
            None => Ok(Selector::THIS.negated()),
        }
    }
}
