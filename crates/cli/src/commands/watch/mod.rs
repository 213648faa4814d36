//! `watch`: a list of feeds, kept current unattended.

mod channels;
mod config;
mod error;
mod files;
mod publisher;

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use ori_engine::check::Level;
use ori_engine::watch::{Host, Rounds, Settings, Watcher};
use ori_engine::{CopyId, Entered, StoreError};
use ori_feed::Address;
use ori_import::feed_list::{Entry, FeedList};
use ori_native::{Client, SqliteStore};
use url::Url;

use self::channels::Channel;
use self::config::Config;
pub use self::error::WatchError;
use self::files::{StateFile, make_site_folder};
use self::publisher::Publisher;
use super::Ending;
use crate::arguments::{Format, WatchOptions};
use crate::clock::{SystemClock, millis};
use crate::context::Context;
use crate::error::Error;
use crate::input::{names_file, read_file};
use crate::interrupt::unless_stopped;
use crate::output::{Destination, pretty_json, tell};
use crate::reader::Processes;

const INTERVAL: Duration = Duration::from_secs(15 * 60);
const CHECK_INTERVAL: Duration = Duration::from_secs(24 * 3600);

/// What the engine needs of this computer.
pub struct Machine<'a> {
    store: &'a SqliteStore,
    client: Client,
    /// The user's own list may name private hosts.
    listed_hosts: HashSet<String>,
    reader: Option<Processes>,
}

impl Host for Machine<'_> {
    type Store = SqliteStore;
    type Http = Client;
    type Clock = SystemClock;
    type Reader = Processes;

    fn store(&self) -> &SqliteStore {
        self.store
    }

    fn clock(&self) -> &SystemClock {
        &SystemClock
    }

    fn http(&self, entered: &Entered) -> Client {
        let is_vouched_for = |host: &&str| entered.by_hand || self.listed_hosts.contains(*host);
        self.client.with_typed_host(entered.address.host_str().filter(is_vouched_for))
    }

    fn reader(&self) -> Option<&Processes> {
        self.reader.as_ref()
    }

    fn lock(&self, copy: &CopyId) -> Result<(), StoreError> {
        self.store.lock(copy)
    }

    fn unlock(&self, copy: &CopyId) {
        self.store.unlock(copy);
    }

    fn salt(&self) -> u64 {
        fastrand::u64(..)
    }
}

pub async fn run(context: &Context, options: &WatchOptions) -> Result<Ending, Error> {
    let config = options.config.as_deref().map_or(Ok(Config::default()), Config::read)?;
    let (list, list_name) = read_list(context, &options.list)?;
    let webhook = options.webhook.as_ref().or(config.webhook.as_ref()).map(|text| webhook_at(text)).transpose()?;
    let site = options.site.as_deref().or(config.site.as_deref());
    site.map(make_site_folder).transpose()?;
    // With --once the result is one document, which says all that the round's alerts would.
    let result = (options.once && (context.format == Format::Json || context.output.is_some()))
        .then(|| Destination::open(context))
        .transpose()?;

    let mut channels = Vec::from_iter(result.is_none().then_some(Channel::StandardOutput));
    channels.extend(webhook.as_ref().map(Channel::Webhook));
    channels.extend(config.mail.iter().flat_map(|mail| mail.recipients.iter().map(move |to| Channel::Mail(mail, to))));
    let (state_file, mut state) = StateFile::open(&context.cache, &list_name)?;
    let names = channels.iter().chain([&Channel::StandardOutput]).map(Channel::name);
    state.set_channels(&Vec::from_iter(names));

    // Every feed that hangs keeps its files open.
    #[cfg(unix)]
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let hosts = list.iter().filter_map(|entry| Some(Address::parse(&entry.address).ok()?.url().host_str()?.to_owned()));
    let machine = Machine {
        store: &context.store,
        client: context.client(),
        listed_hosts: hosts.collect(),
        reader: (options.screen || config.screen).then(Processes::usual).transpose()?,
    };
    let watcher = Watcher::new(&machine, settings(context, options, &config), state);
    let (failure, has_matched_recipients) = Default::default();
    let publisher =
        Publisher { context, watcher: &watcher, state_file, site, channels, failure, has_matched_recipients };

    let publish = async || {
        publisher.publish().await;
        if let Some(error) = publisher.failure.borrow().as_ref().filter(|_| !options.once) {
            tell(&context.lang.cli_error(error.explain(context.lang).cause));
        }
    };
    let rounds = if options.once { Rounds::One } else { Rounds::Endless };
    if let Err(stopped) = unless_stopped(Box::pin(watcher.run(&list, rounds, publish))).await {
        watcher.erase_leftovers().await;
        publisher.save();
        return if options.once { Err(stopped) } else { Ok(Ending::Well) };
    }
    if let Some(result) = result {
        write_result(context, &publisher, result)?;
    }
    match publisher.failure.take() {
        Some(error) => Err(error.into()),
        None if watcher.state().open_alerts().next().is_some() => Ok(Ending::Faulty),
        None => Ok(Ending::Well),
    }
}

/// The round's alerts as a post has them, with those that are open and how each organisation stands.
fn write_result(context: &Context, publisher: &Publisher, destination: Destination) -> Result<(), Error> {
    use ori_report::watch::{alerts, status_json};
    let (lang, watcher, name) = (context.lang, publisher.watcher, Channel::StandardOutput.name());
    let events = watcher.state().waiting(&name);
    let mut result = status_json(&watcher.board(), lang);
    let mut post = alerts::post(&events, lang);
    result["open"] = watcher.state().open_alerts().map(|event| alerts::json(event, lang)).collect();
    result["alerts"] = post["alerts"].take();
    result["text"] = post["text"].take();
    destination.finish_with(&pretty_json(&result))?;
    watcher.state().delivered(&name, &events);
    publisher.save();
    Ok(())
}

fn settings(context: &Context, options: &WatchOptions, config: &Config) -> Settings {
    let configured = config.stale_after.filter(|_| !context.has_own_stale_after);
    Settings {
        interval: millis(options.interval.or(config.interval).unwrap_or(INTERVAL)),
        check_interval: millis(options.check_interval.or(config.check_interval).unwrap_or(CHECK_INTERVAL)),
        stale_after: configured.map_or(context.stale_after, millis),
        alert_level: config.alert_on.unwrap_or(Level::Error),
    }
}

/// Also gives what tells this list from others.
fn read_list(context: &Context, given: &str) -> Result<(Vec<Entry>, String), Error> {
    let (mut entries, name) = if names_file(given) {
        let FeedList { entries, skipped } = FeedList::read(&read_file(given)?.1).map_err(WatchError::List)?;
        if !skipped.is_empty() {
            tell(&context.lang.watch_rows_skipped(context.lang.first_few(skipped.iter().map(u32::to_string), 10)));
        }
        // Not through links, since the file that one points to may be swapped for a new one.
        (entries, std::path::absolute(given).unwrap_or(Path::new(given).into()).display().to_string())
    } else {
        let address = Address::parse(given).map_err(Error::Address)?;
        (vec![Entry { address: given.trim().to_owned(), only: None }], address.url().to_string())
    };
    let Some(only) = &context.organisation else { return Ok((entries, name)) };
    entries.iter_mut().filter(|entry| entry.only.is_none()).for_each(|entry| entry.only = Some(only.clone()));
    Ok((entries, format!("{name} {only}")))
}

fn webhook_at(text: &str) -> Result<Url, WatchError> {
    Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https")).ok_or(WatchError::BadWebhook)
}
