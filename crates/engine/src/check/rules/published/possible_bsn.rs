use std::ops::Range;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "possible-bsn",
    level: Level::Warning,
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

const WORDS: [&str; 5] = ["bsn", "burgerservicen", "burger service n", "sofinummer", "sofi-nummer"];
/// One in eleven of these passes the test too.
const OTHER_NUMBERS: [&str; 9] = ["zaak", "dossier", "kenmerk", "kvk", "rsin", "rekening", "iban", "factuur", "btw"];
/// How many bytes the word may stand before the number, and after it.
const BEFORE: usize = 50;
const AFTER: usize = 25;

fn on_record(record: &Record, _: Millis) -> Option<Mark> {
    let explanation = record.listing.title.as_deref().filter(|_| record.envelope.op.is_retraction());
    if explanation.is_some_and(|text| numbers_in(text).next().is_some()) {
        return Some(RULE.mark("toelichting"));
    }
    let holds_one = |(name, text): &(&str, &str)| match *name {
        "bestandsurl" | "original_url" => {
            let file_name = text.rsplit('/').next().unwrap_or_default();
            numbers_in(file_name).next().is_some()
                || (file_name.contains("%20") && numbers_in(&file_name.replace("%20", " ")).next().is_some())
        }
        "url" | "webpaginalink" | "checksum" | "bronidentificatie" | "id" => false,
        _ => numbers_in(text).next().is_some(),
    };
    texts(record).find(holds_one).map(|(name, _)| RULE.mark(data_path(name)))
}

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    hits.extend(evidence.marked(&RULE).map(|(id, mark)| Hit::row(id).field(&mark.field).note(Note::MaskedNumber)));
    evidence.records()
}

/// The same text, with stars for the digits of what may be a BSN.
pub fn mask_bsn(text: &str) -> String {
    let numbers: Vec<_> = numbers_in(text).collect();
    let is_masked =
        |at: usize, letter: char| letter.is_ascii_digit() && numbers.iter().any(|number| number.contains(&at));
    text.char_indices().map(|(at, letter)| if is_masked(at, letter) { '*' } else { letter }).collect()
}

fn numbers_in(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let starts = (0..bytes.len().saturating_sub(8))
        .filter(|at| bytes[*at].is_ascii_digit() && (*at == 0 || !bytes[at - 1].is_ascii_digit()));
    starts.filter_map(|start| eleven_proof(bytes, start)).filter(|number| is_called_bsn(bytes, number))
}

/// Nine digits, which may be grouped as in 1112.22.333.
fn eleven_proof(bytes: &[u8], start: usize) -> Option<Range<usize>> {
    let (mut at, mut sum) = (start, 0);
    for weight in [9, 8, 7, 6, 5, 4, 3, 2, -1] {
        at += usize::from(at > start && b". -".contains(bytes.get(at)?));
        sum += weight * i32::from(bytes.get(at).filter(|byte| byte.is_ascii_digit())? - b'0');
        at += 1;
    }
    (sum > 0 && sum % 11 == 0 && !bytes.get(at).is_some_and(u8::is_ascii_digit)).then_some(start..at)
}

/// The label nearest before the number decides, and failing that one after it.
fn is_called_bsn(bytes: &[u8], number: &Range<usize>) -> bool {
    let lower = |part: &[u8]| String::from_utf8_lossy(part).to_ascii_lowercase();
    let before = lower(&bytes[number.start.saturating_sub(BEFORE)..number.start]);
    let after = lower(&bytes[number.end..bytes.len().min(number.end + AFTER)]);
    // So that "clubsnack" is no label.
    let last_label = |text: &str| {
        let places = WORDS.iter().flat_map(|word| text.match_indices(word)).map(|(at, _)| at);
        places.filter(|at| !text[..*at].ends_with(char::is_alphabetic)).max()
    };
    let other = OTHER_NUMBERS.iter().filter_map(|word| before.rfind(word)).max();
    let is_in_iban = before.as_bytes().last().is_some_and(u8::is_ascii_alphabetic)
        && !before.ends_with("bsn")
        && !before.ends_with("nummer");
    !is_in_iban && (last_label(&before) > other || (other.is_none() && last_label(&after).is_some()))
}

#[cfg(test)]
mod tests {
    use super::mask_bsn;

    #[test]
    fn a_bsn_is_masked_however_it_is_written() {
        for (text, masked) in [
            ("Bezwaar (BSN 111222333)", "Bezwaar (BSN *********)"),
            ("burgerservicenummer: 1112.22.333.", "burgerservicenummer: ****.**.***."),
            ("brief_bsn111222333.pdf", "brief_bsn*********.pdf"),
            ("Zaak 2026-12, Sofinummer 111 222 333", "Zaak 2026-12, Sofinummer *** *** ***"),
            ("111222333 is het BSN van mevrouw Ünal", "********* is het BSN van mevrouw Ünal"),
        ] {
            assert_eq!(mask_bsn(text), masked);
        }
    }

    #[test]
    fn other_numbers_are_left_alone() {
        for text in [
            "Zaaknummer 111222333",
            "Gebruik van het BSN, zaaknummer 111222333",
            "RSIN 111222333 (geen BSN)",
            "BSN-beleid, KvK 111222333",
            "BSN en NL91ABNA111222333",
            "BSN 111222334",
            "BSN 1112223330",
            "BSN 000000000",
            "Clubsnack 111222333",
            "Besluit 111222333",
        ] {
            assert_eq!(mask_bsn(text), text);
        }
    }
}
