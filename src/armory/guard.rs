//! What the armory refuses: requests from other sites, and edits that could name a file.

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde_json::Value;
use tronie_figure::wardrobe::file::is_path;
use tronie_report::{Problem, Refusal, Result};

use crate::{Change, Kind, code, file};

/// The page runs only its own files, talks only to its own server, cannot be framed, and cannot make text into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; \
    media-src blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    ("cross-origin-opener-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
];

/// A site whose name is pointed at this machine still sends that name as the host. Any port will do, so that the armory
/// can be reached through a tunnel, but the origin must have the same one.
fn is_own(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else { return false };
    let is_loopback = |name: &str| ["127.0.0.1", "localhost", "[::1]"].iter().any(|own| own.eq_ignore_ascii_case(name));
    let own_origin = format!("http://{host}");
    !host.contains('@')
        && host.parse::<Authority>().is_ok_and(|authority| is_loopback(authority.host()))
        && headers.get_all(header::ORIGIN).iter().all(|origin| origin == own_origin.as_str())
}

pub(super) async fn admit(request: Request, next: Next) -> Response {
    let mut response = match is_own(request.headers()) {
        true => next.run(request).await,
        false => (StatusCode::FORBIDDEN, "The armory answers only its own page, on this machine.\n").into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Whether a change to a key that takes any text is sure to name no file.
fn names_no_file(key: &[&str], value: &Value) -> bool {
    match key {
        ["expressions", _] | ["outfit", "team"] | ["outfit" | "gear", "colors", _] => true,
        ["gear", "left" | "right"] | ["outfit", "emblem"] => value.as_str().is_none_or(|name| !is_path(name)),
        _ => false,
    }
}

/// Refuses each change that could make a character read another file. Any key that takes free text is one, unless it is
/// known not to be, so a key that the format gains is safe from the start.
pub(super) fn vet(kind: Kind, changes: &[Change]) -> Result<()> {
    let vetted = changes.iter().flat_map(Change::leaves).map(|change| {
        let slot = file::slot(kind, &change.key)?;
        let key: Vec<_> = slot.steps.iter().map(|step| step.name().unwrap_or("*")).collect();
        // A clip that is given no file is looked for under its name.
        if !matches!(key[..], ["kind"] | ["clips", ..]) && (!slot.takes_text || names_no_file(&key, &change.value)) {
            return Ok(());
        }
        let (found, required) = ("a change that could name a file", "a number, a colour, a recipe or a stock name");
        Err(Problem::new(code::EDIT_REFUSED, key.join("."), found, required, "make it in a text editor").into())
    });
    Refusal::gather(vetted).map(drop)
}
