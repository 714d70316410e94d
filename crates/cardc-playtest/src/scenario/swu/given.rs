//! From the `given` lines to a game.

use std::sync::Arc;

use cardc_formats::scenario::swu::{Fact, Fixture, Item, Player, Statement, Zone};
use cardc_formats::scenario::{CardName, Line};
use cardc_interp::{CardId, Seat};
use cardc_ir::swu::CardType;
use cardc_swu::{Game, Library, PerSeat, Placed, Position, SEATS, Setup, Step, opponent};

use super::{Cast, Checked, Cue, Failure, terms};

const USUAL_DECK: usize = 20;

/// `cues` is not empty.
pub(super) fn start(library: &Arc<Library>, cues: &[Cue], cast: &mut Cast) -> Checked<Game> {
    let facts: Vec<(&Line, &Fact)> = cues
        .iter()
        .filter_map(|cue| if let Statement::Given(fact) = &cue.statement { Some((cue.line, fact)) } else { None })
        .collect();
    let setup = Setup { pausing: true, ..Setup::new(Step::Action) };
    let (leaders, bases) = Default::default();
    let mut table = Table { library, setup, lines: Vec::new(), leaders, bases, cast };
    // Every card is placed before any is looked up, so that the order of the lines does not matter.
    for &(line, fact) in &facts {
        table.place_fixture(line, fact)?;
    }
    let placed = facts.iter().map(|&(line, fact)| table.place(line, fact)).collect::<Checked<Vec<_>>>()?;
    for (&(line, fact), placed) in facts.iter().zip(&placed) {
        table.put_on_host(line, fact, placed)?;
    }
    table.fill_in(cues[0].line, &facts)?;
    for &(line, fact) in &facts {
        table.state(line, fact)?;
    }
    Game::from_setup(Arc::clone(library), &table.setup)
        .map_err(|error| Failure::of_setup(error, &table.lines, cues[0].line))
}

struct Table<'a, 'p> {
    library: &'a Library,
    setup: Setup,
    /// The line that gave each card.
    lines: Vec<&'a Line>,
    leaders: PerSeat<Option<CardId>>,
    bases: PerSeat<Option<CardId>>,
    cast: &'a mut Cast<'p>,
}

impl<'a> Table<'a, '_> {
    fn place_fixture(&mut self, line: &'a Line, fact: &Fact) -> Checked<()> {
        let Fact::Fixture(fixture, name) = fact else { return Ok(()) };
        let (player, card_type) = match *fixture {
            Fixture::Base(player) => (player, CardType::Base),
            Fixture::Leader(player) => (player, CardType::Leader),
        };
        let kind = card_type.name().to_lowercase();
        let Some(card) = self.cast.card(name).filter(|&card| self.card_type(card) == card_type) else {
            return Err(Failure::impossible(line, format!("{name} is not a {kind}")));
        };
        let id = self.add(line, card, Some(name), terms::seat(player), Position::BaseZone)?;
        match self.fixture(*fixture).replace(id) {
            Some(_) => Err(Failure::impossible(line, format!("{} already has a {kind}", player.name()))),
            None => Ok(()),
        }
    }

    /// Adds the cards that the fact lists.
    fn place(&mut self, line: &'a Line, fact: &Fact) -> Checked<Vec<CardId>> {
        let mut placed = Vec::new();
        match fact {
            Fact::Zone(player, zone, items) => {
                let (seat, position) = (terms::seat(*player), terms::position(*zone).unwrap_or(Position::SetAside));
                for item in items {
                    match item {
                        Item::Card(name) => placed.push(self.place_named(line, name, Some(seat), position)?),
                        Item::Blanks(count) => self.add_blanks(line, *count as usize, seat, position)?,
                    }
                }
            }
            // These get their owner and position from the card that they are on.
            Fact::Upgrades(_, names) | Fact::Captives(_, names) => {
                for name in names {
                    placed.push(self.place_named(line, name, None, Position::SetAside)?);
                }
            }
            Fact::Phase(_)
            | Fact::Initiative(_)
            | Fact::Active(_)
            | Fact::Fixture(..)
            | Fact::ReadyResources(..)
            | Fact::Damage(..)
            | Fact::Exhausted(..)
            | Fact::Owner(..) => {}
        }
        Ok(placed)
    }

    /// A leader that a `leader` line has given is deployed, and not given again.
    fn place_named(
        &mut self,
        line: &'a Line,
        name: &CardName,
        seat: Option<Seat>,
        position: Position,
    ) -> Checked<CardId> {
        let card = self.cast.card(name);
        let is_meant = |id: &CardId| {
            let placed = &self.setup.cards[id.index()];
            Some(placed.card) == card
                && placed.position == Position::BaseZone
                && seat.is_none_or(|it| it == placed.owner)
        };
        let waiting = match Fixture::from_name(&name.name) {
            Some(Fixture::Leader(player)) => self.leaders[terms::seat(player)],
            Some(Fixture::Base(_)) | None => self.leaders.0.into_iter().flatten().find(is_meant),
        };
        let id = match (waiting, card) {
            (Some(id), _) => id,
            (None, Some(card)) => self.add(line, card, Some(name), seat.unwrap_or(SEATS[0]), position)?,
            (None, None) => {
                return Err(Failure::impossible(line, format!("{name} can't be here; give a leader by name")));
            }
        };
        self.lines[id.index()] = line;
        self.setup.cards[id.index()].position = position;
        if let Some(seat) = seat {
            self.note_leader(line, id, seat)?;
        }
        Ok(id)
    }

    /// A leader in play is that player's, and has used its Epic Action.
    fn note_leader(&mut self, line: &Line, id: CardId, seat: Seat) -> Checked<()> {
        if self.card_type(self.setup.cards[id.index()].card) != CardType::Leader {
            return Ok(());
        }
        self.setup.cards[id.index()].epic_used = true;
        match self.leaders[seat].replace(id) {
            Some(other) if other != id => {
                Err(Failure::impossible(line, format!("{} already has a leader", terms::player(seat).name())))
            }
            Some(_) | None => Ok(()),
        }
    }

    /// Adds the decks, bases and leaders that no line gives.
    fn fill_in(&mut self, line: &'a Line, facts: &[(&Line, &Fact)]) -> Checked<()> {
        for player in [Player::One, Player::Two] {
            let seat = terms::seat(player);
            if !facts.iter().any(|(_, fact)| matches!(fact, Fact::Zone(owner, Zone::Deck, _) if *owner == player)) {
                self.add_blanks(line, USUAL_DECK, seat, Position::Deck)?;
            }
            if self.bases[seat].is_none() {
                self.bases[seat] = Some(self.add(line, self.library.plain_base(), None, seat, Position::BaseZone)?);
            }
            if self.leaders[seat].is_none() {
                self.leaders[seat] =
                    Some(self.add(line, self.library.plain_leader(), None, seat, Position::BaseZone)?);
            }
        }
        Ok(())
    }

    fn put_on_host(&mut self, line: &Line, fact: &Fact, placed: &[CardId]) -> Checked<()> {
        let (Fact::Upgrades(name, _) | Fact::Captives(name, _)) = fact else { return Ok(()) };
        let host = self.subject(line, name)?;
        let Placed { owner, position: Position::Arena(_), .. } = self.setup.cards[host.index()] else {
            return Err(Failure::impossible(line, format!("{name} is not given in an arena")));
        };
        let (owner, position) = match fact {
            Fact::Captives(..) => (opponent(owner), Position::Captured(host)),
            _ => (owner, Position::Attached(host)),
        };
        for &id in placed {
            let card = &mut self.setup.cards[id.index()];
            (card.owner, card.position) = (owner, position);
            self.note_leader(line, id, owner)?;
        }
        Ok(())
    }

    fn state(&mut self, line: &Line, fact: &Fact) -> Checked<()> {
        match fact {
            Fact::Phase(phase) => self.setup.step = terms::step(*phase),
            Fact::Initiative(player) => self.setup.initiative = terms::seat(*player),
            Fact::Active(player) => self.setup.active = Some(terms::seat(*player)),
            Fact::ReadyResources(player, count) => self.leave_ready(line, *player, *count as usize)?,
            Fact::Damage(name, amount) => self.placed(line, name)?.damage = *amount,
            Fact::Exhausted(name, exhausted) => self.placed(line, name)?.exhausted = *exhausted,
            Fact::Owner(name, player) => {
                let (card, owner) = (self.placed(line, name)?, terms::seat(*player));
                match card.position {
                    Position::Arena(_) | Position::Resource => {
                        card.controller = Some(card.controller.unwrap_or(card.owner)).filter(|seat| *seat != owner);
                    }
                    Position::Attached(_) | Position::Captured(_) => {}
                    _ if card.owner == owner => {}
                    Position::Deck | Position::Hand | Position::Discard | Position::BaseZone | Position::SetAside => {
                        return Err(Failure::impossible(
                            line,
                            format!("{name} is given where only its owner can have it"),
                        ));
                    }
                }
                card.owner = owner;
            }
            Fact::Fixture(..) | Fact::Zone(..) | Fact::Upgrades(..) | Fact::Captives(..) => {}
        }
        Ok(())
    }

    fn leave_ready(&mut self, line: &Line, player: Player, count: usize) -> Checked<()> {
        let is_resource = |card: &&mut Placed| {
            card.position == Position::Resource && card.controller.unwrap_or(card.owner) == terms::seat(player)
        };
        let resources: Vec<&mut Placed> = self.setup.cards.iter_mut().filter(is_resource).collect();
        if count > resources.len() {
            let found = format!("{} is given only {} in all", player.name(), resources.len());
            return Err(Failure::impossible(line, found));
        }
        resources.into_iter().skip(count).for_each(|card| card.exhausted = true);
        Ok(())
    }

    fn placed(&mut self, line: &Line, name: &CardName) -> Checked<&mut Placed> {
        let id = self.subject(line, name)?;
        Ok(&mut self.setup.cards[id.index()])
    }

    fn subject(&mut self, line: &Line, name: &CardName) -> Checked<CardId> {
        match Fixture::from_name(&name.name).and_then(|fixture| *self.fixture(fixture)) {
            Some(id) => Ok(id),
            None => self.cast.given(line, name),
        }
    }

    fn fixture(&mut self, fixture: Fixture) -> &mut Option<CardId> {
        match fixture {
            Fixture::Base(player) => &mut self.bases[terms::seat(player)],
            Fixture::Leader(player) => &mut self.leaders[terms::seat(player)],
        }
    }

    fn add_blanks(&mut self, line: &'a Line, count: usize, seat: Seat, position: Position) -> Checked<()> {
        (0..count).try_for_each(|_| self.add(line, self.library.blank(), None, seat, position).map(drop))
    }

    fn add(
        &mut self,
        line: &'a Line,
        card: usize,
        name: Option<&CardName>,
        seat: Seat,
        at: Position,
    ) -> Checked<CardId> {
        let id = self.setup.place(card, seat, at);
        self.lines.push(line);
        self.cast.enter(card, id, line, name)?;
        Ok(id)
    }

    fn card_type(&self, card: usize) -> CardType {
        self.library.pool().cards[card].face.card_type
    }
}
