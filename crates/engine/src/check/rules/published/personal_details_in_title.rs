use ori_feed::is_personal;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "personal-details-in-title",
    level: Level::Advice,
    actor: Actor::Griffie,
    any_protocol: true,
    promise: [
        "Titels en bestandsnamen verraden geen persoonlijke gegevens",
        "Titles and file names give no personal details away",
    ],
    wrong: [
        "Een titel, omschrijving of bestandsnaam wijst op persoonlijke of vertrouwelijke inhoud",
        "A title, description or file name points to personal or confidential content",
    ],
    matters: [
        "Zoekmachines nemen titels over, en zo'n titel wijst de weg naar een stuk dat misschien niet openbaar hoort te zijn.",
        "Search engines copy titles, and such a title shows the way to a document that perhaps should not be public.",
    ],
    contract: [
        "Onrechtmatig gepubliceerde persoonsgegevens worden gewist met een redact.",
        "Personal data that was published unlawfully is removed with a redact.",
    ],
    fix: [
        "Bekijk het stuk. Hoort het niet openbaar te zijn, laat het dan wissen met een redact.",
        "Look at the resource. If it should not be public, have it redacted.",
    ],
    on_record: Some(on_record),
    judge,
    ..Rule::USUAL
};

const MEMBERS: [&str; 8] =
    ["titel", "omschrijving", "bestandsnaam", "agendapuntnaam", "name", "title", "description", "file_name"];

fn on_record(record: &Record, _: Millis) -> Option<Mark> {
    let is_telling = |name: &str, value: &Value| MEMBERS.contains(&name) && value.as_str().is_some_and(is_personal);
    member_holding(record, is_telling).map(|name| RULE.mark(data_path(name)))
}

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let live = evidence.marked(&RULE).filter(|(id, _)| evidence.is_live(*id));
    hits.extend(live.map(|(id, mark)| Hit::row(id).field(&mark.field).note(Note::Personal)));
    evidence.records()
}
