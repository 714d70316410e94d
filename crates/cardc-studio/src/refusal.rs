//! A request that is not carried out.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use cardc_core::InputError;
use serde_json::json;

/// The page shows the message as it is.
#[derive(Debug)]
pub struct Refusal(pub StatusCode, pub String);

pub type Answer = Result<serde_json::Value, Refusal>;

impl Refusal {
    pub fn new(message: impl Into<String>) -> Self {
        Self(StatusCode::UNPROCESSABLE_ENTITY, message.into())
    }

    /// What the page has is out of date.
    pub fn stale(message: impl Into<String>) -> Self {
        Self(StatusCode::CONFLICT, message.into())
    }
}

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Self {
        Self::new(error.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}
