//! The English of any text that compiles has the same meaning. No file is read and no game is played, so this tries
//! far more texts than [`compiler`](crate::compiler) does.

use std::sync::LazyLock;

use cardc_cards::{EXAMPLE_SET, File, SWU_EXAMPLE_SET};
use cardc_compiler::{Compiled, swu};
use cardc_formats::{SetFile, read_set};
use cardc_ir::swtcg::Edition;
use cardc_ir::swu::Swu;
use cardc_ir::{Ability, Card, Game, Pool};
use cardc_source::Sources;
use rand_core::{RngCore, SeedableRng};

/// A card of each type that the first byte can pick, in the TCG and in Unlimited.
const FACES: [&str; 2] = [
    "card Rim Warden\n side: N\n type: Character - Jedi Pilot\n cost: 3\n stats: 40/3/3\n\
     card Rim Warden (B)\n side: N\n type: Battle\n\
     card Rim Warden (C)\n side: N\n type: Mission\n cost: 2\n\
     card Rim Warden (D)\n side: N\n type: Equipment - Character - Weapon\n cost: 2\n\
     card Rim Warden (E)\n side: N\n type: Location - Ground\n cost: 2\n",
    "game: swu\n\
     card Rim Warden, A\n type: Unit - Rebel\n arena: Ground\n cost: 3\n stats: 3/3\n upgrade: +1/+1\n\
     card Rim Warden, B\n type: Leader - Rebel\n arena: Ground\n cost: 3\n stats: 3/3\n upgrade: +1/+1\n\
     card Rim Warden, C\n type: Event\n cost: 2\n\
     card Rim Warden, D\n type: Upgrade\n cost: 2\n upgrade: +1/+1\n\
     card Rim Warden, E\n type: Base\n hp: 30\n",
];

static TCG: LazyLock<Compiled> = LazyLock::new(|| {
    let (mut sources, sets) = read(EXAMPLE_SET, FACES[0]);
    cardc_compiler::compile(&mut sources, &sets, Edition::Current, &|card| card.set == "faces")
});
static UNLIMITED: LazyLock<Compiled<Swu, swu::Lexicon>> = LazyLock::new(|| {
    let (mut sources, sets) = read(SWU_EXAMPLE_SET, FACES[1]);
    swu::compile(&mut sources, &sets, &|card| card.set == "faces")
});
/// The words of each line of each game's example cards.
static LINES: LazyLock<[Vec<Vec<&str>>; 2]> = LazyLock::new(|| {
    [EXAMPLE_SET, SWU_EXAMPLE_SET].map(|files| {
        let lines = files.iter().flat_map(|file| file.rows()).filter_map(|row| row.strip_prefix("| "));
        lines.map(|line| line.split_inclusive(' ').collect()).collect()
    })
});

/// The first byte picks the game and the card's type, as for [`compiler`](crate::compiler). Says whether the rest compiled.
pub fn texts(data: &[u8]) -> bool {
    let Some((pick, Ok(text))) = data.split_first().map(|(pick, text)| (usize::from(pick % 10), str::from_utf8(text)))
    else {
        return false;
    };
    if pick < 5 {
        let (pool, card) = (&TCG.pool, &TCG.pool.cards[pick]);
        prints_itself(
            text,
            card,
            pool,
            |text| TCG.lexicon.read(text, &card.face, &pool.keywords),
            cardc_printer::swtcg::english_of_card,
        )
    } else {
        let (pool, card) = (&UNLIMITED.pool, &UNLIMITED.pool.cards[pick - 5]);
        prints_itself(
            text,
            card,
            pool,
            |text| UNLIMITED.lexicon.read(text, &card.face, &pool.keywords),
            cardc_printer::swu::english_of_card,
        )
    }
}

/// The input with some of its words replaced by those of an example card, from a word that both have if there is one.
pub fn reworded(data: &[u8], seed: u32) -> Option<Vec<u8>> {
    let (&pick, text) = data.split_first()?;
    let mut words: Vec<&str> = str::from_utf8(text).ok()?.split_inclusive(' ').collect();
    let mut dice = rand_pcg::Pcg32::seed_from_u64(seed.into());
    let mut below = |bound: usize| dice.next_u32() as usize % bound.max(1);
    let (lines, at) = (&LINES[usize::from(pick % 10 / 5)], below(words.len() + 1));
    let (earlier, later) = lines.split_at(below(lines.len()));
    let shared = |line: &Vec<&str>| line.iter().position(|word| Some(word) == words.get(at));
    let other = later.iter().chain(earlier).find_map(|line| Some(&line[shared(line)?..])).unwrap_or(&later[0]);
    // The new words may lead back to the old ones.
    let back =
        (1..other.len()).find_map(|end| Some((end, words.iter().skip(at + 1).position(|word| *word == other[end])?)));
    let (taken, dropped) = match (below(3), back) {
        (0, _) => (other.len(), words.len()),
        (1, Some((end, old))) => (end, old + 1),
        _ => (1 + below(other.len().min(4)), below(4)),
    };
    let gap = if at == words.len() { " " } else { "" };
    words.splice(at..words.len().min(at + dropped), [gap].into_iter().chain(other[..taken].iter().copied()));
    Some([&[pick], words.concat().as_bytes()].concat())
}

fn prints_itself<G: Game>(
    text: &str,
    card: &Card<G>,
    pool: &Pool<G>,
    read: impl Fn(&str) -> Option<Vec<Ability<G>>>,
    print: fn(&Card<G>, &Pool<G>) -> Vec<String>,
) -> bool {
    let Some(abilities) = read(text) else { return false };
    let card = Card { abilities, ..card.clone() };
    let english = print(&card, pool).join(" | ");
    let again = read(&english);
    assert!(
        again.as_ref() == Some(&card.abilities),
        "{text}\nis printed as\n{english}\nwhich {}",
        if again.is_some() { "differs" } else { "is refused" }
    );
    true
}

fn read(files: &[File], faces: &str) -> (Sources, Vec<SetFile>) {
    let mut sources = Sources::new();
    let texts = files.iter().map(|file| (file.name, file.text)).chain([("faces.cards", faces)]);
    let ids: Vec<_> = texts.map(|(name, text)| sources.add_text(name, text)).collect();
    let sets = ids.into_iter().map(|id| read_set(&sources, id)).collect();
    (sources, sets)
}
