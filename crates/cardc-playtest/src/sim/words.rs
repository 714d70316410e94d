//! A report's sentences, which the terminal and the page share.

use super::{CardReport, DeckReport, Difference, Lengths, Rate, Report, Results, SwapReport, Unused, UnusedAbility};

impl Report {
    /// To be said wherever the cards' win rates are shown.
    pub const CORRELATION: &str = "A card's win rate shows what goes with winning, not what causes it: long games draw more \
        cards, and a side that is ahead plays more. To measure one card, use --swap.";

    pub fn settings(&self) -> String {
        let from =
            if self.first_game == 0 { String::new() } else { format!(", starting with game {}", self.first_game) };
        format!("{} from seed {}{from}, under the {} rules.", games(self.results.games), self.seed, self.rules)
    }

    /// What is amiss with the games or the decks, a sentence for each.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.results.mishaps(self.max_turns, "");
        for deck in &self.results.decks {
            warnings.extend(deck.faults.first().map(|fault| format!("{} is not a legal deck: {fault}.", deck.file)));
        }
        if let Some(swap) = &self.swap {
            warnings.extend(swap.results.mishaps(self.max_turns, "With the swap, "));
            let (before, after) = (&self.results.decks[swap.deck], &swap.results.decks[swap.deck]);
            let broken = after.faults.first().filter(|_| before.faults.is_empty());
            warnings.extend(broken.map(|fault| format!("With the swap, the deck is not legal: {fault}.")));
        }
        warnings
    }

    /// Those of the decks as given, and those of a card that is swapped in.
    pub fn unused_abilities(&self) -> Vec<&UnusedAbility> {
        let given = &self.results.unused_abilities;
        let of_new_card = self.swap.iter().flat_map(|swap| {
            swap.results.unused_abilities.iter().filter(|it| it.deck == swap.deck && it.card == swap.new)
        });
        let is_listed = |it: &UnusedAbility| {
            given.iter().any(|other| (other.deck, &other.card, other.ability) == (it.deck, &it.card, it.ability))
        };
        given.iter().chain(of_new_card.filter(|it| !is_listed(it))).collect()
    }
}

impl Results {
    /// Which deck is ahead, as far as the games that finished can tell.
    pub fn verdict(&self) -> String {
        let ahead = |deck: &DeckReport| format!("{} wins more often than chance can explain.", deck.seat_name());
        match Rate::new(self.wins[0], self.wins[0] + self.wins[1]) {
            None => "No game finished, so neither deck is ahead.".to_owned(),
            Some(rate) if rate.low > 0.5 => ahead(&self.decks[0]),
            Some(rate) if rate.high < 0.5 => ahead(&self.decks[1]),
            Some(_) => "These games can't tell which deck is stronger.".to_owned(),
        }
    }

    /// A whole percentage, which is 0% only for none and 100% only for all.
    pub fn share(count: u64, games: u64) -> String {
        match (100.0 * count as f64 / games.max(1) as f64).round() as u32 {
            0 if count > 0 => "<1%".to_owned(),
            100 if count < games => ">99%".to_owned(),
            percent => format!("{percent}%"),
        }
    }

    pub fn note_on_static_abilities(&self) -> Option<String> {
        let count = match self.static_abilities() {
            0 => return None,
            1 => "1 is".to_owned(),
            count => format!("{count} are"),
        };
        Some(format!("A static ability is in force without being used, so {count} not counted either way."))
    }

    fn mishaps(&self, max_turns: u32, lead: &str) -> Vec<String> {
        let (late, loops, cards) =
            (self.unfinished - self.endless_loops, self.endless_loops, self.loop_cards.join(", "));
        let late = (late > 0).then(|| format!("{lead}{} had no winner by turn {max_turns}.", games(late)));
        let loops = (loops > 0).then(|| format!("{lead}{} stopped in an endless loop of {cards}.", games(loops)));
        late.into_iter().chain(loops).collect()
    }
}

impl Lengths {
    pub fn in_words(&self) -> String {
        let Self { mean, median, shortest, longest, .. } = self;
        format!(
            "A game takes {mean:.1} turns on average. The median is {median}, and the range {shortest} to {longest}."
        )
    }
}

impl DeckReport {
    /// Its seat with a capital.
    pub fn seat_name(&self) -> String {
        self.seat.chars().take(1).flat_map(char::to_uppercase).chain(self.seat.chars().skip(1)).collect()
    }

    /// The highest win rate when played comes first.
    pub fn cards_by_win_rate(&self) -> Vec<&CardReport> {
        let rate = |card: &CardReport| card.played.win_rate.map_or(-1.0, |rate| rate.rate);
        let mut cards: Vec<_> = self.cards.iter().collect();
        cards.sort_by(|one, other| rate(other).total_cmp(&rate(one)));
        cards
    }
}

impl Unused {
    pub fn english(self) -> &'static str {
        match self {
            Self::CardNeverPlayed => "the card was never played",
            Self::NeverChosen => "never chosen, or never possible",
            Self::NeverTriggered => "never triggered",
            Self::NoEffect => "triggered, but was declined or did nothing",
        }
    }
}

impl SwapReport {
    /// What was replaced, and where.
    pub fn change_in_words(&self, before: &Results) -> String {
        let (deck, other) = (before.decks[self.deck].seat_name(), before.decks[1 - self.deck].seat_name());
        let copies = if self.copies == 1 { "the one copy".to_owned() } else { format!("all {} copies", self.copies) };
        let kept = format!(" {other}'s deck keeps its own.");
        let kept = if self.other_deck_keeps_it { &kept } else { "" };
        format!("{} replaces {copies} of {} in {deck}'s deck.{kept}", self.new, self.old)
    }

    /// What the interval allows one to say.
    pub fn verdict(&self) -> String {
        let (Self { old, new, .. }, Difference { low, high, .. }) = (self, self.change);
        if low > 0.0 {
            format!("{new} is better than {old} in this deck.")
        } else if high < 0.0 {
            format!("{new} is worse than {old} in this deck.")
        } else if low == high {
            "The card is replaced by itself, so nothing changes.".to_owned()
        } else {
            "These games show no difference that chance could not explain. More games narrow the interval.".to_owned()
        }
    }

    /// The new card in the games with the swap.
    pub fn new_card(&self) -> Option<&CardReport> {
        self.results.decks[self.deck].cards.get(self.new_card)
    }
}

fn games(count: u64) -> String {
    format!("{count} game{}", if count == 1 { "" } else { "s" })
}
