//! Applies the continuous effects on objects, in layers: control and subtypes, grants, losses, stats.

mod abilities;
mod profiles;

use cardc_interp::{ChangeCode, ContinuousId, Evaluate, Key, ModifierCode, Object};
use cardc_ir::swtcg::{Ability, Alteration, Amount, Feature, Selector, Side, Swtcg};
use smallvec::SmallVec;

use super::Board;
use super::derived::{Active, Derived, Holder, Standing};
use crate::library::Layer;
use crate::state::{Facets, Notes, Profile, Table};
use crate::{CardId, Library, Position, Zone};

/// Each round reads the abilities and stats that the one before it left. Effects that read them get two, unless those
/// in force keep changing.
const MOST_ROUNDS: usize = 5;

pub(super) struct Layers<'a> {
    library: &'a Library,
    table: &'a Table,
    notes: &'a Notes,
    derived: &'a mut Derived,
    /// The unions over the effects in force, and over the numbers of keywords.
    layers: Layer,
    deep_reads: Facets,
    number_reads: Facets,
    /// An effect reaches a card that is not on the table.
    reaches_piles: bool,
}

/// What each card can't gain (`true`) or can't lose.
#[derive(Default)]
struct Fixed<'a>(Vec<(CardId, bool, &'a Feature)>);

/// One change to one card.
struct Applied<'a> {
    card: CardId,
    change: &'a ChangeCode<Swtcg>,
    /// Its place among the changes of its effect.
    place: u32,
    amount: Option<i32>,
}

impl<'a> Layers<'a> {
    pub fn new(library: &'a Library, table: &'a Table, notes: &'a Notes, derived: &'a mut Derived) -> Self {
        let (layers, deep_reads, number_reads, reaches_piles) = Default::default();
        Self { library, table, notes, derived, layers, deep_reads, number_reads, reaches_piles }
    }

    /// `changed` is all that has changed since the last update.
    pub fn update(mut self, changed: Facets) {
        if changed.intersects(self.derived.deep_reads | Facets::LAYOUT) {
            self.apply_all();
        } else {
            self.refresh_stats();
        }
        if self.reaches_piles {
            self.derived.deep_reads |= Facets::PILES;
        }
        self.derived.reads |= self.derived.deep_reads;
    }

    fn apply_all(&mut self) {
        self.list_cards();
        self.apply_abilities(false);
        let (mut has_stats, mut before) = (false, SmallVec::<[_; 16]>::new());
        for round in 0..MOST_ROUNDS {
            if round == 0 && Layer::STATS.contains(self.layers) && !self.number_reads.contains(Facets::STATS) {
                break;
            }
            let is_dependent = self.is_dependent();
            if is_dependent && !has_stats {
                self.apply_stats();
            }
            before.clear();
            before.extend(self.signature());
            if round > 0 || self.layers.intersects(Layer::CONTROL | Layer::TYPES) {
                self.apply_types();
            }
            self.apply_abilities(true);
            self.apply_stats();
            has_stats = true;
            if (round > 0 || !is_dependent && !self.is_dependent()) && self.signature().eq(before.iter().copied()) {
                break;
            }
        }
        if !has_stats {
            self.apply_stats();
        }
        let reads = self.deep_reads | self.number_reads | Facets::LAYOUT;
        self.derived.deep_reads = if reads.contains(Facets::STATS) { reads | self.derived.reads } else { reads };
    }

    /// Whether what effects do to more than stats can depend on what other effects do.
    fn is_dependent(&self) -> bool {
        let number_reads = self.number_reads - Facets::PARAMETER;
        (self.deep_reads | number_reads).intersects(Facets::STATS | Facets::ABILITIES | Facets::PARAMETER)
    }

    fn board(&self) -> Board<'_> {
        Board { is_deriving: true, ..Board::new(self.library, self.table, self.notes, self.derived) }
    }

    /// Starts again from cards to which no effect applies.
    fn list_cards(&mut self) {
        let (table, derived) = (self.table, &mut *self.derived);
        let unlisted = || Standing {
            is_listed: false,
            profile: Profile::bare(Side::Dark, Zone::Deck),
            steady: [0; 3],
            sheets: [None, None],
            sheet: None,
        };
        derived.cards.resize_with(table.pieces.len(), unlisted);
        for id in derived.listed.drain(..) {
            let standing = &mut derived.cards[id.index()];
            (standing.is_listed, standing.sheet) = (false, None);
        }
        derived.listed.extend_from_slice(&table.roster.on_table);
        derived.in_play.clear();
        for id in table.on_table() {
            let standing = &mut derived.cards[id.index()];
            standing.reset(table, id);
            derived.in_play.extend(table[id].position.is_face_up_in(standing.profile.zone).then_some(id));
        }
        derived.has_pilots = table.carried().any(|id| matches!(table[id].position, Position::Piloting(_)));
        derived.is_crowded.take();
        self.forget_working();
        for id in table.carried() {
            if let Position::Beneath(top) = table[id].position {
                self.standing(top).profile.cards_beneath += 1;
            }
        }
        for &id in &table.roster.restless {
            if self.board().is_awake(id) {
                self.list(id);
            }
        }
    }

    fn list(&mut self, id: CardId) {
        let Derived { cards, listed, .. } = &mut *self.derived;
        if !cards[id.index()].is_listed {
            cards[id.index()].reset(self.table, id);
            listed.insert(listed.partition_point(|it| *it < id), id);
        }
    }

    /// That of a card which an effect changes.
    #[inline]
    fn standing(&mut self, id: CardId) -> &mut Standing {
        if !self.table[id].position.is_on_table() {
            self.reaches_piles = true;
            self.list(id);
        }
        &mut self.derived.cards[id.index()]
    }

    /// Tells whether two rounds have the same effects on more than stats.
    fn signature(&self) -> impl Iterator<Item = (ContinuousId, Key, u8)> {
        let (board, effects) = (self.board(), self.derived.effects.iter());
        let deep = effects.filter(|it| self.library.continuous[it.continuous.index()].changes_more_than_stats());
        deep.map(move |effect| (effect.continuous, effect.key, board.holding(effect.holder).0.you.0))
    }

    fn reaches(&self, effect: &Active, layer: Layer) -> bool {
        self.library.continuous[effect.continuous.index()].layers.intersects(layer)
    }

    fn reads_of(&self, effect: &Active) -> Facets {
        let index = &self.library.continuous[effect.continuous.index()];
        match effect.holder {
            _ if effect.copied_to.is_some() => Facets::all(),
            Holder::Card(_) => index.reads,
            Holder::Lasting(_) => index.lasting_reads,
        }
    }

    /// Gives the effect's changes in that layer, for each card that it reaches now.
    fn each_applied(&self, effect: &Active, layer: Layer, mut give: impl FnMut(Applied<'a>)) {
        let (code, board) = (&self.library.code, self.board());
        let (continuous, (scope, lasting)) = (&code[effect.continuous], board.holding(effect.holder));
        let ModifierCode::Objects { objects, changes } = &continuous.modifier else { return };
        let mut apply = |object: Object, kept: &[i32]| {
            let context = scope.context().affecting(object);
            let Some(card) = self.table.current(object).filter(|_| board.allows(&continuous.condition, context)) else {
                return;
            };
            for (place, change) in (0..).zip(changes).filter(|(_, change)| Layer::of(change).intersects(layer)) {
                let kept = kept.get(place as usize).copied();
                let amount = code.amount_of(change).map(|amount| match (kept, amount) {
                    (Some(number), _) | (None, &Amount::Number(number)) => number,
                    (None, _) => board.amount(amount, context),
                });
                give(Applied { card, change, place, amount });
            }
        };
        match (effect.copied_to, lasting, objects) {
            (Some(object), ..) => apply(object, &[]),
            (None, Some(lasting), _) => lasting.targets.iter().for_each(|(object, amounts)| apply(*object, amounts)),
            (None, None, _)
                if self.table.attack.is_none() && self.library.continuous[effect.continuous.index()].needs_fight => {}
            (None, None, Selector::Is(it)) => board.refer(it, scope.context()).iter().for_each(|it| apply(*it, &[])),
            (None, None, _) => board.select(objects, scope.context()).into_iter().for_each(|it| apply(it, &[])),
        }
    }

    fn applied(&self, effect: &Active, layer: Layer) -> Vec<Applied<'a>> {
        let mut all = Vec::new();
        if self.reaches(effect, layer) {
            self.each_applied(effect, layer, |applied| all.push(applied));
        }
        all
    }

    /// The cards that the change copies.
    fn originals(&self, effect: &Active, applied: &Applied) -> Vec<CardId> {
        let (board, (scope, lasting)) = (self.board(), self.board().holding(effect.holder));
        let objects = match (applied.change, lasting.filter(|_| effect.copied_to.is_none())) {
            (_, Some(lasting)) => lasting.found.get(applied.place as usize).cloned().unwrap_or_default(),
            (ChangeCode::Game { change: Alteration::Copy { from, .. }, .. }, None) => {
                board.select(from, scope.context().affecting(self.table.object(applied.card)))
            }
            _ => Vec::new(),
        };
        objects.into_iter().map(|object| self.table.card_of(object)).collect()
    }

    fn find_fixed(&self) -> Fixed<'a> {
        let effects = self.derived.effects.iter().take_while(|_| self.layers.contains(Layer::FIXES));
        let fixed = effects.flat_map(|effect| self.applied(effect, Layer::FIXES)).filter_map(|it| match it.change {
            ChangeCode::Game { change: Alteration::CannotGain(feature), .. } => Some((it.card, true, feature)),
            ChangeCode::Game { change: Alteration::CannotLose(feature), .. } => Some((it.card, false, feature)),
            _ => None,
        });
        Fixed(fixed.collect())
    }
}

impl Standing {
    /// Lists the card, with no effect applied.
    #[inline]
    fn reset(&mut self, table: &Table, id: CardId) {
        let profile = &mut self.profile;
        profile.reset_types(&table[id]);
        (profile.zone, profile.cards_beneath, profile.set, profile.added) = (table.zone(id), 0, [None; 3], [0; 3]);
        (self.is_listed, self.steady) = (true, [0; 3]);
    }
}

impl Fixed<'_> {
    fn bars(&self, card: CardId, gaining: bool, is_it: impl Fn(&Feature) -> bool) -> bool {
        self.0.iter().any(|(id, gains, feature)| (*id, *gains) == (card, gaining) && is_it(feature))
    }

    fn bars_ability(&self, card: CardId, gaining: bool, ability: &Ability) -> bool {
        self.bars(card, gaining, |it| matches!(it, Feature::Keyword(name) if ability.keywords().any(|own| own == name)))
    }
}
