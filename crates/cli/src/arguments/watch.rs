//! The options of `watch` and `case`. The comments are the text of `--help`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};
use ori_engine::Clock;
use ori_feed::Millis;
use ori_text::moment_of;

use super::Reach;
use super::values::duration;
use crate::clock::SystemClock;

#[derive(Args)]
pub struct WatchOptions {
    /// A file that lists feeds, as text, CSV, XLSX or JSON; or one address
    #[arg(value_hint = ValueHint::FilePath)]
    pub list: String,
    /// Do one round and stop, with exit code 1 while an alert is open
    #[arg(long)]
    pub once: bool,
    /// Write the status site to this folder; it may be published
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub site: Option<PathBuf>,
    /// Post each round's alerts to this address; other users can see an argument, so prefer the variable
    #[arg(long, value_name = "URL", env = "ORI_INSPECTOR_WEBHOOK", hide_env_values = true)]
    pub webhook: Option<String>,
    /// A TOML file with the rest: mail, who hears of which organisation, thresholds
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub config: Option<PathBuf>,
    /// The time between two rounds; with --once, when the status site says that the next is due [default: 15m]
    #[arg(long, value_name = "TIME", value_parser = |text: &str| duration(text, "s"))]
    pub interval: Option<Duration>,
    /// The time between two thorough checks of a feed [default: 24h]
    #[arg(long, value_name = "TIME", value_parser = |text: &str| duration(text, "h"))]
    pub check_interval: Option<Duration>,
    /// Also fetch and screen the documents that are new
    #[arg(long)]
    pub screen: bool,
}

#[derive(Args)]
pub struct CaseOptions {
    #[arg(help = super::ADDRESS_HELP)]
    pub address: String,
    /// A key, an id or a link [default: list the cases]
    pub id: Option<String>,
    /// Your own number for the case
    #[arg(long, value_name = "TEXT", requires = "id")]
    pub reference: Option<String>,
    /// When it was discovered, such as "2026-03-29 14:30"
    #[arg(long, value_name = "MOMENT", value_parser = moment, requires = "id")]
    pub discovered: Option<Millis>,
    /// When the request to a holder went out, such as "ris.example=2026-03-29 15:00"
    #[arg(long, value_name = "HOLDER=MOMENT", value_parser = sent, requires = "id")]
    pub sent: Vec<(String, Millis)>,
    /// The address of its file, if no copy saw that; may be repeated
    #[arg(long, value_name = "URL", requires = "id", conflicts_with_all = ["offline", "close"])]
    pub file: Vec<String>,
    /// Stop following it, wherever the resource is
    #[arg(long, requires = "id")]
    pub close: bool,
    /// Give the case as it stands, without any request
    #[arg(long)]
    pub offline: bool,
    #[command(flatten)]
    pub reach: Reach,
}

fn moment(text: &str) -> Result<Millis, &'static str> {
    let moment = moment_of(text.trim()).ok_or("expected a day and a time, such as \"2026-03-29 14:30\"")?;
    if moment > SystemClock.now() { Err("that moment lies ahead; times are those of Amsterdam") } else { Ok(moment) }
}

fn sent(text: &str) -> Result<(String, Millis), &'static str> {
    let (holder, at) = text.rsplit_once('=').ok_or("expected a holder, '=' and a moment")?;
    Ok((holder.trim().to_owned(), moment(at)?))
}
