//! Traces in words.

use ori_engine::chain::{
    Conclusion, Delays, Event, EventKind, Ground, Hop, Look, MOST_HOPS, Passage, Place, Route, Spell, State, Sweep,
    Trace, TraceError,
};
use ori_engine::check::printable;
use ori_feed::Millis;

use crate::{Explanation, Lang, feed_name};

impl Lang {
    pub fn conclusion(self, conclusion: Conclusion) -> String {
        self.explain_conclusion(conclusion).cause
    }

    pub fn explain_conclusion(self, conclusion: Conclusion) -> Explanation {
        let (cause, advice) = match conclusion {
            Conclusion::Blind => (self.conclusion_blind(), self.conclusion_blind_detail()),
            Conclusion::StillThere => (self.conclusion_still_there(), self.conclusion_still_there_detail()),
            Conclusion::OnItsWay => (self.conclusion_on_its_way(), self.conclusion_on_its_way_detail()),
            Conclusion::FeedUnread => (self.conclusion_feed_unread(), self.conclusion_feed_unread_detail()),
            Conclusion::OnlyInHistory => (self.conclusion_only_in_history(), self.conclusion_only_in_history_detail()),
            Conclusion::GoneWhereChecked => {
                (self.conclusion_gone_where_checked(), self.conclusion_gone_where_checked_detail())
            }
            Conclusion::Gone => (self.conclusion_gone(), self.conclusion_gone_detail()),
        };
        Explanation { cause, advice }
    }

    pub fn traced_organisation(self, trace: &Trace) -> String {
        let code = &trace.key.organisatiecode;
        printable(&trace.organisation_name.as_ref().map_or(code.clone(), |name| format!("{name} ({code})")))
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
        }
    }

    pub fn look(self, look: &Look) -> String {
        match look.state {
            _ if look.is_void() => self.look_void(),
            State::Present => self.look_present(),
            State::Pending => self.look_pending(),
            State::Unchecked => self.look_unchecked(),
            State::Gone => self.look_gone(),
        }
    }

    pub fn ground(self, ground: &Ground) -> String {
        match ground {
            Ground::NeverCarried => self.ground_never_carried(),
            Ground::NotInHistory => self.ground_not_in_history(),
            Ground::InHistory(number) => self.ground_in_history(number.to_string()),
            Ground::KeptAfterDelete(number) => self.ground_kept_after_delete(number.to_string()),
            Ground::KeptByService(number) => self.ground_kept_by_service(number.to_string()),
            Ground::HistoryNotRead => self.ground_history_not_read(),
            Ground::NotListed => self.ground_not_listed(),
            Ground::Listed => self.ground_listed(),
            Ground::SnapshotTooLarge => self.ground_snapshot_too_large(),
            Ground::Served => self.ground_served(),
            Ground::Status(status) => self.ground_status(*status),
            Ground::Republished => self.ground_republished(),
            Ground::RepublishedUnchanged => self.ground_republished_unchanged(),
            Ground::FileServed(file) => self.ground_file_served(file.host.as_str()),
            Ground::FileGone(file, status) => self.ground_file_gone(file.host.as_str(), *status),
            Ground::FileSeenGone(moment) => self.ground_file_seen_gone(self.date_time(*moment)),
            Ground::FileIsWebPage(file) => self.ground_file_is_web_page(file.host.as_str()),
            Ground::FileInUse(file) => self.ground_file_in_use(file.host.as_str()),
            Ground::FileUnknown => self.ground_file_unknown(),
            Ground::NoFile => self.ground_no_file(),
            Ground::NoReferences => self.ground_no_references(),
            Ground::Referred { count, by } => self.ground_referred(self.resource(by), *count),
            Ground::NoSuchPlace => self.ground_no_such_place(),
            Ground::OtherProtocol => self.ground_other_protocol(),
            Ground::Inconclusive => self.why_inconclusive(),
            Ground::NoAnswer(failure) => self.explain_failure(failure).cause,
            Ground::FeedUnread => self.ground_feed_unread(),
        }
    }

    pub fn passage(self, hop: &Hop) -> String {
        let delay = || hop.delay.map_or_else(|| self.unknown(), |delay| self.duration(delay));
        match &hop.passage {
            Passage::Began => self.passage_began(),
            Passage::Blind => self.passage_blind(),
            Passage::Passed => self.passage_passed(delay()),
            Passage::Weakened => self.passage_weakened(delay()),
            Passage::Overtaken => self.passage_overtaken(),
            Passage::Stopped => self.passage_stopped(),
            Passage::NotTold => self.passage_not_told(),
            Passage::OnItsWay => self.passage_on_its_way(),
            Passage::Overdue => self.passage_overdue(),
            Passage::NeverCarried => self.ground_never_carried(),
            Passage::Live => self.passage_live(),
            Passage::Unseen => self.passage_unseen(),
            Passage::Unread(obstacle) => self.passage_unread(self.obstacle(obstacle)),
        }
    }

    /// What the feed did with the retraction, and where it gets the resource from unless that is the hop before it.
    pub fn hop_story(self, trace: &Trace, index: usize) -> String {
        let hop = &trace.hops[index];
        let route = match &hop.route {
            Route::Hop(upstream) if upstream + 1 != index => {
                Some(self.hop_reads(feed_name(&trace.hops[*upstream].feed_url)))
            }
            Route::Own | Route::Hop(_) | Route::Unknown => None,
            Route::Supplier(None) => Some(self.hop_supplier()),
            Route::Supplier(Some(name)) => Some(self.hop_named_supplier(printable(name))),
            Route::Loop => Some(self.hop_loop()),
            Route::TooLong => Some(self.hop_too_long(MOST_HOPS)),
            Route::Elsewhere => Some(self.hop_elsewhere()),
        };
        let renamed = hop.is_renamed.then(|| self.hop_renamed(printable(&hop.key.to_string())));
        [self.passage(hop)].into_iter().chain(renamed).chain(route).collect::<Vec<_>>().join(" ")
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

    pub fn spell(self, spell: Option<Spell>, traced_at: Millis) -> String {
        let Some(Spell { from, until, is_estimate }) = spell else { return self.unknown() };
        let duration = self.duration(until.unwrap_or(traced_at) - from);
        self.marked(if until.is_some() { duration } else { self.spell_ongoing(duration) }, is_estimate)
    }

    fn marked(self, value: String, is_estimate: bool) -> String {
        if is_estimate { self.estimated(value) } else { value }
    }

    pub fn sweep_verdict(self, sweep: &Sweep) -> String {
        match (sweep.incomplete(), sweep.traces.len()) {
            (_, 0) => self.sweep_none(),
            (0, total) => self.sweep_complete(total),
            (incomplete, total) => self.sweep_incomplete(incomplete, total),
        }
    }

    /// What the verdict does not cover.
    pub fn sweep_caveats(self, sweep: &Sweep) -> impl Iterator<Item = String> {
        let partly = Some(sweep.partly_checked()).filter(|count| *count > 0).map(|count| self.sweep_partly(count));
        sweep.unread.iter().map(move |feed| self.unread_feed(feed)).chain(partly)
    }

    /// The feeds that have something left to do.
    pub fn debtors(self, trace: &Trace) -> String {
        trace.duties().iter().map(|duty| feed_name(&duty.hop.feed_url)).collect::<Vec<_>>().join(", ")
    }

    pub fn delays(self, delays: &Delays) -> String {
        let figures = delays.median().zip(delays.longest());
        let parts = [
            figures.map(|(median, longest)| {
                self.delay_figures(self.duration(longest), self.duration(median), delays.passed.len())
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
