//! IR that is put together at random prints as English that compiles to it again.
//!
//! The shared nodes are generated. Each game's own, such as its actions and events, are taken from a few compiled phrases.

use cardc_core::{Input, Project};
use cardc_ir::swtcg::Swtcg;
use cardc_ir::swu::Swu;
use cardc_ir::{
    Ability, AbilityKind, Change, Condition, Continuous, Effect, Game, Modifier, Player, Selector, Triggered,
};

use super::{Dice, cases};
use crate::examples::{Example, assert_english_compiles_back};
use crate::fixture;

/// Each trigger gives an event, a condition and an action, and each static ability some objects and a change.
const SWTCG: &str = "game: swtcg
card Parts
  side: Dark
  type: Character
  cost: 1
  stats: 10/1/1
  | When this unit attacks, if you have a Jedi in any arena, draw 2 cards.
  | When you deploy this unit, if you have at least 3 Force, you gain 1 Force for each Droid in any arena.
  | When your build step starts, if your opponent has no units in the Space arena, your opponent loses 2 Force.
  | When this unit is attacked, if you have 2 or more cards in your hand, tap each Droid in the Ground arena.
  | Each of your Droids gets +1 power.
  | This unit gets Stun 2.
  | Each of your opponent's tapped units gets -10 speed.
";
const SWU: &str = "game: swu
card Parts
  type: Unit
  arena: Ground
  cost: 1
  stats: 1/1
  | On Attack: If you control a Rebel unit, draw 2 cards.
  | When Played: If you have the initiative, heal 2 damage from your base.
  | When Defeated: If you control 6 or more resources, deal 1 damage to each enemy ground unit.
  | When the regroup phase starts: If an opponent controls a space unit, create a Clone Trooper token.
  | Each other friendly Rebel unit gets +1/+0.
  | This unit gains Raid 2.
  | Each enemy Vehicle unit gets -1/-1.
";

struct Generator<G: Game> {
    dice: Dice,
    triggers: Vec<Triggered<G>>,
    /// Whether an "if" around all of a trigger's effect is the trigger's own condition, as it is in the TCG.
    triggers_ask: bool,
    statics: Vec<(Selector<G>, Vec<Change<G>>)>,
}

impl<G: Game> Generator<G> {
    fn of(abilities: &[Ability<G>]) -> Self {
        let mut generator = Self { dice: Dice::new(), triggers: Vec::new(), triggers_ask: false, statics: Vec::new() };
        for ability in abilities {
            match &ability.kind {
                AbilityKind::Triggered(trigger) => generator.triggers.push(match trigger.effect.clone() {
                    Effect::If { condition, then, .. } => {
                        Triggered { condition: Some(condition), effect: *then, ..trigger.clone() }
                    }
                    _ => {
                        generator.triggers_ask = true;
                        trigger.clone()
                    }
                }),
                AbilityKind::Static(all) => match &all[0].modifier {
                    Modifier::Objects { objects, changes } => {
                        generator.statics.push((objects.clone(), changes.clone()))
                    }
                    Modifier::Rule(rule) => panic!("{rule:?}"),
                },
                other => panic!("{other:?}"),
            }
        }
        generator
    }

    fn ability(&mut self, depth: usize) -> Ability<G> {
        let condition = (self.dice.below(2) == 0).then(|| self.condition());
        if self.dice.below(4) > 0 {
            let (asks, condition) = (self.triggers_ask, condition.filter(|_| self.triggers_ask));
            let effect = std::iter::repeat_with(|| self.effect(depth))
                .find(|it| !asks || !matches!(it, Effect::If { otherwise: None, .. }));
            let event = self.dice.pick(&self.triggers).event;
            return AbilityKind::Triggered(Triggered {
                event,
                condition,
                effect: effect.unwrap(),
                once_per_turn: false,
            })
            .into();
        }
        let ((objects, _), (_, mut changes)) = (self.dice.pick(&self.statics), self.dice.pick(&self.statics));
        if depth > 0 && self.dice.below(2) == 0 {
            changes = vec![Change::Grant(self.ability(depth - 1))];
        }
        AbilityKind::Static(vec![Continuous { condition, modifier: Modifier::Objects { objects, changes } }]).into()
    }

    fn condition(&mut self) -> Condition<G> {
        let first = self.dice.below(self.triggers.len());
        let [one, other] =
            [first, first + 1].map(|at| self.triggers[at % self.triggers.len()].condition.clone().unwrap());
        match self.dice.below(6) {
            0 => Condition::And(vec![one, other]),
            1 => Condition::Or(vec![one, other]),
            _ => one,
        }
    }

    fn effect(&mut self, depth: usize) -> Effect<G> {
        let inner = depth.saturating_sub(1);
        let perhaps = |this: &mut Self| (this.dice.below(2) == 0).then(|| Box::new(this.effect(inner)));
        match if depth == 0 { 0 } else { self.dice.below(6) } {
            1 | 2 => Effect::sequence([self.effect(inner), self.effect(inner)]),
            3 => Effect::May {
                player: Player::You,
                effect: self.effect(0).into(),
                then: perhaps(self),
                otherwise: perhaps(self),
            },
            4 => Effect::If { condition: self.condition(), then: self.effect(inner).into(), otherwise: perhaps(self) },
            5 => Effect::OneOf { player: Player::You, options: vec![self.effect(inner), self.effect(inner)] },
            _ => self.dice.pick(&self.triggers).effect,
        }
    }
}

fn prints_and_compiles_to_itself<G: Example>(parts: &str) {
    let face = &parts[parts.find("card Parts").unwrap()..parts.find("  |").unwrap()];
    let blanks: String = (0..cases(200)).map(|number| face.replace("Parts", &format!("Blank {number}"))).collect();
    let inputs = vec![Input::new("parts.cards", [parts, &blanks].concat())];
    let project = Project::compile(&inputs, None).unwrap();
    assert_eq!(project.diagnostics(), []);
    let mut pool = fixture::pool_of::<G>(&project);
    let (parts, blanks) = pool.cards.split_last_mut().unwrap();
    let mut generator = Generator::of(&parts.abilities);
    blanks.iter_mut().for_each(|card| card.abilities = vec![generator.ability(3)]);
    assert_english_compiles_back(inputs, &pool);
}

#[test]
fn in_the_tcg() {
    prints_and_compiles_to_itself::<Swtcg>(SWTCG);
}

#[test]
fn in_unlimited() {
    prints_and_compiles_to_itself::<Swu>(SWU);
}

/// Brackets make their sentences one, so what follows them can't belong to an "if" or a "may" inside.
fn otherwise_passes_over_brackets<G: Example>(parts: &str, lead: &str, condition: &str) {
    let face = &parts[..parts.find("  |").unwrap()];
    let text =
        format!("{face}  | {lead} draw a card. If {condition}, [You may draw 2 cards.] Otherwise, draw 3 cards.");
    let project = Project::compile(&[Input::new("parts.cards", text)], None).unwrap();
    let pool = fixture::pool_of::<G>(&project);
    let AbilityKind::Triggered(trigger) = &pool.cards[0].abilities[0].kind else { panic!("no trigger") };
    let [_, Effect::If { then, otherwise: Some(_), .. }] = trigger.effect.steps() else { panic!("{trigger:?}") };
    assert!(matches!(**then, Effect::May { then: None, otherwise: None, .. }), "{then:?}");
}

#[test]
fn otherwise_belongs_to_the_if_outside_the_brackets() {
    otherwise_passes_over_brackets::<Swtcg>(SWTCG, "When this unit attacks,", "you have at least 3 Force");
    otherwise_passes_over_brackets::<Swu>(SWU, "On Attack:", "you have the initiative");
}
