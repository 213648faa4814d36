use super::{Fault, FaultKind, tamper};
use crate::publisher::{List, Page};
use crate::response::Response;

const RETRY_AFTER_SECONDS: &str = "2";
const SLOW_MS: u32 = 500;
const MAINTENANCE_PAGE: &str = "<!doctype html><html lang=\"nl\"><title>Onderhoud</title><h1>Even geduld</h1></html>";

/// What a fault does to one answer, with a hook for each stage of making it.
#[derive(Clone, Copy, Default)]
pub struct Effect {
    kind: Option<FaultKind>,
    /// Records up to this number are left alone.
    spared_through: u64,
}

impl Effect {
    pub fn outside_pages(fault: Option<Fault>) -> Self {
        let unlimited = fault.filter(|fault| fault.times.is_none() && fault.beyond.is_none());
        Self { kind: unlimited.map(|fault| fault.kind), spared_through: 0 }
    }

    /// Uses up one of the fault's requests, if it hits this page.
    pub fn spend_on_page(fault: &mut Option<Fault>, page: &Page) -> Self {
        let reaches = |number| match page.list {
            List::Feed => page.start >= number,
            _ => page.records.iter().any(|record| record.number > number),
        };
        let Some(hit) = fault.filter(|fault| fault.times != Some(0) && fault.beyond.is_none_or(reaches)) else {
            return Self::default();
        };
        *fault = match hit.times {
            Some(1) => None,
            times => Some(Fault { times: times.map(|left| left - 1), ..hit }),
        };
        Self { kind: Some(hit.kind), spared_through: hit.beyond.unwrap_or(0) }
    }

    /// The error that takes the place of a page.
    pub fn refusal(self, has_cursor: bool) -> Option<Response> {
        let later = |status, title| {
            Response::problem(status, title, "Probeer het straks opnieuw.").with("retry-after", RETRY_AFTER_SECONDS)
        };
        match self.kind? {
            FaultKind::RateLimited => Some(later(429, "Te veel verzoeken")),
            FaultKind::Unavailable => Some(later(503, "Tijdelijk niet beschikbaar")),
            FaultKind::ServerError => Some(Response::problem(500, "Interne fout", "Er ging iets mis op de server.")),
            FaultKind::ExpiredCursors if has_cursor => Some(Response::bad_cursor()),
            _ => None,
        }
    }

    pub fn on_page(self, page: &mut Page) {
        match self.kind {
            Some(FaultKind::CursorLoop) => (page.end.position, page.has_more) = (page.start, true),
            Some(FaultKind::EmptySnapshot) if page.list == List::Snapshot => {
                (page.records, page.has_more) = (Vec::new(), false);
            }
            Some(FaultKind::NoHead) => page.head = None,
            _ => {}
        }
    }

    pub fn on_record(self, number: u64, json: Vec<u8>) -> Vec<u8> {
        match self.kind {
            _ if number <= self.spared_through => json,
            Some(FaultKind::BadRecord) => tamper::break_record(json, number - self.spared_through),
            Some(FaultKind::HostileText) => tamper::make_hostile(json),
            _ => json,
        }
    }

    pub fn on_page_response(self, mut response: Response) -> Response {
        match self.kind {
            Some(FaultKind::HtmlForJson) => response = Response::ok("text/html; charset=utf-8", MAINTENANCE_PAGE),
            Some(FaultKind::CutOff) => response.body.truncate(response.body.len() / 2),
            _ => {}
        }
        response
    }

    pub fn on_service_document(self, json: Vec<u8>) -> Vec<u8> {
        match self.kind {
            Some(FaultKind::HostileText) => tamper::make_hostile(json),
            _ => json,
        }
    }

    pub fn on_well_known(self, response: Response) -> Result<Response, Response> {
        match self.kind {
            Some(FaultKind::NoWellKnown) => Err(Response::not_found()),
            _ => Ok(response),
        }
    }

    pub fn on_response(self, mut response: Response) -> Response {
        match self.kind {
            Some(FaultKind::NoCors) => response.headers.retain(|(name, _)| !name.starts_with("access-control-")),
            Some(FaultKind::Slow) => response.delay_ms = SLOW_MS,
            _ => {}
        }
        response
    }
}
