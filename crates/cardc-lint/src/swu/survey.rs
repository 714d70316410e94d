//! All the cards of a pool, refused ones included, and the indexes by which a lint finds others like the one at hand.

use std::collections::{BTreeMap, BTreeSet};

use cardc_compiler::swu::{Lexicon, face_of};
use cardc_compiler::{Errata, Wanted};
use cardc_formats::{Game, SetFile};
use cardc_ir::swu::{Ability, CardType, Face, Swu};
use cardc_source::FileId;
use rustc_hash::FxHashMap;

use crate::Compilation;
use crate::row::{Form, Row, Said};

pub(crate) struct Card<'a> {
    index: usize,
    file: FileId,
    /// One for each text box, or one for its errata. There is always a first.
    pub boxes: Vec<Row<'a>>,
    /// Unless a field is at fault.
    pub face: Option<Face>,
    /// Unless it is refused.
    pub abilities: Option<&'a [Ability]>,
}

#[derive(Default)]
pub(crate) struct Survey<'a> {
    pub cards: Vec<Card<'a>>,
    /// The first card of each name, and of each number in a set. Tokens are numbered apart.
    named: FxHashMap<&'a str, usize>,
    numbered: FxHashMap<(&'a str, bool, u32), usize>,
    /// Each printed trait, with the number of cards that have it.
    traits: BTreeMap<String, usize>,
    /// The shipped and the declared ones.
    declared_traits: BTreeSet<&'a str>,
    /// The upgrades of each JSON file in which no card says whether it is unique.
    unmarked: BTreeMap<FileId, Vec<usize>>,
}

impl<'a> Card<'a> {
    pub fn front(&self) -> &Row<'a> {
        &self.boxes[0]
    }

    fn number(&self) -> Option<(&'a str, bool, u32)> {
        Some((&self.front().record.set, self.face.as_ref()?.token, self.front().number()?))
    }
}

impl<'a> Survey<'a> {
    pub fn new(compilation: Compilation<'a, Swu, Lexicon>, is_wanted: Wanted) -> Self {
        let shipped = cardc_cards::SWU_TRAITS.entries().map(|name| -> &str { name });
        let declared = compilation.sets.iter().flat_map(|set| &set.subtypes).map(|name| name.text());
        let mut survey = Self { declared_traits: shipped.chain(declared).collect(), ..Self::default() };
        let cards = cards(compilation, is_wanted);
        let marked: BTreeSet<_> =
            cards.iter().filter(|card| card.front().field("unique").is_some()).map(|card| card.file).collect();
        for card in &cards {
            survey.named.entry(card.front().name()).or_insert(card.index);
            if let Some(number) = card.number() {
                survey.numbered.entry(number).or_insert(card.index);
            }
            let Some(face) = &card.face else { continue };
            face.traits.iter().for_each(|name| *survey.traits.entry(name.clone()).or_default() += 1);
            let is_in_doubt = face.card_type == CardType::Upgrade && !face.token && !face.unique;
            if is_in_doubt && card.front().form == Form::Json && !marked.contains(&card.file) {
                survey.unmarked.entry(card.file).or_default().push(card.index);
            }
        }
        Self { cards, ..survey }
    }

    /// It may be the card itself.
    pub fn first_named(&self, card: &Card) -> &Card<'a> {
        &self.cards[self.named.get(card.front().name()).copied().unwrap_or(card.index)]
    }

    /// The name of the first card with this one's set and number.
    pub fn first_numbered(&self, card: &Card) -> Option<&'a str> {
        Some(self.cards[*self.numbered.get(&self.cards[card.index].number()?)?].front().name())
    }

    /// Those that are shipped or declared, or that twice as many cards have. None, if this one is shipped or declared.
    pub fn traits_better_known_than(&self, own: &str) -> impl Iterator<Item = &str> {
        let (count, is_known) = (self.traits.get(own).copied().unwrap_or(1), self.declared_traits.contains(own));
        let commoner =
            self.traits.iter().filter(move |(_, theirs)| **theirs >= 2 * count).map(|(name, _)| name.as_str());
        self.declared_traits.iter().copied().chain(commoner).take_while(move |_| !is_known)
    }

    /// How many upgrades its file leaves in doubt, if it is the first of them.
    pub fn unmarked_upgrades_from(&self, card: &Card) -> Option<usize> {
        self.unmarked.get(&card.file).filter(|all| all.first() == Some(&card.index)).map(Vec::len)
    }
}

fn cards<'a>(compilation: Compilation<'a, Swu, Lexicon>, is_wanted: Wanted) -> Vec<Card<'a>> {
    let Compilation { sources, sets, pool, diagnostics, .. } = compilation;
    let mut compiled: FxHashMap<_, _> =
        pool.cards.iter().map(|card| ((card.set.as_str(), card.name.as_str()), &card.abilities[..])).collect();
    let (said, errata) = (Said::new(diagnostics), Errata::new(sets.iter().flat_map(|set| &set.errata)));
    let (mut forms, mut cards) = (FxHashMap::default(), Vec::new());
    let is_ours = |set: &&SetFile| set.known_game() == Some(Game::Swu);
    for record in sets.iter().filter(is_ours).flat_map(|set| &set.cards) {
        let texts = match errata.of(record) {
            Some(errata) => vec![&errata.text],
            None => cardc_formats::CardRecord::TEXT_BOXES.into_iter().filter_map(|field| record.field(field)).collect(),
        };
        let row = |text| {
            let span = cardc_source::Excerpt::span(text);
            let form = *forms.entry(span.file).or_insert_with(|| Form::of(sources, span.file));
            Row::new(
                record,
                form,
                text,
                said.within(record.name.text(), &[span][..usize::from(!text.is_empty())]),
                is_wanted,
            )
        };
        let face = face_of(record);
        // Of two cards with one name in a set, the pool has the first.
        let abilities = face.as_ref().and_then(|_| compiled.remove(&(record.set.as_str(), record.name.text())));
        let file = sources.home(record.name.span().file);
        cards.push(Card { index: cards.len(), file, boxes: texts.into_iter().map(row).collect(), face, abilities });
    }
    cards
}
