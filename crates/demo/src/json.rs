//! Writes JSON straight into a buffer, with members in the order given. Benchmarks make millions of records on the cores
//! that they measure, so no tree of values is built first.

pub fn document(fill: impl FnOnce(&mut Object)) -> Vec<u8> {
    let mut out = Vec::with_capacity(1536);
    write_object(&mut out, fill);
    out
}

pub fn write_object(out: &mut Vec<u8>, fill: impl FnOnce(&mut Object)) {
    out.push(b'{');
    fill(&mut Object { out, empty: true });
    out.push(b'}');
}

pub fn write_text(out: &mut Vec<u8>, text: &str) {
    serde_json::to_writer(out, text).expect("a Vec takes every write");
}

pub fn write_number(out: &mut Vec<u8>, number: u64) {
    serde_json::to_writer(out, &number).expect("a Vec takes every write");
}

pub struct Object<'a> {
    out: &'a mut Vec<u8>,
    empty: bool,
}

impl Object<'_> {
    pub fn text(&mut self, name: &'static str, value: &str) -> &mut Self {
        write_text(self.member(name), value);
        self
    }

    pub fn text_if_any(&mut self, name: &'static str, value: Option<&str>) -> &mut Self {
        match value {
            Some(value) => self.text(name, value),
            None => self,
        }
    }

    pub fn text_or_null(&mut self, name: &'static str, value: Option<&str>) -> &mut Self {
        match value {
            Some(value) => self.text(name, value),
            None => self.raw(name, b"null"),
        }
    }

    pub fn number(&mut self, name: &'static str, value: u64) -> &mut Self {
        write_number(self.member(name), value);
        self
    }

    pub fn flag(&mut self, name: &'static str, value: bool) -> &mut Self {
        self.raw(name, if value { b"true" } else { b"false" })
    }

    pub fn raw(&mut self, name: &str, json: &[u8]) -> &mut Self {
        self.member(name).extend_from_slice(json);
        self
    }

    pub fn object(&mut self, name: &'static str, fill: impl FnOnce(&mut Object)) -> &mut Self {
        write_object(self.member(name), fill);
        self
    }

    pub fn array<T>(
        &mut self,
        name: &'static str,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Vec<u8>, T),
    ) -> &mut Self {
        let out = self.member(name);
        out.push(b'[');
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                out.push(b',');
            }
            write(out, item);
        }
        out.push(b']');
        self
    }

    /// Names are literals of this crate or of a test, so they need no escaping.
    fn member(&mut self, name: &str) -> &mut Vec<u8> {
        if !std::mem::take(&mut self.empty) {
            self.out.push(b',');
        }
        self.out.push(b'"');
        self.out.extend_from_slice(name.as_bytes());
        self.out.extend_from_slice(b"\":");
        self.out
    }
}
