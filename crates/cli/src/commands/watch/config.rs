//! The file of `--config`. Whatever is wrong in it is refused with its line.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use lettre::message::Mailbox;
use ori_engine::check::Level;
use ori_import::UserFile;
use ori_text::Lang;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::WatchError;
use crate::arguments::duration;
use crate::error::Error;

const PASSWORD_VARIABLE: &str = "ORI_INSPECTOR_SMTP_PASSWORD";

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    interval: Option<Time>,
    check_interval: Option<Time>,
    stale_after: Option<Time>,
    alert_on: Option<Level>,
    #[serde(default)]
    screen: bool,
    site: Option<PathBuf>,
    webhook_file: Option<Spanned<PathBuf>>,
    mail: Option<Spanned<MailSection>>,
    #[serde(default)]
    recipients: Vec<Spanned<Recipient>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct MailSection {
    host: Spanned<String>,
    port: Option<u16>,
    #[serde(default)]
    security: Security,
    #[serde(deserialize_with = "mailbox")]
    from: Mailbox,
    username: Option<Spanned<String>>,
    password_file: Option<Spanned<PathBuf>>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Security {
    #[default]
    Starttls,
    Tls,
    None,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipient {
    #[serde(deserialize_with = "mailbox")]
    pub to: Mailbox,
    #[serde(default, deserialize_with = "language")]
    pub lang: Option<Lang>,
    /// Codes or names. None for all.
    pub organisations: Option<Vec<String>>,
}

struct Time(Duration);

#[derive(Default)]
pub struct Config {
    pub interval: Option<Duration>,
    pub check_interval: Option<Duration>,
    pub stale_after: Option<Duration>,
    pub alert_on: Option<Level>,
    pub screen: bool,
    pub site: Option<PathBuf>,
    pub webhook: Option<String>,
    pub mail: Option<Mail>,
}

pub struct Mail {
    pub host: String,
    pub port: Option<u16>,
    pub security: Security,
    pub from: Mailbox,
    /// The user's name and password.
    pub login: Option<(String, String)>,
    pub recipients: Vec<Recipient>,
}

/// Where in the text, and what.
type Mistake = (usize, String);

impl Config {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let name = path.display().to_string();
        let bytes = fs::read(path).map_err(|error| Error::Input(name.clone(), error))?;
        let text = match UserFile::read(&bytes) {
            UserFile::Text(text) => text,
            _ => return Err(WatchError::Config { file: name, line: 1, cause: "expected TOML, as text".into() }.into()),
        };
        Self::parse(&text, path.parent().unwrap_or(path)).map_err(|(offset, cause)| {
            let line = text[..offset.min(text.len())].matches('\n').count() + 1;
            WatchError::Config { file: name, line, cause }.into()
        })
    }

    /// Paths count from `folder`.
    fn parse(text: &str, folder: &Path) -> Result<Self, Mistake> {
        // Only the message: the whole error quotes the line, in which someone may have put a password.
        let file: File = toml::from_str(text)
            .map_err(|error| (error.span().map_or(0, |span| span.start), error.message().to_owned()))?;
        let mail = match (file.mail, file.recipients.first()) {
            (Some(mail), Some(_)) => Some(Mail::of(mail.into_inner(), file.recipients, folder)?),
            (Some(mail), None) => return Err((mail.span().start, "[mail] needs at least one [[recipients]]".into())),
            (None, Some(first)) => return Err((first.span().start, "[[recipients]] needs a [mail] section".into())),
            (None, None) => None,
        };
        Ok(Self {
            interval: file.interval.map(|time| time.0),
            check_interval: file.check_interval.map(|time| time.0),
            stale_after: file.stale_after.map(|time| time.0),
            alert_on: file.alert_on,
            screen: file.screen,
            site: file.site.map(|site| folder.join(site)),
            webhook: file.webhook_file.map(|path| secret_in(&path, folder)).transpose()?,
            mail,
        })
    }
}

impl Mail {
    fn of(section: MailSection, recipients: Vec<Spanned<Recipient>>, folder: &Path) -> Result<Self, Mistake> {
        let MailSection { host, port, security, from, username, password_file } = section;
        let is_loopback = match url::Host::parse(host.get_ref()) {
            Ok(url::Host::Domain(name)) => name == "localhost",
            Ok(url::Host::Ipv4(address)) => address.is_loopback(),
            Ok(url::Host::Ipv6(address)) => address.is_loopback(),
            Err(_) => {
                return Err((host.span().start, "expected a host's name alone; the port has its own line".into()));
            }
        };
        let login = match (username, &password_file) {
            (None, None) => None,
            (None, Some(path)) => return Err((path.span().start, "a password needs a `username`".into())),
            (Some(name), _) if security == Security::None && !is_loopback => {
                return Err((name.span().start, "a password is not sent without encryption".into()));
            }
            (Some(name), Some(path)) => Some((name.into_inner(), secret_in(path, folder)?)),
            (Some(name), None) => {
                let lacking =
                    |_| (name.span().start, format!("give its password in `password-file` or {PASSWORD_VARIABLE}"));
                let password = std::env::var(PASSWORD_VARIABLE).map_err(lacking)?;
                Some((name.into_inner(), password))
            }
        };
        for (place, recipient) in recipients.iter().enumerate() {
            let Recipient { to, organisations, .. } = recipient.get_ref();
            if organisations.as_ref().is_some_and(Vec::is_empty) {
                return Err((recipient.span().start, "`organisations` is empty; leave it out to mean all".into()));
            }
            if recipients[..place].iter().any(|earlier| earlier.get_ref().to.email == to.email) {
                return Err((recipient.span().start, format!("{} is listed twice", to.email)));
            }
        }
        let recipients = recipients.into_iter().map(Spanned::into_inner).collect();
        Ok(Self { host: host.into_inner(), port, security, from, login, recipients })
    }
}

fn secret_in(path: &Spanned<PathBuf>, folder: &Path) -> Result<String, Mistake> {
    // Not the path either, since someone may have put the secret itself there.
    let bytes = fs::read(folder.join(path.get_ref()))
        .map_err(|error| (path.span().start, format!("that file cannot be read: {error}")))?;
    match UserFile::read(&bytes) {
        UserFile::Text(text) if !text.trim().is_empty() => Ok(text.trim_end_matches(['\r', '\n']).to_owned()),
        _ => Err((path.span().start, "that file holds no text".into())),
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        duration(&String::deserialize(deserializer)?, "").map(Self).map_err(D::Error::custom)
    }
}

fn mailbox<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Mailbox, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(|_| D::Error::custom("expected one mail address"))
}

fn language<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Lang>, D::Error> {
    let tag = String::deserialize(deserializer)?;
    Lang::from_tag(&tag).map(Some).ok_or_else(|| D::Error::custom("expected \"nl\" or \"en\""))
}
