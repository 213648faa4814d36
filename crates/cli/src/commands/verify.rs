//! `verify`: whether a dossier is as it was made.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use ori_dossier::{MAX_BYTES, MAX_FILES, NamedFile, Outcome, Refusal, Summary, Verification, verify_files, verify_zip};
use ori_text::{Explanation, Lang};
use serde_json::{Value, json};
use walkdir::WalkDir;

use super::Ending;
use crate::arguments::{Format, VerifyOptions};
use crate::context::Context;
use crate::error::Error;
use crate::output::{Destination, Heading, facts, pretty_json, table, tell, text_line, wrapped};

pub fn run(context: &Context, VerifyOptions { file, fingerprint }: &VerifyOptions) -> Result<Ending, Error> {
    let verification = if file.is_dir() {
        verify_files(read_folder(file)?, *fingerprint)
    } else {
        verify_zip(&read(file, MAX_BYTES)?, *fingerprint)
    };
    // Only now, or its draft could be one of the folder's files.
    let (lang, destination) = (context.lang, Destination::open(context)?);
    let verification = verification.map_err(Error::Dossier)?;
    let document = match context.format {
        Format::Json => pretty_json(&as_json(&verification, lang)),
        _ => as_text(&verification, lang, destination.width),
    };
    if context.output.is_some() && !context.quiet {
        tell(&lang.explain_verification(&verification).cause);
    }
    Ending::after(destination.finish_with(&document), !verification.is_intact())
}

fn read(path: &Path, room: u64) -> Result<Vec<u8>, Error> {
    let failed = |error: io::Error| Error::Input(path.display().to_string(), error);
    let (file, mut bytes) = (File::open(path).map_err(failed)?, Vec::new());
    // A pipe does not tell its size.
    let fits = file.metadata().map_err(failed)?.len() <= room
        && file.take(room + 1).read_to_end(&mut bytes).map_err(failed)? as u64 <= room;
    if fits { Ok(bytes) } else { Err(Error::Dossier(Refusal::TooLarge)) }
}

fn read_folder(folder: &Path) -> Result<Vec<NamedFile>, Error> {
    let (mut files, mut room) = (Vec::new(), MAX_BYTES);
    for (count, entry) in WalkDir::new(folder).min_depth(1).into_iter().enumerate() {
        let entry = entry.map_err(|error| Error::Input(folder.display().to_string(), error.into()))?;
        if count == MAX_FILES {
            return Err(Error::Dossier(Refusal::TooLarge));
        }
        if !entry.file_type().is_dir() {
            // Opening a named pipe would wait for ever.
            let bytes = if entry.path().is_file() { read(entry.path(), room)? } else { Vec::new() };
            room -= bytes.len() as u64;
            let path = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            files.push(NamedFile { path: path.to_string_lossy().into(), bytes });
        }
    }
    Ok(files)
}

fn as_json(verification: &Verification, lang: Lang) -> Value {
    let Explanation { cause, advice } = lang.explain_verification(verification);
    json!({
        "intact": verification.is_intact(),
        "fingerprint": verification.fingerprint.to_string(),
        "expected": verification.expected.map(|expected| expected.to_string()),
        "changed": verification.changed,
        "ignored": verification.ignored,
        "message": cause,
        "advice": advice,
        "limits": lang.fingerprint_proves_not(),
        "dossier": verification.summary,
    })
}

/// The outcome comes last, where it stays on the screen.
fn as_text(verification: &Verification, lang: Lang, width: Option<u16>) -> String {
    let Verification { fingerprint, expected, changed, ignored, summary } = verification;
    let mut paragraphs = summary.as_ref().map(|summary| as_made(summary, lang, width)).unwrap_or_default();
    if !changed.is_empty() {
        let lines = changed.iter().map(|difference| (lang.dossier_change(difference.change), difference.path.clone()));
        paragraphs.push(facts(lines.collect(), width));
    }
    if !ignored.is_empty() {
        paragraphs.push(lines(&[lang.dossier_ignored(lang.first_few(ignored.iter().cloned(), 3))], width));
    }
    let other = expected.filter(|expected| expected != fingerprint).map(|expected| (lang.dossier_expected(), expected));
    let fingerprints = [(lang.fingerprint(), *fingerprint)].into_iter().chain(other);
    paragraphs.push(facts(fingerprints.map(|(label, value)| (label, value.to_string())).collect(), None));
    let Explanation { cause, advice } = lang.explain_verification(verification);
    let limits = verification.is_intact().then(|| lang.fingerprint_proves_not());
    paragraphs.push(lines(&Vec::from_iter([cause, advice].into_iter().chain(limits)), width));
    paragraphs.join("\n\n")
}

fn as_made(summary: &Summary, lang: Lang, width: Option<u16>) -> Vec<String> {
    let scope = summary.scope.iter().map(|fact| (fact.label.clone(), fact.value.clone()));
    let heading = format!("{}\n{}", lines(std::slice::from_ref(&summary.title), width), facts(scope.collect(), width));
    let headings = [
        Heading::Word(lang.key()),
        Heading::Word(lang.when()),
        Heading::Prose(lang.period_trace_outcome()),
        Heading::Prose(lang.period_trace_where()),
    ];
    let row = |each: &Outcome| [&each.key, &each.retracted, &each.verdict, &each.must_act].map(String::clone).into();
    let rows = Vec::from_iter(summary.retractions.iter().map(row));
    let list = (!rows.is_empty()).then(|| table(&headings, &rows, width));
    let verdict = lines(&[&summary.not_covered, std::slice::from_ref(&summary.verdict)].concat(), width);
    [heading].into_iter().chain(list).chain([verdict]).collect()
}

fn lines(texts: &[String], width: Option<u16>) -> String {
    Vec::from_iter(texts.iter().map(|text| wrapped(&text_line(text), width.unwrap_or(u16::MAX)))).join("\n")
}
