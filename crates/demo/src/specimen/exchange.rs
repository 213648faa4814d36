//! One request and its honest answer, open to tampering.

use serde_json::{Value, json};
use url::Url;

use crate::{Response, Scripted};

const FEED: &str = "/ori/v1/feed";
const STREAM: &str = "/ori/v1/stream";

pub struct Exchange<'a> {
    pub publisher: &'a mut Scripted,
    pub url: Url,
    pub now_ms: i64,
    /// How often the feed has been asked for from its start, this request included.
    pub reads: u32,
    pub response: Response,
    /// The response's JSON, or null. The stream has the page that it is made from.
    pub body: Value,
}

impl<'a> Exchange<'a> {
    pub fn begin(publisher: &'a mut Scripted, url: Url, now_ms: i64, reads: &mut u32) -> Option<Self> {
        let mut asked = url.clone();
        asked.set_path(if url.path() == STREAM { FEED } else { url.path() });
        let response = publisher.respond(asked.as_str(), now_ms)?;
        let mut exchange = Self { publisher, url, now_ms, reads: 0, body: parsed(&response), response };
        *reads += u32::from(exchange.is_feed() && exchange.parameter("cursor").is_none());
        exchange.reads = *reads;
        if exchange.is_service() {
            exchange.body["streamUrl"] = json!(exchange.url.join(STREAM).ok()?);
        }
        if exchange.is_stream() {
            exchange.write_events(|number| number);
        }
        Some(exchange)
    }

    pub fn finish(self) -> Response {
        let is_json = !self.body.is_null() && !self.is_stream();
        Response { body: if is_json { self.body.to_string().into() } else { self.response.body }, ..self.response }
    }

    fn is_at(&self, path: &str) -> bool {
        self.url.path() == path && self.response.status == 200
    }

    pub fn is_service(&self) -> bool {
        self.is_at("/ori/v1/") || self.is_at("/ori/v1")
    }

    pub fn is_feed(&self) -> bool {
        self.is_at(FEED)
    }

    pub fn is_snapshot(&self) -> bool {
        self.is_at("/ori/v1/snapshot")
    }

    pub fn is_stream(&self) -> bool {
        self.is_at(STREAM)
    }

    pub fn is_filtered(&self) -> bool {
        self.parameter("organisatiecode").or(self.parameter("resourceType")).is_some()
    }

    pub fn parameter(&self, name: &str) -> Option<String> {
        self.url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
    }

    /// The honest JSON at a path of this publisher.
    pub fn ask(&mut self, path: &str) -> Value {
        let url = self.url.join(path).ok();
        url.and_then(|url| self.publisher.respond(url.as_str(), self.now_ms)).as_ref().map(parsed).unwrap_or_default()
    }

    pub fn published(&mut self, number: u64) -> Value {
        let mut records = self.ask(FEED)["records"].take();
        numbered(&mut records, number).map(Value::take).unwrap_or_default()
    }

    pub fn answer_with(&mut self, response: Response) {
        self.body = parsed(&response);
        self.response = response.readable_by_pages();
    }

    /// Asks the publisher again, as if this parameter had not been given.
    pub fn answer_without(&mut self, name: &str) {
        let mut url = self.url.clone();
        url.query_pairs_mut().clear().extend_pairs(self.url.query_pairs().filter(|(key, _)| key != name));
        if let Some(response) = self.publisher.respond(url.as_str(), self.now_ms) {
            (self.body, self.response) = (parsed(&response), response);
        }
    }

    pub fn set_header(&mut self, name: &str, value: &str) {
        self.response.headers.retain(|(held, _)| held != name);
        self.response.headers.push((name.into(), value.into()));
    }

    pub fn edit_service(&mut self, change: impl FnOnce(&mut Value)) {
        if self.is_service() {
            change(&mut self.body);
        }
    }

    pub fn edit_feed(&mut self, change: impl FnOnce(&mut Value)) {
        if self.is_feed() {
            change(&mut self.body);
        }
    }

    /// In the feed and in the snapshot.
    pub fn edit_record(&mut self, number: u64, change: impl FnOnce(&mut Value)) {
        self.body.get_mut("records").and_then(|records| numbered(records, number)).map(change);
    }

    pub fn records(&mut self) -> Option<&mut Vec<Value>> {
        self.body.get_mut("records")?.as_array_mut()
    }

    pub fn drop_record(&mut self, number: u64) {
        self.records().into_iter().for_each(|records| records.retain(|record| record["sequenceNumber"] != number));
    }

    /// Puts a record of the feed on the last page of the whole snapshot.
    pub fn add_to_snapshot(&mut self, number: u64) {
        if self.is_snapshot() && !self.is_filtered() && self.body["hasMore"] == false {
            let record = self.published(number);
            self.records().into_iter().for_each(|records| records.push(record.clone()));
        }
    }

    pub fn write_events(&mut self, id_of: fn(u64) -> u64) {
        let event = |record: &Value| {
            format!("id: {}\ndata: {record}\n\n", id_of(record["sequenceNumber"].as_u64().unwrap_or_default()))
        };
        self.response.body =
            self.body["records"].as_array().into_iter().flatten().map(event).collect::<String>().into();
        self.set_header("content-type", "text/event-stream");
    }
}

fn parsed(response: &Response) -> Value {
    serde_json::from_slice(&response.body).unwrap_or_default()
}

fn numbered(records: &mut Value, number: u64) -> Option<&mut Value> {
    records.as_array_mut()?.iter_mut().find(|record| record["sequenceNumber"] == number)
}
