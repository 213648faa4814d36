//! Traces in words.

use ori_engine::chain::{
    Conclusion, Delays, Duty, Event, EventKind, Hop, HopOutcome, HopSource, Location, MOST_HOPS, PeriodTrace, Place,
    PlaceReason, PlaceResult, PublicPeriod, State, Trace, TraceError,
};
use ori_engine::check::printable;
use ori_engine::query::Filter;
use ori_feed::{Key, Millis};

use crate::{Explanation, Lang, feed_name};

/// The feed, or the server that has the file.
pub fn debtor(duty: &Duty) -> String {
    duty.file_host.map_or_else(|| feed_name(&duty.hop.feed_url), printable)
}

pub(crate) fn name_with_code(name: Option<&str>, code: &str) -> String {
    printable(&name.map_or_else(|| code.to_owned(), |name| format!("{name} ({code})")))
}

impl Lang {
    pub fn conclusion(self, conclusion: Conclusion) -> String {
        self.explain_conclusion(conclusion).cause
    }

    /// "Every place was checked" is said only of a trace that has no gaps.
    pub fn explain_outcome(self, trace: &Trace) -> Explanation {
        let words = self.explain_conclusion(trace.conclusion());
        match trace.conclusion() {
            Conclusion::Gone if !trace.verdict().gaps().is_empty() => {
                Explanation { advice: self.conclusion_gone_earlier_detail(), ..words }
            }
            _ => words,
        }
    }

    fn explain_conclusion(self, conclusion: Conclusion) -> Explanation {
        let (cause, advice) = match conclusion {
            Conclusion::Blind => (self.conclusion_blind(), self.conclusion_blind_detail()),
            Conclusion::StillThere => (self.conclusion_still_there(), self.conclusion_still_there_detail()),
            Conclusion::OnItsWay => (self.conclusion_on_its_way(), self.conclusion_on_its_way_detail()),
            Conclusion::FeedUnread => (self.conclusion_feed_unread(), self.conclusion_feed_unread_detail()),
            Conclusion::KeptInHistory => (self.conclusion_kept_in_history(), self.conclusion_kept_in_history_detail()),
            Conclusion::OnlyInHistory => (self.conclusion_only_in_history(), self.conclusion_only_in_history_detail()),
            Conclusion::GoneWhereChecked => {
                (self.conclusion_gone_where_checked(), self.conclusion_gone_where_checked_detail())
            }
            Conclusion::Gone => (self.conclusion_gone(), self.conclusion_gone_detail()),
        };
        Explanation { cause, advice }
    }

    pub fn traced_organisation(self, key: &Key, name: &Option<String>) -> String {
        name_with_code(name.as_deref(), &key.organisatiecode)
    }

    /// What the user gave, and the next trace will use too.
    pub fn remembered(self, trace: &Trace) -> Option<String> {
        let files = Some(trace.basis.given_files).filter(|count| *count > 0).map(|count| self.trace_given_files(count));
        let given = Vec::from_iter(trace.basis.also.iter().map(|feed| feed_name(feed)).chain(files));
        (!given.is_empty()).then(|| self.trace_remembers(given.join(", ")))
    }

    pub fn location_verdict(self, location: &Location) -> String {
        match location.holders().count() {
            0 => self.locate_nowhere(),
            holders => self.locate_held(holders, location.hops.len()),
        }
    }

    /// A place's state and reason, for a resource that nobody has been asked to remove.
    pub fn located(self, result: &PlaceResult) -> (String, String) {
        let state = match result.state {
            State::Present | State::Pending => self.place_there(),
            State::Gone => self.place_not_there(),
            State::Unchecked => self.place_result(result),
        };
        let reason = match &result.reason {
            PlaceReason::InHistory(number) => self.locate_in_history(number.to_string()),
            PlaceReason::Listed => self.locate_listed(),
            PlaceReason::Served => self.locate_served(),
            PlaceReason::FileServed(file) => self.locate_file_served(file.host.as_str()),
            PlaceReason::Referred { count, by } => self.locate_referred(self.resource(by), *count),
            other => self.place_reason(other),
        };
        (state, reason)
    }

    /// A place's state and reason, in a trace.
    pub fn traced(self, result: &PlaceResult) -> (String, String) {
        (self.place_result(result), self.place_reason(&result.reason))
    }

    /// Where, when and why the retraction began.
    pub fn origin(self, Trace { retraction, hops, .. }: &Trace) -> String {
        let feed = feed_name(&hops[retraction.hop].feed_url);
        self.trace_origin(
            feed,
            self.date_time(retraction.at),
            self.op(retraction.op),
            self.reason(retraction.reason).to_lowercase(),
        )
    }

    pub fn place(self, place: Place) -> String {
        match place {
            Place::History => self.place_history(),
            Place::Snapshot => self.place_snapshot(),
            Place::Resource => self.place_resource(),
            Place::File => self.place_file(),
            Place::References => self.place_references(),
            Place::Copies => self.place_copies(),
        }
    }

    fn place_result(self, result: &PlaceResult) -> String {
        match result.state {
            _ if result.is_void() => self.place_void(),
            State::Present => self.place_present(),
            State::Pending => self.place_pending(),
            State::Unchecked => self.place_unchecked(),
            State::Gone => self.place_gone(),
        }
    }

    pub fn place_reason(self, reason: &PlaceReason) -> String {
        match reason {
            PlaceReason::NeverCarried => self.place_reason_never_carried(),
            PlaceReason::NotInHistory => self.place_reason_not_in_history(),
            PlaceReason::InHistory(number) => self.place_reason_in_history(number.to_string()),
            PlaceReason::KeptAfterDelete(number) => self.place_reason_kept_after_delete(number.to_string()),
            PlaceReason::KeptByService(number) => self.place_reason_kept_by_service(number.to_string()),
            PlaceReason::HistoryNotRead => self.place_reason_history_not_read(),
            PlaceReason::NotListed => self.place_reason_not_listed(),
            PlaceReason::Listed => self.place_reason_listed(),
            PlaceReason::SnapshotTooLarge => self.place_reason_snapshot_too_large(),
            PlaceReason::Served => self.place_reason_served(),
            PlaceReason::Status(status) => self.place_reason_status(*status),
            PlaceReason::Republished => self.place_reason_republished(),
            PlaceReason::RepublishedUnchanged => self.place_reason_republished_unchanged(),
            PlaceReason::FileServed(file) => self.place_reason_file_served(file.host.as_str()),
            PlaceReason::FileGone(file, status) => self.place_reason_file_gone(file.host.as_str(), *status),
            PlaceReason::FileRefused(file, status) => self.place_reason_file_refused(file.host.as_str(), *status),
            PlaceReason::FileSeenGone(moment) => self.place_reason_file_seen_gone(self.date_time(*moment)),
            PlaceReason::FileIsWebPage(file) => self.place_reason_file_is_web_page(file.host.as_str()),
            PlaceReason::FileInUse(file) => self.place_reason_file_in_use(file.host.as_str()),
            PlaceReason::FileUnknown => self.place_reason_file_unknown(),
            PlaceReason::NoFile => self.place_reason_no_file(),
            PlaceReason::NoReferences => self.place_reason_no_references(),
            PlaceReason::Referred { count, by } => self.place_reason_referred(self.resource(by), *count),
            PlaceReason::NoSuchPlace => self.place_reason_no_such_place(),
            PlaceReason::OtherProtocol => self.place_reason_other_protocol(),
            PlaceReason::Inconclusive => self.skip_inconclusive(),
            PlaceReason::NoAnswer(failure) => self.explain_failure(failure).cause,
            PlaceReason::HostFails(file, status) => self.place_reason_host_fails(file.host.as_str(), *status),
            PlaceReason::SeenEarlier(moment) => self.place_reason_seen_earlier(self.date_time(*moment)),
            PlaceReason::CopiesServed(served, all) => self.place_reason_copies_served(*served, *all),
            PlaceReason::CopiesGone(all) => self.place_reason_copies_gone(*all),
            PlaceReason::FeedUnread => self.place_reason_feed_unread(),
        }
    }

    pub fn hop_outcome(self, hop: &Hop) -> String {
        let delay = || hop.delay.map_or_else(|| self.unknown(), |delay| self.exact_duration(delay));
        match &hop.outcome {
            HopOutcome::Began => self.hop_began(),
            HopOutcome::Blind => self.hop_blind(),
            HopOutcome::Passed => self.hop_passed(delay()),
            HopOutcome::Weakened => self.hop_weakened(delay()),
            HopOutcome::Overtaken => self.hop_overtaken(),
            HopOutcome::Stopped => self.hop_stopped(),
            HopOutcome::ErasedQuietly => self.hop_erased_quietly(),
            HopOutcome::Retracted => self.hop_retracted(),
            HopOutcome::NotTold => self.hop_not_told(),
            HopOutcome::OnItsWay => self.hop_on_its_way(),
            HopOutcome::Overdue => self.hop_overdue(),
            HopOutcome::NeverCarried => self.place_reason_never_carried(),
            HopOutcome::Live => self.hop_live(),
            HopOutcome::Unseen => self.hop_unseen(),
            HopOutcome::Unread(error) => self.hop_unread(self.error(error)),
        }
    }

    /// What the feed did with the retraction, and where it gets the resource from unless that is the hop before it.
    pub fn hop_story(self, hops: &[Hop], index: usize) -> String {
        let hop = &hops[index];
        let source = match &hop.source {
            HopSource::Hop(upstream) if upstream + 1 != index => {
                Some(self.hop_reads(feed_name(&hops[*upstream].feed_url)))
            }
            HopSource::Own | HopSource::Hop(_) | HopSource::Unknown => None,
            HopSource::Supplier(None) => Some(self.hop_supplier()),
            HopSource::Supplier(Some(name)) => Some(self.hop_named_supplier(printable(name))),
            HopSource::Loop => Some(self.hop_loop()),
            HopSource::TooLong => Some(self.hop_too_long(MOST_HOPS)),
            HopSource::Elsewhere => Some(self.hop_elsewhere()),
        };
        let renamed = hop.is_renamed.then(|| self.hop_renamed(printable(&hop.key.to_string())));
        [self.hop_outcome(hop)].into_iter().chain(renamed).chain(source).collect::<Vec<_>>().join(" ")
    }

    pub fn event(self, event: &Event) -> String {
        let what = match event.kind {
            EventKind::Published => self.op_upsert(),
            EventKind::Changed => self.op_edit(),
            EventKind::Retracted(op) => self.op(op),
            EventKind::Republished => self.republished(),
        };
        event.number.map_or(what.clone(), |number| format!("{what} (#{number})"))
    }

    pub fn event_moment(self, event: &Event) -> String {
        self.marked(self.date_time(event.at), event.is_estimate)
    }

    pub fn public_period(self, public_period: Option<PublicPeriod>, traced_at: Millis) -> String {
        let Some(period @ PublicPeriod { until, is_estimate, .. }) = public_period else { return self.unknown() };
        let duration = self.exact_duration(period.duration(traced_at));
        self.marked(if until.is_some() { duration } else { self.public_period_ongoing(duration) }, is_estimate)
    }

    pub(crate) fn marked(self, value: String, is_estimate: bool) -> String {
        if is_estimate { self.estimated(value) } else { value }
    }

    pub fn period_trace_verdict(self, period: &PeriodTrace) -> String {
        let is_complete = period.verdict().is_complete();
        match (period.incomplete(), period.traces.len()) {
            (_, 0) if is_complete => self.period_trace_none(),
            (_, 0) => self.period_trace_none_so_far(),
            (0, total) if !is_complete => self.period_trace_complete_so_far(total),
            (0, total) => self.period_trace_complete(total),
            (incomplete, total) => self.period_trace_incomplete(incomplete, total),
        }
    }

    /// Which retractions a period's trace is of.
    pub fn traced_period(self, filter: &Filter) -> String {
        let days =
            match [filter.stored_from, filter.stored_until.map(|end| end - 1)].map(|at| at.map(|at| self.date(at))) {
                [Some(from), Some(until)] => self.period_between(from, until),
                [Some(from), None] => self.period_from(from),
                [None, Some(until)] => self.period_until(until),
                [None, None] => self.period_all(),
            };
        let rest = [
            filter.organisation.as_deref().map(printable),
            filter.op.map(|op| self.op(op)),
            filter.reason.map(|reason| self.reason(reason)),
        ];
        Vec::from_iter([days].into_iter().chain(rest.into_iter().flatten())).join(" · ")
    }

    /// The feeds that have something left to do.
    pub fn debtors(self, trace: &Trace) -> String {
        trace.duties().iter().map(debtor).collect::<Vec<_>>().join(", ")
    }

    pub fn delays(self, delays: &Delays) -> String {
        let figures = delays.median().zip(delays.longest());
        let parts = [
            figures.map(|(median, longest)| {
                self.delay_figures(self.exact_duration(longest), self.exact_duration(median), delays.passed.len())
            }),
            (delays.lacking > 0).then(|| self.delay_lacking(delays.lacking)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }

    pub fn explain_trace(self, error: &TraceError) -> Explanation {
        let (cause, advice, unread) = match error {
            TraceError::Address(error) => return self.explain_address(*error),
            TraceError::Fault(fault) => return self.explain_fault(fault),
            TraceError::Unknown(unread) => (self.trace_unknown(), self.trace_unknown_advice(), &unread[..]),
            TraceError::NotRetracted(key, unread) => {
                (self.trace_not_retracted(self.resource(key)), self.trace_not_retracted_advice(), &unread[..])
            }
            TraceError::Ambiguous(_) => (self.trace_ambiguous(), self.trace_ambiguous_advice(), &[][..]),
            TraceError::OrganisationNeeded => (self.source_needed(), self.source_needed_advice(), &[][..]),
        };
        Explanation {
            cause,
            advice: unread.iter().map(|feed| self.unread_feed(feed)).chain([advice]).collect::<Vec<_>>().join(" "),
        }
    }
}
