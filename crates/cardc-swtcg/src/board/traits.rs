//! What an object is or is not.

use cardc_interp::{AbilityId, Context, Evaluate, Host, Object, Scope, Value};
use cardc_ir::Slot;
use cardc_ir::swtcg::{
    Arena, ArenaRef, Attribute, CardType, Extreme, Face, Kind, Place, Player, Reference, Selector, Trait,
};

use super::{Board, Look};
use crate::state::{Profile, seat_of, side_of};
use crate::{CardId, Position, Step, Zone};

/// The kinds of word that a slot can hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Label {
    Arena,
    Subtype,
    Type,
    Title,
    /// The index of a card in the pool and that of one of its abilities, with a space between.
    Ability,
}

impl Label {
    pub fn value(self, text: &str) -> Value {
        Value::Label { kind: self as u8, text: text.to_owned() }
    }

    pub fn read(scope: &Scope, slot: Slot) -> Option<(Self, &str)> {
        let Value::Label { kind, text } = scope.get(slot)? else { return None };
        [Self::Arena, Self::Subtype, Self::Type, Self::Title, Self::Ability]
            .get(usize::from(*kind))
            .map(|label| (*label, &**text))
    }
}

impl Look<'_> {
    /// In an arena, a multi-arena unit has only that arena's type.
    pub fn has_type(&self, card_type: CardType) -> bool {
        let is_gained = card_type.arena().is_some_and(|arena| self.profile.gained_arenas.contains(&arena));
        match self.piece.position {
            Position::Arena(arena) if self.face.types.len() > 1 => is_gained || arena.unit_type() == card_type,
            _ => is_gained || self.face.is(card_type),
        }
    }

    #[inline]
    pub fn has_subtype(&self, phrase: &str) -> bool {
        has_subtype(self.face, self.profile, phrase)
    }
}

fn has_subtype(face: &Face, profile: &Profile, phrase: &str) -> bool {
    let is_among = |words: &[String], wanted: &str| words.iter().any(|word| word.eq_ignore_ascii_case(wanted));
    if profile.lost_subtypes.is_empty() && !phrase.bytes().any(|it| it == b' ') {
        return is_among(&face.subtypes, phrase) || is_among(&profile.gained_subtypes, phrase);
    }
    let words =
        || face.subtypes.iter().chain(&profile.gained_subtypes).filter(|it| !profile.lost_subtypes.contains(it));
    phrase.split_whitespace().all(|wanted| words().any(|word| word.eq_ignore_ascii_case(wanted)))
}

impl Board<'_> {
    pub(super) fn has_trait(&self, object: Object, property: &Trait, context: Context) -> bool {
        let scope = context.scope;
        let look = self.look(object, scope);
        let passes = |selector: &Option<Box<Selector>>, other| {
            selector.as_ref().is_none_or(|selector| self.test(selector, other, context))
        };
        let is_held = |host: &Reference, holds: fn(Position) -> bool| {
            holds(look.piece.position)
                && self
                    .host_of(look)
                    .is_some_and(|it| self.refer(host, context).iter().any(|host| self.same(*host, it, scope)))
        };
        let is_carried = |position| matches!(position, Position::Piloting(_) | Position::Attached(_));
        let with_each = |reference: &Reference, test: &dyn Fn(CardId, CardId) -> bool| {
            let others = self.refer(reference, context);
            let mut others = others.iter().filter_map(|other| self.reach(*other, scope));
            self.reach(object, scope).is_some_and(|id| others.any(|other| test(other, id)))
        };
        match property {
            Trait::Kind(kind) => self.is_kind(object, look, *kind),
            Trait::Type(card_type) => look.has_type(*card_type),
            Trait::UnitType => look.face.is_unit(),
            Trait::ForArena(arena) => look.face.arenas.contains(arena),
            Trait::Side(side) => look.face.side == *side,
            Trait::Subtype(phrase) => look.has_subtype(phrase),
            Trait::Named(title) => look.face.title == *title,
            Trait::Chosen(slot) => Label::read(scope, *slot).is_some_and(|(label, text)| match label {
                Label::Subtype => look.has_subtype(text),
                Label::Arena | Label::Type => {
                    CardType::ALL.into_iter().any(|it| it.name() == text && look.has_type(it))
                }
                Label::Title => look.face.title == text,
                Label::Ability => false,
            }),
            Trait::Keyword(name) => {
                let is_it = |ability: &AbilityId| self.library.code[*ability].source.keywords().any(|own| own == name);
                match look.portrait {
                    Some(portrait) => portrait.keywords.iter().any(is_it),
                    None => self.keywords(look.id, Some(scope)).iter().any(is_it),
                }
            }
            Trait::TitleHas(words) => look.face.title_has(words),
            Trait::MultiArena => look.face.unit_arenas().count() > 1,
            Trait::Unique => look.face.version.is_some(),
            Trait::Tapped => look.piece.status.tapped,
            Trait::In(place) => self.is_in(object, place, context),
            Trait::PartiallyBuilt => matches!(look.whereabouts, Some((Position::PartiallyBuilt, _))),
            Trait::Attacking { defender, using } => look.fight.is_some_and(|fight| {
                self.same(fight.attacker, object, scope)
                    && passes(defender, fight.defender)
                    && self.is_keyword(using.as_ref(), fight.using)
            }),
            Trait::Defending { attacker } => look
                .fight
                .is_some_and(|fight| self.same(fight.defender, object, scope) && passes(attacker, fight.attacker)),
            Trait::OpenTo(attacker) => {
                with_each(attacker, &|attacker, id| self.way_to_attack(attacker, id, false).is_some())
            }
            Trait::LastAttackedBy(attacker) => self
                .refer(attacker, context)
                .iter()
                .any(|attacker| self.look(*attacker, scope).piece.status.last_defender == Some(object)),
            Trait::PilotOf(subtype) => self.deeper().is_some_and(|board| board.pilots_subtype(look.id, subtype)),
            Trait::NotedBy(keeper) => self.noted(keeper, context).into_iter().any(|it| self.same(it, object, scope)),
            Trait::SetAside => matches!(look.whereabouts, Some((Position::SetAside, _))),
            Trait::FreeToUntap => look.piece.status.tapped && !self.forbids(super::Act::Untap(object)),
            Trait::HarmableBy(attacker) => with_each(attacker, &|attacker, id| self.can_harm(attacker, id)),
            Trait::Bottom { player, count } => self.cards_above(look, player, context).is_some_and(|above| {
                self.table.decks[look.piece.owner].len() - above.len() <= self.natural(count, context) as usize
            }),
            Trait::Doomed => self.reach(object, scope).is_some_and(|id| self.is_doomed(id)),
            Trait::Carrying(carried) => {
                let passes = |it, position| is_carried(position) && self.test(carried, it, context);
                match look.portrait {
                    Some(portrait) => portrait.cargo.iter().any(|(it, position)| passes(*it, *position)),
                    None => self.table.cargo(look.id).any(|id| passes(self.object(id), self.position(id))),
                }
            }
            Trait::On(unit) => {
                is_carried(look.piece.position) && self.host_of(look).is_some_and(|host| self.test(unit, host, context))
            }
            Trait::Fits(card) => with_each(card, &|card, unit| self.may_board(card, unit)),
            Trait::FaceDownUnder(unit) => {
                let was_under = |host: &Object| {
                    let mut cargo = self.look(*host, scope).portrait.into_iter().flat_map(|past| &past.cargo);
                    cargo.any(|(it, position)| matches!(position, Position::Under(_)) && self.same(*it, object, scope))
                };
                is_held(unit, |position| matches!(position, Position::Under(_)))
                    || self.refer(unit, context).iter().any(was_under)
            }
            Trait::StackedUnder(unit) => is_held(unit, |position| matches!(position, Position::Beneath(_))),
            Trait::Shares(attribute, others) => self
                .select(others, context)
                .into_iter()
                .any(|other| share(self.look(other, scope).face, look.face, *attribute)),
            Trait::Most { extreme, measure, among } => self.measure(object, measure, context).is_some_and(|own| {
                let others = self.select(among, context).into_iter();
                others.filter_map(|other| self.measure(other, measure, context)).all(|other| match extreme {
                    Extreme::Lowest => own <= other,
                    Extreme::Highest => own >= other,
                })
            }),
            Trait::Top { player, count } => self
                .cards_above(look, player, context)
                .is_some_and(|above| above.len() < self.natural(count, context) as usize),
            Trait::TopUntil { player, matching } => self
                .cards_above(look, player, context)
                .is_some_and(|above| !above.iter().any(|id| self.picks(matching, *id, context))),
        }
    }

    /// What the cards keep, as it is now.
    pub(super) fn noted(&self, keepers: &Reference, context: Context) -> Vec<Object> {
        let (mut noted, mut noting) = (Vec::new(), context.scope.clone());
        for keeper in self.refer(keepers, context).iter() {
            let Some((objects, marks)) = &self.look(*keeper, context.scope).piece.status.noted else { continue };
            noting.marks = *marks;
            noted.extend(objects.iter().filter_map(|object| self.follow(*object, &noting)));
        }
        noted
    }

    fn is_kind(&self, object: Object, look: Look, kind: Kind) -> bool {
        let position = look.piece.position;
        let is_coming = position == Position::Resolving || self.playing == Some(object);
        let is_in_play = is_coming || position.is_face_up_in(look.profile.zone);
        match kind {
            Kind::Unit => (is_coming || position.stands()) && look.face.is_unit(),
            Kind::UnitOrPilot => is_in_play && look.face.is_unit(),
            Kind::Location => is_in_play && look.face.is(CardType::Location),
            Kind::Equipment => is_in_play && look.face.is(CardType::Equipment),
            Kind::Card => true,
        }
    }

    /// `None` if the card is not in that player's deck.
    fn cards_above(&self, look: Look, player: &Player, context: Context) -> Option<&[CardId]> {
        let owner = look.piece.owner;
        if look.whereabouts?.0 != Position::Deck || !self.is_player(player, seat_of(owner), context) {
            return None;
        }
        let deck = &self.table.decks[owner];
        deck.iter().position(|id| *id == look.id).map(|index| &deck[..index])
    }

    pub fn is_in(&self, object: Object, place: &Place, context: Context) -> bool {
        let look = self.look(object, context.scope);
        let Some((position, zone)) = look.whereabouts else { return false };
        let is_in_play = position.is_face_up_in(zone);
        // The Global Zone Rule: a borrowed card that has left play is in no pile of the player who borrowed it.
        let is_borrowed =
            || look.profile.controller != look.piece.owner && look.profile.controller == side_of(context.scope.you);
        match place {
            Place::Arena(arena) => is_in_play && zone.arena().is_some_and(|it| self.arena(arena, context) == Some(it)),
            Place::AnyArena => is_in_play && zone.arena().is_some(),
            Place::BuildZone => position == Position::PartiallyBuilt || is_in_play && zone == Zone::BuildZone,
            Place::Play => is_in_play,
            Place::Hand => position == Position::Hand && !is_borrowed(),
            Place::Deck => position == Position::Deck && !is_borrowed(),
            Place::DiscardPile => position == Position::Discard && !is_borrowed(),
        }
    }

    pub fn arena(&self, arena: &ArenaRef, context: Context) -> Option<Arena> {
        let scope = context.scope;
        match arena {
            ArenaRef::Named(arena) => Some(*arena),
            ArenaRef::Slot(slot) => Label::read(scope, *slot)
                .and_then(|(_, name)| Arena::ALL.into_iter().find(|arena| arena.name() == name)),
            ArenaRef::Of(reference) => {
                let look = self.look(*self.refer(reference, context).first()?, scope);
                let left = look.piece.status.left.filter(|(_, run)| *run != 0 && *run == scope.marks.run);
                look.profile.zone.arena().or(left.map(|(arena, _)| arena))
            }
            ArenaRef::Battle => {
                if let Step::Battle(arena) = self.table.step {
                    Some(arena)
                } else {
                    None
                }
            }
        }
    }
}

pub(super) fn share(one: &Face, other: &Face, attribute: Attribute) -> bool {
    match attribute {
        Attribute::Name => one.title == other.title,
        Attribute::Subtypes => one.subtypes == other.subtypes,
        Attribute::Types => one.types == other.types,
        Attribute::TypeLine => one.types == other.types && one.subtypes == other.subtypes,
    }
}
