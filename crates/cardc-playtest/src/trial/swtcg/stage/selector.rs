//! Cards that have a trait, or lack it.

use cardc_ir::swtcg::{Affiliation, Arena, Attribute, CardType, Face, Kind, Place, Selector, Trait};
use cardc_swtcg::{CardId, Position};

use super::{Bound, Stage, prop};
use crate::trial::stage::{Conditions, Selectors, Stagehand};

impl Stage<'_> {
    pub fn card_with(&mut self, test: &Trait) -> Option<CardId> {
        match test {
            Trait::Attacking { .. } => self.attacker,
            Trait::NotedBy(_) => self.noted,
            Trait::Defending { .. } | Trait::Doomed => self.defender,
            Trait::Carrying(carried) if **carried == Selector::THIS => Some(self.host_of(self.scope.this)),
            _ => None,
        }
    }

    pub fn grant(&mut self, card: CardId, wanted: &Trait) {
        let is_printed = self[card].is_printed;
        match wanted {
            Trait::Kind(Kind::Location) => self[card].wish_type(CardType::Location),
            Trait::Kind(Kind::Equipment) => self[card].wish_type(CardType::Equipment),
            Trait::Kind(Kind::Card) => {}
            Trait::Kind(Kind::Unit | Kind::UnitOrPilot) | Trait::UnitType => {
                self[card].barred_types.extend(CardType::ALL.into_iter().filter(|it| it.arena().is_none()));
            }
            Trait::Type(card_type) => self[card].wish_type(*card_type),
            Trait::ForArena(_) | Trait::Side(_) | Trait::Subtype(_) | Trait::Named(_) | Trait::Unique if is_printed => {
            }
            Trait::ForArena(arena) => self[card].arenas.push(*arena),
            Trait::Side(side) => _ = self[card].affiliation.get_or_insert(*side),
            Trait::Subtype(phrase) => {
                let subtypes = &mut self[card].subtypes;
                let new: Vec<String> =
                    phrase.split(' ').map(String::from).filter(|it| !subtypes.contains(it)).collect();
                subtypes.extend(new);
                if let Some(card_type) = self.only_type(card) {
                    self[card].wish_type(card_type);
                }
            }
            Trait::TitleHas(_) | Trait::MultiArena if is_printed => {}
            Trait::MultiArena => {
                for card_type in [CardType::Ground, CardType::Space, CardType::Character] {
                    let actor = &mut self[card];
                    let is_open = !actor.is(card_type) && !actor.barred_types.contains(&card_type);
                    if actor.types.len() < 2 && actor.may_be_unit() && is_open {
                        actor.types.push(card_type);
                    }
                }
            }
            Trait::Named(title) | Trait::TitleHas(title) => _ = self[card].title.get_or_insert_with(|| title.clone()),
            Trait::Unique => _ = self[card].version.get_or_insert_with(|| "A".into()),
            Trait::Chosen(slot) => {
                if let Some(Bound::Trait(chosen)) = self.scope.slots.get(slot).cloned() {
                    self.grant(card, &chosen);
                }
            }
            Trait::Keyword(name) => self.give(card, prop::keyword(name, self.pool)),
            Trait::Tapped | Trait::FreeToUntap => _ = self[card].tapped.get_or_insert(true),
            Trait::In(place) => self.place(card, place),
            Trait::PartiallyBuilt if self[card].position == Some(Position::BuildZone) && !is_printed => {
                self[card].position = Some(Position::PartiallyBuilt);
            }
            Trait::PartiallyBuilt => self[card].wish_position(Position::PartiallyBuilt),
            Trait::Attacking { defender, using } => {
                self.fight(Some(card), None);
                if let Some(keyword) = using {
                    self.use_keyword(card, keyword);
                }
                let defender = defender.as_ref().map(|defender| self.recast(self.defender, defender));
                self.fight(None, defender);
            }
            Trait::Defending { attacker } => {
                self.fight(None, Some(card));
                let attacker = attacker.as_ref().map(|attacker| self.recast(self.attacker, attacker));
                self.fight(attacker, None);
            }
            Trait::OpenTo(attacker) => {
                let attacker = self.meant(attacker);
                self.oppose(attacker, card);
            }
            Trait::LastAttackedBy(attacker) => {
                let attacker = self.meant(attacker);
                self.fight(Some(attacker), Some(card));
                self.plan.turns = self.plan.turns.max(2);
            }
            Trait::Doomed => self.doom(None, card),
            Trait::Carrying(carried) => {
                let carried = self.cast(carried);
                self.mount(carried, card);
            }
            Trait::On(host) => {
                let host = self.recast(self[card].position.and_then(Position::host), host);
                self.mount(card, host);
            }
            Trait::Fits(carried) => {
                let carried = self.meant(carried);
                self.suit(carried, card);
            }
            Trait::FaceDownUnder(unit) => {
                let unit = self.meant(unit);
                self[card].wish_position(Position::Under(unit));
            }
            Trait::StackedUnder(unit) => {
                let unit = self.meant(unit);
                self.lay_beneath(card, unit);
            }
            Trait::Shares(attribute, with) => {
                let other = self.cast(with);
                self.share(card, other, *attribute);
            }
            Trait::PilotOf(subtype) => {
                self[card].wish_type(CardType::Character);
                self.give(card, Some(prop::pilot_of(subtype)));
            }
            Trait::NotedBy(_) | Trait::HarmableBy(_) => {}
            Trait::Most { among, .. } => self.fit(card, among, true),
            Trait::Top { player, .. } | Trait::TopUntil { player, .. } => {
                let side = self.player(player);
                self[card].wish_side(side);
                self[card].wish_position(Position::Deck);
                match wanted {
                    Trait::TopUntil { matching, .. } => self.fit(card, matching, true),
                    Trait::Top { count, .. } => self.raise(count),
                    _ => {}
                }
            }
            Trait::Bottom { player, count } => {
                let side = self.player(player);
                self[card].wish_side(side);
                self[card].wish_position(Position::Deck);
                self[card].is_at_bottom = true;
                self.raise(count);
            }
            Trait::SetAside => self[card].wish_position(Position::SetAside),
        }
    }

    /// A game can begin with another version in a stack. Any other card has to be deployed there.
    fn lay_beneath(&mut self, card: CardId, unit: CardId) {
        let is_stranger =
            self[card].title.is_some() && self[unit].title.is_some() && self[card].title != self[unit].title;
        if is_stranger || self[unit].is_printed && self[unit].version.is_none() {
            return self.stack(card, unit);
        }
        self.make_version(card, unit);
        self[card].wish_position(Position::Beneath(unit));
    }

    /// The type that the card's subtypes call for, if they are no unit's.
    fn only_type(&self, card: CardId) -> Option<CardType> {
        let actor = &self[card];
        if actor.has_subtype(Face::TRAP) || actor.has_subtype(Face::CAMPAIGN) {
            return Some(CardType::Mission);
        }
        let faces = self.pool.cards.iter().map(|card| &card.face);
        let mut alike = faces.filter(|face| actor.subtypes.iter().all(|word| face.subtypes.contains(word)));
        let first = alike.next().filter(|face| !face.is_unit())?;
        first.types.first().copied().filter(|_| !alike.any(Face::is_unit))
    }

    /// A stand-in lacks most traits unless it is given them.
    pub fn deny(&mut self, card: CardId, unwanted: &Trait) {
        match unwanted {
            Trait::Type(card_type) => self[card].barred_types.push(*card_type),
            Trait::UnitType | Trait::Kind(Kind::Unit) => {
                self[card].barred_types.extend(Arena::ALL.map(Arena::unit_type))
            }
            Trait::Side(Affiliation::Neutral) => self[card].is_partisan = true,
            Trait::Tapped => _ = self[card].tapped.get_or_insert(false),
            Trait::In(Place::Arena(arena)) if self[card].types.is_empty() => {
                let arena = self.arena(arena);
                self[card].barred_types.push(arena.unit_type());
            }
            Trait::In(Place::Arena(_) | Place::AnyArena) if self.coin() => {
                self[card].wish_position(Position::BuildZone)
            }
            _ => {}
        }
    }

    pub fn place(&mut self, card: CardId, place: &Place) {
        let position = match place {
            Place::Arena(arena) => {
                let arena = self.arena(arena);
                return self.stand(card, arena);
            }
            Place::AnyArena | Place::Play => {
                return self[card].barred_types.extend([CardType::Battle, CardType::Mission]);
            }
            Place::BuildZone => Position::BuildZone,
            Place::Hand => Position::Hand,
            Place::Deck => Position::Deck,
            Place::DiscardPile => Position::Discard,
        };
        self[card].wish_position(position);
    }

    /// Puts the two on opposite sides of one arena, as far as they are unsettled.
    pub fn oppose(&mut self, a: CardId, b: CardId) {
        let side = self[b].side.map(|side| side.opponent());
        self[a].wish_side(side);
        let side = self.side_of(a).opponent();
        self[b].wish_side(Some(side));
        self.gather(a, b);
    }

    /// Puts the two in one arena, as far as they are unsettled.
    pub fn gather(&mut self, a: CardId, b: CardId) {
        let freedom = |card| if self[card].position.is_some() { 0 } else { self.open_arenas(card).len() };
        let (lead, other) = if freedom(b) < freedom(a) { (b, a) } else { (a, b) };
        let arena = self.arena_of(lead);
        self.stand(lead, arena);
        self.stand(other, arena);
    }

    /// The unit is to get lethal damage.
    pub fn doom(&mut self, source: Option<CardId>, card: CardId) {
        self[card].remaining_health.get_or_insert(1);
        self.hurt(source, card);
    }

    pub fn share(&mut self, card: CardId, other: CardId, attribute: Attribute) {
        let (copy, model) = if self[card].is_printed { (other, card) } else { (card, other) };
        match attribute {
            Attribute::Name => {
                let title = self[model].title.get_or_insert_with(|| format!("Stand-in Twin {}", model.0)).clone();
                self[copy].title.get_or_insert(title);
            }
            Attribute::Subtypes => {
                if self[model].subtypes.is_empty() {
                    self.grant(model, &Trait::Subtype("Soldier".into()));
                }
                self[copy].subtypes = self[model].subtypes.clone();
            }
            Attribute::Types => {
                if self[model].types.is_empty() {
                    self.arena_of(model);
                }
                if self[copy].types.is_empty() {
                    self[copy].types = self[model].types.clone();
                }
            }
            Attribute::TypeLine => {
                [Attribute::Types, Attribute::Subtypes].into_iter().for_each(|part| self.share(card, other, part))
            }
        }
    }
}

pub(super) fn is_plain(part: &Selector) -> bool {
    use Trait::{Kind, Named, Subtype, Type, UnitType};
    match part {
        Selector::Has(wanted) => matches!(wanted, Kind(_) | Type(_) | UnitType | Subtype(_) | Named(_)),
        Selector::ControlledBy(_) => true,
        Selector::Or(options) => options.iter().all(is_plain),
        Selector::Not(inner) => is_plain(inner),
        _ => false,
    }
}
