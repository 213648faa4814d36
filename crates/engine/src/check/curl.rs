//! The command that shows a record or a finding.

use ori_copy::PageRequest;
use ori_copy::ledger::RowId;
use ori_feed::{JqPick, Service, WEB_PAGE_ORIGIN};
use url::Url;

use super::evidence::Evidence;
use super::hit::{Hit, Note, Place};

pub(crate) fn record_curl(service: &Service, only: Option<&str>, request: &PageRequest, number: Option<u64>) -> String {
    line("", &request.url(service, only), number.map(|number| service.jq_program(JqPick::Record(number))))
}

pub(crate) fn plain_curl(url: &Url) -> String {
    line("", url, None)
}

pub(super) fn hit_curl(hit: &Hit, row: Option<RowId>, number: Option<u64>, evidence: &Evidence) -> Option<String> {
    let (service, ledger) = (evidence.service, evidence.ledger);
    let headers = |options: &str, url: &Url| line(&format!("{options}-o /dev/null -D - "), url, None);
    let request = match &hit.place {
        Some(Place::Service) => return Some(line("", &service.url, service_filter(hit, service))),
        Some(Place::Listing(url)) => return Some(line("", url, Some(service.jq_program(JqPick::Outline)))),
        Some(Place::Headers(url)) => return Some(headers("", url)),
        Some(Place::HeadersForWebPage(url)) => return Some(headers(&format!("-H 'Origin: {WEB_PAGE_ORIGIN}' "), url)),
        Some(Place::Stream(url)) => return Some(line("-iN -m 5 -H 'Accept: text/event-stream' ", url, None)),
        Some(Place::Page(request)) => request,
        None => ledger.page_of(row?).request.as_ref()?,
    };
    let url = request.url(service, evidence.only);
    let is_about_order = matches!(hit.note, Some(Note::ComesAfter(_) | Note::MissingThrough(_) | Note::Head(_)));
    let pick = match number {
        None if matches!(hit.note, Some(Note::Answer(_) | Note::CachedFor(_))) => return Some(headers("", &url)),
        Some(number) if !is_about_order => {
            // Running the line must not print what was retracted, nor personal data.
            let is_open = |row| !ledger.row(row).withheld && !ledger.row(row).op.is_retraction();
            let shows_content =
                row.is_some_and(is_open) && !matches!(hit.note, Some(Note::MaskedNumber | Note::Personal));
            match hit.field.as_deref().filter(|path| is_plain_path(path)) {
                Some(path) if shows_content || !path.starts_with("data") => JqPick::Field(number, path),
                None if shows_content => JqPick::Record(number),
                _ => JqPick::RecordWithoutContent(number),
            }
        }
        _ => JqPick::Outline,
    };
    Some(line("", &url, Some(service.jq_program(pick))))
}

fn service_filter(hit: &Hit, service: &Service) -> Option<String> {
    match hit.organisation.as_deref().filter(|code| is_plain_path(code)) {
        Some(code) => Some(service.jq_program(JqPick::Organisation(code))),
        None => hit.field.as_deref().filter(|path| is_plain_path(path)).map(|path| format!(".{path}")),
    }
}

/// A field's name, like a code, may be the feed's own choice.
fn is_plain_path(path: &str) -> bool {
    path.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._[]".contains(&byte))
}

/// An escaped address holds nothing that a shell acts on inside single quotes, except a quote.
fn line(options: &str, url: &Url, filter: Option<String>) -> String {
    let pipe = filter.map(|filter| format!(" | jq '{filter}'")).unwrap_or_default();
    format!("curl -sg {options}'{}'{pipe}", url.as_str().replace('\'', "%27"))
}
