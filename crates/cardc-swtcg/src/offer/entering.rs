//! Deploying units and completing Missions, Locations and Equipment.

use cardc_interp::{Held, KeywordId, Mode as Strictness, can_pay};
use cardc_ir::swtcg::{CardType, Edition, Mode, Printed, Resource, Rule, Side};

use super::Opening;
use crate::board::Topics;
use crate::board::{Act, Board, Ledger};
use crate::state::{Span, When, seat_of, unsigned};
use crate::{CardId, Chance, Move, Position, Price, Spot, Step};

/// An enhanced Mission is offered with up to this many more build counters than it needs, if it asks for them.
const MOST_EXTRA_COUNTERS: u32 = 20;

pub(crate) struct Completion {
    pub chosen: Move,
    /// It is paid with Force, as that keyword or ability allows.
    pub by_force: Option<Option<KeywordId>>,
}

impl Board<'_> {
    /// The ways in which a card in the hand or a partially built one can be deployed or completed now.
    pub fn completions(self, card: CardId, opening: &Opening) -> Vec<Completion> {
        let (face, side, object) = (self.face(card), self.table[card].owner, self.object(card));
        let is_mission = face.is(CardType::Mission) && !face.is_campaign();
        if face.is_trap() != (*opening == Opening::Sprung) || !self.is_built(card) {
            return Vec::new();
        }
        let other_ways = self.open_ways(card);
        if !self.position(card).is_at_hand() && other_ways.is_empty() {
            return Vec::new();
        }
        let by_force = self.force_allowances(card, opening);
        let by_points = *opening == Opening::Build || is_mission;
        // The build counters on such a card are its cost, so they are put on it first.
        let lacks_cost = face.cost == Some(Printed::Variable) && self.position(card) == Position::Hand;
        let acts = [Act::Play(side, object)];
        if !by_points && by_force.is_empty() || lacks_cost || self.forbids(acts[0]) {
            return Vec::new();
        }

        let is_free = self.is_waived(&acts);
        // A Mission's changes in Force apply to the cost of its effect.
        let force_tariff = |acts: &[Act], using: Option<KeywordId>| {
            let acts = if is_mission { &[] } else { acts };
            let keyword = using.map(|keyword| Act::Use(side, object, &self.library.code[keyword].name));
            match keyword {
                Some(keyword) => self.tariff(&[acts, &[keyword]].concat(), object, Resource::Force),
                None => self.tariff(acts, object, Resource::Force),
            }
        };
        let counters = self.table[card].status.build_counters;
        let mut found: Vec<Completion> = Vec::new();
        for (to, printed) in self.spots(card, side) {
            let entering = if let Some(Spot::Arena(arena)) = to { Some(Act::Enter(object, arena)) } else { None };
            let acts = [acts[0], entering.unwrap_or(acts[0])];
            let acts = &acts[..1 + usize::from(entering.is_some())];
            let cost = if is_free { 0 } else { self.tariff(acts, object, Resource::BuildPoints).charge(printed) };
            let lacking = cost.saturating_sub(counters);
            let needs = |stated: u32| if self.library.edition() == Edition::Hoth { stated } else { stated.min(cost) };
            let allowance = by_force.iter().find(|(stated, _)| counters >= needs(*stated));
            let is_barred = |using| entering.is_some_and(|act| self.forbids_using(act, using));
            let usual = Price { build_points: lacking, force: force_tariff(acts, None).surcharge(), way: None };
            let ways = [
                (by_points && self.position(card).is_at_hand() && (lacking == 0 || !face.is_trap()))
                    .then_some((usual, None)),
                allowance.filter(|(_, using)| !is_barred(*using)).map(|(_, using)| {
                    (Price { force: force_tariff(acts, *using).charge(lacking), ..Price::default() }, Some(*using))
                }),
            ];
            let others =
                other_ways.iter().filter(|(_, way)| by_points && !is_barred(way.using)).map(|(number, way)| {
                    (Price { way: Some(*number), ..if way.cost.is_some() { Price::default() } else { usual } }, None)
                });
            for (price, by_force) in
                ways.into_iter().flatten().chain(others).filter(|(price, _)| self.affords(side, *price))
            {
                let mut offer = |chosen| {
                    if found.iter().all(|known| known.chosen != chosen) {
                        found.push(Completion { chosen, by_force });
                    }
                };
                match to {
                    Some(Spot::OnTop(_)) if !self.affords_equip_cost(card, side, price) => {}
                    Some(to) if face.is_unit() => offer(Move::Deploy { card, to, price }),
                    Some(_) => offer(Move::Complete { card, to, enhanced: false, price }),
                    None if face.is_trap() => offer(Move::Complete { card, to, enhanced: false, price }),
                    None => {
                        let opening = if by_force.is_some() { &Opening::Granted } else { opening };
                        self.mission_moves(card, opening, price).into_iter().for_each(offer);
                    }
                }
            }
        }
        found
    }

    /// Whether it is a card that is built.
    pub(super) fn is_built(self, card: CardId) -> bool {
        let face = self.face(card);
        !(face.is(CardType::Battle)
            || face.is(CardType::Event)
            || self.library.cards[self.table[card].card].is_subordinate)
    }

    pub fn affords(self, side: Side, price: Price) -> bool {
        let has = |resource, due| due == 0 || due <= self.spendable(side, resource);
        has(Resource::BuildPoints, price.build_points) && has(Resource::Force, price.force)
    }

    pub(super) fn affords_equip_cost(self, card: CardId, side: Side, price: Price) -> bool {
        self.equip_cost(card).is_none_or(|(cost, mut scope)| {
            scope.you = seat_of(side);
            can_pay(&self, cost, Strictness::Cost(scope.you), &scope, Ledger::default().after(side, price))
        })
    }

    /// The build counters with which Force may pay for the rest now, each with the keyword that says so.
    fn force_allowances(self, card: CardId, opening: &Opening) -> Vec<(u32, Option<KeywordId>)> {
        let is_own_build_step = self.table.step == Step::Build(self.table[card].owner);
        let is_time = match opening {
            Opening::Build | Opening::Sprung | Opening::Chance(Chance::General | Chance::Attack, _) => true,
            Opening::Chance(_, Some(When::Start(span))) => {
                matches!(span, Span::Build(_) | Span::BattlePhase | Span::Battle(_))
            }
            Opening::Chance(_, Some(When::End(span))) => matches!(span, Span::BattlePhase | Span::Battle(_)),
            Opening::Chance(_, None) | Opening::WouldAttack(_) | Opening::Granted => false,
        };
        if !is_time
            || self.position(card) != Position::PartiallyBuilt
            || is_own_build_step && self.library.edition() == Edition::Hoth
        {
            return Vec::new();
        }
        let allowances = self.rulings(Topics::COMPLETE_WITH_FORCE, |ruling| match ruling.rule {
            Rule::CompleteWithForce { cards, .. } if ruling.picks(cards, card) => {
                Some((unsigned(ruling.amount(self.object(card))?), ruling.scope.keyword))
            }
            _ => None,
        });
        allowances.collect()
    }

    /// Where the card can go, each with the build counters that the rules ask for.
    fn spots(self, card: CardId, side: Side) -> Vec<(Option<Spot>, u32)> {
        let (face, cost) = (self.face(card), self.reduced(card, self.cost_of(card)));
        if face.is(CardType::Mission) && !face.is_campaign() {
            return vec![(None, cost)];
        }
        let mut spots = Vec::with_capacity(4);
        for arena in self.arenas_for(card).filter(|arena| self.may_enter(card, *arena)) {
            let replaced = face.is(CardType::Location).then(|| self.locations_in(arena)).into_iter().flatten();
            spots.push((Some(Spot::Arena(arena)), replaced.map(|old| self.cost_of(old)).fold(cost, u32::max)));
        }
        if !face.is(CardType::Location) {
            spots.push((Some(Spot::BuildZone), cost));
        }
        let may_stack = self.unique_name(card).is_some() || self.has_rule(Topics::MAY_STACK);
        for top in
            self.in_play().take_while(|_| may_stack).filter(|top| self.side(*top) == side && self.may_stack(card, *top))
        {
            if self.may_top(card, top) {
                spots.push((Some(Spot::OnTop(top)), cost.saturating_sub(self.cost_of(top)).saturating_add(1)));
            }
            spots.push((Some(Spot::Beneath(top)), 1));
        }
        spots
    }

    pub fn cost_of(self, card: CardId) -> u32 {
        unsigned(self.now(card).own_cost())
    }

    /// A Pilot that has had its move cannot be made to fall off by a new top card.
    pub(super) fn may_top(self, card: CardId, top: CardId) -> bool {
        match self.position(top) {
            _ if !self.are_namesakes(card, top) => false,
            Position::Piloting(unit) if self.table[top].status.changed_seat => self.pilot_suits(card, unit),
            _ => true,
        }
    }

    /// The abilities that are the effect of the Mission, played plain or enhanced.
    pub fn mission_effects(self, card: CardId, enhanced: bool) -> Vec<Held> {
        let mode = if enhanced { Mode::Enhanced } else { Mode::Card };
        let is_effect = |held: &Held| self.played(held).is_some_and(|played| played.timing.mode == mode);
        self.printed_on(card, card).filter(is_effect).collect()
    }

    fn mission_moves(self, card: CardId, opening: &Opening, price: Price) -> Vec<Move> {
        let (side, counters) = (self.table[card].owner, self.table[card].status.build_counters);
        let mut moves = Vec::new();
        for enhanced in [false, true] {
            let effects = self.mission_effects(card, enhanced);
            let works = |price: &Price| match effects.first() {
                Some(held) => {
                    self.card_terms(card, held, opening, *price, counters.saturating_add(price.build_points)).is_some()
                }
                None => !enhanced && matches!(opening, Opening::Build | Opening::Granted),
            };
            let most_extra =
                if enhanced && !effects.is_empty() && *opening == Opening::Build { MOST_EXTRA_COUNTERS } else { 0 };
            let prices =
                (0..=most_extra).map(|extra| Price { build_points: price.build_points.saturating_add(extra), ..price });
            let least = prices.take_while(|price| self.affords(side, *price)).find(works);
            moves.extend(least.map(|price| Move::Complete { card, to: None, enhanced, price }));
        }
        moves
    }
}
