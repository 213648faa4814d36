//! The general options, with their defaults filled in.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use clap::ValueEnum;
use ori_engine::query::STALE_AFTER;
use ori_feed::Millis;
use ori_native::{Client, Limits, SqliteStore};
use ori_text::Lang;

use crate::arguments::{Format, General};
use crate::clock::millis;

#[derive(Clone)]
pub struct Context {
    pub lang: Lang,
    pub format: Format,
    /// Only on request: after `export > file` an error object would pass for the export.
    pub errors_as_json: bool,
    /// None for standard output.
    pub output: Option<PathBuf>,
    pub delimiter: u8,
    pub cache: PathBuf,
    pub store: SqliteStore,
    /// The first of `organisations`.
    pub organisation: Option<String>,
    organisations: Vec<String>,
    pub stale_after: Millis,
    /// It was given, and goes before a configured one.
    pub has_own_stale_after: bool,
    pub timeout: Option<Duration>,
    pub quiet: bool,
    pub verbose: bool,
    /// Of the addresses on the command line, which may be private ones.
    pub typed_hosts: Rc<RefCell<Vec<String>>>,
}

impl Context {
    pub fn new(general: General, usual_format: Format) -> Self {
        let General { format, output, delimiter, cache, organisation, stale_after, timeout, lang, quiet, verbose } =
            general;
        let by_extension = || Format::from_str(output.as_ref()?.extension()?.to_str()?, true).ok();
        // Not the system's cache folder, which gets emptied: a ledger cannot be fetched again.
        let cache = cache.unwrap_or_else(|| dirs::data_local_dir().unwrap_or_default().join("ori-inspector"));
        let organisations = Vec::from_iter(organisation.iter().map(|code| code.trim().to_owned()));
        Self {
            lang: lang.or_else(|| Lang::from_tag(&sys_locale::get_locale()?)).unwrap_or(Lang::En),
            errors_as_json: format == Some(Format::Json),
            format: format.or_else(by_extension).unwrap_or(usual_format),
            output: output.filter(|path| path.as_os_str() != "-"),
            delimiter,
            store: SqliteStore::new(&cache),
            cache,
            organisation: organisations.first().cloned(),
            organisations,
            stale_after: stale_after.map_or(STALE_AFTER, millis),
            has_own_stale_after: stale_after.is_some(),
            timeout,
            quiet,
            verbose,
            typed_hosts: Rc::default(),
        }
    }

    /// One for each `--organisation`, or just this one.
    pub fn for_each_organisation(&self) -> Vec<Self> {
        let narrowed = |asked: &String| Self { organisation: Some(asked.clone()), ..self.clone() };
        if self.organisations.is_empty() {
            vec![self.clone()]
        } else {
            self.organisations.iter().map(narrowed).collect()
        }
    }

    pub fn client(&self) -> Client {
        let usual = Limits::default();
        Client::new(self.timeout.map_or(usual, |stall| Limits { stall, total: 10 * stall, ..usual }))
    }
}
