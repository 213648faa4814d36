use crate::document::File;
use crate::json;

/// An HTTP answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Response {
    pub status: u16,
    /// Names are in lower case.
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
    /// How long the host should wait before it answers. Only the `slow` fault sets it.
    pub delay_ms: u32,
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(held, _)| held.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    pub(crate) fn ok(content_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self { status: 200, headers: Vec::new(), body: body.into(), delay_ms: 0 }.with("content-type", content_type)
    }

    pub(crate) fn json(body: Vec<u8>) -> Self {
        Self::ok("application/json", body)
    }

    /// A sound document, for a record that says nothing of its bytes.
    pub(crate) fn file() -> Self {
        Self::of_file(File::default())
    }

    pub(crate) fn of_file(file: File) -> Self {
        Self::ok("application/pdf", file.bytes())
    }

    /// An error in the format of RFC 9457.
    pub(crate) fn problem(status: u16, title: &str, detail: &str) -> Self {
        let body = json::document(|problem| {
            problem.number("status", status.into()).text("title", title).text("detail", detail);
        });
        Self { status, ..Self::ok("application/problem+json", body) }.with("cache-control", "no-store")
    }

    pub(crate) fn bad_request(detail: &str) -> Self {
        Self::problem(400, "Ongeldig verzoek", detail)
    }

    pub(crate) fn bad_cursor() -> Self {
        Self::problem(400, "Onbekende of verlopen cursor", "Begin opnieuw bij de snapshot.")
    }

    pub(crate) fn not_found() -> Self {
        Self::problem(404, "Niet gevonden", "Op dit adres staat niets.")
    }

    pub(crate) fn readable_by_pages(self) -> Self {
        self.with("access-control-allow-origin", "*")
            .with("access-control-expose-headers", "Date, Deprecation, Link, Retry-After, Sunset")
    }

    pub(crate) fn with(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.to_owned(), value.to_owned()));
        self
    }
}
