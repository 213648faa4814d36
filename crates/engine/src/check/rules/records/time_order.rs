use chrono::DateTime;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "time-order",
    level: Level::Warning,
    actor: Actor::Griffie,
    promise: ["Een eindtijd ligt na de begintijd", "An end comes after its start"],
    wrong: ["Een eindtijd heeft geen begintijd, of ligt ervoor", "An end has no start, or lies before it"],
    matters: [
        "Agenda's van afnemers tonen de vergadering verkeerd of helemaal niet.",
        "Consumers' calendars show the meeting wrongly, or not at all.",
    ],
    contract: ["Bij een eindtijd hoort een eerdere begintijd.", "An end goes with an earlier start."],
    fix: [
        "Verbeter de tijden in het raadsinformatiesysteem. Let op vergaderingen die na middernacht eindigen.",
        "Correct the times in the council's system. Mind meetings that end after midnight.",
    ],
    on_record: Some(on_record),
    judge: |evidence, hits| evidence.fail_marked_if_live(&RULE, hits),
    ..Rule::USUAL
};

const PAIRS: [(&str, &str); 4] = [
    ("aanvang", "einde"),
    ("geplandeaanvang", "geplandeeinde"),
    ("starttijd", "eindtijd"),
    ("geplandestarttijd", "geplandeeindtijd"),
];

fn on_record(record: &Record, _: Millis) -> Option<Mark> {
    let moment = |name: &str| DateTime::parse_from_rfc3339(record.data.get(name).as_str()?).ok();
    let is_wrong = |(start, end): &(&str, &str)| {
        moment(end)
            .is_some_and(|end| record.data.get(*start).is_null() || moment(start).is_some_and(|start| end < start))
    };
    PAIRS.into_iter().find(is_wrong).map(|(_, end)| RULE.mark(data_path(end)))
}
