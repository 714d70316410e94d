//! A game in which another program takes a seat, or both.

use cardc_ir::Game as _;
use cardc_ir::swtcg::{Side, Swtcg};
use cardc_playtest::engine::Engine as _;
use cardc_playtest::engine::swtcg::seat_of;
use cardc_playtest::protocol::{self, Decision, Details, Fault, Observer, Reason, SeatLog};
use serde::Serialize;

use crate::{Deck, Ending, Game, GameOptions, InputError, Project};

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
    side: Side,
    seat: Observer,
    lines_sent: usize,
}

impl Session {
    /// Starts a game in which the client has these `seats`, in place of the options' `human`. Gives the first messages.
    pub fn start(
        project: &Project,
        decks: [&Deck; 2],
        options: GameOptions,
        seats: &[Side],
    ) -> Result<(Self, Vec<Message>), InputError> {
        let seats: Vec<Side> = Side::BOTH.into_iter().filter(|side| seats.contains(side)).collect();
        let clients =
            seats.iter().map(|&side| Client { side, seat: Observer::new(seat_of(side)), lines_sent: 0 }).collect();
        let start = protocol::Message::Start {
            protocol: protocol::VERSION,
            game: Swtcg::NAME,
            seats: seats.iter().copied().map(seat_key).collect(),
            max_turns: options.max_turns,
        };
        let game = Game::with_callers(project, decks, options, seats)?;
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
        let lines = |client: &mut Client| SeatLog { player: seat_key(client.side), lines: client.news(&self.game) };
        let log = self.clients.iter_mut().map(lines).collect();
        let (winner, reason, turns, text) = match self.game.ending() {
            None => (None, Reason::InputEnded, self.game.engine().turn(), "The input has ended.".to_owned()),
            Some(Ending { winner, turns, endless_loop, outcome }) => {
                let no_winner = if endless_loop { Reason::EndlessLoop } else { Reason::Unfinished };
                (winner.map(seat_key), winner.map_or(no_winner, |_| Reason::Won), turns, outcome)
            }
        };
        Message(protocol::Message::End { winner, reason, turns, text, log })
    }

    fn next(&mut self) -> Message {
        let Some((decision, items)) = self.game.menu() else { return self.end() };
        let Some(client) = self.clients.iter_mut().find(|client| client.side == decision.player) else {
            return self.end();
        };
        self.decisions += 1;
        let offered: Vec<_> = items.iter().map(|item| (item.option, item.words.as_str())).collect();
        let message = Decision {
            id: self.decisions,
            player: seat_key(client.side),
            default: items.iter().position(|item| Some(item.option) == decision.default),
            details: client.seat.details::<Swtcg>(self.game.engine(), decision, &offered),
            log: client.news(&self.game),
        };
        let mut again = Decision { log: Vec::new(), ..message.clone() };
        again.details.new_cards.clear();
        self.open = Some((again, items.len()));
        Message(protocol::Message::Decision(message))
    }
}

fn seat_key(side: Side) -> &'static str {
    Swtcg::seat_name(seat_of(side)).key
}

impl Client {
    fn news(&mut self, game: &Game) -> Vec<String> {
        let lines = game.log_for(self.side, self.lines_sent);
        self.lines_sent += lines.len();
        lines
    }
}
