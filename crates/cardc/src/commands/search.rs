use cardc_core::{CardMatch, MechanicMatch, Query, SearchTerm};
use clap::Args;
use serde_json::json;

use super::{Outcome, Verdict};
use crate::options::Cards;
use crate::render;
use crate::terminal::{BOLD, FAINT, PLAIN, Terminal};

/// Find cards by what they do
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Search {
    #[command(flatten)]
    cards: Cards,
    #[command(flatten)]
    filters: Filters,
    /// List the keywords, triggers and effects, with how many cards have each
    #[arg(long, conflicts_with = "Filters")]
    list: bool,
}

#[derive(Args)]
struct Filters {
    /// A keyword that the card has or gives, as in Evade or "Evade 2+"
    #[arg(long, value_name = "NAME")]
    keyword: Vec<String>,
    /// What an ability waits for, as in attacks or discarded
    #[arg(long, value_name = "NAME")]
    trigger: Vec<String>,
    /// What an ability does, as in draw or prevent
    #[arg(long, value_name = "NAME")]
    effect: Vec<String>,
    /// What an ability does as its cost, as in tap or pay-force
    #[arg(long, value_name = "NAME")]
    pays: Vec<String>,
    /// Words of the card's subtype, or in Unlimited a trait, as in "Bounty Hunter"
    #[arg(long, visible_alias = "trait", value_name = "WORDS")]
    subtype: Vec<String>,
    /// A card type, or Unit, Subordinate, Trap or Campaign; in Unlimited also Token or Unique
    #[arg(long = "type", value_name = "TYPE")]
    card_type: Vec<String>,
    /// Light, Dark, Neutral or "Yuuzhan Vong"
    #[arg(long)]
    side: Vec<String>,
    /// In Unlimited: an aspect, or None
    #[arg(long)]
    aspect: Vec<String>,
    /// In Unlimited: Ground or Space
    #[arg(long)]
    arena: Vec<String>,
    /// The printed cost
    #[arg(long, value_name = "N")]
    cost: Vec<String>,
    /// The printed speed
    #[arg(long, value_name = "N")]
    speed: Vec<String>,
    /// The printed power
    #[arg(long, value_name = "N")]
    power: Vec<String>,
    /// The printed health
    #[arg(long, visible_alias = "hp", value_name = "N")]
    health: Vec<String>,
    /// One ability must have all the keywords, triggers, effects and costs
    #[arg(long)]
    same_ability: bool,
    /// Leave out what a card does only through a keyword's definition
    #[arg(long)]
    skip_definitions: bool,
}

const EXAMPLES: &str = "\
A card must pass every filter. Commas part alternatives, as in --type Space,Ground.
N is 4, 4+ (or more), 4- (or less), 2..4, \">4\", \"<=4\", \"!=4\", or X for a number that varies.

Examples:
  cardc search rim.txt --keyword Stealth
  cardc search sets --trigger discarded --effect draw --same-ability
  cardc search sets --side Dark --subtype Droid --cost 3- --power 4+
  cardc search --game swu --aspect Command --trigger when-played --effect create
  cardc search sets --list";

impl Search {
    pub fn run(self, terminal: &mut Terminal) -> Outcome {
        let workspace = self.cards.open(terminal)?;
        let project = workspace.compile()?;
        if self.list {
            let terms = project.search_terms();
            if self.cards.json() { terminal.json(&json!({ "terms": terms })) } else { list(terminal, &terms) }
        } else {
            let (cards, searched) = (project.search(&self.filters.into())?, project.card_count());
            if self.cards.json() {
                terminal.json(&json!({ "cards": cards, "searched": searched, "refused": project.refused() }));
            } else {
                cards.iter().for_each(|card| show(terminal, card));
                terminal.line(format!("Found {} of {}", cards.len(), render::count(searched, "card")));
            }
        }
        render::note_own_errors(terminal, &workspace, &project, workspace.scope()?.as_ref());
        Ok(Verdict::Fine)
    }
}

impl From<Filters> for Query {
    fn from(filters: Filters) -> Self {
        Self {
            keywords: filters.keyword,
            triggers: filters.trigger,
            effects: filters.effect,
            pays: filters.pays,
            subtypes: filters.subtype,
            types: filters.card_type,
            sides: filters.side,
            aspects: filters.aspect,
            arenas: filters.arena,
            cost: filters.cost,
            speed: filters.speed,
            power: filters.power,
            health: filters.health,
            same_ability: filters.same_ability,
            skip_definitions: filters.skip_definitions,
        }
    }
}

fn show(terminal: &mut Terminal, card: &CardMatch) {
    let face = render::face(&card.face);
    terminal.styled(&[(BOLD, &render::full_name(&card.name, &card.set)), (PLAIN, "  "), (FAINT, &face)]);
    for ability in &card.abilities {
        terminal.line(format!("  {:>3}. {}", ability.number, ability.english));
        let matches: Vec<_> = ability.matches.iter().map(describe).collect();
        terminal.styled(&[(FAINT, &format!("       {}", matches.join("; ")))]);
    }
}

fn describe(found: &MechanicMatch) -> String {
    let value = found.value.map(|value| format!(" {value}")).unwrap_or_default();
    let route = if found.route.is_empty() { String::new() } else { format!(" ({})", found.route.join(", ")) };
    format!("{}: {}{value}{route}", found.kind, found.name)
}

fn list(terminal: &mut Terminal, terms: &[SearchTerm]) {
    for group in terms.chunk_by(|one, next| one.kind == next.kind) {
        terminal.styled(&[(BOLD, &format!("--{}", group[0].kind))]);
        for term in group {
            terminal.line(format!("  {:>5}  {:<19} {}", term.cards, term.name, term.meaning).trim_end());
        }
    }
}
