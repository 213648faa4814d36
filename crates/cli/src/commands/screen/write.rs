//! A screening in each format.

use std::io::{self, Write};

use ori_engine::query::ScreeningTally;
use ori_engine::screen::{Reason, State};
use ori_report::screening::{COLUMNS, Entry, summary};
use ori_text::Lang;

use crate::arguments::Format;
use crate::context::Context;
use crate::error::Error;
use crate::output::{Destination, Heading, inert_json, pretty_json, table, tell, wrapped, write_sheet};

/// Of those without a flag, on a terminal.
const MOST_UNREAD_LISTED: usize = 25;

pub fn write(
    context: &Context,
    destination: Destination,
    tally: &ScreeningTally,
    entries: &[Entry],
    had_ocr: bool,
) -> Result<(), Error> {
    let (lang, closing) = (context.lang, closing(tally, had_ocr, context.lang));
    let lines = entries.iter().map(|entry| inert_json(&entry.json().to_string()).into_owned());
    let written = match context.format {
        Format::Csv | Format::Xlsx => {
            write_sheet(context, destination, COLUMNS, entries.iter().flat_map(|entry| entry.rows(lang)))
        }
        Format::Json => write_json(destination, &pretty_json(&summary(tally, lang)), lines).map_err(Error::Output),
        Format::Ndjson => write_lines(destination, lines).map_err(Error::Output),
        _ => {
            let closing = wrapped(&closing.join("\n"), destination.width.unwrap_or(u16::MAX));
            let text = [list(entries, lang, destination.width), vec![closing]].concat().join("\n\n");
            destination.finish_with(&text)
        }
    };
    if !context.quiet && (context.output.is_some() || !matches!(context.format, Format::Text | Format::Json)) {
        closing.iter().for_each(|line| tell(line));
    }
    written
}

/// The summary's object, with the documents as its last member.
fn write_json(mut destination: Destination, summary: &str, documents: impl Iterator<Item = String>) -> io::Result<()> {
    write!(destination, "{},\n  \"documents\": [", summary.trim_end_matches('}').trim_end())?;
    for (place, document) in documents.enumerate() {
        write!(destination, "{}\n    {document}", if place == 0 { "" } else { "," })?;
    }
    writeln!(destination, "\n  ]\n}}").and_then(|()| destination.finish())
}

fn write_lines(mut destination: Destination, mut lines: impl Iterator<Item = String>) -> io::Result<()> {
    lines.try_for_each(|line| writeln!(destination, "{line}")).and_then(|()| destination.finish())
}

/// Its paragraphs. A document without a signal or a gap is only counted.
fn list(entries: &[Entry], lang: Lang, width: Option<u16>) -> Vec<String> {
    let headings = [
        Heading::Word(lang.screened_document()),
        Heading::Prose(lang.screened_state()),
        Heading::Prose(lang.screened_signals()),
        Heading::Prose(lang.screened_unread()),
        Heading::Word(lang.screened_link()),
    ];
    let row = |entry: &Entry| {
        let (screening, document) = (entry.screening(), entry.document());
        let state = lang.screening_state(screening.state(), document.is_some_and(|document| document.is_harmless));
        let link = document.and_then(|document| document.link.clone()).unwrap_or_default();
        vec![entry.name(), state, lang.signals(screening), entry.note(lang), link]
    };
    let in_state =
        |states: &'static [State]| entries.iter().filter(move |entry| states.contains(&entry.screening().state()));
    let unread = in_state(&[State::Unread, State::PartlyRead]);
    let rows = Vec::from_iter(in_state(&[State::Flagged]).chain(unread.clone().take(MOST_UNREAD_LISTED)).map(row));
    let unlisted = unread.count().saturating_sub(MOST_UNREAD_LISTED);
    let paragraphs = [
        (!rows.is_empty()).then(|| table(&headings, &rows, width)),
        (unlisted > 0).then(|| lang.cli_screen_more(unlisted)),
    ];
    paragraphs.into_iter().flatten().collect()
}

fn closing(tally: &ScreeningTally, had_ocr: bool, lang: Lang) -> Vec<String> {
    let mut lines = [vec![lang.screening_verdict(tally)], lang.gaps(&tally.verdict())].concat();
    lines.extend(
        tally
            .reasons
            .iter()
            .map(|(reason, count)| format!("  {}: {}", lang.unread_reason(*reason), lang.number(*count))),
    );
    let has_scans = tally.reasons.iter().any(|(reason, _)| *reason == Reason::Picture);
    lines.extend((has_scans && !had_ocr).then(|| lang.cli_screen_ocr_hint()));
    lines.extend((tally.total() > tally.flagged + tally.unread).then(|| lang.screening_caveat()));
    lines
}
