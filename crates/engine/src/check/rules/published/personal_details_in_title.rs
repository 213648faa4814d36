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
    judge: |evidence, hits| evidence.fail_marked_if_live(&RULE, hits),
    ..Rule::USUAL
};

const MEMBERS: [&str; 7] =
    ["titel", "omschrijving", "bestandsnaam", "agendapuntnaam", "name", "description", "file_name"];
/// Mail there is a person's, rather than an organisation's.
const PRIVATE_MAIL: [&str; 14] = [
    "@gmail.",
    "@hotmail.",
    "@outlook.",
    "@live.",
    "@icloud.",
    "@yahoo.",
    "@proton",
    "@ziggo.",
    "@kpnmail.",
    "@planet.nl",
    "@hetnet.",
    "@xs4all.",
    "@home.nl",
    "@upcmail.",
];
const SALUTATIONS: [&str; 7] = ["dhr", "heer", "mevr", "mevrouw", "mw", "fam", "familie"];
const PAPERS: [&str; 7] =
    ["paspoort", "id", "identiteitsbewijs", "identiteitskaart", "legitimatie", "legitimatiebewijs", "rijbewijs"];

fn on_record(record: &Record, _: Millis) -> Option<Mark> {
    let mut titles = texts(record).filter(|(name, _)| MEMBERS.contains(name));
    titles.find(|(_, text)| is_personal(text)).map(|(name, _)| RULE.mark(data_path(name)))
}

fn is_personal(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let words = Vec::from_iter(text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()));
    let is_person = words.iter().any(|word| SALUTATIONS.contains(word));
    (text.contains('@') && PRIVATE_MAIL.iter().any(|provider| text.contains(provider)))
        || has_mobile_number(&words)
        || (is_person && has_postcode(&words))
        || says_so(&words)
}

/// Ten digits from 06, however they are grouped.
fn has_mobile_number(words: &[&str]) -> bool {
    let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    let mut runs = words.split(|word| !is_number(word)).filter(|run| !run.is_empty());
    runs.any(|run| {
        let digits = run.concat();
        let rest = ["06", "316", "00316", "3106"].iter().find_map(|start| digits.strip_prefix(start));
        // A date such as 06-01-2026 12 is no number.
        let is_dated = run.len() > 2 && run[1].len() == 2 && run[2].len() == 4;
        rest.is_some_and(|rest| rest.len() == 8) && !is_dated
    })
}

fn has_postcode(words: &[&str]) -> bool {
    let is_digits = |word: &str| word.len() == 4 && word.bytes().all(|byte| byte.is_ascii_digit());
    let is_letters = |word: &str| word.len() == 2 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    // A year and a short word look the same, but no house number stands before those.
    let follows_house = |before: &str| before.starts_with(|letter: char| letter.is_ascii_digit()) && before.len() <= 4;
    let is_year = |word: &str| word.starts_with("20") || word.starts_with("19");
    let apart = words.windows(3).any(|three| {
        is_digits(three[1])
            && is_letters(three[2])
            && (follows_house(three[0]) || !is_year(three[1]))
            && !["en", "in", "te", "op", "of", "om", "de", "is"].contains(&three[2])
    });
    apart
        || words.iter().any(|word| {
            word.split_at_checked(4).is_some_and(|(digits, letters)| is_digits(digits) && is_letters(letters))
        })
}

fn says_so(words: &[&str]) -> bool {
    let before = |place: usize| place.checked_sub(1).map_or("", |place| words[place]);
    words.iter().enumerate().any(|(place, word)| match *word {
        "vertrouwelijk" => !["niet", "meer", "langer"].contains(&before(place)),
        "ongeanonimiseerd" | "ongeanonimiseerde" | "ongelakt" | "ongelakte" => true,
        "geanonimiseerd" | "geanonimiseerde" | "gelakt" | "gelakte" => before(place) == "niet",
        "kopie" | "scan" => words[place + 1..].iter().take(3).any(|word| PAPERS.contains(word)),
        _ => false,
    })
}

#[cfg(test)]
mod tests {
    use super::is_personal;

    #[test]
    fn a_persons_details_and_a_warning_count() {
        for title in [
            "Brief van een inwoner (06-12345678)",
            "Reactie +31 6 1234 5678",
            "Mail van j.voorbeeld@gmail.com",
            "Bezwaar mevr. Voorbeeld, Kerkstraat 12, 1234 AB Proefdorp",
            "fam_Voorbeeld_1234AB.pdf",
            "VERTROUWELIJK taxatie",
            "Zienswijze (niet geanonimiseerd)",
            "kopie-paspoort.pdf",
        ] {
            assert!(is_personal(title), "{title}");
        }
    }

    #[test]
    fn a_plans_address_and_an_organisations_details_do_not() {
        for title in [
            "Bestemmingsplan Kerkstraat 12, 1234 AB Proefdorp",
            "Vragen aan griffie@proefdorp.example of 023-5113000",
            "Brief van de heer Voorbeeld over de begroting 2026 en verder",
            "Agenda 06-01-2026 19 uur",
            "Protocol vertrouwelijke informatie",
            "Rapport (niet langer vertrouwelijk)",
            "Zienswijze, geanonimiseerd",
            "Tarieven paspoort en rijbewijs",
        ] {
            assert!(!is_personal(title), "{title}");
        }
    }
}
