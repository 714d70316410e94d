//! How the clauses of a sentence combine: who does each, and which are options.

use super::statements::Scope;
use super::{Lowered, Lowerer, Mood};
use crate::english::boxed;
use crate::parse::Phrase;
use cardc_grammar::Rule;
use cardc_ir::swtcg::{Action, Effect, Player, Selector};

/// A clause or a nested statement, with the words that join it to the one before.
type Item<'t> = (Option<Phrase<'t>>, Phrase<'t>);

impl Lowerer<'_> {
    /// `listed` says that the clauses follow "choose one".
    pub(super) fn clauses<'t>(
        &mut self,
        statement: Phrase<'t>,
        listed: bool,
        scope: &Scope<'t>,
        steps: &mut Vec<Effect>,
    ) -> Lowered<()> {
        let mut items: Vec<Item> = Vec::new();
        let mut joiner = None;
        for child in statement.children() {
            if child.rule() == Rule::joiner { joiner = Some(child) } else { items.push((joiner.take(), child)) }
        }
        let fallback = items.last().and_then(|(_, last)| last.child(Rule::duration));
        let scope = Scope { fallback, ..scope.clone() };
        if listed && self.state.is_one_way {
            return self.statement(statement, &scope, steps);
        } else if listed && self.state.lists_options {
            // The other options follow in sentences of their own.
            self.state.options_from = Some(self.state.mentions.objects.len());
            let (player, mut first) = (self.state.actor.clone(), Vec::new());
            self.statement(statement, &Scope::default(), &mut first)?;
            steps.push(Effect::OneOf { player, options: vec![Effect::sequence(first)] });
            return Ok(());
        }
        let semicolons = items.iter().any(|item| joined_by(item, ";"));
        if let Some(index) = items.iter().position(|item| joined_by(item, "to")) {
            // "Pay 1 Force to draw a card" is "Pay 1 Force. If you do, draw a card."
            self.runs(&items[..index], &scope, steps)?;
            let (player, mut effect) = (self.state.actor.clone(), Vec::new());
            self.runs(&items[index..], &scope, &mut effect)?;
            return crate::english::hang(statement, &player, false, (1, &Default::default()), effect, steps);
        }
        let offers = listed || items.iter().any(|item| joined_by(item, "or") && (semicolons || has_subject(item.1)));
        if !offers {
            return self.runs(&items, &scope, steps);
        }
        let options = if semicolons { split(&items, |item| joined_by(item, ";")) } else { options(&items) };
        if options.len() < 2 && statement.descendants(Rule::list).iter().any(|list| list.says("or")) {
            return self.runs(&items, &scope, steps);
        }
        self.one_of(&options, steps, |this, option, inner| this.runs(option, &scope, inner))
    }

    pub(super) fn one_of<'t>(
        &mut self,
        options: &[&[Item<'t>]],
        steps: &mut Vec<Effect>,
        mut lower: impl FnMut(&mut Self, &[Item<'t>], &mut Vec<Effect>) -> Lowered<()>,
    ) -> Lowered<()> {
        let player = self.state.actor.clone();
        let mut effects = Vec::new();
        for option in options {
            let mut inner = Vec::new();
            self.state.actor = player.clone();
            lower(self, option, &mut inner)?;
            effects.push(Effect::sequence(inner));
        }
        steps.push(Effect::OneOf { player, options: effects });
        Ok(())
    }

    /// A run is a clause with those after it that share its subject and its "may".
    pub(super) fn runs<'t>(&mut self, items: &[Item<'t>], scope: &Scope<'t>, steps: &mut Vec<Effect>) -> Lowered<()> {
        let mut carried = None;
        for run in split(items, |item| has_subject(item.1) || modal(item.1, "may")) {
            let Some((_, head)) = run.first().copied() else { continue };
            let start = steps.len();
            if head.rule() == Rule::statement {
                self.sentence_in(head, scope, steps)?;
                continue;
            }
            if let Some(who) = head.child(Rule::player).filter(|who| who.says("roll") && !modal(head, "may")) {
                self.as_higher_roller(who, steps, |this, then| this.run(run, false, scope, &mut None, then))?;
                continue;
            }
            let mut each = None;
            if let Some(who) = head.child(Rule::player) {
                self.state.actor = self.player(who)?;
                if self.state.actor == Player::Anyone && !super::lasting::is_continuous(head, scope) {
                    if !who.says("each") {
                        return who.refuse("say which player");
                    }
                    let slot = self.slot();
                    self.state.actor = Player::Slot(slot);
                    self.state.mentions.players.push(Player::Slot(slot));
                    each = Some(slot);
                }
            } else if head.has(Rule::subject) {
                self.state.actor = Player::You;
            }
            if has_subject(head) {
                (carried, self.state.subject) = (None, None);
            }
            let player = self.state.actor.clone();
            let optional = modal(head, "may") && !head.has(Rule::may_stay_tapped);
            let mood = if optional && self.state.mood == Mood::Plain { Mood::Optional } else { self.state.mood };
            self.in_mood(mood, |this| this.run(run, optional || modal(head, "must"), scope, &mut carried, steps))?;
            let must = modal(head, "must") && !head.has(Rule::one_of);
            let wraps = optional || must || each.is_some();
            if wraps && steps.len() > start {
                let effect = boxed(steps.split_off(start));
                let effect = match () {
                    () if optional => optionally(player, effect),
                    () if must => Effect::Must { cost: effect, then: None },
                    () => *effect,
                };
                steps
                    .push(each.map_or(effect.clone(), |slot| Effect::ForEachPlayer { slot, effect: Box::new(effect) }));
            }
        }
        Ok(())
    }

    pub(super) fn run<'t>(
        &mut self,
        run: &[Item<'t>],
        is_modal: bool,
        scope: &Scope<'t>,
        carried: &mut Option<Selector>,
        steps: &mut Vec<Effect>,
    ) -> Lowered<()> {
        let third_person = run
            .first()
            .is_some_and(|(_, head)| head.has(Rule::player) && !head.nth(0).is_ok_and(|who| who.says("they")));
        for (index, stage) in split(run, |item| joined_by(item, "then")).into_iter().enumerate() {
            let mut lower = |this: &mut Self, items: &[Item<'t>], steps: &mut Vec<Effect>| {
                for (position, (_, clause)) in items.iter().enumerate() {
                    // After "your opponent discards a card", a bare "draw a card" speaks to you again.
                    let is_order = clause.tokens().first().is_some_and(|verb| !verb.inflected && verb.word != "can");
                    if (index, position) != (0, 0) && third_person && !is_modal && is_order && !has_subject(*clause) {
                        this.state.actor = Player::You;
                    }
                    let follows_ransom = position > 0
                        && items[position - 1].1.child(Rule::unless).is_some_and(|it| it.has(Rule::ransom));
                    if follows_ransom && !is_order && !has_subject(*clause) {
                        return clause.refuse("only one payment can follow \"unless\"");
                    }
                    this.clause(*clause, scope, carried, steps)?;
                }
                Ok(())
            };
            if stage.iter().skip(1).any(|item| joined_by(item, "or")) {
                self.one_of(&options(stage), steps, lower)?;
            } else {
                lower(self, stage, steps)?;
            }
        }
        Ok(())
    }
}

fn joined_by(item: &Item, word: &str) -> bool {
    item.0.is_some_and(|joiner| joiner.says(word))
}

fn modal(clause: Phrase, word: &str) -> bool {
    clause.all(Rule::manner).any(|manner| manner.says(word))
}

fn has_subject(clause: Phrase) -> bool {
    clause.rule() == Rule::statement || clause.has(Rule::player) || clause.has(Rule::subject)
}

/// Splits before each item that passes `starts`.
fn split<'i, 't>(items: &'i [Item<'t>], starts: impl Fn(&Item) -> bool) -> Vec<&'i [Item<'t>]> {
    items.chunk_by(|_, next| !starts(next)).collect()
}

/// "A, B, or C" is three options, and "A and B or C" is two.
fn options<'i, 't>(items: &'i [Item<'t>]) -> Vec<&'i [Item<'t>]> {
    split(items, |item| !joined_by(item, "and") && !joined_by(item, "then"))
}

/// An attack that waits for another is declined when its time comes.
fn optionally(player: Player, effect: Box<Effect>) -> Effect {
    match *effect {
        Effect::Do(Action::Attack { attacker, defenders, .. }) => {
            Effect::Do(Action::Attack { attacker, defenders, optional: true })
        }
        _ => Effect::May { player, effect, then: None, otherwise: None },
    }
}
