//! Each command's own options. The comments are the text of `--help`.

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args, ValueEnum, ValueHint};
use ori_dossier::Fingerprint;
use ori_engine::chain::Scope;
use ori_engine::check::{About, Level};
use ori_engine::query::Filter;
use ori_feed::{Millis, Op, Reason};
use ori_native::AllowedHost;
use url::Origin;

use super::ADDRESS_HELP;
use super::values::{base_path, day, duration, fingerprint, named, origin, rule_id};

#[derive(Args, Default)]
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
    /// What gives exit code 1 and a JUnit failure; each but `never` includes the graver ones
    #[arg(long, value_enum, value_name = "GRAVITY", default_value_t = FailOn::Leak)]
    pub fail_on: FailOn,
    /// An earlier JSON report of this feed. Its cases are accepted; only new ones fail
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub baseline: Option<String>,
    /// Judge only this rule; may be repeated, or hold several with commas. `rules` lists them
    #[arg(long, value_name = "ID", value_delimiter = ',', value_parser = rule_id())]
    #[arg(ignore_case = true, hide_possible_values = true)]
    pub rule: Vec<String>,
    /// Give the findings as they stand, without any request
    #[arg(long, conflicts_with_all = ["full", "from_snapshot", "from_start", "accept_disappeared", "start_afresh"])]
    pub offline: bool,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum FailOn {
    Advice,
    Warning,
    Leak,
    Error,
    Never,
}

impl FailOn {
    pub fn includes(self, rule: &About) -> bool {
        match self {
            Self::Advice => true,
            Self::Warning => rule.is_leak || rule.level != Level::Advice,
            Self::Leak => rule.is_leak || rule.level == Level::Error,
            Self::Error => rule.level == Level::Error,
            Self::Never => false,
        }
    }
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
    /// Only ids that contain this text, or the resource with this key or link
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
pub struct ExportOptions {
    #[command(flatten)]
    pub list: ListOptions,

    /// Write the ledger instead: every record that the copy has seen, and when, without content
    #[arg(long)]
    pub ledger: bool,
}

#[derive(Args)]
#[command(group = ArgGroup::new("which").required(true).multiple(true))]
pub struct TraceOptions {
    #[arg(help = ADDRESS_HELP)]
    pub address: String,

    /// The resource: code/type/id, an id that only one has, or a link to its page or its file
    #[arg(group = "which", conflicts_with_all = ["all", "since", "until", "op", "reason"])]
    pub id: Option<String>,

    /// An address of the file, for when no copy saw it; only its headers are asked for, now and in later traces
    #[arg(long, value_name = "URL", requires = "id")]
    pub file: Vec<String>,

    /// Leave out the feeds and files that were given for earlier traces
    #[arg(long)]
    pub forget: bool,

    #[command(flatten)]
    pub reach: Reach,

    /// Trace every retraction
    #[arg(long, group = "which", help_heading = "A period")]
    all: bool,

    /// Those on or after this day, such as 2026-03-29
    #[arg(long, group = "which", value_name = "DAY", value_parser = day, help_heading = "A period")]
    since: Option<(Millis, Millis)>,

    /// Those on or before this day
    #[arg(long, group = "which", value_name = "DAY", value_parser = day, help_heading = "A period")]
    until: Option<(Millis, Millis)>,

    /// Those with this operation
    #[arg(long, group = "which", value_parser = named([Op::Delete, Op::Redact], Op::name), ignore_case = true, help_heading = "A period")]
    op: Option<Op>,

    /// Those with this verwijderreden
    #[arg(long, group = "which", value_parser = named(Reason::ALL, Reason::name), ignore_case = true, help_heading = "A period")]
    reason: Option<Reason>,
}

#[derive(Args)]
pub struct VerifyOptions {
    /// The dossier's ZIP, or the folder that it was unpacked to
    #[arg(value_hint = ValueHint::AnyPath)]
    pub file: PathBuf,

    /// The fingerprint that its maker recorded; without it, a dossier that was made anew passes too
    #[arg(long, value_parser = fingerprint)]
    pub fingerprint: Option<Fingerprint>,
}

#[derive(Args)]
pub struct LocateOptions {
    #[arg(help = ADDRESS_HELP)]
    pub address: String,

    /// The resource: code/type/id, an id that only one has, or a link to its page or its file
    pub id: String,

    #[command(flatten)]
    pub reach: Reach,
}

#[derive(Args)]
pub struct Reach {
    /// A feed downstream to look in too; those of which you have a copy count already
    #[arg(long, value_name = "ADDRESS")]
    also: Vec<String>,

    /// Search long snapshots to their end
    #[arg(long)]
    full: bool,

    #[command(flatten)]
    pub patience: Patience,
}

impl Reach {
    pub fn scope(&self) -> Scope {
        Scope { also: self.also.clone(), full: self.full, ..Scope::default() }
    }
}

impl TraceOptions {
    pub fn filter(&self) -> Filter {
        let (stored_from, stored_until) = (self.since.map(|(start, _)| start), self.until.map(|(_, end)| end));
        Filter { stored_from, stored_until, op: self.op, reason: self.reason, ..Filter::default() }
    }
}

#[derive(Args)]
pub struct CompareOptions {
    /// A feed's domain or URL; or a file: records as JSON or NDJSON, or a table of ids, links or municipalities
    #[arg(value_hint = ValueHint::FilePath)]
    pub left: String,

    /// Another feed or file [default: a fresh snapshot of the first]
    #[arg(value_hint = ValueHint::FilePath)]
    pub right: Option<String>,

    #[command(flatten)]
    pub patience: Patience,
}

#[derive(Args, Default)]
pub struct Patience {
    /// Read the whole history, also of a feed with over a million records
    #[arg(long)]
    pub from_start: bool,

    /// How often in a row to try a feed again after a passing failure
    #[arg(long, value_name = "N", default_value_t = 2)]
    pub retries: u32,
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
    /// Also remove a copy that has open cases, and so their evidence
    #[arg(long)]
    pub with_cases: bool,
}

#[derive(Args)]
pub struct RestoreOptions {
    /// The backup
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    /// Replace the present copy of that feed, even if it knows more than the backup
    #[arg(long)]
    pub replace: bool,
    /// Do not bring the restored copy up to date
    #[arg(long)]
    pub offline: bool,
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
