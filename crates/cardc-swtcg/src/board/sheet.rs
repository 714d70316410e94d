//! Which abilities each card has, and which of them work.

use cardc_interp::{AbilityId, ContinuousId, Form, Held, Lasting, Object, Origin, Scope, TriggerId, expand_keywords};
use cardc_ir::swtcg::{AbilityKind, CardType, Frame, Mode, Side, Works};

use super::derived::{Holder, Line};
use super::{Board, Topics};
use crate::offer::Openings;
use crate::state::{Facets, Happenings, seat_of, source_of};
use crate::{CardId, Position, Source, Step, Zone};

/// The abilities of one card.
#[derive(Debug)]
pub(crate) struct Sheet {
    pub held: Vec<Held>,
    /// What those that work do, each by its index.
    pub parts: Vec<(u16, Part)>,
    /// What it was made from. If that is all that it depends on, it serves again.
    pub posture: Posture,
    pub granted: Vec<Held>,
    pub reads: Facets,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    Effect(ContinuousId),
    Rule(Topics, ContinuousId),
    Trigger(Happenings, TriggerId),
    Activated(Openings),
}

/// All that decides which of a card's abilities work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Posture {
    card: usize,
    object: Object,
    controller: Side,
    position: Position,
    zone: Zone,
    cards_beneath: i32,
    /// Nothing works in setup, and tapped Equipment does not.
    is_idle: (bool, bool),
}

impl Sheet {
    /// Whether it has just the printed abilities, as they are for that controller whatever effects do.
    #[inline]
    pub fn is_plain_for(&self, controller: Side) -> bool {
        self.granted.is_empty() && Facets::PARAMETER.contains(self.reads) && self.posture.controller == controller
    }
}

impl<'a> Board<'a> {
    /// `None` for a card none of whose abilities matters where it is.
    #[inline]
    pub fn sheet(&self, id: CardId) -> Option<&'a Sheet> {
        self.derived.cards[id.index()].sheet()
    }

    /// Empty for a card without a sheet.
    #[inline]
    pub fn held(&self, id: CardId) -> &'a [Held] {
        self.sheet(id).map_or(&[], |sheet| &sheet.held)
    }

    #[inline]
    pub fn line(&self, line: Line) -> &'a Held {
        &self.held(line.card)[usize::from(line.index)]
    }

    /// The scope of a static ability or a lasting effect, and what the latter has kept.
    #[inline]
    pub(super) fn holding(&self, holder: Holder) -> (&'a Scope, Option<&'a Lasting>) {
        match holder {
            Holder::Card(line) => (&self.line(line).scope, None),
            Holder::Lasting(stamp) => {
                let all = &self.table.lasting;
                let (_, lasting) = &all[all.partition_point(|(made, _)| *made < stamp)];
                (&lasting.scope, Some(lasting))
            }
        }
    }

    /// All abilities of the card, wherever it is.
    pub fn all_held(&self, id: CardId) -> Vec<Held> {
        self.sheet(id).map(|sheet| sheet.held.clone()).unwrap_or_else(|| {
            let mut printed = self.printed(id);
            expand_keywords(self, &mut printed, |_| true);
            printed
        })
    }

    /// The working triggers that such events can set off.
    pub fn triggers(&self, events: Happenings) -> impl Iterator<Item = (TriggerId, &'a Scope)> + use<'a> {
        let board = *self;
        let all = if self.derived.hears.intersects(events) { &self.derived.triggers[..] } else { &[] };
        let set_off = all.iter().filter(move |(hears, ..)| hears.intersects(events));
        set_off.map(move |(_, trigger, line)| (*trigger, &board.line(*line).scope))
    }

    /// The card's printed abilities, and those that work from beneath it in its stack.
    pub fn printed(&self, id: CardId) -> Vec<Held> {
        let mut abilities: Vec<Held> = self.printed_on(id, id).collect();
        if self.profile(id).cards_beneath > 0 {
            let from_beneath =
                |held: &Held| self.library.abilities[held.ability.index()].places.contains(&Works::InStack);
            for card in self.table.at(Position::Beneath(id)) {
                abilities.extend(self.printed_on(card, id).filter(from_beneath));
            }
        }
        abilities
    }

    /// The abilities printed on `card`, as those of `bearer`.
    pub fn printed_on(&self, card: CardId, bearer: CardId) -> impl Iterator<Item = Held> + use<'a> {
        let (table, this, you) = (self.table, self.object(bearer), seat_of(self.side(bearer)));
        let printed = (0..).zip(&self.library.cards[table[card].card].abilities);
        printed.filter(move |(index, _)| !table.switched_off.contains(&Source { card, ability: *index as usize })).map(
            move |(index, ability)| {
                let scope = Scope::new(this, you, Origin { card: card.0, ability: index });
                Held { ability: *ability, scope, number: None, within: None }
            },
        )
    }

    /// The card's abilities that are or have keywords. While effects are applied, one that asks does not see what its
    /// own text has granted.
    pub fn keywords(&self, id: CardId, asker: Option<&Scope>) -> Vec<AbilityId> {
        let text = |origin: Origin| (self.table[CardId(origin.card)].card, origin.ability);
        let own_text = asker.filter(|_| self.is_deriving).map(|scope| text(scope.origin));
        let counts = |held: &&Held| {
            self.library.abilities[held.ability.index()].has_keywords
                && (held.scope.grantor.is_none() || own_text != Some(text(held.scope.origin)))
        };
        let among = |abilities: &[Held]| abilities.iter().filter(counts).map(|held| held.ability).collect();
        let printed = &self.library.cards[self.table[id].card].abilities;
        match self.sheet(id) {
            Some(sheet) => among(&sheet.held),
            None if self.profile(id).cards_beneath == 0
                && !printed.iter().any(|it| self.library.abilities[it.index()].has_keywords) =>
            {
                Vec::new()
            }
            // A keyword's number can ask about keywords in turn.
            None => among(&self.deeper().map_or_else(|| self.printed(id), |board| board.all_held(id))),
        }
    }

    /// Whether the card's abilities need to be listed even if nothing changes them.
    #[inline]
    pub(super) fn is_awake(&self, id: CardId) -> bool {
        let (card, position) = (&self.library.cards[self.table[id].card], self.position(id));
        match position {
            _ if position.is_face_up_in(self.profile(id).zone) => true,
            _ if !card.is_restless && !position.is_on_table() => false,
            Position::Deck => card.works.contains(&Works::Everywhere),
            Position::PartiallyBuilt if self.face(id).is_trap() => true,
            _ => card.works.iter().any(|works| self.is_at_work(id, *works)),
        }
    }

    #[inline]
    pub(super) fn posture(&self, id: CardId) -> Posture {
        let (piece, profile) = (&self.table[id], self.profile(id));
        Posture {
            card: piece.card,
            object: piece.object,
            controller: profile.controller,
            position: piece.position,
            zone: profile.zone,
            cards_beneath: profile.cards_beneath,
            is_idle: (self.table.step == Step::Setup, piece.status.tapped && self.is_equipment(id)),
        }
    }

    /// What those of the card's abilities do that work.
    pub(super) fn parts_of(&self, id: CardId, abilities: &[Held]) -> Vec<(u16, Part)> {
        let (library, mut parts) = (self.library, Vec::with_capacity(abilities.len()));
        for (index, held) in (0..=u16::MAX).zip(abilities) {
            let (form, about) = (&library.code[held.ability].form, &library.abilities[held.ability.index()]);
            match form {
                Form::Keyword(_) => {}
                _ if !self.works(id, held, abilities) => {}
                Form::Triggered(trigger) => parts.push((index, Part::Trigger(about.hears, *trigger))),
                Form::Played(played) if played.timing.mode != Mode::Activated => {}
                Form::Played(_) => parts.push((index, Part::Activated(about.openings))),
                Form::Static(all) => {
                    for &continuous in self.in_force(id, held, all) {
                        let topic = library.continuous[continuous.index()].topic;
                        let part =
                            if topic.is_empty() { Part::Effect(continuous) } else { Part::Rule(topic, continuous) };
                        parts.push((index, part));
                    }
                }
            }
        }
        parts
    }

    /// Whether the ability works where its card is. `all` are the card's abilities.
    pub fn works(&self, id: CardId, held: &Held, all: &[Held]) -> bool {
        let code = &self.library.code;
        let ability = &code[held.ability].source;
        let stated = held.within.map(|keyword| code[keyword].source.works).filter(|works| *works != Works::Normally);
        match &ability.kind {
            _ if self.table.step == Step::Setup => false,
            AbilityKind::Frame(Frame::Pilot { .. }) => self.is_at_work(id, Works::InPlay),
            AbilityKind::Triggered(_)
                if held.scope.grantor.is_none()
                    && held.within.is_none()
                    && self.is_sprung_by(source_of(held.scope.origin)) =>
            {
                let waits_there = self.position(id) == Position::Discard
                    && all.iter().any(|it| code[it.ability].source.works == Works::InDiscardPile);
                self.position(id) == Position::PartiallyBuilt || waits_there
            }
            _ => self.is_at_work(id, stated.unwrap_or(ability.works)),
        }
    }

    /// Whether that is a Trap's trigger, which lets its player complete it.
    pub fn is_sprung_by(&self, source: Source) -> bool {
        let card = &self.library.pool().cards[self.table[source.card].card];
        card.face.is_trap()
            && card
                .abilities
                .get(source.ability)
                .is_some_and(|it| it.works == Works::Normally && matches!(it.kind, AbilityKind::Triggered(_)))
    }

    fn is_at_work(&self, id: CardId, works: Works) -> bool {
        let (position, zone) = (self.position(id), self.profile(id).zone);
        let is_in_play = position.is_face_up_in(zone);
        match works {
            Works::Normally if position == Position::Resolving => {
                self.face(id).is(CardType::Battle) || self.face(id).is(CardType::Mission)
            }
            Works::Normally if !is_in_play => false,
            Works::Normally if self.face(id).works_in_build_zone() => true,
            Works::Normally if self.is_equipment(id) => !self.table[id].status.tapped,
            Works::Normally => matches!(position, Position::Arena(_)),
            Works::InReserve => position == Position::BuildZone,
            Works::InPlay | Works::InStack => is_in_play,
            Works::InHand => position == Position::Hand,
            Works::InDiscardPile => position == Position::Discard,
            Works::Unbuilt => matches!(position, Position::Hand | Position::PartiallyBuilt | Position::Resolving),
            Works::Everywhere => zone != Zone::OutOfGame && !matches!(position, Position::Beneath(_)),
        }
    }

    /// Of a Switch's parts, only the one for the unit's arena is in force.
    fn in_force<'p>(&self, id: CardId, held: &Held, parts: &'p [ContinuousId]) -> &'p [ContinuousId] {
        if !matches!(self.library.code[held.ability].source.kind, AbilityKind::Frame(Frame::Switch(_))) {
            return parts;
        }
        let index = self.face(id).unit_arenas().position(|arena| self.position(id) == Position::Arena(arena));
        index.and_then(|index| parts.get(index..=index)).unwrap_or_default()
    }
}
