//! `compare`: two feeds, a feed and a file, or a copy and a fresh snapshot.

use ori_engine::Library;
use ori_engine::check::printable;
use ori_engine::compare::{Comparison, Difference, Group, Input, Sides, compare, compare_with_snapshot};
use ori_native::SqliteStore;
use ori_report::comparison as report;
use ori_text::Lang;

use super::Ending;
use crate::arguments::{CompareOptions, Format};
use crate::context::Context;
use crate::error::Error;
use crate::feed::{Cache, Feed};
use crate::input::{names_file, read_file};
use crate::output::{Destination, pretty_json, tell, text_line, wrapped, write_sheet};

/// Of each group, on a terminal.
const MOST_LISTED: usize = 25;

pub async fn run(context: &Context, options: &CompareOptions) -> Result<Ending, Error> {
    let (lang, destination) = (context.lang, Destination::open(context)?);
    let (comparison, sides) = work(context, options).await?;
    let is_sheet = matches!(context.format, Format::Csv | Format::Xlsx);
    let written = match context.format {
        _ if is_sheet => write_sheet(context, destination, report::COLUMNS, report::rows(&comparison, lang)),
        Format::Json => destination.finish_with(&pretty_json(&report::json(&comparison, lang))),
        _ => {
            let text = text(&comparison, &sides, lang, destination.width).await;
            destination.finish_with(&text)
        }
    };
    if (context.output.is_some() || is_sheet) && !context.quiet {
        tell(&closing(&comparison, lang).join(" "));
    }
    Ending::after(written, comparison.differences() > 0 || comparison.has_undecided_rows())
}

async fn work(context: &Context, options: &CompareOptions) -> Result<(Comparison, Sides<SqliteStore>), Error> {
    let left = input(context, &options.left).await?;
    let right = match &options.right {
        Some(right) => Some(input(context, right).await?),
        None => None,
    };
    let cache = Cache::open(context, &options.patience);
    let outcome = match (left, right) {
        (left, Some(right)) => cache.run(compare(&cache, [left, right])).await,
        (Input::Feed(feed), None) => cache.run(compare_with_snapshot(&cache, cache.create(*feed).await?)).await,
        (Input::File { .. }, None) => return Err(Error::SnapshotOfFile),
    };
    outcome?.map_err(Error::Compare)
}

async fn input(context: &Context, named: &str) -> Result<Input, Error> {
    if names_file(named) {
        return read_file(named).map(|(name, file)| Input::File { name, file });
    }
    Ok(Input::Feed(Feed::find(context, named).await?.wanted.into()))
}

async fn text(comparison: &Comparison, sides: &Sides<SqliteStore>, lang: Lang, width: Option<u16>) -> String {
    let mut paragraphs = Vec::new();
    for group in Group::ALL.into_iter().filter(|group| comparison.group(*group).len() > 0) {
        let mut lines = vec![lang.group(comparison, group)];
        for difference in comparison.group(group).take(MOST_LISTED) {
            let mut line = format!(
                "  {}  {}",
                printable(difference.key().to_string().trim_end_matches('/')),
                lang.difference(comparison, difference)
            );
            if let Difference::Different(_) = difference
                && let Some(changes) = sides.fields(difference.key()).await
            {
                line += &format!(" ({})", changes.into_iter().map(|change| change.path).collect::<Vec<_>>().join(", "));
            }
            lines.push(text_line(line.trim_end()));
        }
        let unlisted = comparison.group(group).len().saturating_sub(MOST_LISTED);
        lines.extend((unlisted > 0).then(|| format!("  {}", lang.cli_more_differences(unlisted))));
        paragraphs.push(lines.join("\n"));
    }
    paragraphs.push(wrapped(&closing(comparison, lang).join("\n"), width.unwrap_or(u16::MAX)));
    paragraphs.join("\n\n")
}

fn closing(comparison: &Comparison, lang: Lang) -> Vec<String> {
    [vec![lang.compare_verdict(comparison), lang.compare_basis(comparison)], lang.gaps(&comparison.verdict())].concat()
}
