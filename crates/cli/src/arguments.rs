//! The commands and their options. The comments are the text of `--help`.

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum, ValueHint};
use ori_engine::query::Filter;
use ori_feed::{Millis, Op, Reason};
use ori_native::AllowedHost;
use ori_text::{Lang, day_bounds};
use url::{Origin, Url};

/// Inspects the change feeds (Open Raadsinformatie) of Dutch councils.
///
/// It keeps a copy of each feed that it reads, and erases from it what the publisher retracts. Results go to standard
/// output and progress to standard error. The exit code is 1 if `check` finds an error, and 2 if the job could not be
/// done.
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
  ori-inspector check page.json")]
    Check(CheckOptions),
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
  ori-inspector export www.gemeente.example --type Vergadering --format csv")]
    Export(ListOptions),
    /// List the copies on this computer
    Copies,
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
    /// Read only this organisation, in a copy of its own; a code such as gm0363, or a name
    #[arg(long, global = true, value_name = "CODE", alias = "organization")]
    pub organisation: Option<String>,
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
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[value(alias = "table")]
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
}

impl Format {
    pub fn suits(self, command: &Command) -> bool {
        match self {
            Self::Text | Self::Json => true,
            Self::Html | Self::Junit | Self::Letter => matches!(command, Command::Check(_)),
            Self::Ndjson | Self::Csv | Self::Xlsx => !matches!(command, Command::Check(_)),
        }
    }
}

const ADDRESS_HELP: &str = "The organisation's domain, or the URL of any part of its feed";

#[derive(Args)]
pub struct Reading {
    /// Start from the current state instead of the history: quicker, but blind to earlier retractions
    #[arg(long, conflicts_with = "from_start")]
    pub from_snapshot: bool,
    /// Read the whole history: also of a feed with over a million records, or after --from-snapshot
    #[arg(long)]
    pub from_start: bool,
    /// Accept that the resources which a snapshot lacked in great numbers are gone, and erase them
    #[arg(long)]
    pub accept_disappeared: bool,
    /// If the feed's numbers have started again, read it anew; the old observations stay
    #[arg(long)]
    pub start_afresh: bool,
    /// How often in a row to try again after a passing failure
    #[arg(long, value_name = "N", default_value_t = 4)]
    pub retries: u32,
}

#[derive(Args)]
pub struct SyncOptions {
    #[arg(help = ADDRESS_HELP)]
    pub address: String,
    /// Keep polling until Ctrl-C, and report every change
    #[arg(long, short, conflicts_with = "retries")]
    pub follow: bool,
    /// The time between polls
    #[arg(long, value_name = "TIME", default_value = "30s", requires = "follow")]
    #[arg(value_parser = |text: &str| duration(text, "s"))]
    pub interval: Duration,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct StatusOptions {
    #[arg(help = ADDRESS_HELP)]
    pub address: String,
    /// Give the lag of this cursor, or of the one in this URL, instead of the copy's
    #[arg(long, allow_hyphen_values = true)]
    pub cursor: Option<String>,
    /// Show what the copy knows, without asking the feed
    #[arg(long, conflicts_with = "cursor")]
    pub offline: bool,
}

#[derive(Args)]
pub struct CheckOptions {
    /// The organisation's domain or a URL of its feed; or a file with pages or records, `-` for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub address: String,
    /// Lift the limit of 200 extra requests: read everything again, and try every file
    #[arg(long)]
    pub full: bool,
    /// Give the findings as they stand, without any request
    #[arg(long, conflicts_with_all = ["full", "from_snapshot", "from_start", "accept_disappeared", "start_afresh"])]
    pub offline: bool,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct ListOptions {
    #[arg(help = ADDRESS_HELP)]
    pub address: String,
    /// Use the copy as it is, without syncing; works while another process updates it
    #[arg(long, conflicts_with_all = ["from_snapshot", "from_start", "accept_disappeared", "start_afresh"])]
    pub offline: bool,
    #[command(flatten)]
    pub reading: Reading,
    /// Only this resourceType, such as Vergadering, Agendapunt or Informatieobject
    #[arg(long = "type", value_name = "TYPE", help_heading = "Filters")]
    resource_type: Option<String>,
    /// Only ids that contain this text, or the retracted resource that this link led to
    #[arg(long, value_name = "TEXT", help_heading = "Filters")]
    id: Option<String>,
    /// Only records stored on or after this day, such as 2026-03-29
    #[arg(long, value_name = "DAY", value_parser = day, help_heading = "Filters")]
    since: Option<(Millis, Millis)>,
    /// Only records stored on or before this day
    #[arg(long, value_name = "DAY", value_parser = day, help_heading = "Filters")]
    until: Option<(Millis, Millis)>,
}

impl ListOptions {
    pub fn filter(&self) -> Filter {
        Filter {
            resource_type: self.resource_type.clone(),
            id: self.id.clone(),
            stored_from: self.since.map(|(start, _)| start),
            stored_until: self.until.map(|(_, end)| end),
            ..Filter::default()
        }
    }
}

#[derive(Args)]
pub struct RetractionsOptions {
    #[command(flatten)]
    pub list: ListOptions,
    /// Only this operation
    #[arg(long, value_parser = named([Op::Delete, Op::Redact], Op::name), ignore_case = true, help_heading = "Filters")]
    pub op: Option<Op>,
    /// Only this verwijderreden
    #[arg(long, value_parser = named(Reason::ALL, Reason::name), ignore_case = true, help_heading = "Filters")]
    pub reason: Option<Reason>,
}

#[derive(Args)]
#[command(group = ArgGroup::new("which").required(true))]
pub struct RemoveOptions {
    /// The feed's address, or the id that `copies` shows
    #[arg(group = "which")]
    pub copy: Option<String>,
    /// Remove every copy
    #[arg(long, group = "which", conflicts_with = "organisation")]
    pub all: bool,
}

#[derive(Args)]
pub struct ServeOptions {
    /// 0 picks a free port. Browsers keep their copies per port
    #[arg(long, default_value_t = 8080)]
    pub port: u16,
    /// The built site [default: `site` beside this program, else `dist` in the working directory]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub site: Option<PathBuf>,
    /// The path under which the site is served
    #[arg(long, value_name = "PATH", default_value = "/", value_parser = base_path)]
    pub base: String,
    /// The only hosts that the relay may reach: ris.example, ris.example:8443, *.example, or * for all public ones
    #[arg(long, value_name = "HOST", value_delimiter = ',', help_heading = "Hosting for others")]
    pub allow_host: Vec<AllowedHost>,
    /// Where visitors find the site, such as https://intranet.gemeente.example
    #[arg(long, value_name = "URL", requires = "allow_host", value_parser = origin, help_heading = "Hosting for others")]
    pub origin: Option<Origin>,
    /// The address to listen on; any but loopback needs --allow-host
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into(), help_heading = "Hosting for others")]
    pub listen: IpAddr,
}

fn named<T, const N: usize>(values: [T; N], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(values.map(name)).map(move |text| {
        values.into_iter().find(|value| name(*value).eq_ignore_ascii_case(&text)).expect("only these names get here")
    })
}

fn duration(text: &str, bare_unit: &str) -> Result<Duration, &'static str> {
    const CENTURY: Duration = Duration::from_secs(100 * 365 * 86_400);
    let unit = if text.parse::<f64>().is_ok() { bare_unit } else { "" };
    let parsed = humantime::parse_duration(&format!("{text}{unit}")).ok();
    parsed.filter(|time| !time.is_zero() && *time <= CENTURY).ok_or("expected a time such as 30s, 15m, 36h or 3d")
}

fn day(text: &str) -> Result<(Millis, Millis), &'static str> {
    // 05-03-26 would pass for a day in the year 5.
    day_bounds(text).filter(|_| text.find('-') == Some(4)).ok_or("expected a day such as 2026-03-29")
}

fn delimiter(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | br"\t" => Ok(b'\t'),
        [byte @ (b';' | b',' | b'|' | b'\t')] => Ok(*byte),
        _ => Err("expected ';', ',', '|' or 'tab'"),
    }
}

fn base_path(text: &str) -> Result<String, &'static str> {
    if !text.chars().all(|character| character.is_ascii_alphanumeric() || "/-_".contains(character)) {
        return Err("use only letters, digits, '/', '-' and '_'");
    }
    Ok(text.split('/').filter(|part| !part.is_empty()).fold("/".to_owned(), |base, part| base + part + "/"))
}

fn origin(text: &str) -> Result<Origin, &'static str> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.map(|url| url.origin()).ok_or("expected a URL that starts with https:// or http://")
}
