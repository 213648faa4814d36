//! A feed record, and its JSON.

use std::sync::Arc;

use sha2::{Digest, Sha256};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::document::File;
use crate::json::{self, Object};
use crate::organisation::Organisation;
use crate::time;
use crate::world::Version;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
pub enum ResourceType {
    Vergadering,
    Agendapunt,
    Informatieobject,
}

impl ResourceType {
    pub fn collection(self) -> &'static str {
        match self {
            Self::Vergadering => "vergaderingen",
            Self::Agendapunt => "agendapunten",
            Self::Informatieobject => "informatieobjecten",
        }
    }

    pub fn dossiertype(self) -> &'static str {
        match self {
            Self::Vergadering => "vergadering",
            Self::Agendapunt => "agendapunt",
            Self::Informatieobject => "informatieobject",
        }
    }
}

/// A `verwijderreden`. It parses from the contract's own spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Reason {
    Ingetrokken,
    Correctie,
    NietLangerOpenbaar,
    Persoonsgegevens,
    Overig,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Operation {
    Delete,
    Redact,
}

#[derive(Clone, Debug)]
pub struct Retraction {
    pub operation: Operation,
    pub reason: Reason,
    pub explanation: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Content {
    Generated(Version),
    /// A document of no meeting.
    Loose {
        title: String,
        edition: u32,
        submitted_ms: i64,
    },
    /// The members of `data` beside its identity.
    Written {
        members: serde_json::Value,
        edition: u32,
    },
}

impl Content {
    pub fn file(&self) -> File {
        if let Self::Generated(version) = self { version.file() } else { File::default() }
    }

    /// Goes up when a document returns after a retraction, so that the retracted file keeps a dead address.
    pub fn edition(&self) -> u32 {
        match self {
            Self::Generated(version) => version.edition(),
            Self::Loose { edition, .. } | Self::Written { edition, .. } => *edition,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Change {
    Upsert(Content),
    /// What may be left of a redacted upsert.
    Stub,
    Retract {
        retraction: Retraction,
        removed: Vec<u64>,
    },
}

#[derive(Clone, Debug)]
pub struct Resource {
    pub organisation: Arc<Organisation>,
    pub resource_type: ResourceType,
    pub id: String,
}

#[derive(Clone, Debug)]
pub struct Record {
    pub number: u64,
    pub resource: Resource,
    pub change: Change,
    /// When the change was made at the source.
    pub changed_ms: i64,
    pub stored_ms: i64,
    /// Its number in the bronhouder's feed, if an aggregator took it from there.
    pub upstream: Option<u64>,
}

impl Record {
    pub fn content(&self) -> Option<&Content> {
        match &self.change {
            Change::Upsert(content) => Some(content),
            _ => None,
        }
    }

    pub fn operation(&self) -> Option<Operation> {
        match &self.change {
            Change::Retract { retraction, .. } => Some(retraction.operation),
            _ => None,
        }
    }

    pub fn json(&self) -> Vec<u8> {
        let Resource { organisation, resource_type, id } = &self.resource;
        json::document(|record| {
            record
                .number("sequenceNumber", self.number)
                .text("op", self.operation().map_or("upsert", Into::into))
                .text("resourceType", resource_type.into())
                .object("resource", |key| {
                    key.text("organisatiecode", &organisation.code).text("bronidentificatie", id);
                })
                .text_if_any("resourceUrl", organisation.resource_url(*resource_type, id).as_deref())
                .text("storedAt", &time::timestamp(self.stored_ms))
                .text("gewijzigdOp", &time::timestamp(self.changed_ms));
            if let Some((number, feed_url)) = self.upstream.zip(organisation.feed_url()) {
                record.object("herkomst", |herkomst| {
                    herkomst.text("feedUrl", &feed_url).number("sequenceNumber", number);
                });
            }
            if let Some(data) = self.data() {
                record.text("contentHash", &sha256(&data)).raw("data", &data);
            }
            if let Change::Retract { retraction, removed } = &self.change {
                record
                    .text("verwijderreden", retraction.reason.into())
                    .text_if_any("toelichting", retraction.explanation.as_deref());
                if !removed.is_empty() {
                    record.array("geredigeerdeSequenceNumbers", removed.iter().copied(), json::write_number);
                }
            }
        })
    }

    pub fn data(&self) -> Option<Vec<u8>> {
        let content = self.content()?;
        Some(json::document(|data| {
            self.write_identity(data, content.edition());
            match content {
                Content::Generated(version) => {
                    data.text("gewijzigdop", &time::timestamp(self.changed_ms));
                    version.write(data, &self.resource.organisation);
                }
                Content::Loose { title, submitted_ms, .. } => {
                    data.text("titel", title)
                        .text("wooinformatiecategorie", "c_8c840238")
                        .text("datumingediend", &time::date(*submitted_ms));
                }
                Content::Written { members, .. } => {
                    for (name, value) in members.as_object().into_iter().flatten() {
                        data.raw(name, value.to_string().as_bytes());
                    }
                }
            }
        }))
    }

    fn write_identity(&self, data: &mut Object, edition: u32) {
        let Resource { organisation, resource_type, id } = &self.resource;
        data.text("bronidentificatie", id)
            .text("dossiertype", resource_type.dossiertype())
            .text_if_any("url", organisation.resource_url(*resource_type, id).as_deref())
            .text("webpaginalink", &organisation.page_url(*resource_type, id))
            .object("organisatie", |body| {
                body.text(organisation.layer(), &organisation.code).text("naam", &organisation.name);
            });
        let has_own_file =
            matches!(self.content(), Some(Content::Written { members, .. }) if members.get("bestandsurl").is_some());
        if *resource_type == ResourceType::Informatieobject && !has_own_file {
            data.text("bestandsurl", &organisation.file_url(id, edition)).text("formaat", "application/pdf");
        }
    }
}

pub fn sha256(bytes: &[u8]) -> String {
    let mut digits = [0; 64];
    hex::encode_to_slice(Sha256::digest(bytes), &mut digits).expect("two digits for each of 32 bytes");
    ["sha256:", str::from_utf8(&digits).expect("hex digits are ASCII")].concat()
}

/// The numbers that a redact must remove, given all earlier records of its resource.
pub fn still_in_history(earlier: &[Record]) -> Vec<u64> {
    let since_redact = earlier.rsplit(|record| record.operation() == Some(Operation::Redact)).next().unwrap_or(&[]);
    since_redact.iter().filter(|record| record.content().is_some()).map(|record| record.number).collect()
}
