//! Records as rows of the tables, with personal data masked as in a spreadsheet.

use std::collections::HashMap;
use std::path::Path;

use ori_feed::{
    AGENDA_ITEM, AgendaLinks, DOCUMENT, Envelope, Key, MEETING, Organisation, Reason, Record, Relation, has_bsn,
    mask_bsn, mask_bsn_in_member, mask_personal,
};
use ori_text::rfc3339;
use rusqlite::types::Value;
use rusqlite::{Connection, Result, params_from_iter};
use serde_json::Value as Json;

const MEETINGS: &str = "vergaderingen";
const ITEMS: &str = "agendapunten";
const DOCUMENTS: &str = "informatieobjecten";
const OTHERS: &str = "overige";
/// All that a reference is meant to have. A name in it would outlive the retraction of what it leads to.
const REFERENCE_MEMBERS: [&str; 3] = ["bronidentificatie", "organisatiecode", "url"];

/// A table, and a `sleutel` in it.
type Place<'a> = (&'static str, &'a str);
type Row = Vec<(&'static str, Value)>;

pub struct Writer {
    database: Connection,
    /// Keys with a BSN in them, which would be alike once it is masked.
    masked_keys: HashMap<String, usize>,
}

impl Writer {
    pub fn create(path: &Path) -> Result<Self> {
        let database = Connection::open(path)?;
        // A draft that is not finished is removed.
        database
            .execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF; BEGIN")?;
        database.execute_batch(include_str!("tables.sql"))?;
        Ok(Self { database, masked_keys: HashMap::new() })
    }

    pub fn finish(self, facts: impl Iterator<Item = (&'static str, Value)>) -> Result<()> {
        for (name, value) in facts {
            self.insert("export", vec![("naam", text(Some(name))), ("waarde", value)])?;
        }
        self.database.execute_batch(include_str!("links.sql"))?;
        self.database.execute_batch("COMMIT")?;
        self.database.close().map_err(|(_, error)| error)
    }

    pub fn add_organisation(&self, entry: &Organisation) -> Result<()> {
        let row = vec![
            ("organisatiecode", text(Some(&entry.code))),
            ("naam", text(entry.name.as_ref())),
            ("laatstBijgewerkt", text(entry.updated_at.and_then(rfc3339))),
            ("herkomst", text(entry.herkomst.as_ref())),
        ];
        // A feed may list one twice.
        self.insert("organisaties", row).map(drop)
    }

    pub fn add_retraction(&mut self, Record { envelope, listing, .. }: &Record) -> Result<()> {
        let (key, numbers) = (envelope.key.as_ref(), &envelope.redacted_numbers);
        let own = [
            ("sleutel", key.map(|key| self.sleutel(&key.organisatiecode, &key.bronidentificatie)).into()),
            ("resourceType", text(key.map(|key| &key.resource_type))),
            ("op", text(Some(envelope.op.name()))),
            ("verwijderreden", text((envelope.reason != Reason::Unknown).then(|| envelope.reason.name()))),
            ("toelichting", prose(&listing.title)),
            ("geredigeerdeSequenceNumbers", (!numbers.is_empty()).then(|| Json::from(&numbers[..]).to_string()).into()),
        ];
        self.insert("intrekkingen", own.into_iter().chain(envelope_columns(envelope)).collect()).map(drop)
    }

    pub fn add_resource(&mut self, record @ Record { envelope, listing, .. }: &Record) -> Result<()> {
        let Some(key) = &envelope.key else { return Ok(()) };
        let (table, sleutel) =
            (table_of(&key.resource_type), self.sleutel(&key.organisatiecode, &key.bronidentificatie));
        let (title, date) = (prose(&listing.title), text(listing.date.as_ref()));
        let mut row = match table {
            MEETINGS => vec![
                ("naam", title),
                ("datum", date),
                ("aanvang", text(listing.start.as_ref())),
                ("gremium", prose(&listing.gremium)),
                ("locatie", prose(&listing.location)),
                ("vergaderstatus", text(listing.status.as_ref())),
            ],
            ITEMS => vec![
                ("agendapuntnaam", title),
                ("volgnummer", text(listing.order.as_ref())),
                ("indicatiebesloten", record.data.get("indicatiebesloten").as_bool().into()),
            ],
            DOCUMENTS => vec![
                ("titel", title),
                ("datum", date),
                ("bestandsurl", text(listing.file_url.as_ref())),
                ("formaat", text(listing.file_format.as_ref())),
            ],
            _ => vec![("resourceType", text(Some(&key.resource_type))), ("naam", title), ("datum", date)],
        };
        let data = serde_json::to_value(&record.data).ok().filter(|data| !data.is_null());
        row.extend(envelope_columns(envelope));
        row.extend([
            ("sleutel", sleutel.clone().into()),
            ("webpaginalink", text(listing.page_url.as_ref())),
            ("data", data.map(|data| cleaned(data, false).to_string()).into()),
        ]);
        self.insert(table, row)?;
        self.add_references((table, &sleutel), key, record)?;
        listing.agenda_links.as_ref().map_or(Ok(()), |links| self.add_agenda_links((table, &sleutel), key, links))
    }

    fn add_references(&mut self, own: Place, key: &Key, record: &Record) -> Result<()> {
        for reference in record.references() {
            let code = reference.organisation.unwrap_or(&key.organisatiecode).to_ascii_lowercase();
            let sleutel = self.sleutel(&code, &reference.id);
            let other = (table_of(reference.relation.target_type()), sleutel.as_str());
            match reference.relation {
                Relation::Deelvergaderingen | Relation::Subagendapunten => self.claim(own, other, false)?,
                Relation::Agendapunten if own.0 == MEETINGS => self.claim(own, other, false)?,
                _ => self.claim(other, own, true)?,
            }
        }
        Ok(())
    }

    /// For a protocol whose agenda items are part of their meeting, and whose ids do not tell their type.
    fn add_agenda_links(&mut self, own: Place, key: &Key, links: &AgendaLinks) -> Result<()> {
        let code = &key.organisatiecode;
        for id in &links.parents {
            let parent = self.sleutel(code, id);
            [MEETINGS, ITEMS, OTHERS].into_iter().try_for_each(|table| self.claim((table, &parent), own, true))?;
        }
        self.add_documents(own, code, &links.documents)?;
        let mut above = Vec::<String>::new();
        for (place, item) in links.agenda.iter().enumerate() {
            let row = |sleutel: &str| {
                vec![
                    ("sleutel", sleutel.to_owned().into()),
                    ("organisatiecode", text(Some(code))),
                    ("bronidentificatie", text(item.id.as_ref())),
                    ("agendapuntnaam", prose(&item.title)),
                    ("volgnummer", text(item.order.as_ref())),
                ]
            };
            // One without an id of its own is known by its place.
            let sleutel = match item.id.as_ref().map(|id| self.sleutel(code, id)) {
                Some(sleutel) if self.insert(ITEMS, row(&sleutel))? => sleutel,
                _ => {
                    let sleutel = format!("{}#{}", own.1, place + 1);
                    self.insert(ITEMS, row(&sleutel))?;
                    sleutel
                }
            };
            above.truncate(item.depth.into());
            self.claim(above.last().map_or(own, |parent| (ITEMS, parent)), (ITEMS, &sleutel), false)?;
            self.add_documents((ITEMS, &sleutel), code, &item.documents)?;
            above.push(sleutel);
        }
        Ok(())
    }

    fn add_documents(&mut self, owner: Place, code: &str, ids: &[String]) -> Result<()> {
        ids.iter().try_for_each(|id| {
            let document = self.sleutel(code, id);
            self.claim(owner, (DOCUMENTS, &document), false)
        })
    }

    fn claim(&self, parent: Place, child: Place, is_by_child: bool) -> Result<()> {
        let mut insert = self.database.prepare_cached("INSERT INTO claims VALUES (?, ?, ?, ?, ?)")?;
        insert.execute((parent.0, parent.1, child.0, child.1, is_by_child)).map(drop)
    }

    /// False if the table has that key already.
    fn insert(&self, table: &str, row: Row) -> Result<bool> {
        let (columns, values): (Vec<_>, Vec<_>) = row.into_iter().unzip();
        let (marks, columns) = (vec!["?"; columns.len()].join(", "), columns.join(", "));
        let statement = format!("INSERT INTO {table} ({columns}) VALUES ({marks}) ON CONFLICT DO NOTHING");
        Ok(self.database.prepare_cached(&statement)?.execute(params_from_iter(values))? > 0)
    }

    fn sleutel(&mut self, code: &str, id: &str) -> String {
        let sleutel = format!("{}/{id}", code.replace('/', "%2F"));
        if !has_bsn(&sleutel) {
            return sleutel;
        }
        let next = self.masked_keys.len() + 1;
        format!("{}~{}", mask_bsn(sleutel.clone()), self.masked_keys.entry(sleutel).or_insert(next))
    }
}

fn table_of(resource_type: &str) -> &'static str {
    match resource_type {
        MEETING => MEETINGS,
        AGENDA_ITEM => ITEMS,
        DOCUMENT => DOCUMENTS,
        _ => OTHERS,
    }
}

fn envelope_columns(envelope: &Envelope) -> [(&'static str, Value); 4] {
    let key = envelope.key.as_ref();
    [
        ("organisatiecode", text(key.map(|key| &key.organisatiecode))),
        ("bronidentificatie", text(key.map(|key| &key.bronidentificatie))),
        ("sequenceNumber", envelope.number.and_then(|number| i64::try_from(number).ok()).into()),
        ("storedAt", text(envelope.stored_at.and_then(rfc3339))),
    ]
}

fn text(text: Option<impl Into<String>>) -> Value {
    text.map(|text| mask_bsn(text.into())).into()
}

fn prose(text: &Option<String>) -> Value {
    text.clone().map(mask_personal).into()
}

fn cleaned(value: Json, is_nested: bool) -> Json {
    match value {
        Json::String(text) => mask_personal(text).into(),
        Json::Array(items) => items.into_iter().map(|item| cleaned(item, true)).collect(),
        Json::Object(members) => {
            let is_reference = is_nested && members.contains_key("bronidentificatie");
            let kept =
                members.into_iter().filter(|(name, _)| !is_reference || REFERENCE_MEMBERS.contains(&name.as_str()));
            kept.map(|(name, member)| {
                let member = masked_by_name(&name, &member).unwrap_or(member);
                (name, cleaned(member, true))
            })
            .collect()
        }
        other => other,
    }
}

/// For a BSN that only its member's name calls one. A number becomes text.
fn masked_by_name(name: &str, member: &Json) -> Option<Json> {
    let text = match member {
        Json::String(text) => text.clone(),
        Json::Number(number) => number.to_string(),
        Json::Array(items) => {
            return Some(items.iter().map(|item| masked_by_name(name, item).unwrap_or_else(|| item.clone())).collect());
        }
        _ => return None,
    };
    let masked = mask_bsn_in_member(name, &text);
    (masked != text).then(|| masked.into())
}
