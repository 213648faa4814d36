//! Where it serves one entity, and its own copies of a document.

use url::Url;

use crate::json;
use crate::{DOCUMENT, Key, Response, Service};

pub(crate) fn url(service: &Service, key: &Key) -> Option<Url> {
    key.native_id()?;
    let id: String = url::form_urlencoded::byte_serialize(key.bronidentificatie.as_bytes()).collect();
    service.url.join(&format!("entities/{}", id.replace('+', "%20"))).ok()
}

/// Its PDF, and the image of its first page.
pub(crate) fn copy_urls(service: &Service, key: &Key) -> Vec<Url> {
    let entity = url(service, key).filter(|_| key.resource_type == DOCUMENT);
    let below = |path| format!("{}/{path}", entity.as_ref()?).parse().ok();
    ["pdf", "pdf/page/1"].into_iter().filter_map(below).collect()
}

pub(crate) fn page_url(service: &Service, key: &Key) -> Option<Url> {
    let mut url = service.url.join("..").ok()?;
    url.query_pairs_mut().append_pair("view", &key.bronidentificatie);
    Some(url)
}

pub(crate) fn is_given_by(answer: &Response, key: &Key) -> bool {
    let is_it = |body: json::Value| json::text(&body, "entityId") == Some(&key.bronidentificatie);
    answer.is_success() && json::parse(&answer.text).is_ok_and(is_it)
}
