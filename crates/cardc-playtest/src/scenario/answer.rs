//! Answers that take several of a game's decisions. Each is tried on a copy of the game.

use cardc_formats::scenario::{AbilityName, Line};
use cardc_interp::{CardId, Source};

use super::{Checked, Failure, Reply, Scripted};
use crate::names::fold;

/// How many questions a move looks past for the one that it answers.
pub(super) const MAX_LOOK_AHEAD: usize = 16;
pub(super) const MAX_OPTIONS_SHOWN: usize = 30;
/// Passing always brings the end of a phase nearer, so only an engine fault gets this far.
const MAX_STOPS: usize = 100_000;

/// A move that is legal at the game's decision.
pub(super) struct Answer<G: Scripted> {
    /// The game after the move.
    pub game: G::Game,
    /// If the line does not say which of several different moves it means, those moves.
    pub rivals: Vec<String>,
}

impl<G: Scripted> Answer<G> {
    pub fn only(game: G::Game) -> Self {
        Self { game, rivals: Vec::new() }
    }

    /// The game after the move, or else a failure that says what to `add` to the line.
    pub fn settled(self, line: &Line, add: &str) -> Checked<G::Game> {
        if self.rivals.is_empty() {
            return Ok(self.game);
        }
        Err(Failure::at(line, "one move that fits this line", format!("it fits several; add {add}"))
            .offering(self.rivals))
    }
}

pub(super) fn taken<G: Scripted>(game: &G::Game, option: usize) -> Option<G::Game> {
    let mut game = game.clone();
    G::take(&mut game, option).ok().map(|()| game)
}

pub(super) fn replied<G: Scripted>(game: &G::Game, reply: Reply) -> Option<G::Game> {
    taken::<G>(game, G::option_for(G::decision(game)?, reply)?)
}

/// Whether the game waits for another pick of the same choice.
pub(super) fn continues<G: Scripted>(game: &G::Game) -> bool {
    G::decision(game).and_then(G::question).is_some_and(|question| question.continues)
}

/// Says yes to a "may", if that is what leads to the decision that `directly` answers.
pub(super) fn after_yes<G: Scripted>(
    game: &G::Game,
    is_own: &impl Fn(&G::Game) -> bool,
    directly: &impl Fn(&G::Game) -> Option<Answer<G>>,
    depth: usize,
) -> Option<Answer<G>> {
    let may = G::question(G::decision(game)?).filter(|question| question.is_may && depth > 0 && is_own(game))?;
    let follow = |reply: Reply, nested: bool| {
        let mut game = replied::<G>(game, reply)?;
        for _ in 0..depth {
            let asker = G::question(G::decision(&game)?)?.asker;
            if asker == may.asker || asker.is_none() {
                let again = || nested.then(|| after_yes(&game, is_own, directly, depth / 2)).flatten();
                if let Some(answer) = directly(&game).or_else(again) {
                    return Some(answer);
                }
            }
            let option = G::unanswered(&game)?;
            G::take(&mut game, option).ok()?;
        }
        None
    };
    follow(Reply::Accept, true).filter(|_| follow(Reply::Decline, false).is_none())
}

/// The entries may be the picks of one choice, or answer several choices that follow one another.
pub(super) fn choose<G: Scripted, T>(
    game: &G::Game,
    entries: &[T],
    find: impl Fn(&G::Game, &T) -> Option<usize>,
) -> Option<G::Game> {
    let (first, rest) = entries.split_first()?;
    let pick = |game: &G::Game, entry| taken::<G>(game, find(game, entry)?);
    let mut game = pick(game, first)?;
    for entry in rest {
        let mut looks = 0..MAX_LOOK_AHEAD;
        game = loop {
            if let Some(next) = pick(&game, entry) {
                break next;
            }
            looks.next().and(G::question(G::decision(&game)?))?;
            let option = G::unanswered(&game)?;
            G::take(&mut game, option).ok()?;
        };
    }
    // Where more must be picked, the next line can do it.
    Some(continues::<G>(&game).then(|| replied::<G>(&game, Reply::Done)).flatten().unwrap_or(game))
}

/// Picks exactly these, in one choice.
pub(super) fn pick_all<G: Scripted, T>(
    game: &G::Game,
    picks: &[T],
    find: impl Fn(&G::Game, &T) -> Option<usize>,
) -> Option<G::Game> {
    let mut game = game.clone();
    for (index, pick) in picks.iter().enumerate() {
        let option = find(&game, pick).filter(|_| index == 0 || continues::<G>(&game))?;
        G::take(&mut game, option).ok()?;
    }
    if continues::<G>(&game) { replied::<G>(&game, Reply::Done) } else { Some(game) }
}

/// Goes to the next stop, by `option` or else as a player does who says nothing. It counts the `stops`.
pub(super) fn go_on<G: Scripted>(
    game: &mut G::Game,
    line: &Line,
    option: Option<usize>,
    stops: &mut usize,
) -> Checked<()> {
    *stops += 1;
    if *stops > MAX_STOPS {
        return Err(Failure::at(line, "a game that gets here", format!("it had not after {MAX_STOPS} decisions")));
    }
    let Some(decision) = G::decision(game) else {
        G::resume(game);
        return Ok(());
    };
    let Some(option) = option.or_else(|| G::unanswered(game)) else {
        let (player, context) = (G::seat_name(G::asked(decision).player).name, G::describe_context(game, decision));
        let found = format!("{player} has a choice that no line answers: {context}");
        let failure = Failure::at(line, "a line before this one for each open choice", found);
        return Err(failure.offering(options::<G>(game, decision)));
    };
    G::take(game, option).map_err(|error| Failure::at(line, "a game that goes on", error.to_string()))
}

pub(super) fn options<G: Scripted>(game: &G::Game, decision: &G::Decision) -> Vec<String> {
    let shown = G::asked(decision).options.min(MAX_OPTIONS_SHOWN);
    (0..shown).map(|option| G::describe_option(game, decision, option)).collect()
}

/// Adds those options of the decision that are worth telling to a player whose move was never offered.
pub(super) fn note_options<G: Scripted>(
    game: &G::Game,
    decision: &G::Decision,
    options: impl IntoIterator<Item = usize>,
    noted: &mut Vec<String>,
) {
    for option in options {
        if noted.len() >= MAX_OPTIONS_SHOWN {
            return;
        }
        let (option, context) = (G::describe_option(game, decision, option), G::describe_context(game, decision));
        let text = format!("{option} (in {context})");
        if !noted.contains(&text) {
            noted.push(text);
        }
    }
}

/// Whether the suffix of a `uses` or `resolves` line names that ability of `bearer`.
pub(super) fn is_ability(name: Option<&AbilityName>, bearer: CardId, source: Source, keyword: Option<&str>) -> bool {
    match name {
        None => true,
        Some(AbilityName::Keyword(name)) => {
            // "Evade 2" names Evade as well as "Evade" does.
            let name = fold(name.trim_end_matches(|c: char| c.is_ascii_digit()));
            keyword.is_some_and(|keyword| fold(keyword) == name)
        }
        Some(AbilityName::Number(number)) => source.card == bearer && source.ability + 1 == *number as usize,
    }
}
