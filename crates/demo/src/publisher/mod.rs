//! The HTTP side of a publisher: every endpoint, over any log.

mod cursor;
mod page;
mod query;
mod service;

use percent_encoding::percent_decode_str;
use strum::VariantArray;
use url::Url;

pub use self::cursor::List;
pub use self::page::{Page, Paging};
use self::query::{Query, organisation_code};
pub use self::service::{Service, WellKnown};
use crate::fault::{Effect, Fault};
use crate::log::Log;
use crate::record::{Record, ResourceType};
use crate::response::Response;

#[derive(Clone)]
pub struct Endpoints {
    url: Url,
    pub origin: String,
    well_known: WellKnown,
    pub paging: Paging,
    pub fault: Option<Fault>,
}

impl Endpoints {
    /// None unless `origin` is an HTTP or HTTPS URL. If it has a path, everything is served below that.
    pub fn new(origin: &str, well_known: WellKnown, secret: u64) -> Option<Self> {
        let url = Url::parse(origin).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
        let origin = url.origin().ascii_serialization() + url.path().trim_end_matches('/');
        Some(Self { url, origin, well_known, paging: Paging { secret, page_size: usize::MAX }, fault: None })
    }

    pub fn serves(&self, url: &Url) -> bool {
        (url.host(), url.port()) == (self.url.host(), self.url.port()) && url.path().starts_with(self.url.path())
    }

    pub fn respond(&mut self, url: &Url, log: &dyn Log, service: &Service) -> Response {
        let own_path = &url.path()[self.url.path().trim_end_matches('/').len()..];
        let decoded: Vec<_> = own_path.split('/').map(|part| percent_decode_str(part).decode_utf8_lossy()).collect();
        let path: Vec<&str> = decoded.iter().skip(1).map(AsRef::as_ref).collect();
        let mut effect = Effect::outside_pages(self.fault);
        let service_document = || Response::json(effect.on_service_document(service.json(&self.origin)));
        let answer = match path[..] {
            [".well-known", "ori-feed"] => effect.on_well_known(self.well_known.answer(&self.origin, service_document)),
            ["ori", "v1"] | ["ori", "v1", ""] => Ok(service_document()),
            ["ori", "v1", "feed"] => self.records(url, log, List::Feed, &mut effect),
            ["ori", "v1", "snapshot"] => self.records(url, log, List::Snapshot, &mut effect),
            ["ori", "v1", "organisaties", code, collection] => self.collection(url, log, service, code, collection),
            ["ori", "v1", "organisaties", code, collection, id] => resource(log, code, collection, id),
            ["bestanden", code, id, name] => file(log, code, id, name),
            ["portaal", code, _, id] => web_page(log, code, id),
            _ => Err(Response::not_found()),
        };
        let response = answer
            .map_or_else(|problem| problem, |response| response.with("cache-control", "public, max-age=5"))
            .readable_by_pages();
        effect.on_response(response)
    }

    /// Sets `effect` to that of the fault on this page, which depends on where the page lies.
    fn records(&mut self, url: &Url, log: &dyn Log, list: List, effect: &mut Effect) -> Result<Response, Response> {
        let query = Query::parse(url)?;
        let mut page = self.paging.read(log, list, &query, self.fault.and_then(|fault| fault.boundary()))?;
        *effect = Effect::spend_on_page(&mut self.fault, &page);
        effect.refusal(query.cursor.is_some()).map_or(Ok(()), Err)?;
        effect.on_page(&mut page);
        let response = self.paging.write(&page, url, |record| effect.on_record(record.number, record.json()));
        Ok(effect.on_page_response(response))
    }

    fn collection(
        &self,
        url: &Url,
        log: &dyn Log,
        service: &Service,
        code: &str,
        collection: &str,
    ) -> Result<Response, Response> {
        let (code, resource_type) = locate(code, collection)?;
        if !service.organisations.iter().any(|(organisation, _)| organisation.code == code) {
            return Err(Response::not_found());
        }
        let query = Query { code: Some(code), resource_type: Some(resource_type), ..Query::parse(url)? };
        let page = self.paging.read(log, List::Collection, &query, None)?;
        Ok(self.paging.write(&page, url, |record| record.data().expect("a log's state holds only upserts")))
    }
}

fn locate(code: &str, collection: &str) -> Result<(String, ResourceType), Response> {
    let resource_type = ResourceType::VARIANTS.iter().find(|candidate| candidate.collection() == collection);
    organisation_code(code).zip(resource_type.copied()).ok_or_else(Response::not_found)
}

fn resource(log: &dyn Log, code: &str, collection: &str, id: &str) -> Result<Response, Response> {
    let (code, resource_type) = locate(code, collection)?;
    let record = log.latest(&code, id).filter(|record| record.resource.resource_type == resource_type);
    record.as_ref().and_then(Record::data).map(Response::json).ok_or_else(Response::not_found)
}

fn web_page(log: &dyn Log, code: &str, id: &str) -> Result<Response, Response> {
    log.latest(code, id).filter(|record| record.content().is_some()).ok_or_else(Response::not_found)?;
    Ok(Response::ok("text/html; charset=utf-8", "<!doctype html><html lang=nl><title>Fictieve pagina</title>"))
}

fn file(log: &dyn Log, code: &str, id: &str, name: &str) -> Result<Response, Response> {
    let record = log.latest(code, id).filter(|record| record.resource.resource_type == ResourceType::Informatieobject);
    match record.ok_or_else(Response::not_found)?.content() {
        Some(content) if name == format!("{}.pdf", content.edition()) => Ok(Response::of_file(content.file())),
        _ => Err(Response::problem(410, "Verwijderd", "Dit bestand is niet meer openbaar.")),
    }
}
