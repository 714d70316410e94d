use cardc_compiler::fold;
use cardc_source::{Diagnostic, Excerpt};

use crate::card::Card;
use crate::code::lint;
use crate::{Finding, Survey, finding, words};

lint! {
    /// A promo differs from the card that it reprints.
    ///
    /// `Rim Picket (Promo)` is the card `Rim Picket` with another picture, and so is a printing with any other tag but
    /// `(Preview)`. Their side, type, subtypes, numbers and abilities should agree. Texts that compile alike agree, however
    /// they are worded.
    Warning "differing-promo"
}

/// A promo is compared with so many printings without a tag.
const MOST_ORIGINALS: usize = 50;

pub(crate) struct Difference<'a> {
    pub field: &'static str,
    ours: Option<&'a Excerpt>,
    theirs: Option<&'a Excerpt>,
}

fn check(card: &Card, survey: &Survey) -> Vec<Finding> {
    finding::all(fault(card, survey))
}

fn fault(card: &Card, survey: &Survey) -> Option<Diagnostic> {
    if card.tags.is_empty() || card.tags.iter().any(|tag| tag == "preview") || card.is_subordinate() {
        return None;
    }
    let is_known = |tag: &String| ["promo", "starter", "lego"].iter().any(|known| tag.starts_with(known));
    let originals = survey.printings(card, &[]).filter(|other| !other.is_subordinate()).take(MOST_ORIGINALS);
    let compared =
        originals.filter(|_| card.tags.iter().all(is_known)).map(|original| (original, differences(card, original)));
    let (original, found) = compared.min_by_key(|(_, found)| found.len())?;
    let told = |difference: &Difference| match (difference.field, difference.ours, difference.theirs) {
        (field, Some(ours), Some(theirs)) if field != "text" => format!("its {field} is {ours} in place of {theirs}"),
        (field, ..) => format!("its {field} is not the same"),
    };
    let span = found.first()?.ours.filter(|ours| !ours.is_empty()).unwrap_or(&card.record.name).span();
    let sort = if card.tags.iter().any(|tag| tag.starts_with("promo")) { "promo" } else { "printing" };
    let message = format!(
        "this {sort} differs from {}: {}",
        original.name(),
        words::listed(&found.iter().map(told).collect::<Vec<_>>())
    );
    Some(
        Diagnostic::warning(NAME, span, message)
            .help("make the two agree, or give this card a name or version of its own"),
    )
}

/// What makes two cards play differently. Nothing is said of a card whose fields are at fault.
pub(crate) fn differences<'a>(card: &Card<'a>, other: &Card<'a>) -> Vec<Difference<'a>> {
    let (Some(a), Some(b)) = (&card.face, &other.face) else { return Vec::new() };
    let (ours, theirs) = (card.record, other.record);
    let sorted = |words: &[String]| words.iter().map(|word| fold(word)).collect::<std::collections::BTreeSet<_>>();
    let same_text = match (card.abilities, other.abilities) {
        (Some(a), Some(b)) => {
            a.len() == b.len() && a.iter().all(|one| b.contains(one)) && b.iter().all(|one| a.contains(one))
        }
        _ => rules_text(card) == rules_text(other),
    };
    let fields = [
        ("side", a.side == b.side, &ours.side, &theirs.side),
        ("type", a.types == b.types, &ours.card_type, &theirs.card_type),
        ("subtype", sorted(&a.subtypes) == sorted(&b.subtypes) && a.arenas == b.arenas, &ours.subtype, &theirs.subtype),
        ("cost", a.cost == b.cost, &ours.cost, &theirs.cost),
        ("speed", a.speed == b.speed, &ours.speed, &theirs.speed),
        ("power", a.power == b.power, &ours.power, &theirs.power),
        ("health", a.health == b.health, &ours.health, &theirs.health),
    ];
    let differing = fields.into_iter().filter(|(_, is_same, ..)| !is_same);
    let text = Difference { field: "text", ours: Some(card.text), theirs: Some(other.text) };
    differing
        .map(|(field, _, ours, theirs)| Difference { field, ours: ours.as_ref(), theirs: theirs.as_ref() })
        .chain((!same_text).then_some(text))
        .collect()
}

/// The letters and digits outside parentheses.
fn rules_text(card: &Card) -> String {
    card.text.text().split(['(', ')']).step_by(2).map(fold).collect()
}
