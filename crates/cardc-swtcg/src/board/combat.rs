//! The rules of attacks and arenas as they are now.

use cardc_interp::{Evaluate, KeywordId, Object};
use cardc_ir::swtcg::{Arena, Rule, Selector, Side, Stat};

use super::rules::{Act, Ruling, SPIRIT};
use super::{Board, Topics, names_controller};
use crate::state::{Instance, unsigned};
use crate::{CardId, Position};

const USUAL_HIT: i32 = 4;

/// What allows an attack.
#[derive(Clone, Copy, Default)]
pub(crate) struct Way {
    pub power: Option<i32>,
    pub using: Option<KeywordId>,
}

impl<'a> Board<'a> {
    /// How many damage counters the damage puts on its target.
    pub fn counters_for(self, instance: &Instance) -> u32 {
        let doubles = |it: &Ruling| {
            let Rule::DoubleCounters { attackers } = it.rule else { return false };
            it.board.is_source(Some(attackers), instance.blow.source, it.scope.context())
        };
        let is_doubled = instance.blow.is_attack && self.any_rule(Topics::DOUBLE_COUNTERS, doubles);
        instance.amount.saturating_mul(1 + u32::from(is_doubled))
    }

    /// `None` if the attack is not allowed. `on_own_side`: an effect has turned the attacker on its own side.
    pub fn way_to_attack(self, attacker: CardId, defender: CardId, on_own_side: bool) -> Option<Way> {
        let is_able = self.is_unit(attacker) && self.is_unit(defender) && attacker != defender;
        let is_enemy = on_own_side || self.side(attacker) != self.side(defender);
        let (from, object) = (self.position(attacker), self.object(attacker));
        if !is_able || self.forbids_attack(attacker, defender) {
            return None;
        }
        if is_enemy && matches!(from, Position::Arena(_)) && from == self.position(defender) {
            return Some(Way::default());
        }
        let ways = self.rulings(Topics::MAY_ATTACK, |ruling| match ruling.rule {
            Rule::MayAttack { attacker: by, defender: on, .. }
                if ruling.picks(by, attacker)
                    && ruling.picks(on, defender)
                    && (is_enemy || names_controller(on))
                    && !only_lifts_a_ban(on) =>
            {
                Some(Way { power: ruling.amount(object), using: ruling.scope.keyword })
            }
            _ => None,
        });
        let act = Act::Attack(object, self.object(defender));
        ways.filter(|way| !self.forbids_using(act, way.using)).max_by_key(|way| way.power.unwrap_or(i32::MAX))
    }

    /// Leave to attack units with a keyword, by name, lifts the ban that the keyword makes.
    fn forbids_attack(self, attacker: CardId, defender: CardId) -> bool {
        let act = Act::Attack(self.object(attacker), self.object(defender));
        let is_lifted = |keyword: KeywordId| {
            let named = Selector::Has(cardc_ir::swtcg::Trait::Keyword(self.library.code[keyword].name.to_string()));
            self.any_rule(Topics::MAY_ATTACK, |it| match it.rule {
                Rule::MayAttack { attacker: by, defender: on, .. } => {
                    on.conjuncts().contains(&named) && it.picks(by, attacker) && it.picks(on, defender)
                }
                _ => false,
            })
        };
        self.any_rule(Topics::FORBID | Topics::ON_ATTACK, |it| {
            matches!(it.rule, Rule::Forbid(deed) if it.covers(deed, act)) && !it.scope.keyword.is_some_and(is_lifted)
        })
    }

    /// The lowest total of a die that hits the unit.
    pub fn hit_on(self, target: Object) -> i32 {
        let faces = self.rulings(Topics::HIT_ONLY_ON, |ruling| match ruling.rule {
            Rule::HitOnlyOn { units, face } if ruling.board.test(units, target, ruling.scope.context()) => {
                Some(i32::from(*face))
            }
            _ => None,
        });
        faces.max().unwrap_or(USUAL_HIT)
    }

    pub fn attack_dice(self, attacker: CardId) -> u32 {
        let fixed = self.rulings(Topics::ATTACK_DICE, |ruling| match ruling.rule {
            Rule::AttackDice { units, .. } if ruling.picks(units, attacker) => ruling.amount(self.object(attacker)),
            _ => None,
        });
        unsigned(fixed.last().or(self.now(attacker).stat(Stat::Power)).unwrap_or(0))
    }

    pub fn die_bonus(self, attacker: CardId) -> i32 {
        let bonuses = self.rulings(Topics::ADD_TO_DICE, |ruling| match ruling.rule {
            Rule::AddToDice { units, .. } if ruling.picks(units, attacker) => ruling.amount(self.object(attacker)),
            _ => None,
        });
        bonuses.fold(0, i32::saturating_add)
    }

    /// Who controls the arena.
    pub fn holder(self, arena: Arena) -> Option<Side> {
        let decreed = self.rulings(Topics::CONTROL, |ruling| match ruling.rule {
            Rule::Control { player, arena: named } if self.arena(named, ruling.scope.context()) == Some(arena) => {
                ruling.board.side_for(player, ruling.scope.context())
            }
            _ => None,
        });
        let counts =
            |id: &CardId| !self.now(*id).has_subtype(SPIRIT) && !self.forbids(Act::HoldArena(self.object(*id)));
        decreed.min().or_else(|| {
            let mut sides = self.units_in(arena).filter(counts).map(|id| self.side(id));
            sides.next().filter(|first| sides.all(|side| side == *first))
        })
    }

    /// The arena whose battle step comes next.
    pub fn next_battle(self) -> Option<Arena> {
        let first = self
            .rulings(Topics::BATTLE_ORDER, |it| if let Rule::BattleOrder(first) = it.rule { Some(first) } else { None })
            .last();
        first.into_iter().flatten().copied().chain(Arena::ALL).find(|arena| !self.table.fought.contains(arena))
    }
}

/// Leave to attack "units with Stealth" names no place, and so reaches no further than the attacker could anyway.
fn only_lifts_a_ban(defenders: &Selector) -> bool {
    use cardc_ir::swtcg::{Place, Trait};
    defenders.conjuncts().iter().any(|test| matches!(test, Selector::Has(Trait::Keyword(_))))
        && !cardc_ir::walk::any(defenders, |_: &Place| true)
}
