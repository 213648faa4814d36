//! Why a job could not be done: a code for scripts, and words for people.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use ori_dossier::Refusal;
use ori_engine::backup::{BackupError, Loss};
use ori_engine::chain::TraceError;
use ori_engine::compare::CompareError;
use ori_engine::screen::ScreenError;
use ori_engine::{Fault, StoreError};
use ori_feed::{AddressError, Failure, Millis, Organisation, Outcome, SavedError, Service, Step};
use ori_report::BaselineError;
use ori_text::{Explanation, Lang};
use serde_json::{Value, json};

use crate::clock::millis;
use crate::commands::{CaseError, WatchError};
use crate::context::Context;

pub enum Error {
    Address(AddressError),
    NotDiscovered {
        failure: Failure,
        steps: Vec<Step>,
    },
    SeveralFeeds(Vec<Service>),
    UnknownOrganisation {
        asked: String,
        similar: Vec<Organisation>,
        is_ambiguous: bool,
    },
    /// The feed only lists organisations, and records were asked for.
    OrganisationNeeded,
    NoCopy,
    Fault(Fault),
    Interrupted,
    Input(String, io::Error),
    Saved(SavedError),
    Baseline(BaselineError),
    Trace(TraceError),
    Compare(CompareError),
    SnapshotOfFile,
    Screen(ScreenError),
    Case(CaseError),
    Watch(WatchError),
    NoTesseract,
    /// An option for a feed was given with files.
    ScreenNeedsFeed,
    NoFiles,
    Backup(BackupError),
    BackupFileNeeded,
    Dossier(Refusal),
    /// Restoring would lose something of the copy with this name.
    CopyKnowsMore {
        name: String,
        made_at: Millis,
        loss: Loss,
    },
    /// With those that the command can write.
    WrongFormat(Vec<String>),
    Output(io::Error),
    /// The format cannot be written to a terminal, or as a stream.
    FileNeeded,
    NoSite(Vec<PathBuf>),
    HostListNeeded,
    Listen(SocketAddr, io::Error),
    Demo(io::Error),
}

impl<T: Into<Fault>> From<T> for Error {
    fn from(fault: T) -> Self {
        Self::Fault(fault.into())
    }
}

impl Error {
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    /// Scripts depend on these.
    fn code(&self) -> &'static str {
        match self {
            Self::Trace(TraceError::Fault(fault)) | Self::Compare(CompareError::Feed(_, fault)) => {
                Self::Fault(fault.clone()).code()
            }
            Self::Trace(TraceError::Unknown(_)) => "unknown_resource",
            Self::Trace(TraceError::Ambiguous(_)) => "ambiguous_resource",
            Self::Trace(TraceError::NotRetracted(..)) => "not_retracted",
            Self::Compare(CompareError::NothingShared(_)) => "nothing_shared",
            Self::Address(_) | Self::Trace(TraceError::Address(_)) | Self::Compare(CompareError::Address(_)) => {
                "bad_address"
            }
            Self::NotDiscovered { failure, .. } | Self::Fault(Fault::Feed(failure)) => failure_code(failure),
            Self::SeveralFeeds(_) => "several_feeds",
            Self::UnknownOrganisation { .. } => "unknown_organisation",
            Self::OrganisationNeeded
            | Self::Trace(TraceError::OrganisationNeeded)
            | Self::Compare(CompareError::OrganisationNeeded) => "organisation_needed",
            Self::Screen(ScreenError::Store(error)) => Self::from(error.clone()).code(),
            Self::Screen(ScreenError::Ambiguous(_)) => "ambiguous_resource",
            Self::Screen(_) => "unknown_resource",
            Self::Case(error) => error.code(),
            Self::Watch(error) => error.code(),
            Self::NoTesseract => "no_tesseract",
            Self::ScreenNeedsFeed => "usage",
            Self::NoFiles => "input",
            Self::NoCopy => "no_copy",
            Self::Backup(BackupError::Store(error)) => Self::from(error.clone()).code(),
            Self::Backup(BackupError::Foreign) => "backup_foreign",
            Self::Backup(BackupError::Newer) => "backup_newer",
            Self::Backup(BackupError::CutOff | BackupError::Damaged) => "backup_damaged",
            Self::Backup(BackupError::File(_)) => "backup_file",
            Self::Backup(BackupError::CopyChanged) => "copy_changed",
            Self::Dossier(Refusal::Foreign | Refusal::Several) => "dossier_foreign",
            Self::Dossier(Refusal::Damaged | Refusal::Locked) => "dossier_unreadable",
            Self::Dossier(Refusal::TooLarge) => "dossier_too_large",
            Self::Dossier(Refusal::Newer) => "dossier_newer",
            Self::CopyKnowsMore { .. } => "copy_knows_more",
            Self::Fault(Fault::Store(StoreError::Full)) => "cache_full",
            Self::Fault(Fault::Store(StoreError::ReadOnly)) => "cache_read_only",
            Self::Fault(Fault::Store(StoreError::Locked)) => "cache_locked",
            Self::Fault(Fault::Store(StoreError::NewerFormat)) => "cache_newer",
            Self::Fault(Fault::Store(StoreError::Damaged(_) | StoreError::HalfRestored)) => "cache_damaged",
            Self::Fault(Fault::Store(StoreError::Unavailable(_))) => "cache_unavailable",
            Self::Fault(Fault::CursorLoops | Fault::EndlessEmptyPages) => "cursor_loops",
            Self::Fault(Fault::CursorsRefused) => "cursors_refused",
            Self::Fault(Fault::AnswerOutdated) => "answer_outdated",
            Self::Fault(Fault::NotImported) => "not_imported",
            Self::Fault(Fault::Restarted) => "feed_restarted",
            Self::Fault(Fault::Moved(_)) => "feed_moved",
            Self::Fault(Fault::VeryLarge { .. }) => "very_large",
            Self::Interrupted => "interrupted",
            Self::Output(_) => "output",
            Self::Baseline(BaselineError::OtherFeed(_)) => "baseline_other_feed",
            Self::Baseline(_) => "bad_baseline",
            Self::Input(..) => "input",
            Self::Saved(_) | Self::Compare(CompareError::File(..)) => "bad_file",
            Self::FileNeeded
            | Self::BackupFileNeeded
            | Self::HostListNeeded
            | Self::WrongFormat(_)
            | Self::SnapshotOfFile
            | Self::Compare(CompareError::SameCopy) => "usage",
            Self::NoSite(_) => "no_site",
            Self::Listen(..) | Self::Demo(_) => "cannot_serve",
        }
    }

    fn explain(&self, context: &Context) -> Explanation {
        let lang = context.lang;
        let (cause, advice) = match self {
            Self::Address(error) => return lang.explain_address(*error),
            Self::NotDiscovered { failure, .. } => return explain_fault(&failure.clone().into(), context),
            Self::Fault(fault) | Self::Trace(TraceError::Fault(fault)) => return explain_fault(fault, context),
            Self::Compare(error @ CompareError::Feed(_, fault)) => {
                (lang.explain_compare(error).cause, explain_fault(fault, context).advice)
            }
            Self::SeveralFeeds(feeds) => (lang.cli_several_feeds(feeds.len()), lang.cli_several_feeds_advice()),
            Self::UnknownOrganisation { asked, is_ambiguous: true, .. } => {
                (lang.ambiguous_organisation(asked.as_str()), lang.cli_organisation_advice())
            }
            Self::UnknownOrganisation { asked, .. } => {
                (lang.unknown_organisation(asked.as_str()), lang.cli_organisation_advice())
            }
            Self::OrganisationNeeded
            | Self::Trace(TraceError::OrganisationNeeded)
            | Self::Compare(CompareError::OrganisationNeeded) => (lang.source_needed(), lang.cli_organisation_advice()),
            Self::Trace(error) => return lang.explain_trace(error),
            Self::Compare(error) => return lang.explain_compare(error),
            Self::SnapshotOfFile => (lang.cli_snapshot_needs_feed(), lang.cli_snapshot_needs_feed_advice()),
            Self::Backup(BackupError::Store(error)) => return explain_fault(&error.clone().into(), context),
            Self::Backup(error) => return lang.explain_backup(error),
            Self::Dossier(refusal) => return lang.explain_dossier(*refusal),
            Self::BackupFileNeeded => (lang.cli_backup_file_needed(), lang.cli_file_needed_advice()),
            Self::CopyKnowsMore { name, made_at, loss } => {
                (lang.loss_cause(name, *made_at, *loss), lang.cli_restore_replace_advice())
            }
            Self::Screen(ScreenError::Store(error)) => return explain_fault(&error.clone().into(), context),
            Self::Screen(error) => return lang.explain_screen(error),
            Self::Case(error) => return error.explain(lang),
            Self::Watch(error) => return error.explain(lang),
            Self::NoTesseract => (lang.cli_no_tesseract(), lang.cli_no_tesseract_advice()),
            Self::ScreenNeedsFeed => (lang.cli_screen_needs_feed(), lang.cli_screen_needs_feed_advice()),
            Self::NoFiles => (lang.cli_no_files(), lang.cli_no_files_advice()),
            Self::NoCopy => (lang.cli_no_copy(), lang.cli_no_copy_advice()),
            Self::Interrupted => (lang.cli_interrupted(), lang.cli_interrupted_advice()),
            Self::Output(error) => match &context.output {
                Some(path) => (lang.cli_file_failed(error.to_string(), shown(path)), lang.cli_file_failed_advice()),
                None => (lang.cli_output_failed(error.to_string()), lang.cli_file_needed_advice()),
            },
            Self::Input(name, error) => {
                (lang.cli_unreadable_file(error.to_string(), name.as_str()), lang.cli_unreadable_file_advice())
            }
            Self::Baseline(BaselineError::NotJson(line, column)) => {
                (lang.baseline_not_json(column.to_string(), line.to_string()), lang.baseline_advice())
            }
            Self::Baseline(BaselineError::NoReport) => (lang.baseline_no_report(), lang.baseline_advice()),
            Self::Baseline(BaselineError::OtherFeed(scopes)) => {
                let [then, now] = scopes.clone().map(|scope| scope.unwrap_or_else(|| lang.baseline_saved_file()));
                (lang.baseline_other_feed(now, then), lang.baseline_other_feed_advice())
            }
            Self::Saved(error) => return lang.explain_saved(*error),
            Self::WrongFormat(others) => (lang.cli_wrong_format(), lang.cli_wrong_format_advice(others.join(", "))),
            Self::FileNeeded => (lang.cli_file_needed(), lang.cli_file_needed_advice()),
            Self::NoSite(folders) => (
                lang.cli_no_site(folders.iter().map(|path| shown(path)).collect::<Vec<_>>().join(", ")),
                lang.cli_no_site_advice(),
            ),
            Self::HostListNeeded => (lang.cli_host_list_needed(), lang.cli_host_list_needed_advice()),
            Self::Listen(address, error) => {
                (lang.cli_cannot_listen(address.to_string(), error.to_string()), lang.cli_cannot_listen_advice())
            }
            Self::Demo(error) => (lang.cli_demo_failed(error.to_string()), lang.cli_demo_failed_advice()),
        };
        Explanation { cause, advice }
    }

    pub fn lines(&self, context: &Context) -> Vec<String> {
        let (lang, Explanation { cause, advice }) = (context.lang, self.explain(context));
        let (heading, details): (_, Vec<String>) = match self {
            Self::NotDiscovered { steps, .. } => (
                Some(lang.cli_tried()),
                steps.iter().map(|step| format!("{}  {}", step.url, outcome(step, lang))).collect(),
            ),
            Self::SeveralFeeds(feeds) => (None, feeds.iter().map(|feed| candidate_line(feed, lang)).collect()),
            Self::UnknownOrganisation { similar, .. } if !similar.is_empty() => {
                let line =
                    |entry: &Organisation| format!("{}  {}", entry.code, entry.name.as_deref().unwrap_or_default());
                (Some(lang.cli_similar()), similar.iter().map(line).collect())
            }
            Self::Trace(TraceError::Ambiguous(keys)) | Self::Screen(ScreenError::Ambiguous(keys)) => {
                (None, keys.iter().map(ToString::to_string).collect())
            }
            _ => (None, Vec::new()),
        };
        let details = details.into_iter().map(|line| format!("  {line}"));
        [lang.cli_error(cause), advice].into_iter().chain(heading).chain(details).collect()
    }

    pub fn to_json(&self, context: &Context) -> Value {
        let Explanation { cause, advice } = self.explain(context);
        let mut error = json!({ "code": self.code(), "message": cause, "advice": advice });
        match self {
            Self::Trace(TraceError::Ambiguous(keys)) | Self::Screen(ScreenError::Ambiguous(keys)) => {
                error["keys"] = keys.iter().map(ToString::to_string).collect();
            }
            Self::UnknownOrganisation { similar, .. } => {
                let entry = |entry: &Organisation| json!({ "organisatiecode": entry.code, "naam": entry.name });
                error["organisaties"] = similar.iter().map(entry).collect();
            }
            Self::SeveralFeeds(feeds) => error["candidates"] = feeds.iter().map(candidate_json).collect(),
            Self::NotDiscovered { steps, .. } => {
                let step = |step: &Step| json!({ "url": step.url, "outcome": outcome(step, context.lang) });
                error["steps"] = steps.iter().map(step).collect();
            }
            _ => {}
        }
        if let Self::NotDiscovered { failure, .. } | Self::Fault(Fault::Feed(failure)) = self
            && let Failure::Status { status, .. } = failure
        {
            error["status"] = json!(status);
        }
        json!({ "error": error })
    }
}

/// The shared words, with the advice in terms of commands and options.
pub fn explain_fault(fault: &Fault, context: &Context) -> Explanation {
    let lang = context.lang;
    let Explanation { mut cause, advice } = lang.explain_fault(fault);
    if let (Fault::Feed(Failure::Stalled), Some(timeout)) = (fault, context.timeout) {
        cause = lang.cli_stalled(lang.duration(millis(timeout).max(1000)));
    }
    let advice = match fault {
        Fault::VeryLarge { .. } => lang.cli_very_large_advice(),
        Fault::Restarted | Fault::Moved(_) => lang.cli_restarted_advice(),
        Fault::Store(StoreError::Damaged(part)) if ["summary", "database"].contains(&part.as_str()) => {
            lang.cli_beyond_repair_advice()
        }
        Fault::Store(StoreError::Damaged(_)) => lang.cli_damaged_advice(),
        Fault::Store(StoreError::Locked) => format!("{advice} {}", lang.cli_locked_advice()),
        Fault::Store(_) => format!("{advice} {}", lang.cli_cache_is(shown(&context.cache))),
        _ => advice,
    };
    Explanation { cause, advice }
}

fn failure_code(failure: &Failure) -> &'static str {
    match failure {
        // All but the first happen only in a page.
        Failure::Unreachable
        | Failure::Offline
        | Failure::MixedContent
        | Failure::Cors
        | Failure::HostNotAllowed
        | Failure::RelayDown => "unreachable",
        Failure::Dns => "dns",
        Failure::Tls => "tls",
        Failure::TooManyRedirects => "too_many_redirects",
        Failure::PrivateAddress => "private_address",
        Failure::Stalled => "stalled",
        Failure::TooLarge | Failure::TooManyRecords => "too_large",
        Failure::CutOff => "cut_off",
        Failure::Status { .. } => "http_status",
        Failure::Html | Failure::NotJson => "not_json",
        Failure::OtherJson | Failure::NoCursor => "bad_answer",
        Failure::NoFeed => "no_feed",
        Failure::EventsApi => "events_api",
    }
}

fn outcome(step: &Step, lang: Lang) -> String {
    match &step.outcome {
        Outcome::Found { .. } => lang.cli_step_found(),
        Outcome::Refers(addresses) => lang.cli_step_refers(*addresses),
        Outcome::Failed(Failure::Status { status, .. }) => format!("HTTP {status}"),
        Outcome::Failed(failure) => failure_code(failure).replace('_', " "),
    }
}

fn candidate_line(feed: &Service, lang: Lang) -> String {
    let holds = match &feed.organisations[..] {
        [sole] => sole.name_or_code().to_owned(),
        all => lang.cli_organisations(all.len()),
    };
    format!("{}  {}, {holds}", feed.url, lang.role(feed.role))
}

fn candidate_json(feed: &Service) -> Value {
    let organisation = |entry: &Organisation| json!({ "organisatiecode": entry.code, "naam": entry.name });
    let organisations: Value = feed.organisations.iter().map(organisation).collect();
    json!({ "serviceUrl": feed.url, "feedUrl": feed.feed_url, "rol": feed.role, "organisaties": organisations })
}

fn shown(path: &std::path::Path) -> String {
    path.display().to_string()
}
