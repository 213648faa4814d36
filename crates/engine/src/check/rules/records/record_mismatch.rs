use ori_feed::{ORGANISATION_KINDS, RESOURCE_TYPES, is_organisation_code};

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "record-mismatch",
    level: Level::Error,
    promise: ["De inhoud van een record past bij zijn envelop", "A record's content agrees with its envelope"],
    wrong: [
        "De inhoud noemt een andere soort, id of organisatie dan de envelop",
        "The content has another type, id or organisation than its envelope",
    ],
    matters: [
        "Afnemers slaan het stuk op de verkeerde plek op, en een intrekking vindt het daar niet.",
        "Consumers file the resource in the wrong place, where a retraction will not find it.",
    ],
    contract: [
        "data beschrijft de resource die de envelop noemt.",
        "data describes the resource that the envelope names.",
    ],
    fix: ["Vul de envelop en data uit dezelfde bronvelden.", "Fill the envelope and data from the same source fields."],
    on_record: Some(on_record),
    judge: |evidence, hits| evidence.fail_marked(&RULE, hits),
    ..Rule::USUAL
};

fn on_record(record: &Record, _: Millis) -> Option<Mark> {
    let (key, data) = (record.envelope.key.as_ref()?, &record.data);
    let known = |name: &str| RESOURCE_TYPES.iter().find(|known| known.eq_ignore_ascii_case(name));
    let types = data.get("dossiertype").as_str().and_then(known).zip(known(&key.resource_type));
    let id = data.get("bronidentificatie").as_str().filter(|id| !id.is_empty());
    let code = ORGANISATION_KINDS.iter().find_map(|kind| data.get("organisatie").get(*kind).as_str());
    let mismatches = [
        ("data.dossiertype", types.is_some_and(|(inner, outer)| inner != outer)),
        ("data.bronidentificatie", id.is_some_and(|id| id != key.bronidentificatie)),
        ("data.organisatie", code.is_some_and(|code| is_other_code(code, &key.organisatiecode))),
    ];
    mismatches.into_iter().find(|(_, differs)| *differs).map(|(field, _)| RULE.mark(field))
}

/// The schema leaves its form open: it may be a code, a TOOI address, or a name that cannot be judged.
fn is_other_code(given: &str, own: &str) -> bool {
    let last_part = given.rsplit('/').next().unwrap_or_default();
    !last_part.eq_ignore_ascii_case(own)
        && is_organisation_code(own)
        && is_organisation_code(&last_part.to_ascii_lowercase())
}
