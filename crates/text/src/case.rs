//! A case and its holders in words.

use ori_engine::case::{Case, Holder, Stage};
use ori_engine::chain::{Place, PlaceReason};
use ori_engine::check::printable;
use ori_feed::Millis;

use crate::{Lang, feed_name};

impl Lang {
    pub fn stage(self, stage: Stage) -> String {
        match stage {
            Stage::StillThere => self.stage_still_there(),
            Stage::NotRetracted => self.stage_not_retracted(),
            Stage::OnItsWay => self.stage_on_its_way(),
            Stage::Unknown => self.stage_unknown(),
            Stage::ClosedByUser => self.stage_closed_by_user(),
            Stage::GoneWhereChecked => self.stage_gone_where_checked(),
            Stage::Gone => self.stage_gone(),
        }
    }

    pub fn holder(self, holder: &Holder) -> String {
        if holder.is_file_server {
            self.case_file_server(printable(&holder.address))
        } else {
            feed_name(&holder.address)
        }
    }

    /// Labels and values.
    pub fn case_summary(self, case: &Case) -> Vec<(String, String)> {
        let moment = |label: String, at: Option<Millis>| Some((label, self.date_time(at?)));
        let facts = [
            case.facts.reference.as_deref().map(|reference| (self.case_reference(), printable(reference))),
            Some((self.key(), printable(&case.key.to_string()))),
            Some((self.organisation(), self.traced_organisation(&case.key, &case.organisation_name))),
            case.facts.discovered_at.map(|at| (self.case_discovered(), self.case_given(self.date_time(at)))),
            moment(self.case_opened(), Some(case.opened_at)),
            moment(self.case_looked(), case.looked_at),
            moment(self.case_closed(), case.closed_at),
        ];
        facts.into_iter().flatten().collect()
    }

    /// Labels and values.
    pub fn holder_facts(self, case: &Case, holder: &Holder) -> Vec<(String, String)> {
        let marked = |value: String| self.marked(value, holder.public.is_some_and(|public| public.is_estimate));
        let or_not_yet = |at: Option<Millis>| at.map_or_else(|| self.case_not_yet(), |at| self.date_time(at));
        // Of a feed that was never read, nothing can be said.
        let is_unread = holder.last_seen_at.is_none() && holder.gone_at.is_none() && holder.public.is_none();
        let of_feed = |label: String, value: String| {
            (!holder.is_file_server).then(|| (label, if is_unread { self.unknown() } else { value }))
        };
        let published = holder.public.map_or_else(|| self.unknown(), |public| marked(self.date_time(public.from)));
        let listed =
            |label: String, items: Vec<String>, between| (!items.is_empty()).then(|| (label, items.join(between)));
        let unchecked =
            |(place, reason): &(Place, PlaceReason)| format!("{}: {}", self.place(*place), self.place_reason(reason));
        let sent = case.facts.requests_sent.get(&holder.address);
        let facts = [
            of_feed(self.case_published(), published),
            sent.map(|at| (self.case_request_sent(), self.case_given(self.date_time(*at)))),
            of_feed(self.case_retracted(), or_not_yet(holder.retracted_at)),
            holder.last_seen_at.map(|at| (self.case_last_seen(), self.date_time(at))),
            listed(self.case_seen_in(), holder.last_seen_in.iter().map(|place| self.place(*place)).collect(), ", "),
            Some((self.case_gone(), or_not_yet(holder.gone_at))),
            listed(self.case_unchecked(), holder.unchecked.iter().map(unchecked).collect(), " "),
            of_feed(self.case_in_feed(), self.public_period(holder.public, case.looked_at.unwrap_or(case.opened_at))),
            holder.longest_public().map(|duration| (self.case_longest(), marked(self.exact_duration(duration)))),
        ];
        facts.into_iter().flatten().collect()
    }
}
