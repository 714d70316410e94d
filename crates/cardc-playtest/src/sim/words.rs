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
        let mut warnings = self.results.mishaps(self, "");
        for deck in &self.results.decks {
            warnings.extend(deck.faults.first().map(|fault| format!("{} is not a legal deck: {fault}.", deck.file)));
        }
        if let Some(swap) = &self.swap {
            warnings.extend(swap.results.mishaps(self, "With the swap, "));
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
        let (won, even) = (self.wins.iter().sum(), 1.0 / self.decks.len() as f64);
        let is_ahead = |(_, wins): &(_, &u64)| Rate::new(**wins, won).is_some_and(|rate| rate.low > even);
        match self.decks.iter().zip(&self.wins).find(is_ahead) {
            Some((deck, _)) => format!("{} wins more often than chance can explain.", deck.seat_name),
            None if won + self.draws == 0 => "No game finished, so neither deck is ahead.".to_owned(),
            None => "These games can't tell which deck is stronger.".to_owned(),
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

    fn mishaps(&self, Report { max_turns, turn, .. }: &Report, lead: &str) -> Vec<String> {
        let (late, loops, cards) =
            (self.unfinished - self.endless_loops, self.endless_loops, self.loop_cards.join(", "));
        let late = (late > 0).then(|| format!("{lead}{} had no winner by {turn} {max_turns}.", games(late)));
        let loops = (loops > 0).then(|| format!("{lead}{} stopped in an endless loop of {cards}.", games(loops)));
        let draws = (self.draws > 0).then(|| format!("{lead}{} ended in a draw.", games(self.draws)));
        draws.into_iter().chain(late).chain(loops).collect()
    }
}

impl Lengths {
    pub fn in_words(&self) -> String {
        let Self { mean, median, shortest, longest, turn, .. } = self;
        format!(
            "A game takes {mean:.1} {turn}s on average. The median is {median}, and the range {shortest} to {longest}."
        )
    }
}

impl DeckReport {
    /// As it stands in a sentence.
    pub fn seat_name(&self) -> String {
        self.seat_name.to_owned()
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
        let deck = before.decks[self.deck].seat_name;
        let copies = if self.copies == 1 { "the one copy".to_owned() } else { format!("all {} copies", self.copies) };
        let kept = self.keeper.map(|other| format!(" {}'s deck keeps its own.", before.decks[other].seat_name));
        let kept = kept.unwrap_or_default();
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
