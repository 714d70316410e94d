//! Which request leads where. No route takes a path: a file is only ever looked up among those that are open.

use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router, middleware};
use serde::de::DeserializeOwned;

use crate::refusal::{Answer, Refusal};
use crate::{Studio, guard};

type Shared = Arc<Mutex<Studio>>;

/// Far more than a card or two decks take.
const MAX_REQUEST_BYTES: usize = 256 << 10;

pub fn all(studio: Studio, port: u16) -> Router {
    Router::new()
        .route("/", asset("text/html; charset=utf-8", include_str!("../assets/index.html")))
        .route("/studio.js", asset("text/javascript; charset=utf-8", include_str!("../assets/studio.js")))
        .route("/studio.css", asset("text/css; charset=utf-8", include_str!("../assets/studio.css")))
        .route("/icon.svg", asset("image/svg+xml", include_str!("../assets/icon.svg")))
        .route("/licences.txt", asset("text/plain; charset=utf-8", include_str!("../assets/licences.txt")))
        .route("/report", get(report))
        .route("/api/set", call(Studio::set))
        .route("/api/card/check", call(Studio::check))
        .route("/api/card/complete", call(Studio::complete))
        .route("/api/card/try", call(Studio::try_card))
        .route("/api/card/save", call(Studio::save))
        .route("/api/playtest", call(Studio::playtest))
        .route("/api/playtest/start", call(Studio::start_playtest))
        .route("/api/playtest/stop", call(Studio::stop_playtest))
        .route("/api/game", call(Studio::game))
        .route("/api/game/start", call(Studio::start_game))
        .route("/api/game/choose", call(Studio::choose))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(port, guard::admit))
        .with_state(Arc::new(Mutex::new(studio)))
}

fn asset(media_type: &'static str, text: &'static str) -> MethodRouter<Shared> {
    get(move || async move { ([(CONTENT_TYPE, media_type)], text) })
}

/// A browser sends JSON to another site only with that site's leave, which the studio never gives.
fn call<Asked: DeserializeOwned + Send + 'static>(work: fn(&mut Studio, Asked) -> Answer) -> MethodRouter<Shared> {
    post(move |State(studio): State<Shared>, asked: Result<Json<Asked>, JsonRejection>| async move {
        let Json(asked) = asked.map_err(|fault| match fault.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => {
                Refusal(status, format!("a request holds at most {} kB", MAX_REQUEST_BYTES >> 10))
            }
            status => Refusal(status, fault.body_text()),
        })?;
        in_turn(studio, move |studio| work(studio, asked).map(Json)).await
    })
}

async fn report(State(studio): State<Shared>) -> impl IntoResponse {
    let missing = || Refusal(StatusCode::NOT_FOUND, "no playtest has ended yet".into());
    in_turn(studio, move |studio| studio.playtest.as_ref().and_then(|run| run.page()).map(Html).ok_or_else(missing))
        .await
}

/// Requests are carried out one at a time, and apart from the thread that takes them in.
async fn in_turn<T: Send + 'static>(
    studio: Shared,
    work: impl FnOnce(&mut Studio) -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let task = tokio::task::spawn_blocking(move || work(&mut studio.lock().unwrap_or_else(PoisonError::into_inner)));
    task.await.map_err(|error| Refusal(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?
}
