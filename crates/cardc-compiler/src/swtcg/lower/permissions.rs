//! The verbs with which today's cards and keywords change the rules of play.

use cardc_grammar::Rule as Syntax;
use cardc_ir::swtcg::{Deed, Effect, Player, Rule, Selector, Trait};

use super::noun::Range;
use super::rules::any_card;
use super::{Lowered, Lowerer, Mood};
use crate::english::number;
use crate::parse::Phrase;

const USUAL_STACK: i32 = 4;

pub(super) const VERBS: [Syntax; 11] = [
    Syntax::cost_is,
    Syntax::may_play,
    Syntax::may_stack,
    Syntax::stack_room,
    Syntax::may_equip,
    Syntax::only_one,
    Syntax::secret_dice,
    Syntax::attacks_first,
    Syntax::prevents_anyway,
    Syntax::attack_rule,
    Syntax::double_counters,
];

impl Lowerer<'_> {
    pub(super) fn permission(&mut self, verb: Phrase, subject: Option<&Selector>) -> Lowered<Rule> {
        let named = match (verb.child(Syntax::owned), verb.child(Syntax::objects)) {
            (Some(owned), _) => Some(self.owned(owned)?),
            (_, Some(objects)) if verb.first_word() == "attack" => Some(self.source(objects)?),
            _ => None,
        };
        let units = || named.clone().or(subject.cloned()).map_or_else(|| verb.refuse("say which units"), Ok);
        let is_players =
            [Syntax::may_play, Syntax::may_stack, Syntax::may_equip, Syntax::only_one].contains(&verb.rule());
        if is_players && (self.state.actor != Player::You || subject.is_some()) {
            return verb.refuse("this can be said only of you");
        }
        Ok(match verb.rule() {
            Syntax::may_play => Rule::MayPlay {
                cards: self.tests(verb.need(Syntax::objects)?, Range::Cards)?,
                cost: self.other_cost(verb)?.map(Box::new),
                then_removed: verb.says("removed"),
            },
            Syntax::may_stack => Rule::MayStack {
                cards: self.tests(verb.need(Syntax::objects)?, Range::Cards)?,
                units: self.test(verb.need(Syntax::noun_phrase)?, Range::Play)?,
            },
            Syntax::stack_room => match verb
                .child(Syntax::number)
                .map(|count| number(count) - if verb.says("up") { USUAL_STACK } else { 0 })
            {
                Some(..1) => return verb.refuse("a stack has that much room anyway"),
                extra => Rule::StackRoom { units: units()?, extra },
            },
            Syntax::may_equip => Rule::MayBoard {
                cards: Selector::Is(self.reference(verb.nth(0)?)?),
                units: self.tests(verb.need(Syntax::objects)?, Range::Play)?,
            },
            Syntax::only_one => {
                let words: Vec<&str> =
                    verb.tokens().iter().filter(|word| word.word.starts_with('$')).map(|word| &*word.value).collect();
                let is_own = |title: &&String| verb.says("$self") || words.join(" ") == **title;
                let Some(title) = self.context.face.map(|face| &face.title).filter(is_own) else {
                    return verb.refuse("a card can say this only of itself");
                };
                let cards = Selector::and([any_card(), Selector::Has(Trait::Named(title.clone()))]);
                Rule::Forbid(Deed::Play { player: Player::You, cards })
            }
            Syntax::cost_is => Rule::CostIs { cards: units()?, amount: self.count(verb)? },
            Syntax::secret_dice => Rule::SecretDice { units: units()? },
            Syntax::attacks_first => Rule::AttackFirst { units: units()? },
            Syntax::prevents_anyway => Rule::PreventAnyway { units: units()? },
            Syntax::double_counters if !verb.mentions("damage counter on the defending unit") => {
                return verb.refuse("an attack puts damage counters on the defending unit");
            }
            Syntax::double_counters => Rule::DoubleCounters { attackers: units()? },
            Syntax::attack_rule if verb.says("disrupted") => Rule::Forbid(Deed::DisruptAttack { attacker: units()? }),
            Syntax::attack_rule => Rule::Forbid(Deed::Redirect { attacker: units()? }),
            _ => return verb.refuse("this can't be in force for a time"),
        })
    }

    fn other_cost(&mut self, verb: Phrase) -> Lowered<Option<Effect>> {
        if let Some(placeholder) = verb.child(Syntax::placeholder) {
            self.stands_for(placeholder, "$payment")?;
            return Ok(Some(Effect::Parameter));
        }
        let steps = self.in_mood(Mood::Static, |this| this.resources(verb))?;
        Ok((!steps.is_empty()).then(|| Effect::sequence(steps)))
    }
}
