//! Why a watch cannot start, or cannot keep what it has seen.

use std::io;
use std::path::PathBuf;

use ori_import::feed_list::ListError;
use ori_text::{Explanation, Lang};

use crate::error::Error;

pub enum WatchError {
    List(ListError),
    Config { file: String, line: usize, cause: String },
    BadWebhook,
    AlreadyRunning,
    StateDamaged(PathBuf),
    StateNewer(PathBuf),
    Write(PathBuf, io::Error),
}

impl From<WatchError> for Error {
    fn from(error: WatchError) -> Self {
        Self::Watch(error)
    }
}

impl WatchError {
    pub fn code(&self) -> &'static str {
        match self {
            Self::List(_) => "bad_file",
            Self::Config { .. } | Self::BadWebhook => "bad_config",
            Self::AlreadyRunning => "cache_locked",
            Self::StateDamaged(_) => "cache_damaged",
            Self::StateNewer(_) => "cache_newer",
            Self::Write(..) => "output",
        }
    }

    pub fn explain(&self, lang: Lang) -> Explanation {
        let shown = |path: &PathBuf| path.display().to_string();
        let (cause, advice) = match self {
            Self::List(error) => return lang.explain_list(*error),
            Self::Config { file, line, cause } => {
                (lang.watch_config_wrong(cause.as_str(), file.as_str(), line.to_string()), lang.watch_config_advice())
            }
            Self::BadWebhook => (lang.watch_bad_webhook(), lang.watch_config_advice()),
            Self::AlreadyRunning => (lang.watch_running(), lang.watch_running_advice()),
            Self::StateDamaged(path) => (lang.watch_state_damaged(shown(path)), lang.watch_state_advice()),
            Self::StateNewer(path) => (lang.watch_state_newer(shown(path)), lang.watch_state_advice()),
            Self::Write(path, error) => {
                (lang.watch_cannot_write(error.to_string(), shown(path)), lang.watch_cannot_write_advice())
            }
        };
        Explanation { cause, advice }
    }
}
