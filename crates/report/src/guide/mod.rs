//! Each rule's place in the contract, and a bad and a good example. The site does not call this, so it does not load them.
//!
//! In `examples.txt` a rule begins with `==`. A line with `@` is a place, with `-` part of the bad example, with `+` of
//! the good one, and with `=` of both. After `//` comes a remark, in English and after `|` in Dutch.

use ori_engine::check::About;
use ori_text::Lang;
use serde_json::{Value, json};

const EXAMPLES: &str = include_str!("examples.txt");

/// The document that the places are in.
pub const CONTRACT: &str = "https://github.com/VNG-Realisatie/ODS-Open-Raadsinformatie/blob/71a1581bc69663d79311ea7a2f18588b67b17caf/docs/event%20polling/versie%200.0.2/openapi.yaml";

pub struct Guide {
    /// Empty if the contract does not cover it.
    pub places: Vec<&'static str>,
    pub bad: Vec<String>,
    pub good: Vec<String>,
}

impl Guide {
    pub fn of(rule: &str, lang: Lang) -> Self {
        let from_rule = EXAMPLES.lines().skip_while(|line| line.strip_prefix("== ") != Some(rule)).skip(1);
        let lines = Vec::from_iter(from_rule.map_while(|line| line.split_once(' ')));
        let marked =
            |marks: &'static [&str]| lines.iter().filter(|(mark, _)| marks.contains(mark)).map(|(_, text)| *text);
        let translated = |text: &str| match (text.strip_prefix("// ").and_then(|both| both.split_once(" | ")), lang) {
            (Some((remark, _)), Lang::En) | (Some((_, remark)), Lang::Nl) => format!("// {remark}"),
            (None, _) => text.to_owned(),
        };
        Self {
            places: marked(&["@"]).collect(),
            bad: marked(&["=", "-"]).map(translated).collect(),
            good: marked(&["=", "+"]).map(translated).collect(),
        }
    }
}

/// Its field names are public.
pub fn json(about: &About, lang: Lang) -> Value {
    let Guide { places, bad, good } = Guide::of(&about.id, lang);
    json!({
        "rule": about.id,
        "level": about.level,
        "leak": about.is_leak,
        "actor": about.actor,
        "sendsRequests": about.sends_requests,
        "anyProtocol": about.any_protocol,
        "message": lang.phrase(&about.wrong),
        "matters": lang.phrase(&about.matters),
        "fix": lang.phrase(&about.fix),
        "contract": { "says": lang.phrase(&about.contract), "url": CONTRACT, "places": places },
        "examples": { "bad": bad.join("\n"), "good": good.join("\n") },
    })
}
