//! One request and its answer, as the log has it.

use ori_feed::{Failure, Http, RequestKind, Response};
use url::{Position, Url};

use crate::basics::Clock;

/// The parameters that are ours. Any other may be a key to the feed.
const SHOWN_PARAMETERS: [&str; 5] = ["cursor", "limit", "organisatiecode", "resourceType", "source"];

pub(crate) async fn exchange(
    clock: &impl Clock,
    http: &impl Http,
    url: &Url,
    kind: RequestKind,
) -> Result<Response, Failure> {
    let began_at = clock.elapsed();
    let outcome = http.request(url, kind).await;
    let took = clock.elapsed() - began_at;
    match &outcome {
        Ok(Response { status, text, file, .. }) => {
            log::info!(
                "{}: {status}, {} bytes, {took} ms",
                shown(url, kind),
                file.as_ref().map_or(text.len(), Vec::len)
            )
        }
        Err(failure) => log::warn!("{}: {:?}, {took} ms", shown(url, kind), failure.clone().without_detail()),
    }
    outcome
}

fn shown(url: &Url, kind: RequestKind) -> String {
    let server = url.origin().ascii_serialization();
    let method = match kind {
        // A file's address is content.
        RequestKind::Head => return format!("HEAD a file at {server}"),
        RequestKind::WithoutBody => return format!("GET the headers of a file at {server}"),
        RequestKind::File => return format!("GET a file at {server}"),
        RequestKind::Glimpse | RequestKind::Signal => "GET (stream)",
        RequestKind::Whole | RequestKind::AsWebPage => "GET",
    };
    let mut line = format!("{method} {server}{}", &url[Position::BeforePath..Position::AfterPath]);
    for (place, pair) in url.query().into_iter().flat_map(|query| query.split('&')).enumerate() {
        let is_ours = pair.split_once('=').is_some_and(|(name, _)| SHOWN_PARAMETERS.contains(&name));
        line.push(if place == 0 { '?' } else { '&' });
        line.push_str(if is_ours { pair } else { "…" });
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_has_no_secret_and_no_address_of_a_file() {
        let url = "https://user:secret@a.example/brief-jansen.pdf?key=secret&limit=5&secret#secret".parse().unwrap();
        assert_eq!(shown(&url, RequestKind::Whole), "GET https://a.example/brief-jansen.pdf?…&limit=5&…");
        assert_eq!(shown(&url, RequestKind::Head), "HEAD a file at https://a.example");
        assert_eq!(shown(&url, RequestKind::WithoutBody), "GET the headers of a file at https://a.example");
    }
}
