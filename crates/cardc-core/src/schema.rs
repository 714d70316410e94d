//! The JSON Schema of a pool, made from the types of the IR.

use cardc_ir::{FORMAT, Pool};
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use crate::GameKind;
use crate::games::with_game;

/// It holds for a pool of any game. Each game has its definitions apart, since they share many names.
pub fn pool_schema() -> Value {
    let of_game = |game: GameKind| {
        let path = format!("/$defs/{}/$defs", game.name());
        let mut generator =
            SchemaSettings::draft2020_12().with(|it| it.definitions_path = path.into()).into_generator();
        let mut schema = with_game!(game, G => generator.subschema_for::<Pool<G>>()).to_value();
        schema["$defs"] = generator.take_definitions(true).into();
        (game.name().to_owned(), schema)
    };
    let case = |game: GameKind| {
        let is_of_game = json!({ "properties": { "game": { "const": game.name() } } });
        json!({ "if": is_of_game, "then": { "$ref": format!("#/$defs/{}", game.name()) } })
    };
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A pool of cardc",
        "type": "object",
        "required": ["format", "game"],
        "properties": { "format": { "const": FORMAT }, "game": { "enum": GameKind::ALL.map(GameKind::name) } },
        "allOf": GameKind::ALL.map(case),
        "$defs": Map::from_iter(GameKind::ALL.map(of_game)),
    })
}
