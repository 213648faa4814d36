//! Progress on standard error: a bar on a terminal, and now and then a line in a log.

use std::cell::Cell;
use std::time::{Duration, Instant};

use console::Term;
use indicatif::{ProgressBar, ProgressStyle};
use ori_engine::{Activity, Clock, Fault, Status};
use ori_feed::{Millis, PageKind};

use crate::clock::SystemClock;
use crate::context::Context;
use crate::error::explain_fault;
use crate::output::{tell, terminal_width};

const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// Clears its line when dropped.
pub struct Progress<'a> {
    context: &'a Context,
    bar: ProgressBar,
    last_logged: Cell<Instant>,
}

impl<'a> Progress<'a> {
    pub fn start(context: &'a Context, doing: String) -> Self {
        let bar = if context.quiet || context.verbose { ProgressBar::hidden() } else { ProgressBar::new_spinner() };
        let progress = Self { context, bar, last_logged: Cell::new(Instant::now()) };
        progress.draw(doing, None);
        progress.bar.enable_steady_tick(Duration::from_millis(120));
        progress
    }

    pub fn show(&self, status: &Status) {
        let lang = self.context.lang;
        let records = status.counts.map_or(0, |counts| counts.records);
        match &status.activity {
            Activity::Idle | Activity::Paused | Activity::Connecting => self.draw(lang.cli_connecting(), None),
            Activity::UpToDate | Activity::EndedEarly => self.draw(lang.cli_waiting(), None),
            Activity::Checking { requests } => self.report(lang.checking(*requests), None),
            Activity::Examining => self.report(lang.cli_examining(), None),
            Activity::Repairing => self.report(lang.activity_repairing(), None),
            Activity::Erasing => self.report(lang.cli_erasing(), None),
            Activity::Reading { kind: PageKind::Snapshot, .. } => self.report(lang.cli_reading_snapshot(records), None),
            Activity::Reading { kind: PageKind::Feed, time_left } => {
                let doing = match time_left.filter(|left| *left >= 1000) {
                    Some(left) => lang.cli_reading_with_time(records, lang.duration(left)),
                    None => lang.cli_reading(records),
                };
                self.report(doing, status.position.zip(status.head));
            }
            Activity::Stopped { fault, retry_at: Some(moment) } => self.report_retry(fault, *moment),
            Activity::Stopped { retry_at: None, .. } => {}
        }
    }

    /// Takes the bar off the screen while something else is printed.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    fn report_retry(&self, fault: &Fault, moment: Millis) {
        let lang = self.context.lang;
        let wait = lang.duration((moment - SystemClock.now()).max(500) + 500);
        if !self.context.quiet {
            self.aside(|| tell(&lang.cli_retrying(explain_fault(fault, self.context).cause, wait)));
        }
        self.draw(lang.cli_connecting(), None);
    }

    pub fn report(&self, doing: String, done_of: Option<(u64, u64)>) {
        if self.bar.is_hidden() && !self.context.quiet && self.last_logged.get().elapsed() >= LOG_INTERVAL {
            self.last_logged.set(Instant::now());
            tell(&doing);
        }
        self.draw(doing, done_of);
    }

    fn draw(&self, doing: String, done_of: Option<(u64, u64)>) {
        let template = match done_of {
            None => "{spinner} {wide_msg}",
            Some(_) if terminal_width(&Term::stderr()).is_some_and(|width| width < 80) => "{percent:>3}% {wide_msg}",
            Some(_) => "{bar:20} {percent:>3}% {wide_msg}",
        };
        self.bar.set_style(ProgressStyle::with_template(template).expect("the templates above are valid"));
        if let Some((done, total)) = done_of {
            self.bar.update(|state| {
                state.set_len(total);
                state.set_pos(done);
            });
        }
        self.bar.set_message(doing);
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
