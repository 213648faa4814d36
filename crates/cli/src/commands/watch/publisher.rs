//! After a round: the state is stored first, so that a kill may repeat an alert and never lose one.

use std::cell::{Cell, RefCell};
use std::path::Path;

use futures::{StreamExt, stream};
use ori_engine::organisations_called;
use ori_engine::watch::{Board, Watcher};
use ori_text::feed_name;

use super::channels::Channel;
use super::files::{StateFile, write_site};
use super::{Machine, WatchError};
use crate::context::Context;
use crate::output::tell;

/// In one post or mail.
const MOST_ALERTS: usize = 200;
/// A mail server takes only so many connections from one client.
const DELIVERIES_AT_ONCE: usize = 4;
const MOST_FEEDS_NAMED: usize = 5;

pub struct Publisher<'a> {
    pub context: &'a Context,
    pub watcher: &'a Watcher<'a, Machine<'a>>,
    pub state_file: StateFile,
    pub site: Option<&'a Path>,
    pub channels: Vec<Channel<'a>>,
    /// Of the latest publication.
    pub failure: RefCell<Option<WatchError>>,
    pub has_matched_recipients: Cell<bool>,
}

impl Publisher<'_> {
    /// A full disk keeps no alert from going out.
    pub async fn publish(&self) {
        self.failure.take();
        self.save();
        // Before delivery too, which may hang.
        self.write_site();
        let waited = self.watcher.state().undelivered();
        stream::iter(&self.channels).for_each_concurrent(DELIVERIES_AT_ONCE, |channel| self.deliver(channel)).await;
        if waited > 0 {
            self.save();
            self.write_site();
        }
        let board = self.watcher.board();
        self.warn_of_unmatched_recipients(&board);
        if !self.context.quiet {
            self.tell_totals(&board);
        }
    }

    pub fn save(&self) {
        self.note(self.state_file.save(&self.watcher.state()));
    }

    fn note(&self, outcome: Result<(), WatchError>) {
        if let Err(error) = outcome {
            self.failure.borrow_mut().get_or_insert(error);
        }
    }

    fn write_site(&self) {
        if let Some(folder) = self.site {
            let files = ori_report::watch::site(&self.watcher.board(), self.context.lang);
            self.note(write_site(folder, &files));
        }
    }

    async fn deliver(&self, channel: &Channel<'_>) {
        let (name, lang) = (channel.name(), self.context.lang);
        let waiting = self.watcher.state().waiting(&name);
        let (own, others): (Vec<_>, Vec<_>) = waiting.into_iter().partition(|event| channel.is_for(&event.alert));
        self.watcher.state().delivered(&name, &others);
        for events in own.chunks(MOST_ALERTS) {
            if let Err(cause) = channel.send(events, self.context).await {
                let to = if matches!(channel, Channel::Webhook(_)) { lang.watch_the_webhook() } else { name };
                return tell(&lang.watch_undelivered(cause, to));
            }
            self.watcher.state().delivered(&name, events);
            self.save();
        }
    }

    /// A mistyped organisation would cost its recipient every alert. That shows once all feeds have been visited.
    fn warn_of_unmatched_recipients(&self, board: &Board) {
        if board.feeds.iter().any(|feed| feed.is_up.is_none()) || self.has_matched_recipients.replace(true) {
            return;
        }
        let watched = Vec::from_iter(board.rows.iter().filter_map(|row| row.organisation.clone()));
        for channel in &self.channels {
            let Channel::Mail(_, recipient) = channel else { continue };
            let wanted = recipient.organisations.iter().flatten();
            for wanted in wanted.filter(|wanted| organisations_called(&watched, wanted).is_empty()) {
                tell(&self.context.lang.watch_unmatched(wanted.as_str(), channel.name()));
            }
        }
    }

    fn tell_totals(&self, board: &Board) {
        let lang = self.context.lang;
        tell(&lang.watch_round(lang.watch_open_alerts(board.open_alerts.len()), lang.watch_feeds(board.feeds.len())));
        let failing = Vec::from_iter(board.feeds.iter().filter(|feed| feed.is_up == Some(false)));
        if !failing.is_empty() {
            let names = failing.iter().map(|feed| feed_name(&feed.feed_url));
            tell(&lang.watch_failing_once(lang.first_few(names, MOST_FEEDS_NAMED)));
        }
    }
}
