use cardc_compiler::fold;
use cardc_source::Diagnostic;

use super::image::Image;
use super::misspelt_name;
use crate::card::Card;
use crate::code::lint;
use crate::{Finding, Survey, finding, words};

lint! {
    /// A card's name, version or number disagrees with the name of its image.
    ///
    /// An image is often named like `RIM007_Kessa_Vane_A`. Where the two disagree, one of them is mistyped, or the row links
    /// to another card's image. An image name may leave words out, and one that is only a code says nothing of the title.
    Warning "image-mismatch"
}

fn check(card: &Card, survey: &Survey) -> Vec<Finding> {
    finding::all(fault(card, survey))
}

fn fault(card: &Card, survey: &Survey) -> Option<Diagnostic> {
    let image = &card.image()?;
    let (message, help) = if let Some(title) = other_title(card, image, survey) {
        (
            format!("this card is named \"{}\", but its image is named \"{title}\"", card.title),
            "put right the name or the image",
        )
    } else if let Some(version) = image.version.filter(|version| card.version.as_deref() != Some(version)) {
        let own = card.version.as_ref().map_or("has no version".to_owned(), |own| format!("is version ({own})"));
        (format!("this card {own}, but its image is that of version ({version})"), "put right the version or the image")
    } else {
        let (own, number) =
            card.number().zip(image.number).filter(|(own, number)| own != number && !card.is_special_printing())?;
        // A number that another card has is reported as that.
        if survey.numbered(&card.record.set, own).any(|other| other.index < card.index && !other.is_special_printing())
        {
            return None;
        }
        (format!("this card is number {own}, but its image is number {number}"), "put right the number or the image")
    };
    Some(Diagnostic::warning(NAME, image.field.span(), message).help(help))
}

fn other_title(card: &Card, image: &Image, survey: &Survey) -> Option<String> {
    let (key, own) = (&image.key, &card.key);
    // Some images run all their words together, and the version with them.
    let is_own = key
        .strip_prefix(own.as_str())
        .is_some_and(|rest| rest.is_empty() || rest == fold(card.version.as_deref().unwrap_or_default()));
    if is_own || key.is_empty() || misspelt_name::is_misspelt(card, survey) {
        return None;
    }
    // Without the s of a possessive, and with Roman and Arabic ones alike.
    let stem = |word: &str| fold(word).trim_end_matches('s').replace('1', "i");
    let stems =
        |words: Vec<&str>| -> Vec<String> { words.into_iter().map(stem).filter(|word| !word.is_empty()).collect() };
    let theirs = stems(image.words.clone());
    let ours = stems(words::of(&card.title).iter().map(|word| word.text).collect());
    let is_within = |part: &[String], whole: &[String]| {
        let whole = whole.concat().replace('s', "");
        part.iter().all(|word| whole.contains(&word.replace('s', "")))
    };
    let is_near = own.len() >= 6 && own.len() < 100 && strsim::osa_distance(own, key) <= 2;
    let is_whole_word =
        |part: &[String], whole: &[String]| part.iter().all(|word| word.len() < 4 || whole.contains(word));
    let agrees = theirs.concat() == ours.concat()
        || is_within(&theirs, &ours) && (!is_near || is_whole_word(&theirs, &ours))
        || is_within(&ours, &theirs) && (!is_near || is_whole_word(&ours, &theirs));
    let is_another =
        survey.titled(key).next().is_some() && image.number.is_some_and(|number| card.number() != Some(number));
    let is_a_title = is_near
        || image.number.is_some()
        || survey.titled(key).next().is_some()
        || theirs.iter().any(|word| ours.contains(word));
    (is_another && !card.is_subordinate() || !agrees && is_a_title).then(|| image.words.join(" "))
}
