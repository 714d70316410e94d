//! Cards that have a trait, or lack it.

use cardc_interp::CardId;
use cardc_ir::swu::{Arena, Aspect, Attribute, CardType, Fate, Kind, Selector, Trait, Zone};
use cardc_swu::opponent;

use super::actor::Place;
use super::prop::{self, Trick};
use super::{Bound, Stage};
use crate::trial::SUBJECT;
use crate::trial::stage::{Conditions, Selectors, Stagehand};

impl Stage<'_> {
    pub fn card_with(&mut self, test: &Trait) -> Option<CardId> {
        let fight = self.fight.map(|index| self.fights[index]).unwrap_or_default();
        match test {
            Trait::Attacking { .. } => fight.attacker,
            Trait::Defending { .. } => fight.defender,
            Trait::Carrying(carried) if **carried == Selector::THIS => Some(self.host_of(self.scope.this)),
            Trait::ThisWay(Fate::Defeated) => {
                self.fated.get(&Fate::Defeated).or(self.fated.get(&Fate::Damaged)).copied()
            }
            Trait::ThisWay(fate) => self.fated.get(fate).copied(),
            Trait::Top { player, .. } => {
                let side = self.player(player);
                self.ids().find(|&card| self[card].place == Some(Place::Deck) && self[card].side == side)
            }
            _ => None,
        }
    }

    /// Each player has one base and one leader, so those serve again.
    pub fn stand_in(&mut self, selector: &Selector) -> CardId {
        let parts = selector.conjuncts();
        let has = |test: Trait| parts.contains(&Selector::Has(test));
        let controller =
            parts.iter().find_map(|part| if let Selector::ControlledBy(it) = part { Some(it) } else { None });
        let named = controller.and_then(|player| self.player(player));
        if has(Trait::Kind(Kind::Base)) || has(Trait::Type(CardType::Base)) {
            let side = named.or(self.lean).unwrap_or_else(|| self.any_seat());
            return self.bases[side];
        }
        if has(Trait::Leader) || has(Trait::Type(CardType::Leader)) {
            let is_meant = |card: &CardId| self[*card].is(CardType::Leader) && self[*card].side == named;
            if let Some(leader) = self.ids().find(is_meant) {
                return leader;
            }
        }
        self.known_or_new(selector)
    }

    pub fn grant(&mut self, card: CardId, wanted: &Trait) {
        match wanted {
            Trait::Kind(Kind::Unit) => self.make_unit(card),
            Trait::Kind(Kind::Upgrade) => {
                self[card].wish_type(CardType::Upgrade);
                self[card].wish_place(Place::Attached);
            }
            Trait::Kind(Kind::Resource) => self[card].wish_place(Place::Resource),
            Trait::Kind(Kind::Base | Kind::InPlay | Kind::Card) => {}
            Trait::Type(card_type) => self[card].wish_type(*card_type),
            Trait::Leader => self[card].wish_type(CardType::Leader),
            Trait::Keyword(name) => self.teach(card, Trick::Keyword(name.clone())),
            Trait::AnyKeyword => {
                let known = self.pool.keywords.iter().find(|it| prop::keyword(&it.name, self.pool).is_some());
                known.into_iter().for_each(|known| self.teach(card, Trick::Keyword(known.name.clone())));
            }
            Trait::WhenDefeated => self.teach(card, Trick::LastWords),
            Trait::Exhausted => _ = self[card].exhausted.get_or_insert(true),
            Trait::In(zone) => self.put_in(card, *zone),
            Trait::InArena(arena) => {
                let arena = self.arena_meant(arena);
                self.stand(card, arena);
            }
            Trait::OwnedBy(player) => self[card].owner = self[card].owner.or(self.player(player)),
            Trait::Attacking { target, using } => {
                using.iter().for_each(|keyword| self.use_keyword(card, keyword));
                let index = self.fight(Some(card), None);
                if let Some(target) = target {
                    let defender = self.opposing(card, self.fights[index].defender, target);
                    self.fight(Some(card), Some(defender));
                }
            }
            Trait::Defending { attacker } => {
                let index = self.fight(None, Some(card));
                if let Some(attacker) = attacker {
                    let attacker = self.opposing(card, self.fights[index].attacker, attacker);
                    self.fight(Some(attacker), Some(card));
                }
            }
            Trait::Carrying(carried) => {
                let upgrade = self.cast(carried);
                self.attach(upgrade, card);
            }
            Trait::On(units) => {
                let unit = self.recast(self[card].host, units);
                self.attach(card, unit);
            }
            Trait::Fits(upgrade) => {
                let upgrade = self.meant(upgrade);
                self.suit(card, upgrade);
            }
            Trait::Guarding => {
                let captive = self.add();
                self.put_in(captive, Zone::Captured);
                self[captive].host = Some(card);
            }
            Trait::GuardedBy(guards) => {
                self.put_in(card, Zone::Captured);
                self[card].host = Some(self.recast(self[card].host, guards));
            }
            Trait::Shares(attribute, others) => {
                let model = self.cast(others);
                self.share(card, model, *attribute);
            }
            Trait::Top { player, count } => {
                let side = self.player(player);
                self[card].wish_side(side);
                self[card].wish_place(Place::Deck);
                self.raise(count);
            }
            Trait::ThisWay(fate) => self.meet(card, *fate),
            Trait::ChosenName(slot) => {
                if let Some(Bound::Trait(named)) = self.scope.slots.get(slot).cloned() {
                    self.grant(card, &named);
                }
            }
            Trait::Subtype(_) | Trait::Aspect(_) | Trait::Named(_) | Trait::Unique | Trait::Token | Trait::OddCost
                if self[card].is_printed => {}
            Trait::Subtype(name) if self[card].traits.contains(name) => {}
            Trait::Subtype(name) => self[card].traits.push(name.clone()),
            Trait::Aspect(aspect) if self[card].aspects.contains(aspect) => {}
            Trait::Aspect(aspect) => self[card].aspects.push(*aspect),
            Trait::Named(title) => match prop::token(title, self.pool) {
                Some(token) => self[card].print(&token.face),
                None => _ = self[card].title.get_or_insert_with(|| title.clone()),
            },
            Trait::Unique => self[card].is_unique = true,
            Trait::Token => self[card].is_token = true,
            Trait::OddCost => _ = self[card].cost.get_or_insert(3),
        }
    }

    /// A stand-in has nothing that was not wished for, so most traits need no denying.
    pub fn deny(&mut self, card: CardId, unwanted: &Trait) {
        match unwanted {
            Trait::Type(card_type) => self[card].barred_types.push(*card_type),
            Trait::Leader => self[card].barred_types.push(CardType::Leader),
            Trait::Exhausted => _ = self[card].exhausted.get_or_insert(false),
            Trait::InArena(arena) => {
                let arena = self.arena_meant(arena);
                self.stand(card, other_arena(arena));
            }
            Trait::OwnedBy(player) => self[card].owner = self[card].owner.or(self.player(player).map(opponent)),
            Trait::Kind(_)
            | Trait::Subtype(_)
            | Trait::Aspect(_)
            | Trait::Named(_)
            | Trait::ChosenName(_)
            | Trait::Keyword(_)
            | Trait::AnyKeyword
            | Trait::WhenDefeated
            | Trait::Unique
            | Trait::Token
            | Trait::OddCost
            | Trait::In(_)
            | Trait::Attacking { .. }
            | Trait::Defending { .. }
            | Trait::Carrying(_)
            | Trait::On(_)
            | Trait::Fits(_)
            | Trait::Guarding
            | Trait::GuardedBy(_)
            | Trait::Shares(..)
            | Trait::Top { .. }
            | Trait::ThisWay(_) => {}
        }
    }

    /// The card that fights `card`, which `holder` may be already.
    pub fn opposing(&mut self, card: CardId, holder: Option<CardId>, selector: &Selector) -> CardId {
        let side = opponent(self[card].side.or(self[card].lean).unwrap_or(self.scope.you));
        let outer = self.lean.replace(side);
        let foe = self.recast(holder, selector);
        self.lean = outer;
        foe
    }

    pub fn put_in(&mut self, card: CardId, zone: Zone) {
        self[card].wish_place(match zone {
            Zone::Hand => Place::Hand,
            Zone::Deck => Place::Deck,
            Zone::DiscardPile => Place::Discard,
            Zone::Captured => Place::Captured,
        });
    }

    fn meet(&mut self, card: CardId, fate: Fate) {
        match fate {
            Fate::Defeated => _ = self[card].remaining_hp.get_or_insert(1),
            Fate::Drawn | Fate::Revealed | Fate::Searched | Fate::Discarded => {
                let you = self.scope.you;
                self[card].wish_place(Place::Deck);
                self[card].lean.get_or_insert(you);
            }
            Fate::Exploited => self.exploit(card),
            Fate::Created | Fate::Damaged | Fate::Exhausted => {}
        }
    }

    pub fn exploit(&mut self, unit: CardId) {
        let you = self.scope.you;
        self.make_unit(unit);
        self[unit].wish_side(Some(you));
        self.plan.exploits = true;
        self.plan.choices.push(cardc_swu::Move::Card(unit));
    }

    /// The two cards are to have a title, trait, aspect or cost in common.
    pub fn share(&mut self, card: CardId, model: CardId, attribute: Attribute) {
        let (card, model) = if self[card].is_printed || card == SUBJECT { (model, card) } else { (card, model) };
        let known = &self[model];
        let common = match attribute {
            Attribute::Name => Trait::Named(known.title.clone().unwrap_or_else(|| "Namesake".to_owned())),
            Attribute::Subtype => Trait::Subtype(known.traits.first().cloned().unwrap_or_else(|| "Trooper".to_owned())),
            Attribute::Aspect => Trait::Aspect(known.aspects.first().copied().unwrap_or(Aspect::Cunning)),
            Attribute::Cost => {
                let cost = *self[model].cost.get_or_insert(2);
                self[card].cost.get_or_insert(cost);
                return;
            }
        };
        [card, model].into_iter().for_each(|card| self.grant(card, &common));
    }
}

pub(super) fn other_arena(arena: Arena) -> Arena {
    match arena {
        Arena::Ground => Arena::Space,
        Arena::Space => Arena::Ground,
    }
}

/// Whether it says what a card is, whose it is or where.
pub(super) fn is_plain(test: &Selector) -> bool {
    matches!(
        test,
        Selector::ControlledBy(_)
            | Selector::Has(Trait::Kind(_) | Trait::Type(_) | Trait::Named(_) | Trait::Leader | Trait::In(_))
    )
}
