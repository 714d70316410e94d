//! All the abilities of one card, with keywords unfolded, and where each works.

use cardc_interp::{AbilityId, Code, Form, Held, Object, Origin, Scope, expand_keywords};
use cardc_ir::swu::{AbilityKind, Amount, CardType, Swu, Works};
use serde::{Deserialize, Serialize};

use crate::board::{Board, Derived};
use crate::state::{Happenings, Table};
use crate::{Library, Position, SEATS};

/// How deep the definitions of keywords are searched for a number that varies.
const DEEPEST: u8 = 4;

/// Which of its text boxes a card goes by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guise {
    Front,
    Deployed,
    AsUpgrade,
}

/// Where a card must be for one of its abilities to work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Place {
    InPlay,
    Anywhere,
    Nowhere,
    WhilePlayed,
    DiscardPile,
    Resources,
}

/// One ability. Its scope has yet to be given the bearer and its controller.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Line {
    pub held: Held,
    pub place: Place,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sheet {
    pub lines: Vec<Line>,
    pub gained_traits: Vec<String>,
    pub is_made_leader: bool,
    /// The rest sums up its lines.
    pub hears: Happenings,
    /// What it hears of which another card is the subject.
    pub hears_of_others: Happenings,
    pub has_statics: bool,
    pub has_actions: bool,
    /// One for each [`Place`].
    places: u8,
}

impl Guise {
    pub const ALL: [Self; 3] = [Self::Front, Self::Deployed, Self::AsUpgrade];

    #[inline]
    pub fn of(card_type: CardType, position: Position) -> Self {
        match (card_type, position) {
            (CardType::Leader, Position::Arena(_)) => Self::Deployed,
            (CardType::Leader | CardType::Unit, Position::Attached(_)) => Self::AsUpgrade,
            _ => Self::Front,
        }
    }
}

impl Place {
    #[inline]
    pub fn includes(self, position: Position) -> bool {
        match self {
            Self::InPlay => position.is_face_up(),
            Self::Anywhere => true,
            Self::Nowhere | Self::WhilePlayed => false,
            Self::DiscardPile => position == Position::Discard,
            Self::Resources => position == Position::Resource,
        }
    }

    /// `usual` is where an ability works that is in the box which the card goes by.
    fn of(works: Works, guise: Guise, usual: Self) -> Self {
        let in_box = |wanted| if guise == wanted { usual } else { Self::Nowhere };
        match works {
            Works::Normally => usual,
            Works::Deployed => in_box(Guise::Deployed),
            Works::AsUpgrade => in_box(Guise::AsUpgrade),
            Works::WhilePlayed => Self::WhilePlayed,
            Works::InDiscardPile => Self::DiscardPile,
            Works::InResources => Self::Resources,
        }
    }
}

impl Sheet {
    /// The card's own abilities. It must not [vary](varies).
    pub(super) fn printed(library: &Library, card: usize, guise: Guise) -> Self {
        let (table, derived) = (Table::default(), Derived::default());
        let abilities = Self::printed_abilities(library, card).collect();
        Self::new(Board::new(library, &table, &derived), card, guise, abilities, |_| true)
    }

    pub fn printed_abilities(library: &Library, card: usize) -> impl Iterator<Item = Held> {
        (0..).zip(&library.cards[card].printed).map(|(index, ability)| {
            let scope = Scope::new(Object(0), SEATS[0], Origin { card: 0, ability: index });
            Held { ability: *ability, scope, number: None, within: None }
        })
    }

    /// A keyword that a definition brings in is left out unless `keeps` passes it.
    pub fn new(board: Board, card: usize, guise: Guise, abilities: Vec<Held>, keeps: impl Fn(&Held) -> bool) -> Self {
        let (library, card_type) = (board.library, board.library.face(card).card_type);
        let place_of = |held: &Held| {
            let source = &library.code[held.ability].source;
            let is_in_other_box = source.works == Works::Normally && guise != Guise::Front;
            match card_type {
                _ if matches!(source.kind, AbilityKind::Frame(_)) => Place::Anywhere,
                _ if held.scope.grantor.is_some() => Place::of(source.works, guise, Place::Anywhere),
                _ if is_in_other_box => Place::Nowhere,
                CardType::Event => Place::of(source.works, guise, Place::WhilePlayed),
                CardType::Upgrade => Place::of(source.works, Guise::AsUpgrade, Place::InPlay),
                CardType::Unit | CardType::Leader | CardType::Base => Place::of(source.works, guise, Place::InPlay),
            }
        };
        let (mut live, mut dormant): (Vec<Held>, Vec<Held>) =
            abilities.into_iter().partition(|held| place_of(held) != Place::Nowhere);
        // A card with a split text box has all its keywords (2.13.3), but a leader only those of one side (3.4.3).
        dormant.retain(|held| {
            card_type != CardType::Leader && matches!(library.code[held.ability].form, Form::Keyword(_))
        });
        expand_keywords(&board, &mut live, &keeps);
        expand_keywords(&board, &mut dormant, &keeps);
        let (mut sheet, mut head) = (Self::default(), Place::Nowhere);
        sheet.lines.reserve_exact(live.len() + dormant.len());
        for held in live.into_iter().chain(dormant) {
            let place = if held.within.is_none() {
                head = place_of(&held);
                head
            } else {
                let usual = if head == Place::Anywhere { Place::InPlay } else { head };
                Place::of(library.code[held.ability].source.works, guise, usual)
            };
            sheet.push(library, Line { held, place });
        }
        sheet
    }

    fn push(&mut self, library: &Library, line: Line) {
        let (form, index) = (&library.code[line.held.ability].form, &library.abilities[line.held.ability.index()]);
        self.hears |= index.hears;
        if !index.is_about_itself {
            self.hears_of_others |= index.hears;
        }
        self.has_statics |= matches!(form, Form::Static(parts) if !parts.is_empty());
        self.has_actions |= matches!(form, Form::Played(_));
        if !matches!(form, Form::Keyword(_)) {
            self.places |= 1 << line.place as u8;
        }
        self.lines.push(line);
    }

    /// Whether any of its abilities works there.
    #[inline]
    pub fn works(&self, place: Place) -> bool {
        self.places & 1 << place as u8 != 0
    }
}

/// Whether the ability is a keyword whose number depends on the game, or is built on one.
pub(super) fn varies(code: &Code<Swu>, ability: AbilityId) -> bool {
    varies_within(code, ability, DEEPEST)
}

fn varies_within(code: &Code<Swu>, ability: AbilityId, depth: u8) -> bool {
    let Form::Keyword(used) = &code[ability].form else { return false };
    depth == 0
        || !matches!(used.number, None | Some(Amount::Number(_) | Amount::Parameter))
        || code.unfolds_to(ability).iter().any(|inner| varies_within(code, *inner, depth - 1))
}
