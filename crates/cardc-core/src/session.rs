//! A game in which another program takes a seat, or several.

use cardc_playtest::protocol::{self, Decision, Details, Fault, Observer, Reason, SeatLog};
use serde::Serialize;

use crate::{Deck, Ending, Game, GameOptions, InputError, Project, Seat};

/// One game over the protocol of `docs/protocol.md`. It takes the client's lines, and gives the messages to send back.
#[derive(Clone, Debug)]
pub struct Session {
    game: Game,
    clients: Vec<Client>,
    decisions: u64,
    /// The decision that waits for its answer, as it is sent again after an error, and how many options it has.
    open: Option<(Decision<Details>, usize)>,
}

/// As JSON, it is one line of the protocol.
#[derive(Clone, Debug, Serialize)]
pub struct Message(protocol::Message<Details>);

#[derive(Clone, Debug)]
struct Client {
    seat: Seat,
    observer: Observer,
    lines_sent: usize,
}

impl Session {
    /// Starts a game in which the client has these `seats`, in place of the options' `human`. Gives the first messages.
    pub fn start<'d>(
        project: &Project,
        decks: impl IntoIterator<Item = &'d Deck>,
        options: GameOptions,
        seats: &[Seat],
    ) -> Result<(Self, Vec<Message>), InputError> {
        let seats: Vec<_> = project.all_seats().into_iter().filter(|seat| seats.contains(seat)).collect();
        let clients =
            seats.iter().map(|&seat| Client { seat, observer: Observer::new(seat.place), lines_sent: 0 }).collect();
        let start = protocol::Message::Start {
            protocol: protocol::VERSION,
            game: project.game().name(),
            seats: seats.iter().map(|seat| seat.key).collect(),
            max_turns: options.max_turns,
        };
        let game = Game::with_callers(project, &Vec::from_iter(decks), &options, &seats)?;
        let mut session = Self { game, clients, decisions: 0, open: None };
        let first = session.next();
        Ok((session, vec![Message(start), first]))
    }

    /// Whether the `end` message has been given.
    pub fn is_over(&self) -> bool {
        self.open.is_none()
    }

    /// `None` while the game has not ended.
    pub fn ending(&self) -> Option<Ending> {
        self.game.ending()
    }

    /// Takes a line of the client. The answer is the next decision, the end, or an error and the same decision again.
    pub fn answer(&mut self, line: &[u8]) -> Vec<Message> {
        let error = |code, message, id| Message(protocol::Message::Error { code, message, id });
        let Some((decision, options)) = &self.open else {
            return vec![error(Fault::GameOver, "the game has ended".into(), None)];
        };
        let choice = protocol::read_choice(line, decision.id, *options);
        match choice.and_then(|index| self.game.choose(index).map_err(|refusal| (Fault::IllegalChoice, refusal.cause)))
        {
            Ok(()) => vec![self.next()],
            Err((code, message)) => {
                vec![error(code, message, Some(decision.id)), Message(protocol::Message::Decision(decision.clone()))]
            }
        }
    }

    /// The last message. Call it if the client's input ends before the session [is over](Self::is_over).
    pub fn end(&mut self) -> Message {
        self.open = None;
        let lines = |client: &mut Client| SeatLog { player: client.seat.key, lines: client.news(&self.game) };
        let log = self.clients.iter_mut().map(lines).collect();
        let (winner, reason, turns, text) = match self.game.ending() {
            None => (None, Reason::InputEnded, self.game.running.turn(), "The input has ended.".to_owned()),
            Some(Ending { winner, turns, endless_loop, draw, outcome }) => {
                let no_winner = match (endless_loop, draw) {
                    (true, _) => Reason::EndlessLoop,
                    (false, true) => Reason::Draw,
                    (false, false) => Reason::Unfinished,
                };
                (winner.map(|seat| seat.key), winner.map_or(no_winner, |_| Reason::Won), turns, outcome)
            }
        };
        Message(protocol::Message::End { winner, reason, turns, text, log })
    }

    fn next(&mut self) -> Message {
        let asked = self.game.asked();
        let Some(client) = self.clients.iter_mut().find(|client| Some(client.seat) == asked) else { return self.end() };
        self.decisions += 1;
        let Some((decision, options)) = self.game.running.decision(self.decisions, &mut client.observer) else {
            return self.end();
        };
        let mut again = decision.clone();
        again.details.new_cards.clear();
        self.open = Some((again, options));
        Message(protocol::Message::Decision(Decision { log: client.news(&self.game), ..decision }))
    }
}

impl Client {
    fn news(&mut self, game: &Game) -> Vec<String> {
        let lines = game.log(Some(self.seat), self.lines_sent);
        self.lines_sent += lines.len();
        lines
    }
}
