//! What the name of a card's image says of the card.

use cardc_compiler::fold;
use cardc_source::Excerpt;

use crate::card::Card;

/// The parts of such a name as `RIM007_Kessa_Vane_A`.
pub(crate) struct Image<'a> {
    pub field: &'a Excerpt,
    /// The digits after the set's code.
    pub number: Option<u32>,
    /// Those of the title, as they are spelt.
    pub words: Vec<&'a str>,
    /// The words, folded and joined.
    pub key: String,
    pub version: Option<&'a str>,
}

/// What people put at the end of an image's name.
const SUFFIXES: [&str; 12] =
    ["jpg", "jpeg", "png", "hd", "promo", "starter", "lego", "preview", "alt", "v2", "v3", "v4"];

impl<'a> Image<'a> {
    pub fn of(card: &Card<'a>) -> Option<Self> {
        let field = card.field("imagefile").filter(|field| field.text().len() < 200)?;
        let file = field.text().rsplit(['/', '\\']).next()?;
        let mut words: Vec<&str> = file.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let in_title = |word: &str| card.title.split(|c: char| !c.is_alphanumeric()).any(|own| fold(own) == fold(word));
        let is_version = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_uppercase())
                && word.len() <= 2
                && word.bytes().skip(1).all(|byte| byte.is_ascii_digit())
        };
        let is_own_version = |word: &str| card.version.as_deref() == Some(word);
        let is_suffix =
            |word: &mut &str| SUFFIXES.contains(&fold(word).as_str()) && !in_title(word) && !is_own_version(word);
        while words.pop_if(is_suffix).is_some() {}
        let has_several = words.len() > 1;
        let version = words.pop_if(|word| {
            has_several && is_version(word) && (is_own_version(word) || !card.key.ends_with(&fold(word)))
        });
        let first = *words.first()?;
        let code = first.trim_end_matches(|c: char| c.is_ascii_digit());
        let folded = fold(first);
        let is_marked = ["promo", "sub", "starter", "lego", "preview"].iter().any(|mark| folded.ends_with(mark));
        let is_own_code = fold(code) == fold(&card.record.set);
        if !card.key.starts_with(&folded) && (code.len() < first.len() || is_marked || is_own_code) {
            words.remove(0);
        }
        let number = first[code.len()..].parse().ok().filter(|_| is_own_code);
        Some(Self { field, number, key: fold(&words.concat()), words, version })
    }
}
