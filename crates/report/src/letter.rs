//! The letter to whoever runs the feed.

use ori_engine::check::{Actor, Findings, RuleResult};
use ori_text::Lang;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const EXAMPLES: usize = 3;
/// Windows drops a link of more than about 2,000 characters.
const LONGEST_LINK: usize = 1900;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Letter {
    pub subject: String,
    pub body: String,
    pub mail: Mail,
}

/// A link that opens the letter in a mail program.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mail {
    /// Without a recipient, unless the feed's contact is one plain mail address.
    pub link: String,
    /// It has a shorter text, which refers to the report.
    pub is_shortened: bool,
}

impl Letter {
    /// None if nothing is for the supplier or the aggregator to fix.
    pub fn about(findings: &Findings, lang: Lang) -> Option<Self> {
        let points: Vec<_> = findings.failed().filter(|result| result.about.is_for_publisher).collect();
        let (name, feed_url) = (&findings.subject.name, &findings.subject.feed_url);
        let intro = lang.letter_intro(lang.date(findings.at), points.len(), feed_url.as_ref().unwrap_or(name).as_str());
        let around = |middle: Vec<String>| {
            [vec![lang.letter_greeting(), intro.clone()], middle, vec![lang.letter_request(), lang.letter_closing()]]
                .concat()
                .join("\n\n")
        };
        let headings = || (1..).zip(&points).map(|(place, result)| heading(place, result, lang));
        let body = around(headings().zip(&points).map(|(heading, result)| point(heading, result, lang)).collect());
        let subject = lang.report_title(name.as_str());
        let shorter = [
            around(vec![headings().collect::<Vec<_>>().join("\n"), lang.letter_see_report()]),
            around(vec![lang.letter_see_report()]),
        ];
        (!points.is_empty()).then(|| Self::new(findings.subject.contact.as_deref(), subject, body, &shorter))
    }

    /// The link gets the first of the texts that fits in it.
    pub(crate) fn new(contact: Option<&str>, subject: String, body: String, shorter: &[String]) -> Self {
        let to = contact.and_then(mail_address).unwrap_or_default();
        let link = |body: &str| format!("mailto:{to}?subject={}&body={}", escaped(&subject), escaped(body));
        let fitting = [&body].into_iter().chain(shorter).find(|text| link(text).len() <= LONGEST_LINK);
        let mail = Mail { link: link(fitting.map_or("", String::as_str)), is_shortened: fitting != Some(&body) };
        Self { subject, body, mail }
    }
}

fn heading(place: u32, result: &RuleResult, lang: Lang) -> String {
    let about = &result.about;
    format!("{place}. {} ({}, {})", lang.phrase(&about.wrong), lang.gravity(about).to_lowercase(), about.id)
}

fn point(heading: String, result: &RuleResult, lang: Lang) -> String {
    let mut lines = vec![heading];
    let [matters, contract, fix, _] = lang.explain_rule(&result.about);
    // That of a point which the griffie passes on is advice to herself.
    let fix = (result.about.actor != Actor::Griffie).then_some(fix);
    lines.extend([matters, contract].into_iter().chain(fix).map(|(label, text)| format!("{label}: {text}")));
    lines.push(format!("{} ({}):", lang.finding_examples(), lang.extent(result)));
    for example in result.examples.iter().take(EXAMPLES) {
        lines.push(format!("- {}", lang.case(example)));
        lines.extend(example.curl.iter().map(|curl| format!("  {curl}")));
    }
    lines.join("\n")
}

/// A feed must not be able to add recipients or headers.
fn mail_address(contact: &str) -> Option<&str> {
    let (scheme, rest) = contact.split_once(':')?;
    let address = rest.split('?').next()?;
    let is_plain = |part: &str| {
        !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_+".contains(&byte))
    };
    let (user, domain) = address.split_once('@')?;
    (scheme.eq_ignore_ascii_case("mailto") && is_plain(user) && is_plain(domain)).then_some(address)
}

fn escaped(text: &str) -> String {
    utf8_percent_encode(&text.replace('\n', "\r\n"), ESCAPED).to_string()
}
