//! The example set and the standard definitions, embedded.
//!
//! Internal to cardc: it may change in any release. Depend on `cardc-api`.

/// A file under `cards/`.
#[derive(Clone, Copy, Debug)]
pub struct File {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! file {
    ($name:literal) => {
        File { name: $name, text: include_str!(concat!("../", $name)) }
    };
}

/// The keywords that both editions of the TCG's rules share.
pub const KEYWORDS: File = file!("swtcg/standard/keywords.cards");
/// The keywords as only the Battle of Hoth rulebook has them.
pub const HOTH_KEYWORDS: File = file!("swtcg/standard/keywords-hoth.cards");
/// The keywords as only today's rules have them.
pub const CURRENT_KEYWORDS: File = file!("swtcg/standard/keywords-current.cards");

pub const SUBTYPES: File = file!("swtcg/standard/subtypes.txt");
pub const VEHICLES: File = file!("swtcg/standard/vehicles.txt");
pub const EQUIVALENT_NAMES: File = file!("swtcg/standard/equivalent-names.txt");
pub const REMINDERS: File = file!("swtcg/standard/reminders.txt");

/// The files of the example set.
pub const EXAMPLE_SET: &[File] = &[
    file!("swtcg/example/amounts.cards"),
    file!("swtcg/example/attacks.cards"),
    file!("swtcg/example/borrowing.cards"),
    file!("swtcg/example/cards.cards"),
    file!("swtcg/example/choices.cards"),
    file!("swtcg/example/costs.cards"),
    file!("swtcg/example/counters.cards"),
    file!("swtcg/example/crew.cards"),
    file!("swtcg/example/damage.cards"),
    file!("swtcg/example/defense.cards"),
    file!("swtcg/example/descriptions.cards"),
    file!("swtcg/example/drifters.cards"),
    file!("swtcg/example/extras.cards"),
    file!("swtcg/example/grants.cards"),
    file!("swtcg/example/guesses.cards"),
    file!("swtcg/example/league.cards"),
    file!("swtcg/example/likeness.cards"),
    file!("swtcg/example/regency.cards"),
    file!("swtcg/example/rules.cards"),
    file!("swtcg/example/secrets.cards"),
    file!("swtcg/example/sieges.cards"),
    file!("swtcg/example/stacks.cards"),
    file!("swtcg/example/subordinates.cards"),
    file!("swtcg/example/targets.cards"),
    file!("swtcg/example/triggers.cards"),
    file!("swtcg/example/turn.cards"),
];
/// A legal Dark Side deck and a legal Light Side deck from the example set.
pub const EXAMPLE_DECKS: &[File] = &[file!("swtcg/example/dark-deck.txt"), file!("swtcg/example/light-deck.txt")];

pub const SWU_KEYWORDS: File = file!("swu/standard/keywords.cards");
pub const SWU_TOKENS: File = file!("swu/standard/tokens.cards");
pub const SWU_TRAITS: File = file!("swu/standard/traits.txt");
pub const SWU_REMINDERS: File = file!("swu/standard/reminders.txt");

/// The files of Unlimited's example set.
pub const SWU_EXAMPLE_SET: &[File] = &[
    file!("swu/example/convoy.cards"),
    file!("swu/example/events.cards"),
    file!("swu/example/freelancers.cards"),
    file!("swu/example/leaders.cards"),
    file!("swu/example/phrases.cards"),
    file!("swu/example/scenarios.cards"),
    file!("swu/example/slagworks.cards"),
    file!("swu/example/triggers.cards"),
    file!("swu/example/upgrades.cards"),
];
/// Two legal premier decks from Unlimited's example set.
pub const SWU_EXAMPLE_DECKS: &[File] = &[file!("swu/example/convoy-deck.txt"), file!("swu/example/slagworks-deck.txt")];

impl File {
    /// The names in a table, whose rows have commas between them.
    pub fn entries(self) -> impl Iterator<Item = &'static str> {
        self.rows().flat_map(|row| row.split(", "))
    }

    /// The lines of a table, without blank lines and comments.
    pub fn rows(self) -> impl Iterator<Item = &'static str> {
        self.text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"))
    }
}
