//! The schema of a pool, and pools that have been damaged.

use boon::{Compiler, Schemas};
use cardc_core::{GameKind, Input, Project, pool_schema};
use serde_json::{Value, json};

use crate::{corpus, format_1};

const CARD: &str = "card Ox\n  side: Dark\n  type: Ground\n  cost: 3\n  stats: 10/2/2\n  | Stun 1\n  | When this unit attacks, draw 2 cards.\n";

fn validator() -> impl Fn(&Value) -> Result<(), String> {
    let (mut schemas, mut compiler) = (Schemas::new(), Compiler::new());
    compiler.add_resource("urn:pool", pool_schema()).unwrap();
    let schema = compiler.compile("urn:pool", &mut schemas).unwrap();
    move |pool| schemas.validate(pool, schema).map_err(|error| format!("{error:#}"))
}

fn small_pool() -> String {
    serde_json::to_string(Project::compile(&[Input::new("a.cards", CARD)], None).unwrap().pool()).unwrap()
}

fn refusal(text: &str) -> String {
    Project::load(&Input::new("a.json", text)).map(drop).unwrap_err().cause
}

#[test]
fn the_schema_holds_of_built_and_of_stored_pools() {
    let validate = validator();
    for game in GameKind::ALL {
        validate(&json!(Project::example(game, None).unwrap().pool())).unwrap();
        validate(&serde_json::from_slice(format_1::fixture(&format!("{}.pool.json", game.name())).bytes()).unwrap())
            .unwrap();
    }
}

#[test]
fn the_pools_of_the_corpus_load() {
    for inputs in [&["swtcg/vintage", "swtcg/modern"][..], &["swu/sets"]].into_iter().filter_map(corpus::inputs_of) {
        let built = Project::compile(&inputs, None).unwrap();
        let loaded = Project::load(&Input::new("a.json", serde_json::to_vec(built.pool()).unwrap())).unwrap();
        assert_eq!(loaded.card_count(), built.card_count());
    }
}

#[test]
fn a_pool_of_the_wrong_shape_fails_the_schema_and_the_loader() {
    let (pool, validate) = (small_pool(), validator());
    let cases = [
        (r#""format":1"#, r#""format":2"#, "format 2, which is newer"),
        (r#""game":"swtcg""#, r#""game":"swu""#, "unknown field `rules`"),
        (r#""game":"swtcg""#, r#""game":"chess""#, "a game that cardc does not know"),
        (r#""Draw":"#, r#""Sing":"#, "unknown variant `Sing`"),
        (r#""condition":null"#, r#""conditoin":null"#, "unknown field `conditoin`"),
        (r#""name":"Ox","#, "", "missing field `name`"),
        (r#"{"Number":2}"#, r#"{"Number":"2"}"#, "invalid type"),
    ];
    for (old, new, cause) in cases {
        let damaged = pool.replace(old, new);
        assert!(refusal(&damaged).contains(cause), "{}", refusal(&damaged));
        assert!(validate(&serde_json::from_str(&damaged).unwrap()).is_err(), "{new}");
    }
}

#[test]
fn a_pool_that_no_compile_gives_is_refused() {
    let pool: Value = serde_json::from_str(&small_pool()).unwrap();
    let stun = pool["cards"][0]["abilities"][0].clone();
    let place = pool["keywords"].as_array().unwrap().iter().position(|it| it["name"] == "Stun").unwrap();
    let count = "/cards/0/abilities/1/kind/Triggered/effect/Do/Draw/count";
    let deep = (0..40).fold(json!({ "Number": 1 }), |inner, _| json!({ "Multiple": [2, inner] }));
    let cases = [
        (count, json!({ "Number": 10_000 }), "Ox comes to a number above 9999"),
        (count, deep, "Ox nests too many phrases"),
        (count, json!("Parameter"), "Ox has a placeholder"),
        ("/cards/0/face/cost", json!({ "Number": i32::MIN }), "Ox comes to a number above"),
        ("/cards/0/face/types", json!([]), "Ox has no type"),
        ("/cards/0/abilities/0/kind/Keyword/name", json!("Sing"), "Ox uses the keyword Sing, which is not defined"),
        ("/keywords/0/name", json!("Stun"), "the keyword Stun is defined twice"),
        (
            &format!("/keywords/{place}/definition"),
            json!({ "Abilities": [stun] }),
            "Stun, which is not defined, or only by itself",
        ),
    ];
    for (pointer, value, cause) in cases {
        let mut damaged = pool.clone();
        *damaged.pointer_mut(pointer).expect(pointer) = value;
        assert!(refusal(&damaged.to_string()).contains(cause), "{}", refusal(&damaged.to_string()));
    }
}

#[test]
fn a_pool_that_is_cut_anywhere_is_refused() {
    let pool = small_pool();
    for end in (2..pool.len()).step_by(997).filter(|end| pool.is_char_boundary(*end)) {
        assert!(refusal(&pool[..end]).starts_with("this pool is damaged"), "{end}");
    }
}
