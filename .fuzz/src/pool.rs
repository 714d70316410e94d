//! A damaged pool is refused, or else can be explained, tried and played.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::sync::LazyLock;

use cardc_core::{Bot, Game, GameKind, GameOptions, Input, Project, Query};
use serde_json::{Value, json};

/// The pool of an example set.
struct Example {
    /// With only the cards that a deck of one card can't do without.
    frame: Value,
    cards: Vec<Value>,
    /// Each different part of the pool, under the key that it stands after.
    parts: BTreeMap<String, Vec<Value>>,
}

/// The input, as a row of choices.
struct Dice<'d>(std::slice::Chunks<'d, u8>);

static EXAMPLES: LazyLock<[Example; 2]> = LazyLock::new(|| GameKind::ALL.map(Example::of));

const NUMBERS: [i64; 10] = [0, 1, -1, 7, 255, 1000, 9999, -9999, 65535, i32::MIN as i64];

/// Input that starts with a brace is a pool as it stands. Any other tells how to damage a card of an example set. Few bytes
/// at random make a pool that loads, so most of that damage is to put parts of other cards in the place of its own.
///
/// Says whether it came to a game.
pub fn pool(data: &[u8]) -> bool {
    let (text, name) = if data.starts_with(b"{") { (data.to_vec(), String::new()) } else { damaged(data) };
    Project::load(&Input::new("pool.json", text)).is_ok_and(|project| exercise(&project, &name))
}

pub(crate) fn exercise(project: &Project, card: &str) -> bool {
    let cards = project.explain(&[""; 0]).expect("all cards can be explained").cards;
    let name = cards.iter().map(|card| &card.name).find(|name| card.is_empty() || *name == card);
    let Some(name) = name else { return false };
    _ = (project.try_cards(&[name], NonZeroUsize::MIN), project.search(&Query::default()));
    // A deck of Unlimited has one leader and one base, and the card itself comes first.
    let (mut list, mut taken) = (String::new(), BTreeSet::new());
    for card in cards.iter().filter(|card| card.name == *name).chain(&cards) {
        let has_type = |kind: &&str| card.face.iter().any(|(key, value)| *key == "type" && value.starts_with(kind));
        match ["Leader", "Base"].into_iter().find(has_type) {
            Some(kind) if !taken.insert(kind) => {}
            single => list += &format!("{} {}\n", if single.is_some() { 1 } else { 10 }, card.name),
        }
    }
    let Ok(deck) = project.deck(&Input::new("deck.txt", list), None) else { return false };
    let mut options = GameOptions::default();
    (options.max_turns, options.bots) = (4, vec![Bot::Greedy, Bot::Random]);
    let Ok(game) = Game::new(project, [&deck, &deck], options) else { return false };
    project.all_seats().into_iter().for_each(|seat| _ = (game.board(seat), game.log(Some(seat), 0)));
    true
}

/// The pool, and the name of the card.
fn damaged(data: &[u8]) -> (Vec<u8>, String) {
    let mut dice = Dice(data.chunks(2));
    let example = dice.pick(&*EXAMPLES);
    let (mut pool, mut card) = (example.frame.clone(), dice.pick(&example.cards).clone());
    card["name"] = json!("Damaged");
    // Then both players can have it.
    card["face"].get_mut("side").into_iter().for_each(|side| *side = json!("Neutral"));
    for _ in 0..(data.len() / 8).clamp(1, 6) {
        let part = match dice.below(12) {
            0 => &mut pool["keywords"],
            1 => &mut pool["setting"],
            2 => &mut card["face"],
            _ => &mut card["abilities"],
        };
        let mut places = Vec::new();
        each_part(part, "", "", &mut |key, pointer, _| places.push((key.to_owned(), pointer.to_owned())));
        let (key, pointer) = dice.pick(&places);
        part.pointer_mut(pointer).into_iter().for_each(|value| damage(value, example.parts.get(key), &mut dice));
    }
    pool["cards"].as_array_mut().into_iter().for_each(|cards| cards.push(card.take()));
    (pool.to_string().into_bytes(), "Damaged".into())
}

fn damage(value: &mut Value, others: Option<&Vec<Value>>, dice: &mut Dice) {
    match (dice.below(6), value) {
        (0..3, number @ Value::Number(_)) => *number = json!(dice.pick(&NUMBERS)),
        (0, Value::Array(items)) => items.truncate(dice.below(items.len())),
        (1, Value::Array(items)) => items.extend(items.clone()),
        (0, text @ Value::String(_)) => *text = json!(dice.pick(&["", "é", "Parameter"])),
        (0, part) => *part = Value::Null,
        (_, part) => *part = others.map_or(Value::Null, |others| dice.pick(others).clone()),
    }
}

fn each_part(value: &Value, key: &str, pointer: &str, visit: &mut impl FnMut(&str, &str, &Value)) {
    visit(key, pointer, value);
    match value {
        Value::Object(members) => {
            members.iter().for_each(|(key, it)| each_part(it, key, &format!("{pointer}/{key}"), visit))
        }
        Value::Array(items) => {
            (0..)
                .zip(items)
                .for_each(|(index, it)| each_part(it, &format!("{key}[]"), &format!("{pointer}/{index}"), visit));
        }
        _ => {}
    }
}

impl Example {
    fn of(game: GameKind) -> Self {
        let mut frame = json!(Project::example(game, None).expect("the example set compiles").pool());
        let mut parts = BTreeMap::<String, BTreeMap<String, Value>>::new();
        each_part(&frame, "", "", &mut |key, _, part| {
            _ = parts.entry(key.into()).or_default().insert(part.to_string(), part.clone())
        });
        let cards = frame["cards"].as_array().cloned().unwrap_or_default();
        let of_type = |kind| {
            cards.iter().find(|card| {
                let face = &card["face"];
                face["card_type"] == kind || face["types"] == json!([kind]) && face["side"] == "Neutral"
            })
        };
        frame["cards"] = ["Leader", "Base", "Unit", "Space", "Ground", "Character"]
            .into_iter()
            .filter_map(of_type)
            .cloned()
            .collect();
        Self { frame, cards, parts: parts.into_iter().map(|(key, all)| (key, all.into_values().collect())).collect() }
    }
}

impl Dice<'_> {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next().unwrap_or_default().iter().fold(0, |number, byte| number << 8 | usize::from(*byte)) % bound.max(1)
    }

    fn pick<'i, T>(&mut self, items: &'i [T]) -> &'i T {
        &items[self.below(items.len())]
    }
}
