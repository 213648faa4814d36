//! Records and organisations under the contract's names, the same on the site and the command line.

use ori_engine::query::Freshness;
use ori_feed::{Envelope, Listing, Organisation, Reason, mask_personal};
use ori_sheet::{Cell, Column};

// Every list of records begins with these, as `envelope_cells` fills them.
const NUMBER: Column = Column { name: "sequenceNumber", width: 18 };
const STORED_AT: Column = Column { name: "storedAt", width: 20 };
const ORGANISATION: Column = Column { name: "organisatiecode", width: 18 };
const TYPE: Column = Column { name: "resourceType", width: 18 };
const ID: Column = Column { name: "bronidentificatie", width: 30 };

pub const RETRACTION_COLUMNS: &[Column] = &[
    NUMBER,
    STORED_AT,
    ORGANISATION,
    TYPE,
    ID,
    Column { name: "op", width: 9 },
    Column { name: "verwijderreden", width: 22 },
    Column { name: "toelichting", width: 60 },
    Column { name: "geredigeerdeSequenceNumbers", width: 32 },
];

pub fn retraction_cells(envelope: &Envelope, listing: Listing) -> Vec<Cell> {
    let numbers: Vec<_> = envelope.redacted_numbers.iter().map(u64::to_string).collect();
    let own = [
        Cell::text(Some(envelope.op.name())),
        Cell::text((envelope.reason != Reason::Unknown).then(|| envelope.reason.name())),
        Cell::text(listing.title.map(mask_personal)),
        Cell::text((!numbers.is_empty()).then(|| numbers.join(" "))),
    ];
    envelope_cells(envelope).into_iter().chain(own).collect()
}

pub const RESOURCE_COLUMNS: &[Column] = &[
    NUMBER,
    STORED_AT,
    ORGANISATION,
    TYPE,
    ID,
    Column { name: "titel", width: 60 },
    Column { name: "datum", width: 20 },
    Column { name: "webpaginalink", width: 40 },
    Column { name: "bestandsurl", width: 40 },
    Column { name: "resourceUrl", width: 40 },
];

pub fn resource_cells(envelope: &Envelope, listing: Listing) -> Vec<Cell> {
    let own = [
        Cell::text(listing.title.map(mask_personal)),
        Cell::published_date(listing.date.as_deref()),
        Cell::text(listing.page_url),
        Cell::text(listing.file_url),
        Cell::text(listing.resource_url),
    ];
    envelope_cells(envelope).into_iter().chain(own).collect()
}

pub const LEDGER_COLUMNS: &[Column] =
    &[NUMBER, STORED_AT, ORGANISATION, TYPE, ID, Column { name: "op", width: 9 }, Column { name: "seenAt", width: 20 }];

pub fn ledger_cells(envelope: &Envelope, seen_at: Cell) -> Vec<Cell> {
    envelope_cells(envelope).into_iter().chain([Cell::text(Some(envelope.op.name())), seen_at]).collect()
}

fn envelope_cells(envelope: &Envelope) -> [Cell; 5] {
    let key = envelope.key.as_ref();
    [
        Cell::number(envelope.number),
        Cell::moment(envelope.stored_at),
        Cell::text(key.map(|key| &key.organisatiecode)),
        Cell::text(key.map(|key| &key.resource_type)),
        Cell::text(key.map(|key| &key.bronidentificatie)),
    ]
}

pub const ORGANISATION_COLUMNS: &[Column] = &[
    Column { name: "organisatiecode", width: 20 },
    Column { name: "naam", width: 36 },
    Column { name: "laatstBijgewerkt", width: 20 },
    Column { name: "freshness", width: 14 },
    Column { name: "herkomst", width: 50 },
    Column { name: "supplier", width: 22 },
];

pub fn organisation_cells(entry: &Organisation, freshness: Freshness) -> Vec<Cell> {
    vec![
        Cell::text(Some(&entry.code)),
        Cell::text(entry.name.as_ref()),
        Cell::published_date(entry.updated_as_published.as_deref()),
        Cell::text(Some(freshness_name(freshness))),
        Cell::text(entry.herkomst.as_ref()),
        Cell::text(entry.supplier.as_ref()),
    ]
}

pub fn freshness_name(freshness: Freshness) -> &'static str {
    match freshness {
        Freshness::Current => "current",
        Freshness::Stale => "stale",
        Freshness::Unknown => "unknown",
        Freshness::Discontinued => "discontinued",
    }
}
