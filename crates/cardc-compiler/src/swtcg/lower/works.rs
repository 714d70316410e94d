//! Where a card says that it must be for an ability to work.

use cardc_ir::swtcg::Works;

use crate::parse::Phrase;

/// What "While this card is ..." says.
pub(super) fn stated(lead: Phrase) -> Works {
    let words = [
        ("stacked", Works::InStack),
        ("partially", Works::Unbuilt),
        ("zone", Works::Everywhere),
        ("hand", Works::InHand),
        ("pile", Works::InDiscardPile),
    ];
    words.into_iter().find(|(word, _)| lead.says(word)).map_or(Works::InPlay, |(_, works)| works)
}
