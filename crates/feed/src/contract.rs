//! The shapes of the contract's messages (concept 0.0.2). Fields that it does not name are always allowed.

use crate::Expected;
use crate::shape::{Field, Shape};

const fn required(name: &'static str, shape: Shape) -> Field {
    Field { name, required: true, shape }
}

const fn optional(name: &'static str, shape: Shape) -> Field {
    Field { name, required: false, shape }
}

const TEXT: Shape = Shape::Plain(Expected::Text);
const INTEGER: Shape = Shape::Plain(Expected::Integer);
const BOOLEAN: Shape = Shape::Plain(Expected::Boolean);
const URI: Shape = Shape::Plain(Expected::Uri);
const DATE: Shape = Shape::Plain(Expected::Date);
const DATE_TIME: Shape = Shape::Plain(Expected::DateTime);
const CODE: Shape = Shape::Plain(Expected::OrganisationCode);
const SHA256: Shape = Shape::Plain(Expected::Sha256);
const ORGANISATIE: Shape = Shape::Plain(Expected::Organisation);
const ID: Shape = Shape::NonEmptyText;
const INDICATIE: Shape = Shape::OrNull(&BOOLEAN);

pub const MEETING: &str = "Vergadering";
pub const AGENDA_ITEM: &str = "Agendapunt";
pub const DOCUMENT: &str = "Informatieobject";
pub const RESOURCE_TYPES: &[&str] = &[MEETING, AGENDA_ITEM, DOCUMENT];
/// Draft 0.0.3 adds it. Its fields are not checked.
pub const ATTENDEE: &str = "AanwezigeDeelnemer";
const ALLOWED_TYPES: &[&str] = &[MEETING, AGENDA_ITEM, DOCUMENT, ATTENDEE];
/// The members of `data.organisatie`, of which one holds the code.
pub const ORGANISATION_KINDS: [&str; 3] = ["gemeente", "provincie", "waterschap"];

/// The members that the contract names in a type's `data`, and whether each is required.
pub fn contract_fields(resource_type: &str) -> Option<impl Iterator<Item = (&'static str, bool)> + use<>> {
    let fields = match resource_type {
        MEETING => VERGADERING,
        AGENDA_ITEM => AGENDAPUNT,
        DOCUMENT => INFORMATIEOBJECT,
        _ => return None,
    };
    Some([("dossiertype", true)].into_iter().chain(fields.iter().map(|field| (field.name, field.required))))
}

const VERWIJZING: Shape =
    Shape::Object(&[required("bronidentificatie", ID), optional("organisatiecode", CODE), optional("url", URI)]);
const VERWIJZINGEN: Shape = Shape::UniqueList(&VERWIJZING);

pub(crate) const SERVICE: &[Field] = &[
    required("rol", Shape::OneOf(&["bronhouder", "aggregator"])),
    required(
        "organisaties",
        Shape::NonEmptyList(&Shape::Object(&[
            required("organisatiecode", CODE),
            required("naam", TEXT),
            optional("laatstBijgewerkt", DATE_TIME),
            optional("herkomst", URI),
        ])),
    ),
    required("resourceTypes", Shape::List(&Shape::OneOf(ALLOWED_TYPES))),
    required("feedUrl", URI),
    required("snapshotUrl", URI),
    optional("streamUrl", URI),
    optional("historieVanaf", DATE),
    optional("retentie", TEXT),
    optional("contact", URI),
    optional("licentie", URI),
];

/// Without `records`, which are checked one by one.
pub(crate) const FEED_PAGE: &[Field] = &[
    required("cursor", TEXT),
    required("head", INTEGER),
    required("hasMore", BOOLEAN),
    optional("next", Shape::OrNull(&URI)),
];

pub(crate) const SNAPSHOT_PAGE: &[Field] = &[
    required("feedCursor", TEXT),
    optional("cursor", Shape::OrNull(&TEXT)),
    required("hasMore", BOOLEAN),
    optional("next", Shape::OrNull(&URI)),
];

/// RFC 9457, with the two members that the contract requires.
pub(crate) const PROBLEM: &[Field] =
    &[required("status", INTEGER), required("title", TEXT), optional("type", TEXT), optional("detail", TEXT)];

pub(crate) const RECORD: &[Field] = &[
    required("sequenceNumber", Shape::Plain(Expected::PositiveInteger)),
    required("op", Shape::OneOf(&["upsert", "delete", "redact"])),
    required("resourceType", Shape::OneOf(ALLOWED_TYPES)),
    required("resource", Shape::Object(&[required("organisatiecode", CODE), required("bronidentificatie", ID)])),
    required("storedAt", DATE_TIME),
    optional("resourceUrl", URI),
    optional("contentHash", SHA256),
    optional("gewijzigdOp", DATE_TIME),
    optional("herkomst", Shape::Object(&[required("feedUrl", URI), optional("sequenceNumber", INTEGER)])),
    optional(
        "verwijderreden",
        Shape::OneOf(&["ingetrokken", "correctie", "niet_langer_openbaar", "persoonsgegevens", "overig"]),
    ),
    optional("toelichting", TEXT),
    optional("geredigeerdeSequenceNumbers", Shape::List(&INTEGER)),
    optional(
        "data",
        Shape::Tagged {
            tag: "dossiertype",
            variants: &[
                ("vergadering", VERGADERING),
                ("agendapunt", AGENDAPUNT),
                ("informatieobject", INFORMATIEOBJECT),
            ],
        },
    ),
];

const VERGADERING: &[Field] = &[
    required("bronidentificatie", ID),
    required("organisatie", ORGANISATIE),
    required("naam", TEXT),
    optional("url", URI),
    optional("webpaginalink", URI),
    optional("gewijzigdop", DATE_TIME),
    optional("aanvang", DATE_TIME),
    optional("einde", DATE_TIME),
    optional("geplandeaanvang", DATE_TIME),
    optional("geplandeeinde", DATE_TIME),
    optional("geplandedatum", DATE),
    optional("vergaderdatum", DATE),
    optional(
        "georganiseerddoorgremium",
        Shape::Object(&[required("gremiumidentificatie", ID), required("gremiumnaam", Shape::NonEmptyText)]),
    ),
    optional("locatie", TEXT),
    optional("vergaderstatus", TEXT),
    optional("vergaderingstype", TEXT),
    optional("vergadertoelichting", TEXT),
    optional("hoofdvergadering", VERWIJZING),
    optional("deelvergaderingen", VERWIJZINGEN),
    optional("agendapunten", VERWIJZINGEN),
];

const AGENDAPUNT: &[Field] = &[
    required("bronidentificatie", ID),
    required("organisatie", ORGANISATIE),
    required("agendapuntnaam", TEXT),
    required("vergadering", VERWIJZING),
    optional("url", URI),
    optional("webpaginalink", URI),
    optional("gewijzigdop", DATE_TIME),
    optional("hoofdagendapunt", VERWIJZING),
    optional("subagendapunten", VERWIJZINGEN),
    optional("omschrijving", TEXT),
    optional("volgnummer", TEXT),
    optional("geplandvolgnummer", TEXT),
    optional("tussenkop", TEXT),
    optional("overig", TEXT),
    optional("locatie", TEXT),
    optional("starttijd", DATE_TIME),
    optional("eindtijd", DATE_TIME),
    optional("geplandestarttijd", DATE_TIME),
    optional("geplandeeindtijd", DATE_TIME),
    optional("indicatiehamerstuk", INDICATIE),
    optional("indicatiebehandeld", INDICATIE),
    optional("indicatiebesloten", INDICATIE),
];

const INFORMATIEOBJECT: &[Field] = &[
    required("bronidentificatie", ID),
    required("organisatie", ORGANISATIE),
    required("titel", TEXT),
    required("webpaginalink", URI),
    required("wooinformatiecategorie", TEXT),
    required("datumingediend", DATE),
    optional("url", URI),
    optional("gewijzigdop", DATE_TIME),
    optional("id", TEXT),
    optional("bestandsurl", URI),
    optional("formaat", TEXT),
    optional("omvang", INTEGER),
    optional("checksum", SHA256),
    optional("auteur", TEXT),
    optional("bronorganisatie", TEXT),
    optional("creatiedatum", TEXT),
    optional("informatieobjecttype", TEXT),
    optional("omschrijving", TEXT),
    optional("taal", TEXT),
    optional("vergaderingen", VERWIJZINGEN),
    optional("agendapunten", VERWIJZINGEN),
    optional(
        "gerelateerdinformatieobject",
        Shape::OrNull(&Shape::Object(&[required("informatieobject", VERWIJZING), required("rol", TEXT)])),
    ),
];
