use cardc_ir::swtcg::{Arena, CardType};
use cardc_source::Diagnostic;

use crate::card::Card;
use crate::code::lint;
use crate::{Finding, Survey, finding};

lint! {
    /// A field does not fit the card's type.
    ///
    /// An Equipment's subtype begins with the arenas of the units that it fits, and that of an ordinary unit does not. Only
    /// a Subordinate has the rarity `S`. A number that the type never has is the error `stray-field`.
    Warning "misfit-field"
}

fn check(card: &Card, _: &Survey) -> Vec<Finding> {
    let Some(face) = &card.face else { return Vec::new() };
    let mut faults = Vec::new();
    let subtype = card.record.subtype.as_ref();
    let is_unit = face.is_unit() && !face.is_subordinate();
    if let Some(subtype) = subtype.filter(|_| face.is(CardType::Equipment) && face.arenas.is_empty()) {
        let warning = Diagnostic::warning(NAME, subtype.span(), "this Equipment's subtype names no arena");
        faults.push(
            warning.help("begin it with the arenas of the units that it fits, as in \"Ground/Character - Weapon\""),
        );
    }
    let is_arena = |word: &str| Arena::ALL.iter().any(|arena| arena.name() == word.trim());
    let names_arenas = |line: &str| line.split_once(" - ").is_some_and(|(first, _)| first.split('/').all(is_arena));
    if let Some(subtype) = subtype.filter(|subtype| is_unit && names_arenas(subtype.text())) {
        let warning =
            Diagnostic::warning(NAME, subtype.span(), "a unit's arena belongs in its type, not in its subtype");
        faults.push(warning.help("take it away, or make the type Subordinate, Equipment or Location"));
    }
    if let Some(rarity) = card.field("rarity").filter(|rarity| rarity.text() == "S" && !face.is_subordinate()) {
        faults.push(Diagnostic::warning(
            NAME,
            rarity.span(),
            "the rarity S is for Subordinates, and this card is none",
        ));
    }
    finding::all(faults)
}
