use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "inline-content",
    level: Level::Warning,
    promise: ["De feed bevat alleen metadata", "The feed holds metadata only"],
    wrong: ["Een veld is groter dan 64 KiB", "A field is larger than 64 KiB"],
    matters: [
        "Een bestand of zijn tekst wordt naar elke afnemer gekopieerd, en is dan lastig terug te halen.",
        "A file or its text is copied to every consumer, from where it is hard to call back.",
    ],
    contract: [
        "Bestanden staan achter bestandsurl, en uitgelezen tekst blijft buiten de feed.",
        "Files stay behind bestandsurl, and extracted text stays out of the feed.",
    ],
    fix: [
        "Haal de inhoud uit het record en verwijs ernaar met een adres.",
        "Take the content out of the record, and point to it with an address.",
    ],
    on_record: Some(on_record),
    judge: |evidence, hits| evidence.fail_marked(&RULE, hits),
    ..Rule::USUAL
};

const LARGEST_FIELD: usize = 64 << 10;

fn on_record(record: &Record, _: Millis) -> Option<Mark> {
    let members = record.data.as_object().filter(|_| record.body.len() > LARGEST_FIELD)?;
    members.iter().find(|(_, value)| text_bytes(value) > LARGEST_FIELD).map(|(name, _)| RULE.mark(data_path(name)))
}

/// A long list of references is no content.
fn text_bytes(value: &Value) -> usize {
    match value {
        Value::Str(text) => text.len(),
        Value::Array(items) => items.iter().map(text_bytes).sum(),
        Value::Object(members) if members.get("bronidentificatie").is_none() => members.values().map(text_bytes).sum(),
        _ => 0,
    }
}
