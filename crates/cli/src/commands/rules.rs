//! `rules`: all of them in a list, or one in full.

use std::borrow::Cow;

use ori_demo::Breach;
use ori_engine::check::{About, catalogue};
use ori_report::guide::{self, CONTRACT, Guide};
use ori_text::Lang;

use crate::arguments::Format;
use crate::context::Context;
use crate::error::Error;
use crate::output::{Cell, Column, Destination, Heading, Item, List, facts, pretty_json, tell, wrapped};

pub fn run(context: &Context, id: Option<&str>) -> Result<(), Error> {
    let (lang, destination) = (context.lang, Destination::open(context)?);
    let all = catalogue().into_iter().flat_map(|(_, rules)| rules);
    let rows = Vec::from_iter(all.filter(|about| id.is_none_or(|id| id == about.id)).map(|about| Row(about, lang)));
    let document = match (&rows[..], context.format) {
        ([Row(about, _)], Format::Json) => pretty_json(&guide::json(about, lang)),
        ([Row(about, _)], Format::Text) => in_full(about, lang, destination.width),
        _ => {
            List::write_all(context, destination, &rows)?;
            if context.format == Format::Text && !context.quiet {
                tell(&lang.guide_ask_for_one());
            }
            return Ok(());
        }
    };
    destination.finish_with(&document)
}

fn in_full(about: &About, lang: Lang, width: Option<u16>) -> String {
    let wrap = |text: String| wrapped(&text, width.unwrap_or(u16::MAX));
    // Not wrapped, so that a line can be copied.
    let block = |label: String, lines: &[String]| format!("{label}\n  {}", lines.join("\n  "));
    let Guide { places, bad, good } = Guide::of(&about.id, lang);
    let traits = [
        Some(lang.gravity(about)),
        about.sends_requests.then(|| lang.guide_sends_requests()),
        about.any_protocol.then(|| lang.guide_any_protocol()),
    ];
    let traits = Vec::from_iter(traits.into_iter().flatten()).join(", ");
    let places = match &places[..] {
        [] => vec![lang.guide_no_place()],
        places => places.iter().chain([&CONTRACT]).map(ToString::to_string).collect(),
    };
    let has_records = bad.iter().chain(&good).any(|line| line.contains('#'));
    let has_demo = Breach::all().any(|breach| breach.rule() == about.id);
    let paragraphs = [
        Some(wrap(format!("{}: {}\n{traits}", about.id, lang.phrase(&about.wrong)))),
        Some(facts(lang.explain_rule(about).into(), width)),
        Some(block(lang.guide_place(), &places)),
        Some(block(lang.guide_bad(), &bad)),
        Some(block(lang.guide_good(), &good)),
        has_records.then(|| wrap(lang.guide_notation())),
        has_demo.then(|| block(lang.guide_demo(), &[format!("ori-inspector demo --breach {}", about.id)])),
    ];
    Vec::from_iter(paragraphs.into_iter().flatten()).join("\n\n")
}

struct Row(About, Lang);

impl Item for Row {
    const COLUMNS: &'static [Column] = &[
        Column { name: "rule", width: 30 },
        Column { name: "level", width: 10 },
        Column { name: "leak", width: 8 },
        Column { name: "message", width: 70 },
        Column { name: "fix", width: 70 },
        Column { name: "places", width: 70 },
    ];

    fn headings(lang: Lang) -> Vec<Heading> {
        vec![Heading::Word(lang.cli_id()), Heading::Word(lang.gravity_label()), Heading::Prose(lang.guide_fires_when())]
    }

    fn json(&self) -> Cow<'_, str> {
        guide::json(&self.0, self.1).to_string().into()
    }

    fn cells(&self) -> Vec<Cell> {
        let Self(about, lang) = self;
        let texts = [
            about.id.clone(),
            about.level.name().to_owned(),
            about.is_leak.to_string(),
            lang.phrase(&about.wrong),
            lang.phrase(&about.fix),
            Guide::of(&about.id, *lang).places.join("; "),
        ];
        texts.map(Cell::Text).into()
    }

    fn words(&self, lang: Lang) -> Vec<String> {
        vec![self.0.id.clone(), lang.gravity(&self.0), lang.phrase(&self.0.wrong)]
    }
}
