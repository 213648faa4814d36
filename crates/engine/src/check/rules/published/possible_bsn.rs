use ori_feed::{has_bsn, is_bsn_member};

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "possible-bsn",
    version: 2,
    level: Level::Warning,
    is_leak: true,
    actor: Actor::Griffie,
    any_protocol: true,
    promise: ["Titels en omschrijvingen bevatten geen BSN", "Titles and descriptions hold no BSN"],
    wrong: ["Er staat mogelijk een burgerservicenummer in de feed", "The feed may hold a citizen service number (BSN)"],
    matters: [
        "Een openbaar BSN maakt identiteitsfraude mogelijk, en is meestal een datalek.",
        "A public BSN makes identity fraud possible, and is usually a data leak.",
    ],
    contract: [
        "Onrechtmatig gepubliceerde persoonsgegevens worden gewist met een redact.",
        "Personal data that was published unlawfully is removed with a redact.",
    ],
    fix: [
        "Bekijk het stuk. Is het een BSN, laat het dan wissen met een redact en licht de privacyfunctionaris in.",
        "Look at the resource. If it is a BSN, have it redacted and tell the data protection officer.",
    ],
    on_record: Some(on_record),
    judge,
    ..Rule::USUAL
};

fn on_record(record: &Record, _: Millis) -> Option<Mark> {
    let explanation = record.listing.title.as_deref().filter(|_| record.envelope.op.is_retraction());
    if explanation.is_some_and(has_bsn) {
        return Some(RULE.mark("toelichting"));
    }
    member_holding(record, holds_one).map(|name| RULE.mark(data_path(name)))
}

fn holds_one(name: &str, value: &Value) -> bool {
    match (name, value.as_str()) {
        ("bestandsurl" | "original_url", Some(address)) => has_bsn(address.rsplit('/').next().unwrap_or_default()),
        ("url" | "webpaginalink" | "checksum" | "bronidentificatie" | "id", _) => false,
        (_, Some(text)) => has_bsn(text) || is_bsn_member(name, text),
        (_, None) => value.as_u64().is_some_and(|number| is_bsn_member(name, &number.to_string())),
    }
}

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    hits.extend(evidence.marked(&RULE).map(|(id, mark)| Hit::row(id).field(&mark.field).note(Note::MaskedNumber)));
    evidence.records()
}
