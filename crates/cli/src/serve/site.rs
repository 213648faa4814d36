//! The built site's files.

use std::path::PathBuf;
use std::sync::LazyLock;

use axum::Router;
use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, VARY};
use axum::http::{HeaderValue, StatusCode, Uri};
use axum::middleware::map_response;
use axum::response::{Html, Response};
use axum::routing::get;
use regex_lite::Regex;
use tower_http::services::ServeDir;

use super::RELAY_PATH;
use crate::error::Error;

const INDEX: &str = "index.html";

/// However a minifier has left it.
static RELAY_TAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?i)<meta\s(?:[^>]*[\s"'])?name\s*=\s*["']?ori-relay(?:["'\s/][^>]*)?>"#)
        .expect("the pattern is valid")
});

/// The build puts a hash of a file's content in its name, or in that of its folder.
static HASH: LazyLock<Regex> = LazyLock::new(|| Regex::new("-[0-9a-f]{12,16}[./]").expect("the pattern is valid"));

pub struct Site(PathBuf);

impl Site {
    pub fn find(given: Option<PathBuf>) -> Result<Self, Error> {
        let beside_program = std::env::current_exe().ok().map(|program| program.with_file_name("site"));
        let folders = match given {
            Some(folder) => vec![folder],
            None => beside_program.into_iter().chain(std::path::absolute("dist")).collect(),
        };
        folders.iter().find(|folder| folder.join(INDEX).is_file()).cloned().map(Self).ok_or(Error::NoSite(folders))
    }

    pub fn can_announce_relay(&self) -> bool {
        std::fs::read_to_string(self.0.join(INDEX)).is_ok_and(|page| RELAY_TAG.is_match(&page))
    }

    pub fn routes(self) -> Router {
        let files =
            ServeDir::new(&self.0).append_index_html_on_directories(false).precompressed_br().precompressed_gzip();
        Router::new()
            .route("/", get(page))
            .route(&format!("/{INDEX}"), get(page))
            .fallback_service(files)
            .layer(map_response(cache_hashed_files))
            .with_state(self.0)
    }
}

async fn cache_hashed_files(uri: Uri, mut response: Response) -> Response {
    let is_found = response.status().is_success() || response.status() == StatusCode::NOT_MODIFIED;
    if is_found && HASH.is_match(uri.path()) {
        response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("max-age=31536000, immutable"));
        response.headers_mut().insert(VARY, HeaderValue::from_static("accept-encoding"));
    }
    response
}

/// Read each time, so that a new build needs no restart.
async fn page(State(folder): State<PathBuf>) -> Result<Html<String>, StatusCode> {
    let page = tokio::fs::read_to_string(folder.join(INDEX)).await.map_err(|_| StatusCode::NOT_FOUND)?;
    Ok(Html(RELAY_TAG.replace_all(&page, format!(r#"<meta name="ori-relay" content="{RELAY_PATH}">"#)).into_owned()))
}
