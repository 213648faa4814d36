//! The parameters of a paged request.

use url::Url;

use crate::record::{Record, ResourceType};
use crate::response::Response;

pub struct Query {
    pub cursor: Option<String>,
    pub limit: usize,
    pub code: Option<String>,
    pub resource_type: Option<ResourceType>,
}

impl Query {
    pub fn parse(url: &Url) -> Result<Self, Response> {
        let limit = parameter(url, "limit", |text| text.parse().ok().filter(|limit| (1..=1000).contains(limit)))?;
        Ok(Self {
            cursor: parameter(url, "cursor", |text| Some(text.to_owned()))?,
            limit: limit.unwrap_or(500),
            code: parameter(url, "organisatiecode", organisation_code)?,
            resource_type: parameter(url, "resourceType", |text| text.parse().ok())?,
        })
    }

    pub fn is_filtered(&self) -> bool {
        self.code.is_some() || self.resource_type.is_some()
    }

    pub fn matches(&self, record: &Record) -> bool {
        self.code.as_ref().is_none_or(|code| *code == record.resource.organisation.code)
            && self.resource_type.is_none_or(|wanted| wanted == record.resource.resource_type)
    }
}

fn parameter<T>(url: &Url, name: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>, Response> {
    let mut values = url.query_pairs().filter(|(key, _)| key == name).map(|(_, value)| parse(&value));
    match (values.next(), values.next()) {
        (None, _) => Ok(None),
        (Some(Some(value)), None) => Ok(Some(value)),
        (Some(None), None) => Err(Response::bad_request(&format!("De waarde van {name} is ongeldig."))),
        (Some(_), Some(_)) => Err(Response::bad_request(&format!("Geef {name} maar één keer op."))),
    }
}

/// The code in lower case, if it has the form of one.
pub fn organisation_code(text: &str) -> Option<String> {
    let code = text.to_ascii_lowercase();
    let (layer, digits) = code.split_at_checked(2)?;
    let fits = matches!((layer, digits.len()), ("gm" | "ws", 4) | ("pv", 2));
    (fits && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(code)
}
