//! What one play of a card costs (6.2.3).

use cardc_interp::{
    CardId, ChangeCode, Evaluate, Form, KeywordId, Lasting, Mode, ModifierCode, Object, Op, OpId, Scope, Seat, can_pay,
    signed, unsigned,
};
use cardc_ir::swu::{Action, Aspect, CostChange, Deed, PlayPattern, Rule, Which, Works};
use serde::{Deserialize, Serialize};

use super::Terms;
use super::plays::Way;
use crate::board::{Board, Ledger, Ruling};
use crate::library::Topics;
use crate::state::What;

/// In resources, for each aspect icon that the leader and the base do not provide (8.1).
const ASPECT_PENALTY: i32 = 2;

/// How many icons there are of each aspect.
type Icons = [u8; 6];

/// One play of a card, with all that it takes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Quote {
    pub card: Object,
    pub player: Seat,
    pub on: Option<Object>,
    pub way: Option<u8>,
    pub keyword: Option<KeywordId>,
    /// In resources, before any units are defeated to pay.
    pub cost: u32,
    /// How many units may be defeated to pay, and what each takes from the cost.
    pub exploit: (u32, u32),
    pub extras: Vec<Extra>,
    /// The stamps of the lasting effects that count this play.
    pub counted_by: Vec<u32>,
    pub restock: bool,
    pub enters_ready: bool,
    /// The effects by which the card gains keywords. Their target is its stay before the play.
    pub gains: Vec<Lasting>,
    /// The card is played without its abilities.
    pub is_blanked: bool,
}

/// A cost beside the resources.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Extra {
    pub cost: OpId,
    pub scope: Scope,
    /// Its own resources are counted in the card's cost.
    pub is_in_place_of_cost: bool,
}

/// The resources of a play, as the rules add to them.
#[derive(Default)]
struct Bill {
    amount: i32,
    icons: Icons,
    is_free: bool,
    is_forbidden: bool,
}

impl Quote {
    /// The fewest units that must be defeated if the player has that many ready resources.
    pub fn fewest_exploited(&self, ready: u32) -> u32 {
        match self.cost.saturating_sub(ready) {
            0 => 0,
            _ if self.exploit.1 == 0 => u32::MAX,
            short => short.div_ceil(self.exploit.1),
        }
    }
}

impl Board<'_> {
    /// `None` if the play is forbidden or can't be paid for.
    pub(super) fn quote(
        &self,
        card: CardId,
        player: Seat,
        terms: &Terms,
        way: &Way,
        on: Option<CardId>,
    ) -> Option<Quote> {
        let face = self.face(card);
        let mut quote = Quote {
            card: self.object(card),
            player,
            on: on.map(|unit| self.object(unit)),
            way: way.index,
            keyword: way.scope.as_ref().and_then(|scope| scope.keyword),
            cost: 0,
            exploit: (0, 0),
            extras: Vec::new(),
            counted_by: Vec::new(),
            restock: way.restock,
            enters_ready: terms.play.is_some_and(|play| play.enters_ready),
            gains: Vec::new(),
            is_blanked: false,
        };
        let mut bill = match (way.cost, &way.scope) {
            (Some(cost), Some(scope)) => {
                let (mut bill, mut scope) = (Bill { is_free: true, ..Bill::default() }, scope.clone());
                scope.you = player;
                if self.itemise(cost, &scope, &mut bill) {
                    quote.extras.push(Extra { cost, scope, is_in_place_of_cost: true });
                }
                bill
            }
            _ => Bill { amount: face.cost.unwrap_or(0), icons: icons(&face.aspects), ..Bill::default() },
        };
        // What is paid in place of all resources stands for the additional costs too.
        let is_paid_in_kind = bill.is_free && !quote.extras.is_empty();
        self.rulings(Topics::PRICE).for_each(|it| self.apply(it, &mut quote, &mut bill));
        if !quote.is_blanked {
            self.own_rulings(card, player, Topics::PRICE | Topics::ENTERS_READY, |it| {
                self.apply(it, &mut quote, &mut bill)
            });
        }
        if is_paid_in_kind {
            quote.extras.truncate(1);
        }
        if !bill.is_free && !terms.play.is_some_and(|play| play.free) {
            let is_excused = terms.play.is_some_and(|play| play.ignore_penalty);
            let penalty = if is_excused { 0 } else { self.penalty(bill.icons, player) };
            quote.cost = unsigned(bill.amount.saturating_add(penalty).saturating_sub(terms.discount));
        }
        (!bill.is_forbidden && self.can_meet(&quote)).then_some(quote)
    }

    pub fn aspect_penalty(&self, card: CardId, player: Seat) -> u32 {
        unsigned(self.penalty(icons(&self.face(card).aspects), player))
    }

    fn penalty(&self, icons: Icons, player: Seat) -> i32 {
        let provided = self.table.players[player].aspects;
        icons.iter().zip(provided).map(|(needed, provided)| i32::from(needed.saturating_sub(provided))).sum::<i32>()
            * ASPECT_PENALTY
    }

    /// Adds the resources of a cost to the bill, and says whether it has other parts.
    fn itemise(&self, cost: OpId, scope: &Scope, bill: &mut Bill) -> bool {
        let code = &self.library.code;
        if let Some(Action::Pay { amount, aspects, .. }) = code.action(cost) {
            bill.amount = bill.amount.saturating_add(self.amount(amount, scope.context()));
            aspects
                .iter()
                .for_each(|aspect| bill.icons[*aspect as usize] = bill.icons[*aspect as usize].saturating_add(1));
            bill.is_free = false;
            false
        } else if let Op::Sequence(steps) = &code[cost] {
            steps.iter().filter(|step| self.itemise(**step, scope, bill)).count() > 0
        } else if let Op::Parameter = &code[cost] {
            scope.parameter_effect().is_some_and(|(cost, scope)| self.itemise(cost, &scope, bill))
        } else {
            true
        }
    }

    fn apply(&self, mut it: Ruling, quote: &mut Quote, bill: &mut Bill) {
        it.context = it.context.testing(quote.card).affecting(quote.card);
        match it.rule {
            Rule::Cost { plays, change } if self.covers(plays, it, quote) => match change {
                CostChange::Add(amount) => bill.amount = bill.amount.saturating_add(it.amount(self, amount)),
                CostChange::Free => bill.is_free = true,
                CostChange::IgnorePenalty(None) => bill.icons = Icons::default(),
                CostChange::IgnorePenalty(Some(aspect)) => bill.icons[*aspect as usize] = 0,
                CostChange::EntersReady => quote.enters_ready = true,
                CostChange::Gain(_) => it.cost.into_iter().for_each(|op| self.gain(op, it.context.scope, quote, bill)),
                CostChange::LoseAbilities => quote.is_blanked = true,
            },
            Rule::Tax { plays, .. } if self.covers(plays, it, quote) => {
                let mut scope = it.context.scope.clone();
                scope.you = quote.player;
                quote.extras.extend(it.cost.map(|cost| Extra { cost, scope, is_in_place_of_cost: false }));
            }
            Rule::DefeatToPay { up_to, discount } if it.context.scope.this == quote.card => {
                let most = quote.exploit.0.saturating_add(unsigned(it.amount(self, up_to)));
                quote.exploit = (most, quote.exploit.1.max(unsigned(*discount)));
            }
            Rule::EntersReady(units) => quote.enters_ready |= self.test(units, quote.card, it.context),
            Rule::Forbid(Deed::Play { player, cards }) => {
                bill.is_forbidden |=
                    self.is_player(player, quote.player, it.context) && self.test(cards, quote.card, it.context);
            }
            // The rule is about other plays.
            _ => {}
        }
    }

    /// The card gains the keyword that `op` grants. What that says about playing it holds at once.
    fn gain(&self, op: OpId, giver: &Scope, quote: &mut Quote, bill: &mut Bill) {
        let code = &self.library.code;
        let Op::Lasting { continuous, .. } = code[op] else { return };
        let ModifierCode::Objects { changes, .. } = &code[continuous].modifier else { return };
        let Some(change @ ChangeCode::Grant(keyword)) = changes.first() else { return };
        let number = code.amount_of(change).map_or(0, |amount| self.amount(amount, giver.context()));
        let targets = vec![(quote.card, vec![number])];
        quote.gains.push(Lasting { op, continuous, scope: giver.clone(), targets, found: Vec::new(), amount: None });
        let mut scope = giver.clone();
        (scope.this, scope.you, scope.parameter) = (quote.card, quote.player, number);
        for ability in code.unfolds_to(*keyword).iter().map(|id| &code[*id]) {
            if let (Works::WhilePlayed, Form::Static(parts)) = (ability.source.works, &ability.form) {
                // A keyword that gave keywords in its turn could do so without end.
                let rulings = parts.iter().filter_map(|part| self.ruling(*part, &scope));
                let is_gain = |it: &Ruling| matches!(it.rule, Rule::Cost { change: CostChange::Gain(_), .. });
                rulings.filter(|it| !is_gain(it)).for_each(|it| self.apply(it, quote, bill));
            }
        }
    }

    /// Whether the pattern covers this play. If it counts its plays, the quote notes that.
    fn covers(&self, plays: &PlayPattern, it: Ruling, quote: &mut Quote) -> bool {
        let is_such = |board: &Board, player: Seat, card: Object, on: Option<Object>| {
            board.is_player(&plays.player, player, it.context)
                && board.test(&plays.cards, card, it.context)
                && plays.onto.as_ref().is_none_or(|test| on.is_some_and(|unit| board.test(test, unit, it.context)))
        };
        if !is_such(self, quote.player, quote.card, quote.on) {
            return false;
        }
        let since = if plays.which == Which::FirstEachPhase { self.table.phase_start } else { 0 };
        match plays.which {
            Which::Each => true,
            Which::FirstEachRound | Which::FirstEachPhase => !self.table.history[since..].iter().any(|past| {
                matches!(past.what, What::Plays { .. })
                    && past.player == Some(quote.player)
                    && past.subject.is_some_and(|card| {
                        is_such(&self.during(past), quote.player, card.object, past.other.map(|unit| unit.object))
                    })
            }),
            Which::Next(count) => {
                quote.counted_by.extend(it.lasting.map(|lasting| lasting.stamp));
                it.lasting.is_none_or(|lasting| lasting.plays < count)
            }
        }
    }

    fn can_meet(&self, quote: &Quote) -> bool {
        let ready = self.table.ready_resources(quote.player);
        let fewest = quote.fewest_exploited(ready);
        if fewest > 0 && (fewest > quote.exploit.0 || signed(fewest) > signed(self.exploitable(quote).count())) {
            return false;
        }
        quote.extras.iter().all(|extra| {
            let mut ledger = if extra.is_in_place_of_cost { Ledger::for_play() } else { Ledger::default() };
            ledger.resources[quote.player] = quote.cost.min(ready);
            can_pay(self, extra.cost, Mode::Cost(quote.player), &extra.scope, ledger)
        })
    }

    /// The units that can be defeated to pay for the play.
    pub fn exploitable(&self, quote: &Quote) -> impl Iterator<Item = CardId> {
        self.table.units().filter(|id| self.table[*id].controller == quote.player && Some(self.object(*id)) != quote.on)
    }
}

pub(crate) fn icons<'a>(aspects: impl IntoIterator<Item = &'a Aspect>) -> Icons {
    let mut icons = Icons::default();
    aspects.into_iter().for_each(|aspect| icons[*aspect as usize] = icons[*aspect as usize].saturating_add(1));
    icons
}
