//! An aggregator with the API of OpenBesluitvorming: a feed for each source, and its own copies of every document.

mod answers;
mod example;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::time;

#[derive(Clone)]
pub struct National {
    origin: String,
    /// Where the documents' own files are.
    supplier_origin: String,
    sources: Vec<Source>,
    /// The moment of the next write.
    pub now_ms: i64,
    /// The documents whose page image outlives their delete.
    left_images: BTreeSet<String>,
    /// Those whose file the supplier refuses, although they are live here.
    withdrawn: BTreeSet<String>,
}

#[derive(Clone)]
struct Source {
    key: String,
    supplier: String,
    /// Its entry in the status. With the state `ok` it is always current.
    status: Value,
    log: Vec<Value>,
}

impl Source {
    fn id(&self, entity_type: &str, native_id: &str) -> String {
        format!("{}:{}:gemeente:{}:{native_id}", entity_type.to_lowercase(), self.supplier, self.key)
    }

    /// The last record of an entity, if that is an upsert.
    fn live(&self, id: &str) -> Option<&Value> {
        self.log.iter().rfind(|record| record["entity_id"] == id).filter(|record| record["op"] == "upsert")
    }
}

impl National {
    pub fn empty(origin: &str, supplier_origin: &str, now_ms: i64) -> Self {
        let (origin, supplier_origin) = (origin.to_owned(), supplier_origin.to_owned());
        Self {
            origin,
            supplier_origin,
            sources: Vec::new(),
            now_ms,
            left_images: BTreeSet::new(),
            withdrawn: BTreeSet::new(),
        }
    }

    /// Later writes go to this source. `status` has the members that differ from those of a sound one.
    pub fn add_source(&mut self, label: &str, cbs_id: &str, supplier: &str, status: Value) {
        let key = label.to_lowercase().replace(' ', "_");
        let usual = json!({
            "sourceKey": key, "label": label, "supplier": supplier, "organizationType": "gemeente", "cbsId": cbs_id, "state": "ok",
        });
        self.sources.push(Source {
            key,
            supplier: supplier.to_owned(),
            status: merged(usual, status),
            log: Vec::new(),
        });
    }

    /// `meeting` is the supplier's id of the one that it belongs to.
    pub fn document(&mut self, id: &str, name: &str, meeting: Option<&str>) {
        let (original_url, source) = (self.file_url(id), self.source());
        let stored = format!("{}/opslag/{}/{id}.pdf", self.origin, source.key);
        let payload = json!({
            "name": name,
            "original_url": original_url,
            "content_type": "application/pdf",
            "last_discussed_at": time::timestamp(self.now_ms),
            "is_referenced_by": meeting.map(|meeting| source.id("Meeting", meeting)),
            "media_urls": [{ "url": stored, "original_url": original_url }],
        });
        self.upsert("Document", id, payload);
    }

    /// With one agenda item, which has these documents: each an id and a name. `more` has other members.
    pub fn meeting(&mut self, id: &str, documents: &[(&str, &str)], more: Value) {
        let source = self.source();
        let listed = |(id, name): &(&str, &str)| json!({ "id": source.id("Document", id), "name": name, "original_url": self.file_url(id) });
        let payload = json!({
            "name": "Gemeenteraad",
            "start_date": format!("{}T18:30:00Z", time::date(self.now_ms)),
            "agenda": [{
                "id": source.id("agenda_item", id),
                "title": "Ingekomen stukken",
                "number": "1",
                "documents": documents.iter().map(listed).collect::<Value>(),
            }],
        });
        self.upsert("Meeting", id, merged(payload, more));
    }

    pub fn upsert(&mut self, entity_type: &str, id: &str, payload: Value) {
        self.write(
            entity_type,
            id,
            json!({ "op": "upsert", "payload": merged(json!({ "type": entity_type }), payload) }),
        );
    }

    pub fn delete(&mut self, id: &str, reason: Option<&str>) {
        self.write("Document", id, json!({ "op": "delete", "reason": reason }));
    }

    pub fn leave_page_image(&mut self, id: &str) {
        self.left_images.insert(self.source().id("Document", id));
    }

    pub fn withdraw_file(&mut self, id: &str) {
        self.withdrawn.insert(self.source().id("Document", id));
    }

    fn source(&self) -> &Source {
        self.sources.last().expect("a source is added before its records")
    }

    fn file_url(&self, id: &str) -> String {
        format!("{}/document/{}/{id}", self.supplier_origin, self.source().key)
    }

    fn write(&mut self, entity_type: &str, id: &str, members: Value) {
        let source = self.source();
        let envelope = json!({
            "seq": source.log.len(),
            "time": time::timestamp(self.now_ms),
            "entity_id": source.id(entity_type, id),
            "entity_type": entity_type,
            "source_key": source.key,
            "supplier": source.supplier,
        });
        self.sources
            .last_mut()
            .into_iter()
            .for_each(|source| source.log.push(merged(envelope.clone(), members.clone())));
    }
}

/// Null members are left out.
fn merged(mut object: Value, more: Value) -> Value {
    if let (Some(members), Value::Object(more)) = (object.as_object_mut(), more) {
        members.extend(more.into_iter().filter(|(_, value)| !value.is_null()));
    }
    object
}
