//! Which abilities each card has, and which of them work.

use cardc_interp::{ContinuousId, Form, Held, ModifierCode, Origin, Scope, TriggerId, expand_keywords};
use cardc_ir::swtcg::{AbilityKind, CardType, Deed, Frame, Rule, Works};

use super::{Act, Board};
use crate::state::{Profile, seat_of, side_of, source_of};
use crate::{CardId, Position, Source, Step, Zone};

/// What the continuous effects come to in one state of the table.
#[derive(Clone, Debug, Default)]
pub(crate) struct Derived {
    pub profiles: Vec<Profile>,
    /// `None` for a card out of play that has only its printed abilities, none of which works there.
    pub abilities: Vec<Option<Vec<Held>>>,
    pub in_play: Vec<CardId>,
    /// The abilities that work, each by its card and its index there.
    pub working: Vec<(CardId, usize)>,
    pub rules: Vec<InForce>,
    /// An effect that is in force asks about this turn's events.
    pub reads_history: bool,
}

/// A rule whose condition is still to be tested.
#[derive(Clone, Debug)]
pub(crate) struct InForce {
    pub continuous: ContinuousId,
    pub scope: Scope,
    /// The amount that a lasting effect has kept.
    pub kept: Option<i32>,
}

impl<'a> Board<'a> {
    /// Empty for a card none of whose abilities matters where it is.
    pub fn held(&self, id: CardId) -> &'a [Held] {
        self.derived.abilities[id.index()].as_deref().unwrap_or_default()
    }

    /// All abilities of the card, wherever it is.
    pub fn all_held(&self, id: CardId) -> Vec<Held> {
        self.derived.abilities[id.index()].clone().unwrap_or_else(|| {
            let mut printed = self.printed(id);
            expand_keywords(self, &mut printed, |_| true);
            printed
        })
    }

    pub fn working(&self) -> impl Iterator<Item = (CardId, usize, &'a Held)> + use<'a> {
        let board = *self;
        self.derived.working.iter().filter_map(move |&(id, index)| Some((id, index, board.held(id).get(index)?)))
    }

    pub fn triggers(&self) -> impl Iterator<Item = (TriggerId, &'a Scope)> + use<'a> {
        let code = &self.library.code;
        self.working().filter_map(|(_, _, held)| match code[held.ability].form {
            Form::Triggered(trigger) => Some((trigger, &held.scope)),
            Form::Keyword(_) | Form::Static(_) | Form::Played(_) => None,
        })
    }

    /// The card's printed abilities, and those that work from beneath it in its stack.
    pub fn printed(&self, id: CardId) -> Vec<Held> {
        let mut abilities: Vec<Held> = self.printed_on(id, id).collect();
        if self.profile(id).cards_beneath > 0 {
            let from_beneath = |held: &Held| self.library.abilities[held.ability.index()].works_in_stack;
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

    /// The card's keywords. While effects are applied, one that asks does not see what its own text has granted.
    pub fn keywords(&self, id: CardId, asker: Option<&Scope>) -> Vec<&'a str> {
        let code = &self.library.code;
        let text = |origin: Origin| (self.table[CardId(origin.card)].card, origin.ability);
        let own_text = asker.filter(|_| self.is_deriving).map(|scope| text(scope.origin));
        let counts = |held: &Held| held.scope.grantor.is_none() || own_text != Some(text(held.scope.origin));
        let names = |held: &Held| code[held.ability].source.keywords();
        match &self.derived.abilities[id.index()] {
            Some(abilities) => abilities.iter().filter(|held| counts(held)).flat_map(names).collect(),
            None => {
                // A keyword's number can ask about keywords in turn.
                let abilities = self.deeper().map_or_else(|| self.printed(id), |board| board.all_held(id));
                abilities.iter().flat_map(names).collect()
            }
        }
    }

    /// Whether the card's abilities need to be listed even if nothing changes them.
    pub(super) fn is_awake(&self, id: CardId) -> bool {
        let places = &self.library.cards[self.table[id].card].works;
        match self.position(id) {
            Position::Deck => places.contains(&Works::Everywhere),
            Position::PartiallyBuilt if self.face(id).is_trap() => true,
            position => {
                position.is_face_up_in(self.profile(id).zone) || places.iter().any(|works| self.is_at_work(id, *works))
            }
        }
    }

    /// Whether the ability works where its card is.
    pub fn works(&self, id: CardId, held: &Held) -> bool {
        let code = &self.library.code;
        let ability = &code[held.ability].source;
        let stated = held.within.map(|keyword| code[keyword].source.works).filter(|works| *works != Works::Normally);
        match &ability.kind {
            _ if self.table.step == Step::Setup => false,
            AbilityKind::Frame(Frame::Pilot { .. }) => self.is_at_work(id, Works::InPlay),
            _ if held.scope.grantor.is_none()
                && held.within.is_none()
                && self.is_sprung_by(source_of(held.scope.origin)) =>
            {
                let waits_there = self.position(id) == Position::Discard
                    && self.held(id).iter().any(|it| code[it.ability].source.works == Works::InDiscardPile);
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

    /// The parts of a static ability that are in force.
    pub(super) fn parts(&self, id: CardId, held: &Held) -> &'a [ContinuousId] {
        let ability = &self.library.code[held.ability];
        let Form::Static(parts) = &ability.form else { return &[] };
        if !matches!(ability.source.kind, AbilityKind::Frame(Frame::Switch(_))) {
            return parts;
        }
        let index = self.face(id).unit_arenas().position(|arena| self.position(id) == Position::Arena(arena));
        index.and_then(|index| parts.get(index..=index)).unwrap_or_default()
    }

    pub(super) fn find_working(&self) -> Vec<(CardId, usize)> {
        let working = |id| {
            (0..).zip(self.held(id)).filter(move |(_, held)| self.works(id, held)).map(move |(index, _)| (id, index))
        };
        self.table.ids().flat_map(working).collect()
    }

    /// The working abilities less those of keywords that can't be used, or `None` if no such ban is about.
    pub(super) fn find_unbanned(&self) -> Option<Vec<(CardId, usize)>> {
        let code = &self.library.code;
        let is_ban = |rule: &InForce| {
            matches!(&code[rule.continuous].modifier, ModifierCode::Rule { rule: Rule::Forbid(Deed::Use { .. }), .. })
        };
        let is_banned = |held: &Held| {
            let within = held.scope.keyword.map(|keyword| &*code[keyword].name);
            let mut names = code[held.ability].source.keywords().chain(within);
            names.any(|name| self.forbids(Act::Use(side_of(held.scope.you), held.scope.this, name)))
        };
        let unbanned = self.working().filter(|(_, _, held)| !is_banned(held)).map(|(id, index, _)| (id, index));
        self.derived.rules.iter().any(is_ban).then(|| unbanned.collect())
    }

    /// Those of static abilities, and then the lasting ones, oldest first.
    pub(super) fn find_rules(&self) -> Vec<InForce> {
        let is_rule = |part: ContinuousId| matches!(self.library.code[part].modifier, ModifierCode::Rule { .. });
        let mut rules = Vec::new();
        for (id, _, held) in self.working() {
            for &continuous in self.parts(id, held).iter().filter(|part| is_rule(**part)) {
                rules.push(InForce { continuous, scope: held.scope.clone(), kept: None });
            }
        }
        for (_, lasting) in self.table.lasting.iter().filter(|(_, lasting)| is_rule(lasting.continuous)) {
            rules.push(InForce { continuous: lasting.continuous, scope: lasting.scope.clone(), kept: lasting.amount });
        }
        rules
    }
}
