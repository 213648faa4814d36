//! The commands and the general options. The comments are the text of `--help`.

mod options;
mod screen;
mod values;
mod watch;

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use ori_text::Lang;

pub use self::options::*;
pub use self::screen::{MEMORY_LIMIT_MB, ScreenOptions};
pub use self::values::duration;
use self::values::{delimiter, named, rule_id};
pub use self::watch::{CaseOptions, WatchOptions};

/// Inspects the change feeds (Open Raadsinformatie) of Dutch councils.
///
/// It keeps a copy of each feed that it reads, and erases from it what the publisher retracts. Results go to standard
/// output and progress to standard error. The exit code is 1 if `check` finds an error, `trace` something left,
/// `compare` or `verify` a difference or `screen` a signal, and 2 if the job could not be done.
#[derive(Parser)]
#[command(
    name = "ori-inspector",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  ori-inspector demo --port 8081                 Example feeds to try it on
  ori-inspector sync localhost:8081
  ori-inspector check localhost:8081 --output report.html
  ori-inspector retractions localhost:8081 --output retractions.xlsx
  ori-inspector status openbesluitvorming.nl"
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten, next_help_heading = "General options")]
    pub general: General,
}

#[derive(Subcommand)]
pub enum Command {
    /// Bring the copy of a feed up to date
    #[command(after_help = "\
Examples:
  ori-inspector sync www.gemeente.example
  ori-inspector sync openbesluitvorming.nl --organisation haarlem
  ori-inspector sync localhost:8081 --follow --interval 10s")]
    Sync(SyncOptions),
    /// Show a feed's organisations and how far the copy is behind, without syncing
    #[command(after_help = "\
Examples:
  ori-inspector status www.gemeente.example --stale-after 3d
  ori-inspector status www.gemeente.example --cursor eyJzIjo0Mn0
  ori-inspector status openbesluitvorming.nl --output sources.xlsx")]
    Status(StatusOptions),
    /// Sync, then say whether a feed keeps its promises; or check a saved page
    #[command(after_help = "\
Examples:
  ori-inspector check www.gemeente.example
  ori-inspector check www.gemeente.example --output report.html
  ori-inspector check www.gemeente.example --offline --format letter --lang nl
  ori-inspector check localhost:3000 --full --format junit --output ori.xml
  ori-inspector check localhost:3000 --baseline accepted.json
  ori-inspector check page.json --rule record-schema")]
    Check(CheckOptions),
    /// List the rules; or explain one, with examples and its place in the contract
    #[command(after_help = "\
Examples:
  ori-inspector rules
  ori-inspector rules sequence-gap --lang nl")]
    Rules {
        /// A rule's id
        #[arg(value_parser = rule_id(), ignore_case = true, hide_possible_values = true)]
        id: Option<String>,
    },
    /// Sync, then list what was deleted or redacted
    #[command(after_help = "\
Examples:
  ori-inspector retractions www.gemeente.example --reason persoonsgegevens
  ori-inspector retractions www.gemeente.example --since 2026-01-01 -o list.xlsx")]
    Retractions(RetractionsOptions),
    /// Sync, then write the newest version of every live resource
    #[command(after_help = "\
Examples:
  ori-inspector export www.gemeente.example --output all.ndjson
  ori-inspector export www.gemeente.example --output raad.sqlite
  ori-inspector export www.gemeente.example --type Vergadering --format csv")]
    Export(ExportOptions),

    /// Follow a retraction through the chain of feeds; or all those of a period
    #[command(after_help = "\
Examples:
  ori-inspector trace www.gemeente.example gm0363/Informatieobject/1234
  ori-inspector trace www.gemeente.example 1234 --also aggregator.example -o evidence.html
  ori-inspector trace www.gemeente.example https://ris.example/1234.pdf --format letter
  ori-inspector trace aggregator.example --since 2026-01-01 --until 2026-03-31
  ori-inspector trace aggregator.example --all --organisation gm0363 --organisation haarlem -o dossier.zip")]
    Trace(TraceOptions),

    /// Check that a dossier is as it was made, and show its scope and verdicts
    #[command(after_help = "\
Examples:
  ori-inspector verify dossier.zip
  ori-inspector verify unpacked/ --fingerprint 9f86d081884c7d65…")]
    Verify(VerifyOptions),

    /// Show every feed and place that has a resource now, before it is retracted
    #[command(after_help = "\
Examples:
  ori-inspector locate www.gemeente.example https://ris.example/1234.pdf
  ori-inspector locate www.gemeente.example 1234 --also aggregator.example")]
    Locate(LocateOptions),

    /// Compare two feeds, a feed and a file, or a copy and a fresh snapshot
    #[command(after_help = "\
Examples:
  ori-inspector compare www.gemeente.example aggregator.example
  ori-inspector compare www.gemeente.example ours.xlsx --output differences.xlsx
  ori-inspector compare www.gemeente.example")]
    Compare(CompareOptions),

    /// Look inside a feed's documents, or in files and folders, for personal data and failed redactions
    #[command(after_help = "\
Examples:
  ori-inspector screen agenda/ bijlage.docx --ocr
  ori-inspector screen www.gemeente.example --since 2026-01-01 --output list.xlsx
  ori-inspector screen www.gemeente.example --meeting 1234
  ori-inspector screen www.gemeente.example --harmless 5678 --offline")]
    Screen(ScreenOptions),

    /// Follow a resource that must go until it is gone, with requests and a fact sheet; or list the cases
    #[command(after_help = "\
Examples:
  ori-inspector case www.gemeente.example https://ris.example/1234.pdf --reference Z-2026-17
  ori-inspector case www.gemeente.example 1234 --format letter
  ori-inspector case www.gemeente.example 1234 --output fact-sheet.html
  ori-inspector case www.gemeente.example")]
    Case(CaseOptions),

    /// Keep a list of feeds current, and alert when something goes wrong and when it is over
    #[command(after_help = "\
Examples:
  ori-inspector watch feeds.txt --site /var/www/status --config watch.toml
  ori-inspector watch feeds.xlsx --once
  ori-inspector watch openbesluitvorming.nl --site status")]
    Watch(WatchOptions),

    /// Draw which feeds this one reads, and which of your copies read it, without syncing
    #[command(after_help = "\
Examples:
  ori-inspector chain aggregator.example")]
    Chain {
        #[arg(help = ADDRESS_HELP)]
        address: String,
    },
    /// List the copies on this computer
    Copies,
    /// Write a whole copy, with its evidence, to one file; a later retraction cannot reach that file
    #[command(after_help = "\
Examples:
  ori-inspector backup www.gemeente.example --output gemeente.oribackup")]
    Backup {
        /// The feed's address, or the id that `copies` shows
        copy: String,
    },
    /// Put a backup of the site, the desktop app or this program back, and bring it up to date
    #[command(after_help = "\
Examples:
  ori-inspector restore gemeente.oribackup")]
    Restore(RestoreOptions),
    /// Remove a copy from this computer
    #[command(after_help = "\
Examples:
  ori-inspector remove www.gemeente.example
  ori-inspector remove 3f9a01c2")]
    Remove(RemoveOptions),
    /// Serve the site, with a relay to the feeds that a browser may not read
    #[command(after_help = "\
Examples:
  ori-inspector serve
  ori-inspector serve --allow-host openbesluitvorming.nl,*.ris.example \\
      --origin https://intranet.gemeente.example")]
    Serve(ServeOptions),
    /// Serve fictional feeds on this computer: an aggregator and two bronhouders
    #[command(after_help = "\
Examples:
  ori-inspector demo --port 8081 --live
  ori-inspector demo --records 100000 --fault no-cors
  ori-inspector demo --breach sequence-gap")]
    Demo(ori_demo::server::Options),
    /// Print the script that completes commands in a shell
    #[command(after_help = "\
Examples:
  ori-inspector completions bash >> ~/.bash_completion
  ori-inspector completions zsh > ~/.zfunc/_ori-inspector")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct General {
    /// The form of the result [default: by the extension of --output, else text; json for export]
    #[arg(long, global = true, value_enum)]
    pub format: Option<Format>,
    /// Write the result to this file, which is replaced only when the result is whole
    #[arg(long, short, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// What separates the fields of CSV; the default suits Dutch Excel
    #[arg(long, global = true, value_name = "CHAR", default_value = ";", value_parser = delimiter)]
    pub delimiter: u8,
    /// Where the copies are kept [default: ori-inspector in the user's data folder]
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    #[arg(env = "ORI_INSPECTOR_CACHE", hide_env_values = true)]
    pub cache: Option<PathBuf>,
    /// Read only this organisation, in a copy of its own; a code such as gm0363, or a name. `retractions` and
    /// `trace` take several
    #[arg(long, global = true, value_name = "CODE", alias = "organization")]
    pub organisation: Vec<String>,
    /// An organisation is behind if it was last updated longer ago than this [default: 36h]
    #[arg(long, global = true, value_name = "TIME", value_parser = |text: &str| duration(text, "h"))]
    pub stale_after: Option<Duration>,
    /// Give up on an answer that makes no progress for this long [default: 60s]
    #[arg(long, global = true, value_name = "TIME", value_parser = |text: &str| duration(text, "s"))]
    pub timeout: Option<Duration>,
    /// The language of results and messages [default: the system's, else en]
    #[arg(long, global = true, value_parser = named([Lang::Nl, Lang::En], Lang::tag), ignore_case = true)]
    pub lang: Option<Lang>,
    /// Show no progress
    #[arg(long, short, global = true)]
    pub quiet: bool,
    /// Log requests, statuses, waits and numbers to standard error, never content
    #[arg(long, short, global = true)]
    pub verbose: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[value(alias = "table", alias = "txt")]
    Text,
    Json,
    #[value(alias = "jsonl")]
    Ndjson,
    Csv,
    Xlsx,
    #[value(alias = "htm")]
    Html,
    #[value(alias = "xml")]
    Junit,
    Letter,
    #[value(alias = "zip")]
    Dossier,
    #[value(alias = "sqlite3", alias = "db")]
    Sqlite,
}

impl Format {
    pub fn suits(self, command: &Command) -> bool {
        use Format::{Csv, Dossier, Html, Json, Junit, Letter, Ndjson, Sqlite, Text, Xlsx};
        let own: &[Self] = match command {
            Command::Check(_) => &[Html, Junit, Letter],
            Command::Trace(TraceOptions { id: Some(_), .. }) => &[Html, Letter, Dossier],
            Command::Trace(_) => &[Html, Csv, Xlsx, Dossier],
            Command::Export(ExportOptions { ledger: false, .. }) => &[Ndjson, Csv, Xlsx, Sqlite],
            Command::Locate(_) => &[Html],
            Command::Case(CaseOptions { id: Some(_), .. }) => &[Html, Letter],
            Command::Case(_) => &[],
            Command::Watch(_) => &[Ndjson],
            Command::Compare(_) => &[Csv, Xlsx],
            Command::Chain { .. } | Command::Backup { .. } | Command::Restore(_) | Command::Verify(_) => &[],
            _ => &[Ndjson, Csv, Xlsx],
        };
        matches!(self, Text | Json) || own.contains(&self)
    }
}

impl Command {
    pub fn takes_several_organisations(&self) -> bool {
        matches!(self, Self::Retractions(_) | Self::Trace(_))
    }
}

const ADDRESS_HELP: &str = "The organisation's domain, or the URL of any part of its feed";

impl General {
    /// That of `--output`, if the format would have to come from it and it names none.
    pub fn unknown_extension(&self) -> Option<String> {
        let extension = self.output.as_ref()?.extension()?.to_string_lossy();
        (self.format.is_none() && Format::from_str(&extension, true).is_err()).then(|| extension.into_owned())
    }
}
