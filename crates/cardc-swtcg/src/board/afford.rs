//! Tries actions out, for costs and for "may".

use cardc_interp::{Context, Evaluate, Mode};
use cardc_ir::swtcg::{Action, Extent, Player, Resource, Share, Side};
use serde::{Deserialize, Serialize};

use super::{Act, Board};
use crate::state::{count_of, side_of};
use crate::{CardId, PerSide, Price};

pub(crate) const RESOURCES: [Resource; 2] = [Resource::Force, Resource::BuildPoints];

/// The state of one cost. Arrays go by [`Resource`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ledger {
    /// Whose cost the tariffs change.
    pub payer: Option<Side>,
    pub tariffs: [Tariff; 2],
    /// The rest is only for trying the cost out.
    spent: PerSide<[u32; 2]>,
    gone: Vec<CardId>,
    turned: Vec<CardId>,
}

/// The changes to one resource of a cost that have not been applied yet.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tariff {
    pub increase: u32,
    /// Applies only to a printed amount.
    pub increase_if_due: u32,
    /// Each with its floor.
    pub decreases: Vec<(u32, u32)>,
}

impl Tariff {
    /// What is paid for a printed amount.
    pub fn charge(&mut self, printed: u32) -> u32 {
        let raised = printed.saturating_add(std::mem::take(&mut self.increase_if_due));
        self.apply(raised)
    }

    /// What is paid where nothing is printed.
    pub fn surcharge(&self) -> u32 {
        self.clone().apply(0)
    }

    fn apply(&mut self, amount: u32) -> u32 {
        let mut due = amount.saturating_add(std::mem::take(&mut self.increase));
        for (decrease, floor) in &mut self.decreases {
            let cut = due.saturating_sub(*floor).min(*decrease);
            (due, *decrease) = (due - cut, *decrease - cut);
        }
        due
    }
}

impl Ledger {
    pub fn new(payer: Side, tariffs: [Tariff; 2]) -> Self {
        Self { payer: Some(payer), tariffs, ..Self::default() }
    }

    /// For trying the cost out when `price` has been spent first.
    pub fn after(mut self, side: Side, price: Price) -> Self {
        self.spent[side] = [price.force, price.build_points];
        self
    }

    /// What `side` pays for a printed amount.
    pub fn charge(&mut self, side: Side, resource: Resource, printed: u32, mode: Mode) -> u32 {
        let applies = matches!(mode, Mode::Cost(_)) && self.payer == Some(side);
        if applies { self.tariffs[resource as usize].charge(printed) } else { printed }
    }

    /// What is due of each resource beside the printed cost.
    pub fn remainder(&self) -> [(Resource, u32); 2] {
        RESOURCES.map(|resource| (resource, self.tariffs[resource as usize].surcharge()))
    }
}

impl Board<'_> {
    /// A cost is paid by its payer.
    pub fn payer(&self, player: &Player, mode: Mode, context: Context) -> Option<Side> {
        if let Mode::Cost(payer) = mode { Some(side_of(payer)) } else { self.side_for(player, context) }
    }

    pub(super) fn can_settle(&self, ledger: &Ledger) -> bool {
        ledger.payer.is_none_or(|payer| {
            ledger
                .remainder()
                .into_iter()
                .all(|(resource, due)| due == 0 || self.has_left(payer, resource, due, ledger))
        })
    }

    fn has_left(&self, side: Side, resource: Resource, due: u32, ledger: &Ledger) -> bool {
        due <= self.spendable(side, resource).saturating_sub(ledger.spent[side][resource as usize])
    }

    /// The fewest and the most of `available` that an extent takes.
    pub fn span_of(&self, extent: &Extent, available: u32, context: Context) -> (u32, u32) {
        let capped = |amount| self.natural(amount, context).min(available);
        match extent {
            Extent::All => (available, available),
            Extent::Exactly(amount) => (capped(amount), capped(amount)),
            Extent::UpTo(amount) => (0, capped(amount)),
            Extent::Any => (0, available),
            Extent::AllBut(amount) => (available - capped(amount), available - capped(amount)),
        }
    }

    /// Whether there is as much as the extent names.
    pub fn is_enough(&self, extent: &Extent, available: u32, context: Context) -> bool {
        !matches!(extent, Extent::Exactly(amount) if self.natural(amount, context) > available)
    }

    /// The action's tally, if it can be done.
    pub(super) fn try_out(&self, action: &Action, mode: Mode, ledger: &mut Ledger, context: Context) -> Option<u32> {
        let in_full = mode != Mode::Effect;
        let amount = |amount| self.natural(amount, context);
        let mut subjects = self.subjects(action, mode, context);
        let turns = matches!(action, Action::Tap { .. } | Action::Untap { .. });
        let moves = matches!(action, Action::Discard { .. } | Action::Move { .. } | Action::Retreat { .. });
        // A card that has just been discarded can still be removed from the game.
        let moves = moves && !matches!(action, Action::Move { to: cardc_ir::swtcg::Destination::OutOfGame, .. });
        let named = subjects.count();
        subjects.cards.retain(|id| !(moves && ledger.gone.contains(id) || turns && ledger.turned.contains(id)));
        let count = subjects.count();
        let some = (if in_full { subjects.are_all && count == named } else { count > 0 }).then_some(count);
        let attack = self.table.attack.as_ref();
        match action {
            Action::Pay { player, resource, amount: printed } => {
                let side = self.payer(player, mode, context)?;
                let due = ledger.charge(side, *resource, amount(printed), mode);
                self.has_left(side, *resource, due, ledger).then(|| {
                    ledger.spent[side][*resource as usize] += due;
                    amount(printed)
                })
            }
            Action::Gain { player, resource, amount: gained } => {
                (!self.forbids(Act::Gain(self.side_for(player, context)?, *resource))).then(|| amount(gained))
            }
            Action::Lose { player, resource, amount: lost } => {
                let side = self.side_for(player, context)?;
                let spent = &mut ledger.spent[side][*resource as usize];
                let taken = self.table.resource(side, *resource).saturating_sub(*spent).min(amount(lost));
                *spent += taken;
                (taken == amount(lost) || !in_full && taken > 0).then_some(taken)
            }
            Action::Draw { player, count } => {
                let drawn = count_of(&self.table.decks[self.side_for(player, context)?]).min(amount(count));
                (drawn == amount(count) || !in_full && drawn > 0).then_some(drawn)
            }
            Action::Discard { .. } | Action::Move { .. } | Action::Retreat { .. } => {
                ledger.gone.extend(subjects.cards);
                some
            }
            Action::Tap { .. } | Action::Untap { .. } => {
                ledger.turned.extend(subjects.cards);
                some
            }
            Action::Note { .. } | Action::Look { .. } | Action::Reveal { .. } | Action::Redirect { .. } => some,
            Action::Attack { defenders, .. } => some.filter(|_| {
                attack.is_some()
                    || subjects.cards.iter().any(|id| !self.defenders_among(*id, defenders, context).is_empty())
            }),
            Action::Damage(damage) => some.map(|count| count.saturating_mul(amount(&damage.amount))),
            Action::PutCounters { amount: each, .. } => some.map(|count| count.saturating_mul(amount(each))),
            Action::RemoveCounters { counter, extent, .. } | Action::MoveCounters { counter, extent, .. } => {
                let mut piles: Vec<u32> =
                    subjects.cards.iter().map(|id| self.table[*id].status.count(counter)).collect();
                if matches!(action, Action::RemoveCounters { share: Share::Divided, .. }) {
                    piles = vec![piles.into_iter().fold(0, u32::saturating_add)];
                    (count > 0).then_some(())?;
                } else {
                    some?;
                }
                (!in_full || piles.iter().all(|pile| self.is_enough(extent, *pile, context))).then(|| {
                    piles.iter().map(|pile| self.span_of(extent, *pile, context).1).fold(0, u32::saturating_add)
                })
            }
            Action::Prevent { .. } if self.table.blast.is_none() => Some(0),
            Action::Prevent { extent, to, from } => {
                let most = self.preventable(to, from.as_ref(), context).iter().map(|instance| instance.amount).max()?;
                Some(self.span_of(extent, most, context).1)
            }
            Action::Reroll { dice, .. } => (self.table.roll.is_none() || self.may_reroll(dice, context)).then_some(0),
            Action::Disrupt(responses) => self.may_disrupt(responses, context).then_some(1),
            Action::AddDice(more) => attack.map(|_| amount(more)),
            Action::AddDamage(more) => (attack.is_some() || self.table.blast.is_some()).then(|| amount(more)),
            Action::EndAttack => attack.filter(|attack| !attack.stopped).map(|_| 1),
            Action::RepeatBattle(arena) | Action::SkipBattle(arena) => self.arena(arena, context).map(|_| 1),
            Action::Shuffle { .. } | Action::Search { .. } | Action::Roll { .. } | Action::Win { .. } => Some(0),
        }
    }
}
