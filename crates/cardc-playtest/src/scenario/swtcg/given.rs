//! From the `given` and `dice` lines to a game.

use std::sync::Arc;

use cardc_formats::scenario::swtcg::{Fact, Given, Statement};
use cardc_formats::scenario::{CardName, Line};
use cardc_ir::swtcg::{CardType, Pool, Side};
use cardc_swtcg::{CardId, Game, Library, Position, Setup, Step, Zone};

use super::{Cast, Checked, Cue, Failure, terms};

/// `cues` is not empty.
pub(super) fn start(library: &Arc<Library>, cues: &[Cue], cast: &mut Cast) -> Checked<Game> {
    let mut table = Table { pool: library.pool(), setup: Setup::new(Step::Ready), lines: Vec::new(), cast };
    let (mut dice, mut facts) = (Vec::new(), Vec::new());
    for cue in cues {
        match &cue.statement {
            Statement::Given(Given::Step(step)) => table.setup.step = terms::step(*step),
            // Every card is placed before any is looked up, so that the order of the lines does not matter.
            Statement::Given(Given::Fact(fact)) => facts.push((cue.line, fact, table.place(cue.line, fact)?)),
            Statement::Dice(faces) => dice.extend(faces),
            Statement::Move(..) | Statement::Cannot(..) | Statement::Until(_) | Statement::Expect(_) => {}
        }
    }
    for (line, fact, placed) in facts {
        table.state(line, fact, &placed)?;
    }
    table.settle_owners()?;
    let Table { setup, lines, .. } = table;
    let setup = Setup { dice: Some(dice), pausing: true, ..setup };
    Game::from_setup(Arc::clone(library), &setup).map_err(|error| Failure::of_setup(error, &lines, cues[0].line))
}

struct Table<'a, 'p> {
    pool: &'a Pool,
    setup: Setup,
    /// The line that gave each card.
    lines: Vec<&'a Line>,
    cast: &'a mut Cast<'p>,
}

impl<'a> Table<'a, '_> {
    /// Adds the cards that the fact lists.
    fn place(&mut self, line: &'a Line, fact: &Fact) -> Checked<Vec<CardId>> {
        let (names, owner, zone): (&[CardName], _, _) = match fact {
            Fact::Zone(player, zone, names) => (names, terms::side(*player), terms::zone(*zone)),
            // These get their owner and position from the card that they are on.
            Fact::Pilots(_, names) | Fact::Equipment(_, names) | Fact::Beneath(_, names) | Fact::Under(_, names) => {
                (names, Side::Dark, Zone::OutOfGame)
            }
            Fact::Force(..)
            | Fact::BuildPoints(..)
            | Fact::Damage(..)
            | Fact::BuildCounters(..)
            | Fact::Counters(..)
            | Fact::Tapped(..)
            | Fact::Controller(..) => return Ok(Vec::new()),
        };
        let mut placed = Vec::new();
        for name in names {
            let Some(card) = self.cast.card(name) else { continue };
            let id = self.setup.place(card, owner, self.position(card, zone));
            self.cast.enter(card, id, line, Some(name))?;
            self.lines.push(line);
            placed.push(id);
        }
        Ok(placed)
    }

    fn position(&self, card: usize, zone: Zone) -> Position {
        let face = &self.pool.cards[card].face;
        match zone {
            Zone::Deck => Position::Deck,
            Zone::Hand => Position::Hand,
            Zone::Discard => Position::Discard,
            Zone::BuildZone if face.is(CardType::Mission) && !face.is_campaign() || face.is(CardType::Location) => {
                Position::PartiallyBuilt
            }
            Zone::BuildZone => Position::BuildZone,
            Zone::Arena(arena) => Position::Arena(arena),
            Zone::Resolving | Zone::OutOfGame => Position::OutOfGame,
        }
    }

    fn state(&mut self, line: &Line, fact: &Fact, placed: &[CardId]) -> Checked<()> {
        let Self { setup, cast, .. } = self;
        let subject = |name| cast.given(line, name).map(CardId::index);
        let mut put_on = |host, position: fn(CardId) -> Position| {
            let host = cast.given(line, host)?;
            placed.iter().for_each(|card| setup.cards[card.index()].position = position(host));
            Ok(())
        };
        match fact {
            Fact::Pilots(host, _) => return put_on(host, Position::Piloting),
            Fact::Equipment(host, _) => return put_on(host, Position::Attached),
            Fact::Beneath(host, _) => return put_on(host, Position::Beneath),
            Fact::Under(host, _) => return put_on(host, Position::Under),
            Fact::Zone(..) => {}
            Fact::Force(player, amount) => setup.force[terms::side(*player)] = *amount,
            Fact::BuildPoints(player, amount) => setup.build_points[terms::side(*player)] = *amount,
            Fact::Damage(name, amount) => setup.cards[subject(name)?].damage = *amount,
            Fact::Counters(name, kind, amount) => setup.cards[subject(name)?].counters.push((kind.clone(), *amount)),
            Fact::Tapped(name, tapped) => setup.cards[subject(name)?].tapped = *tapped,
            Fact::Controller(name, player) => setup.cards[subject(name)?].controller = Some(terms::side(*player)),
            Fact::BuildCounters(name, amount) => {
                let card = &mut setup.cards[subject(name)?];
                if !matches!(card.position, Position::BuildZone | Position::PartiallyBuilt) {
                    let found = format!("{name} is given elsewhere");
                    return Err(Failure::at(line, "build counters on a card in a build zone", found));
                }
                (card.position, card.build_counters) = (Position::PartiallyBuilt, *amount);
            }
        }
        Ok(())
    }

    /// A card that is given on another belongs to the player in whose zone that one is given.
    fn settle_owners(&mut self) -> Checked<()> {
        let cards = &mut self.setup.cards;
        for index in 0..cards.len() {
            let hosts = std::iter::successors(Some(index), |&at| cards[at].position.host().map(CardId::index));
            let Some(root) = hosts.take(cards.len()).find(|&at| cards[at].position.host().is_none()) else {
                return Err(Failure::impossible(self.lines[index], "the card that these are on is given in no zone"));
            };
            cards[index].owner = cards[root].owner;
        }
        Ok(())
    }
}
