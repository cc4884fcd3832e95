//! The addresses that the armory answers.

use std::io;
use std::sync::{Arc, LazyLock};

use axum::extract::{Query, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Json, Router, middleware};
use serde::Deserialize;
use serde_json::json;
use tronie_report::{Refusal, Result};

use super::studio::Studio;
use super::{about, download, guard, socket, upload};
use crate::code;

macro_rules! page {
    ($($name:literal)*) => { &[$(($name, include_bytes!(concat!("page/", $name)))),*] };
}

const PAGE: &[(&str, &[u8])] = page!(
    "index.html" "icon.svg" "base.css" "chrome.css" "dock.css" "fields.css" "panel.css" "stage.css"
    "actions.js" "bar.js" "camera.js" "cast.js" "checks.js" "colors.js" "dom.js" "drop.js" "face.js"
    "fields.js" "frames.js" "gear.js" "handles.js" "keys.js" "link.js" "main.js" "pace.js" "panel.js"
    "rig.js" "schema.js" "stage.js" "state.js" "surfaces.js" "tools.js" "transport.js"
);
const FONTS: [(&str, &[u8]); 2] = [("regular.ttf", notosans::REGULAR_TTF), ("bold.ttf", notosans::BOLD_TTF)];

static FORMS: LazyLock<String> = LazyLock::new(|| about::forms().to_string());

fn typed(kind: &'static str, caching: &'static str, body: impl IntoResponse) -> Response {
    ([(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, caching)], body).into_response()
}

async fn asset(uri: Uri) -> Response {
    let name = Some(uri.path().trim_start_matches('/')).filter(|name| !name.is_empty()).unwrap_or("index.html");
    let Some((_, bytes)) = PAGE.iter().chain(&FONTS).find(|(own, _)| *own == name) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    match name.rsplit('.').next() {
        Some("html") => typed("text/html; charset=utf-8", "no-cache", *bytes),
        Some("css") => typed("text/css; charset=utf-8", "no-cache", *bytes),
        Some("svg") => typed("image/svg+xml", "no-cache", *bytes),
        Some("ttf") => typed("font/ttf", "max-age=86400", *bytes),
        _ => typed("text/javascript; charset=utf-8", "no-cache", *bytes),
    }
}

#[derive(Deserialize)]
struct Who {
    who: String,
}

async fn portrait(State(studio): State<Arc<Studio>>, Query(Who { who }): Query<Who>) -> Response {
    let png = studio.cast().member(&who).map(|member| member.portrait.1.clone());
    png.map_or_else(refused, |png| typed("image/png", "no-cache", png))
}

pub(super) fn refused(Refusal { problems }: Refusal) -> Response {
    let is_large = problems.iter().any(|problem| problem.code == code::TOO_LARGE);
    let status = if is_large { StatusCode::PAYLOAD_TOO_LARGE } else { StatusCode::UNPROCESSABLE_ENTITY };
    (status, Json(json!({ "ok": false, "problems": problems }))).into_response()
}

/// Answers with the result of work that takes too long for the server's own thread.
pub(super) async fn worked<T: IntoResponse + Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Response {
    match tokio::task::spawn_blocking(work).await {
        Ok(result) => result.map_or_else(refused, IntoResponse::into_response),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

pub(super) fn start(studio: Arc<Studio>, listener: std::net::TcpListener) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    // Otherwise the end of each frame waits to be joined by more.
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    let routes = Router::new()
        .route("/socket", get(socket::open))
        .route("/forms", get(async || typed("application/json", "no-cache", FORMS.as_str())))
        .route("/portrait", get(portrait))
        .route("/upload", post(upload::receive))
        .route("/export", post(download::send))
        .fallback_service(get(asset))
        .layer(middleware::from_fn(guard::admit))
        .with_state(studio.clone());
    let closed = async move {
        while !studio.is_closed() {
            tokio::time::sleep(std::time::Duration::from_millis(200)).await;
        }
    };
    let serving = async { axum::serve(listener, routes).with_graceful_shutdown(closed).await };
    std::thread::Builder::new().spawn(move || runtime.block_on(serving)).map(drop)
}
