use cardc_ir::swtcg::{Ability, AbilityKind, Arena, CardType, Face, KeywordDefinition, Works};
use cardc_source::Diagnostic;

use crate::card::Card;
use crate::code::lint;
use crate::{Finding, Survey, finding};

lint! {
    /// A keyword does nothing on a card of this type.
    ///
    /// This follows from the keyword's definition, so it holds for a set's own keywords too. One that speaks of "this unit",
    /// such as Armor or Evade, needs a unit, and Equip needs an Equipment. Bombard does nothing on a unit that fights only
    /// in the Ground arena. To give a keyword to a unit, write "Equipped unit gets Armor" or "One of your units gets Armor
    /// until end of turn".
    Warning "misplaced-keyword"
}

fn check(card: &Card, survey: &Survey) -> Vec<Finding> {
    let Some(face) = &card.face else { return Vec::new() };
    let fault = |ability: &Ability| {
        let keyword = survey.pool.keyword(ability.keywords().next()?)?;
        let message = why_idle(keyword, face, ability)?;
        Some(Diagnostic::warning(NAME, survey.place_of(card, ability), format!("{} {message}", keyword.name)))
    };
    finding::all(card.abilities.unwrap_or_default().iter().filter_map(fault))
}

fn why_idle(keyword: &KeywordDefinition, face: &Face, ability: &Ability) -> Option<String> {
    let definition = keyword.text.to_lowercase();
    let says = |words: &str| definition.contains(words);
    let sort = match face.types.first()? {
        _ if face.is_unit() => "a unit".to_owned(),
        card_type @ (CardType::Equipment | CardType::Event) => format!("an {} card", card_type.name()),
        card_type => format!("a {} card", card_type.name()),
    };
    let is_spent = face.is(CardType::Battle) || face.is(CardType::Mission) && !face.is_campaign() && !face.is_trap();
    let own_arena = Arena::ALL.into_iter().find(|arena| face.unit_arenas().eq([*arena]));
    let needs_unit = says("this unit") && !says("this card") || says("deploy this unit") && is_spent;
    if needs_unit && !face.is_unit() {
        Some(format!("is a keyword of units, and does nothing on {sort}"))
    } else if says("this equipment") && !face.is(CardType::Equipment) {
        Some(format!("is a keyword of Equipment, and does nothing on {sort}"))
    } else if is_spent && says("this card is in play") && ability.works == Works::Normally {
        Some(format!("works only in play, where {sort} never is"))
    } else if face.is(CardType::Battle) && says("this card is partially built") && !says("[cost]") {
        Some("works only on a card that is built, and a Battle card is not".to_owned())
    } else {
        let arena = own_arena
            .filter(|arena| says(&format!("also attack units in the {} arena", arena.name().to_lowercase())))?;
        matches!(ability.kind, AbilityKind::Keyword(_))
            .then(|| format!("lets a unit attack into the {} arena, where this unit fights already", arena.name()))
    }
}
