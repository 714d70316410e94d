//! The changes to the rules of play that are in force.

use cardc_interp::{CardId, Context, ContinuousId, Evaluate, Form, ModifierCode, Object, OpId, Scope, Seat, unsigned};
use cardc_ir::swu::{Deed, Harm, Player, Rule, Selector};

use super::Board;
use crate::library::{Place, Topics};
use crate::state::Ongoing;

/// One rule whose condition holds.
#[derive(Clone, Copy)]
pub(crate) struct Ruling<'g, 's> {
    pub rule: &'g Rule,
    pub cost: Option<OpId>,
    pub context: Context<'s>,
    /// The lasting effect that it is.
    pub lasting: Option<&'g Ongoing<cardc_interp::Lasting>>,
}

impl<'g> Board<'g> {
    #[inline]
    pub fn rulings(&self, topic: Topics) -> impl Iterator<Item = Ruling<'g, 'g>> {
        let rules = if self.derived.topics.intersects(topic) { &self.derived.rules[..] } else { &[] };
        rules.iter().filter(move |it| it.topic.intersects(topic)).filter_map(|it| {
            let ruling = self.ruling(it.continuous, &it.scope)?;
            Some(Ruling { lasting: it.lasting.map(|index| &self.table.lasting[index]), ..ruling })
        })
    }

    /// Visits the rules that the card has while that player plays it.
    #[inline]
    pub fn own_rulings(&self, id: CardId, player: Seat, topic: Topics, mut visit: impl FnMut(Ruling<'g, '_>)) {
        let sheet = self.sheet(id);
        if !sheet.has_statics || !sheet.works(Place::WhilePlayed) {
            return;
        }
        for line in sheet.lines.iter().filter(|line| line.place == Place::WhilePlayed) {
            let Form::Static(parts) = &self.library.code[line.held.ability].form else { continue };
            for part in parts.iter().filter(|part| self.library.continuous[part.index()].topic.intersects(topic)) {
                let scope = self.scope_for(self.object(id), player, line);
                self.ruling(*part, &scope).into_iter().for_each(&mut visit);
            }
        }
    }

    /// `None` unless it is a rule whose condition holds.
    pub fn ruling<'s>(&self, continuous: ContinuousId, scope: &'s Scope) -> Option<Ruling<'g, 's>> {
        let (continuous, context) = (&self.library.code[continuous], scope.context());
        let ModifierCode::Rule { rule, cost, .. } = &continuous.modifier else { return None };
        self.allows(&continuous.condition, context).then_some(Ruling { rule, cost: *cost, context, lasting: None })
    }

    /// Whether the card is among the objects that `subjects` finds in a rule of that topic.
    #[inline]
    pub fn is_ruled(&self, id: CardId, topic: Topics, subjects: impl Fn(&'g Rule) -> Option<&'g Selector>) -> bool {
        self.rulings(topic).any(|it| subjects(it.rule).is_some_and(|test| self.test(test, self.object(id), it.context)))
    }

    /// The players that it stands for, the active one first.
    pub fn players(&self, player: &Player, context: Context) -> impl Iterator<Item = Seat> + use<> {
        let seats = self.seats_in_order();
        [seats[0], seats[1]].map(|seat| self.is_player(player, seat, context).then_some(seat)).into_iter().flatten()
    }

    pub fn can_ready(&self, id: CardId, in_regroup: bool) -> bool {
        !self.is_ruled(id, Topics::NO_READY, |rule| match rule {
            Rule::Forbid(Deed::Ready(cards)) => Some(cards),
            Rule::Forbid(Deed::ReadyInRegroup(cards)) if in_regroup => Some(cards),
            _ => None,
        })
    }

    pub fn can_heal(&self, id: CardId) -> bool {
        !self.is_ruled(
            id,
            Topics::NO_HEAL,
            |it| if let Rule::Forbid(Deed::Heal(cards)) = it { Some(cards) } else { None },
        )
    }

    /// Whether an ability of that player can do this to the card.
    pub fn can_harm(&self, id: CardId, harm: Harm, player: Seat) -> bool {
        self.table[id].controller == player
            || !self.is_ruled(id, Topics::NO_HARM, |rule| match rule {
                Rule::Forbid(Deed::Harm { objects, harms }) if harms.contains(&harm) => Some(objects),
                _ => None,
            })
    }

    pub fn endures(&self, id: CardId) -> bool {
        self.is_ruled(id, Topics::ENDURE, |it| if let Rule::Endure(units) = it { Some(units) } else { None })
    }

    pub fn strikes_first(&self, id: CardId) -> bool {
        self.is_ruled(id, Topics::COMBAT, |it| if let Rule::StrikeFirst(units) = it { Some(units) } else { None })
    }

    pub fn spills_damage(&self, id: CardId) -> bool {
        self.is_ruled(id, Topics::COMBAT, |it| if let Rule::SpillDamage(units) = it { Some(units) } else { None })
    }

    /// Whether a unit that has just entered play is ready.
    pub fn enters_ready(&self, id: CardId) -> bool {
        self.is_ruled(id, Topics::ENTERS_READY, |it| if let Rule::EntersReady(units) = it { Some(units) } else { None })
    }

    /// How many more Pilots the unit has room for.
    pub(super) fn extra_pilots(&self, unit: Object) -> usize {
        let mut room = 0_i32;
        let mut add = |it: Ruling| {
            if let Rule::ExtraPilots { units, count } = it.rule
                && self.test(units, unit, it.context)
            {
                room = room.saturating_add(*count);
            }
        };
        self.rulings(Topics::PILOTS).for_each(&mut add);
        if let Some(playing) = self.playing {
            self.own_rulings(playing.card, playing.player, Topics::PILOTS, &mut add);
        }
        unsigned(room) as usize
    }

    /// How much of that indirect damage `dealer` deals to `target`, and who assigns it.
    pub fn indirect_damage(&self, amount: u32, source: Object, dealer: Seat, target: Seat) -> (u32, Seat) {
        let (mut total, mut assigner) = (cardc_interp::signed(amount), target);
        for it in self.rulings(Topics::INDIRECT).filter(|it| it.context.scope.you == dealer && dealer != target) {
            match it.rule {
                Rule::MoreIndirect(more) if amount > 0 => total = total.saturating_add(it.amount(self, more)),
                Rule::AssignIndirect { source: from }
                    if from.as_ref().is_none_or(|test| self.test(test, source, it.context)) =>
                {
                    assigner = dealer;
                }
                _ => {}
            }
        }
        (unsigned(total), assigner)
    }
}

impl Ruling<'_, '_> {
    /// The rule's amount, which a lasting effect has kept.
    pub fn amount(&self, board: &Board, amount: &cardc_ir::swu::Amount) -> i32 {
        self.lasting.and_then(|it| it.effect.amount).unwrap_or_else(|| board.amount(amount, self.context))
    }
}
