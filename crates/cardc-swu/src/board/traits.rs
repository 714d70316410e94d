//! What an object is or is not.

use cardc_interp::{CardId, Context, Evaluate, Form, Host, Object, Value};
use cardc_ir::swu::{
    AbilityKind, Arena, ArenaRef, Aspect, Attribute, CardType, Frame, Kind, Reusable, Selector, Trait, Zone,
};

use super::{Board, DEEPEST, Look};
use crate::Position;
use crate::library::{Line, Place};

/// One title, trait, aspect or cost.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Feature<'g> {
    Word(&'g str),
    Aspect(Aspect),
    Cost(i32),
}

impl<'g> Board<'g> {
    pub(super) fn has_trait(&self, object: Object, property: &Trait, context: Context) -> bool {
        let (scope, look) = (context.scope, self.look(object, context.scope));
        let passes =
            |selector: &Option<Box<Selector>>, it| selector.as_ref().is_none_or(|test| self.test(test, it, context));
        let fight = || self.table.fight().filter(|attack| !attack.is_broken);
        match property {
            Trait::ChosenName(slot) => {
                matches!(scope.get(*slot), Some(Value::Label { text, .. }) if *text == self.face_of(look).title)
            }
            Trait::InArena(arena) => self.arena_of(look).is_some_and(|own| self.arena(arena, context) == Some(own)),
            Trait::OwnedBy(player) => self.is_player(player, look.piece.owner, context),
            Trait::Attacking { target, using } => fight().is_some_and(|attack| {
                self.same(attack.attacker, object, scope)
                    && passes(target, attack.target)
                    && using.as_ref().is_none_or(|name| self.library.is_keyword(attack.using, name))
            }),
            Trait::Defending { attacker } => fight()
                .is_some_and(|attack| self.same(attack.target, object, scope) && passes(attacker, attack.attacker)),
            Trait::Carrying(upgrades) => {
                let inner = Board { is_boarding: false, ..*self };
                let room = if self.is_boarding { inner.extra_pilots(object) } else { 0 };
                self.upgrades_of(look).into_iter().filter(|it| inner.test(upgrades, *it, context)).nth(room).is_some()
            }
            Trait::On(units) => self.last_host(object, look).is_some_and(|host| self.test(units, host, context)),
            Trait::Fits(upgrade) => {
                let mut upgrades =
                    self.refer(upgrade, context).to_vec().into_iter().filter_map(|it| self.reach(it, scope));
                look.now.is_some_and(|position| position.arena().is_some())
                    && upgrades.next().is_some_and(|upgrade| {
                        self.table[upgrade].position != Position::Attached(look.id) && self.fits(upgrade, look.id)
                    })
            }
            Trait::GuardedBy(units) => {
                matches!(look.now, Some(Position::Captured(guard)) if self.test(units, self.object(guard), context))
            }
            Trait::Shares(attribute, others) => {
                let own = self.features(look, *attribute);
                self.attributes(others, *attribute, context).iter().flatten().any(|value| own.contains(value))
            }
            Trait::Top { player, count } => {
                look.now == Some(Position::Deck) && self.top(player, count, context).any(|id| id == look.id)
            }
            Trait::ThisWay(fate) => self.fated(*fate, scope).any(|fated| self.same(fated, object, scope)),
            Trait::Kind(_)
            | Trait::Type(_)
            | Trait::Subtype(_)
            | Trait::Aspect(_)
            | Trait::Named(_)
            | Trait::Keyword(_)
            | Trait::AnyKeyword
            | Trait::WhenDefeated
            | Trait::Unique
            | Trait::Token
            | Trait::Leader
            | Trait::Exhausted
            | Trait::OddCost
            | Trait::In(_)
            | Trait::Guarding => self.has_plain_trait(look, property) == Some(true),
        }
    }

    /// `None` for a trait that refers to other objects, to players or to slots.
    #[inline]
    pub fn has_plain_trait(&self, look: Look<'g>, property: &Trait) -> Option<bool> {
        let face = self.face_of(look);
        Some(match property {
            Trait::Kind(kind) => self.is_kind(look, *kind),
            Trait::Type(card_type) => {
                self.type_of(look) == *card_type || *card_type == CardType::Leader && face.card_type == CardType::Leader
            }
            Trait::Subtype(word) => face.traits.contains(word) || self.sheet_of(look).gained_traits.contains(word),
            Trait::Aspect(aspect) => face.aspects.contains(aspect),
            Trait::Named(title) => face.title == *title,
            Trait::Keyword(name) => self.keywords_of(look).any(|(own, _)| own == name),
            Trait::AnyKeyword => self.keywords_of(look).next().is_some(),
            Trait::WhenDefeated => self.reusable(look, Reusable::WhenDefeated).next().is_some(),
            Trait::Unique => face.unique,
            Trait::Token => face.token,
            Trait::Leader => self.is_leader(look),
            Trait::Exhausted => look.snap.map_or(look.now.is_some() && look.piece.exhausted, |snap| snap.exhausted),
            Trait::OddCost => face.cost.is_some_and(|cost| cost % 2 != 0),
            Trait::In(zone) => look.now.is_some_and(|position| is_in(position, *zone)),
            Trait::Guarding => look.now.is_some() && self.table.captives(look.id).next().is_some(),
            Trait::InArena(ArenaRef::Named(arena)) => self.arena_of(look) == Some(*arena),
            Trait::ChosenName(_)
            | Trait::InArena(ArenaRef::Slot(_) | ArenaRef::Of(_))
            | Trait::OwnedBy(_)
            | Trait::Attacking { .. }
            | Trait::Defending { .. }
            | Trait::Carrying(_)
            | Trait::On(_)
            | Trait::Fits(_)
            | Trait::GuardedBy(_)
            | Trait::Shares(..)
            | Trait::Top { .. }
            | Trait::ThisWay(_) => return None,
        })
    }

    #[inline]
    fn is_kind(&self, look: Look, kind: Kind) -> bool {
        let position = if self.is_strict { look.now.unwrap_or(Position::SetAside) } else { look.position };
        let is_played_as = |card_type| self.playing.is_some_and(|it| it.card == look.id && it.card_type == card_type);
        match kind {
            Kind::Unit => matches!(position, Position::Arena(_)) || is_played_as(CardType::Unit),
            Kind::Upgrade => matches!(position, Position::Attached(_)) || is_played_as(CardType::Upgrade),
            Kind::Base => self.is_base(look.id),
            Kind::Resource => position == Position::Resource || look.now == Some(Position::Resource),
            Kind::InPlay => look.now.is_some_and(Position::is_face_up),
            Kind::Card => true,
        }
    }

    pub fn is_leader(&self, look: Look<'g>) -> bool {
        self.face_of(look).card_type == CardType::Leader || self.sheet_of(look).is_made_leader
    }

    /// Each with its number, if it has one.
    pub fn keywords_of(&self, look: Look<'g>) -> impl Iterator<Item = (&'g str, Option<i32>)> + use<'g> {
        let code = &self.library.code;
        self.sheet_of(look).lines.iter().filter_map(move |line| {
            let Form::Keyword(used) = &code[line.held.ability].form else { return None };
            Some((&*code[used.keyword].name, line.held.number))
        })
    }

    /// Its triggered abilities of that kind.
    pub fn reusable(&self, look: Look<'g>, kind: Reusable) -> impl Iterator<Item = &'g Line> + use<'g> {
        let abilities = &self.library.abilities;
        let lines = self.sheet_of(look).lines.iter().filter(|line| line.place != Place::Nowhere);
        lines.filter(move |line| abilities[line.held.ability.index()].reusable == Some(kind))
    }

    pub fn frames(&self, id: CardId) -> impl Iterator<Item = (&'g Line, &'g Frame)> + use<'g> {
        let code = &self.library.code;
        self.sheet(id).lines.iter().filter_map(move |line| {
            if let AbilityKind::Frame(frame) = &code[line.held.ability].source.kind {
                Some((line, frame))
            } else {
                None
            }
        })
    }

    /// Whether the upgrade's own text lets it go on the unit.
    pub fn fits(&self, upgrade: CardId, unit: CardId) -> bool {
        let (inner, you) = (Board { depth: self.depth + 1, ..*self }, self.now(upgrade).controller);
        self.depth >= DEEPEST
            || self.frames(upgrade).all(|(line, frame)| {
                let Frame::AttachTo(units) = frame else { return true };
                inner.test(units, self.object(unit), self.scope_for(self.object(upgrade), you, line).context())
            })
    }

    /// The unit that the object is on, or was on as it last left play.
    fn last_host(&self, object: Object, look: Look) -> Option<Object> {
        self.host_of(look).or_else(|| {
            let before = self.table.stays[..object.0 as usize].iter().rfind(|stay| stay.next == Some(object))?;
            before.portrait.as_ref()?.snap.host
        })
    }

    /// The upgrades on it, or those that left play with it.
    pub(super) fn upgrades_of(&self, look: Look) -> smallvec::SmallVec<[Object; 4]> {
        let Some(portrait) = look.portrait else {
            return self.table.upgrades(look.id).filter(|_| look.now.is_some()).map(|id| self.object(id)).collect();
        };
        let (unit, moment) = (portrait.snap.object, self.table.stay(portrait.snap.object).moment);
        let gone = self.table.stays.iter().filter(|stay| stay.moment == moment).filter_map(|it| it.portrait.as_ref());
        gone.filter(|it| it.snap.host == Some(unit)).map(|it| it.snap.object).collect()
    }

    fn arena(&self, arena: &ArenaRef, context: Context) -> Option<Arena> {
        match arena {
            ArenaRef::Named(arena) => Some(*arena),
            ArenaRef::Slot(slot) => chosen_arena(context.scope.get(*slot)?),
            ArenaRef::Of(reference) => {
                self.arena_of(self.look(*self.refer(reference, context).first()?, context.scope))
            }
        }
    }

    /// Those of each object.
    pub(super) fn attributes(&self, objects: &Selector, by: Attribute, context: Context) -> Vec<Vec<Feature<'g>>> {
        self.select(objects, context).into_iter().map(|it| self.features(self.look(it, context.scope), by)).collect()
    }

    fn features(&self, look: Look<'g>, attribute: Attribute) -> Vec<Feature<'g>> {
        let face = self.face_of(look);
        match attribute {
            Attribute::Name => vec![Feature::Word(&face.title)],
            Attribute::Subtype => {
                face.traits.iter().chain(&self.sheet_of(look).gained_traits).map(|word| Feature::Word(word)).collect()
            }
            Attribute::Aspect => face.aspects.iter().copied().map(Feature::Aspect).collect(),
            Attribute::Cost => vec![Feature::Cost(face.cost.unwrap_or(0))],
        }
    }
}

pub(crate) fn chosen_arena(value: &Value) -> Option<Arena> {
    Arena::ALL.into_iter().find(|arena| matches!(value, Value::Label { text, .. } if text == arena.name()))
}

pub(super) fn is_in(position: Position, zone: Zone) -> bool {
    match zone {
        Zone::Hand => position == Position::Hand,
        Zone::Deck => position == Position::Deck,
        Zone::DiscardPile => position == Position::Discard,
        Zone::Captured => matches!(position, Position::Captured(_)),
    }
}
