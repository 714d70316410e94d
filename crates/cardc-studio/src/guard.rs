//! Keeps other web sites from using the studio through the designer's browser.

use axum::extract::{Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, HeaderName, ORIGIN, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::refusal::Refusal;

/// The editor and the report set styles of their own. No script runs but the page's one file.
const POLICY: &str = "default-src 'none'; script-src 'self'; connect-src 'self'; frame-src 'self'; img-src 'self' data:; \
    style-src 'self' 'unsafe-inline'; frame-ancestors 'self'; base-uri 'none'; form-action 'none'";

const HEADERS: [(HeaderName, &str); 5] = [
    (CONTENT_SECURITY_POLICY, POLICY),
    (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (CACHE_CONTROL, "no-store"),
    (REFERRER_POLICY, "same-origin"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

pub async fn admit(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match fault(&request, port) {
        Some(fault) => Refusal(StatusCode::FORBIDDEN, fault.into()).into_response(),
        None => next.run(request).await,
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// A site can give its own name the address 127.0.0.1, and then only the Host tells its requests from the page's.
fn fault(request: &Request, port: u16) -> Option<&'static str> {
    let is_ours = |host: &str| {
        let (name, given) = host.rsplit_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given == port.to_string()
    };
    let values = |name| request.headers().get_all(name).iter().map(|value| value.to_str().unwrap_or_default());
    let mut hosts = values(HOST).chain(request.uri().authority().map(|authority| authority.as_str())).peekable();
    if hosts.peek().is_none() || !hosts.all(is_ours) {
        Some("the studio answers only at the address that it has printed")
    } else if !values(ORIGIN).all(|origin| origin.strip_prefix("http://").is_some_and(is_ours)) {
        Some("the studio answers only its own page")
    } else {
        None
    }
}
