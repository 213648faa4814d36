//! A plain consumer, which checks every message that it reads against the schema.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use jsonschema::Validator;
use ori_demo::{Config, Demo, Response, Scripted};
use serde_json::{Value, json};

/// Wednesday 11 March 2026, 10:30 UTC.
pub const EPOCH: i64 = 1_773_225_000_000;
pub const SECOND: i64 = 1000;
pub const DAY: i64 = 86_400 * SECOND;

pub const AGGREGATOR: &str = "https://raadsinformatie.example";
pub const WATERDAM: &str = "https://waterdam.example";
pub const HEIDEBROEK: &str = "https://heidebroek.example";
pub const SCRIPTED: &str = "https://proef.example";

/// Organisation code and id.
pub type Key = (String, String);

#[rustfmt::skip]
const SHAPES: [&str; 8] = [
    "Servicedocument", "FeedPage", "SnapshotPage", "FeedRecord", "Problem",
    "VergaderingPage", "AgendapuntPage", "InformatieObjectPage",
];

static VALIDATORS: LazyLock<BTreeMap<&str, Validator>> = LazyLock::new(|| {
    let validator = |shape| {
        let mut schema: Value = serde_json::from_str(include_str!("../ori-feed.schema.json")).unwrap();
        schema["$ref"] = json!(format!("#/$defs/{shape}"));
        (shape, jsonschema::options().should_validate_formats(true).build(&schema).unwrap())
    };
    SHAPES.map(validator).into()
});

pub fn fits(shape: &str, value: &Value) -> bool {
    VALIDATORS[shape].is_valid(value)
}

pub fn world(seed: u64, records: u64, organisations: u32) -> Demo {
    Demo::new(&Config { seed, records, organisations, live: true, ..Config::new(EPOCH) }).unwrap()
}

type Respond<'a> = dyn FnMut(&str) -> Option<Response> + 'a;

pub struct Reader<'a> {
    respond: Box<Respond<'a>>,
    origin: &'a str,
}

impl<'a> Reader<'a> {
    pub fn new(demo: &'a mut Demo, origin: &'a str, now_ms: i64) -> Self {
        Self { respond: Box::new(move |url| demo.respond(url, now_ms)), origin }
    }

    pub fn scripted(scripted: &'a mut Scripted) -> Self {
        Self { respond: Box::new(|url| scripted.respond(url, EPOCH)), origin: SCRIPTED }
    }

    /// Takes a whole URL, or a path below the service document.
    pub fn get(&mut self, address: &str) -> Response {
        let url =
            if address.starts_with("http") { address.into() } else { format!("{}/ori/v1/{address}", self.origin) };
        (self.respond)(&url).unwrap_or_else(|| panic!("no one serves {url}"))
    }

    pub fn message(&mut self, shape: &str, address: &str) -> Value {
        let response = self.get(address);
        let value = body(&response);
        assert_eq!(response.status, 200, "{address}: {value}");
        assert!(fits(shape, &value), "{address}: {}", VALIDATORS[shape].validate(&value).unwrap_err());
        value
    }

    pub fn service(&mut self) -> Value {
        self.message("Servicedocument", "")
    }

    pub fn feed_page(&mut self, query: &str) -> Value {
        self.message("FeedPage", &format!("feed?{query}"))
    }

    pub fn pages(&mut self, shape: &str, address: &str) -> Vec<Value> {
        let mut pages = vec![self.message(shape, address)];
        while let Some(next) = pages.last().unwrap()["next"].as_str() {
            pages.push(self.message(shape, next));
        }
        pages
    }

    pub fn feed(&mut self, query: &str) -> Vec<Value> {
        self.pages("FeedPage", &format!("feed?{query}")).iter().flat_map(records).cloned().collect()
    }

    pub fn snapshot(&mut self, query: &str) -> Vec<Value> {
        self.pages("SnapshotPage", &format!("snapshot?{query}")).iter().flat_map(records).cloned().collect()
    }

    /// The status of an answer that must be an RFC 9457 problem.
    pub fn problem(&mut self, address: &str) -> u16 {
        let response = self.get(address);
        assert_eq!(response.header("content-type"), Some("application/problem+json"), "{address}");
        assert!(fits("Problem", &body(&response)));
        assert_eq!(body(&response)["status"], response.status);
        response.status
    }
}

pub fn body(response: &Response) -> Value {
    serde_json::from_slice(&response.body).unwrap()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn records(page: &Value) -> &[Value] {
    list(&page["records"])
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

pub fn moment(value: &Value) -> i64 {
    chrono::DateTime::parse_from_rfc3339(text(value)).unwrap().timestamp_millis()
}

pub fn number(record: &Value) -> u64 {
    record["sequenceNumber"].as_u64().unwrap()
}

pub fn numbers(records: &[Value]) -> Vec<u64> {
    records.iter().map(number).collect()
}

pub fn key(record: &Value) -> Key {
    (text(&record["resource"]["organisatiecode"]).into(), text(&record["resource"]["bronidentificatie"]).into())
}

pub fn from_cursor(page: &Value) -> String {
    format!("cursor={}", text(&page["cursor"]))
}

/// The last upsert of every resource that these records leave live.
pub fn replay<'a>(records: impl IntoIterator<Item = &'a Value>) -> BTreeMap<Key, &'a Value> {
    let mut latest: BTreeMap<_, _> = BTreeMap::new();
    latest.extend(records.into_iter().map(|record| (key(record), record)));
    latest.retain(|_, record| record["op"] == "upsert");
    latest
}
