//! Activated abilities, Battle cards and the effects of Missions.

use cardc_interp::{Form, Held, OpId, PlayedCode, Scope, can_play, leading_options};
use cardc_ir::swtcg::{CardType, Mode, Resource, Side, Swtcg};
use std::sync::Arc;

use super::windows::Bearer;
use super::{Opening, Openings};
use crate::board::{Act, Board, Ledger, RESOURCES, Tariff, Topics};
use crate::state::{side_of, source_of};
use crate::{CardId, Move, Position, Price, Usable};

/// How something can be played now.
pub(crate) struct Terms {
    pub cost: Option<OpId>,
    pub ledger: Ledger,
    pub effect: OpId,
    /// The options of its "choose one" that are open, if the player picks one now.
    pub options: Vec<usize>,
}

impl<'a> Board<'a> {
    pub fn played(&self, held: &Held) -> Option<&'a PlayedCode<Swtcg>> {
        if let Form::Played(played) = &self.library.code[held.ability].form { Some(played) } else { None }
    }

    /// Adds the player's activated abilities and Battle cards.
    pub(super) fn add_plays(self, side: Side, opening: &Opening, moves: &mut Vec<Move>) {
        let now = Openings::of(opening);
        for (_, line) in self.derived.activated.iter().filter(|(openings, _)| openings.intersects(now)) {
            let (card, index, held) = (line.card, usize::from(line.index), self.line(*line));
            if side_of(held.scope.you) != side || !self.is_ready(held, opening) {
                continue;
            }
            let ability = || {
                let keyword = self.library.code.keyword_name(held.keyword(&self.library.code));
                Usable { card, source: source_of(held.scope.origin), keyword, index }
            };
            match self.equip_targets(card, held, opening) {
                Some(units) => moves.extend(units.into_iter().map(|unit| Move::Equip { ability: ability(), unit })),
                None if self.ability_terms(held, opening, None).is_some() => moves.push(Move::Use(ability())),
                None => {}
            }
        }
        let is_battle_card = |id: &CardId| {
            self.library.cards[self.table[*id].card].openings.intersects(now) && self.face(*id).is(CardType::Battle)
        };
        for card in self.playable(side).iter().copied().filter(is_battle_card) {
            let from_hand = (self.position(card) == Position::Hand).then_some((None, false));
            let others = self.open_ways(card).into_iter().map(|(number, way)| (Some(number), way.cost.is_some()));
            for (way, is_paid_otherwise) in from_hand.into_iter().chain(others) {
                for held in self.printed_on(card, card) {
                    if let Some(mode @ (Mode::Card | Mode::Enhanced)) =
                        self.played(&held).map(|played| played.timing.mode)
                        && !(is_paid_otherwise && mode == Mode::Enhanced)
                        && self.card_terms(card, &held, opening, Price { way, ..Price::default() }, 0).is_some()
                    {
                        let ability = source_of(held.scope.origin).ability;
                        moves.push(Move::Play { card, ability, enhanced: mode == Mode::Enhanced, way });
                    }
                }
            }
        }
    }

    /// Whether it is an activated ability whose window is open and that is not used up.
    fn is_ready(self, held: &Held, opening: &Opening) -> bool {
        let Some(timing) = self.played(held).map(|played| &played.timing) else { return false };
        let is_used = |occasion| self.notes.uses.contains(&(held.scope.key, occasion));
        timing.mode == Mode::Activated
            && timing.windows.iter().any(|window| self.is_open(window, opening, Bearer::Ability, &held.scope))
            && !self.occasion(timing.limit, opening, &held.scope).is_some_and(is_used)
    }

    /// For the ability with which an Equipment is attached to a unit of its player's choice, the units that it can be
    /// paid for.
    pub fn equip_targets(self, card: CardId, held: &Held, opening: &Opening) -> Option<Vec<CardId>> {
        if !self.is_equipment(card) || !self.library.abilities[held.ability.index()].attaches {
            return None;
        }
        // Unless a rule is about boarding, the terms are the same for each unit.
        let is_playable = (!self.has_rule(Topics::ON_BOARD)).then(|| self.ability_terms(held, opening, None).is_some());
        if is_playable == Some(false) {
            return Some(Vec::new());
        }
        let options = leading_options(&self, self.played(held)?.effect, &held.scope)?;
        let units = options.into_iter().filter_map(|unit| self.table.current(unit));
        let is_legal = |unit: &CardId| {
            self.is_unit(*unit)
                && is_playable.unwrap_or_else(|| self.ability_terms(held, opening, Some(*unit)).is_some())
        };
        Some(units.filter(is_legal).collect())
    }

    /// `onto` is the unit that it attaches its bearer to.
    pub fn ability_terms(self, held: &Held, opening: &Opening, onto: Option<CardId>) -> Option<Terms> {
        let (played, scope) = (self.played(held)?, &held.scope);
        let (side, this) = (side_of(scope.you), scope.this);
        let keyword = held.keyword(&self.library.code).map(|keyword| &*self.library.code[keyword].name);
        let (mut all, mut count) = ([Act::Activate(side, this); 3], 1);
        for act in
            [keyword.map(|name| Act::Use(side, this, name)), onto.map(|unit| Act::Board(this, self.object(unit)))]
                .into_iter()
                .flatten()
        {
            all[count] = act;
            count += 1;
        }
        let acts = &all[..count];
        if acts.iter().any(|act| self.forbids(*act)) {
            return None;
        }
        let cost = played.cost.filter(|_| !self.is_waived(acts));
        let ledger = Ledger::new(side, RESOURCES.map(|resource| self.tariff(acts, this, resource)));
        self.terms(held, opening, Bearer::Ability, cost, ledger, Price::default())
    }

    /// For a Battle card or a Mission. `price` is spent first, and leaves `counters` on the card.
    pub fn card_terms(
        self,
        card: CardId,
        held: &Held,
        opening: &Opening,
        price: Price,
        counters: u32,
    ) -> Option<Terms> {
        let (played, side, object) = (self.played(held)?, self.table[card].owner, self.object(card));
        let bearer = if self.face(card).is(CardType::Battle) { Bearer::BattleCard } else { Bearer::Mission };
        let acts = [Act::Play(side, object)];
        if !played.timing.windows.iter().any(|window| self.is_open(window, opening, bearer, &held.scope))
            || self.forbids(acts[0])
            || self
                .card_use(card, played.timing.limit, opening, &held.scope)
                .is_some_and(|it| self.notes.uses.contains(&it))
        {
            return None;
        }
        let is_paid_otherwise = self.other_way(card, price.way).is_some_and(|way| way.cost.is_some());
        // A Mission's build points are in its price.
        let tariffs = RESOURCES.map(|resource| match (resource, bearer) {
            (Resource::BuildPoints, Bearer::Mission) => Tariff::default(),
            _ if is_paid_otherwise => Tariff::default(),
            (Resource::Force, Bearer::BattleCard) => {
                let mut tariff = self.tariff(&acts, object, resource);
                if self.has_rule(Topics::COST_IS) {
                    let printed = crate::state::unsigned(self.force_cost(self.now(card)));
                    tariff.decreases.push((printed - self.reduced(card, printed), 0));
                }
                tariff
            }
            _ => self.tariff(&acts, object, resource),
        });
        let cost = played.cost.filter(|_| bearer == Bearer::Mission || !(is_paid_otherwise || self.is_waived(&acts)));
        let mut portrait = Arc::unwrap_or_clone(self.portrait(object));
        (portrait.piece.position, portrait.piece.status.built_with) = (Position::Resolving, counters);
        let pins = [(object, Arc::new(portrait))];
        self.pinning(&pins).terms(held, opening, bearer, cost, Ledger::new(side, tariffs), price)
    }

    fn terms(
        self,
        held: &Held,
        opening: &Opening,
        bearer: Bearer,
        cost: Option<OpId>,
        ledger: Ledger,
        price: Price,
    ) -> Option<Terms> {
        let (played, scope) = (self.played(held)?, &held.scope);
        let works = |effect| {
            self.is_relevant(cost, effect, opening, scope)
                && can_play(&self, played, cost, effect, scope, ledger.clone().after(side_of(scope.you), price))
        };
        let windows = &self.library.abilities[held.ability.index()].option_windows;
        let is_open = |option: &usize| {
            windows[*option].iter().any(|window| self.is_open(window, opening, bearer, scope))
                && works(played.options[*option])
        };
        let options: Vec<usize> = (0..windows.len().min(played.options.len())).filter(is_open).collect();
        let is_playable = if windows.is_empty() { works(played.effect) } else { !options.is_empty() };
        is_playable.then_some(Terms { cost, ledger, effect: played.effect, options })
    }

    /// The equip cost that is due when the card comes to the top of a stack.
    pub fn equip_cost(self, card: CardId) -> Option<(OpId, Scope)> {
        let attaches = |held: &Held| self.is_equipment(card) && self.library.abilities[held.ability.index()].attaches;
        self.printed_on(card, card).filter(attaches).find_map(|held| Some((self.played(&held)?.cost?, held.scope)))
    }
}
