//! What a verdict does not cover, in words.

use ori_engine::check::printable;
use ori_engine::{Gap, LeftOut, LeftOutReason, RowNote, Unseen, Verdict};

use crate::{Lang, feed_name};

const MOST_ROWS_NAMED: usize = 10;

impl Lang {
    pub fn gaps(self, verdict: &Verdict) -> Vec<String> {
        verdict.gaps().iter().map(|gap| self.gap(gap)).collect()
    }

    pub fn gap(self, gap: &Gap) -> String {
        let side = |name: &String| if name.contains("://") { feed_name(name) } else { printable(name) };
        match gap {
            Gap::NotReadWhole => self.gap_not_read_whole(),
            Gap::UnknownSince(Some(moment)) => self.gap_unknown_since(self.date_time(*moment)),
            Gap::UnknownSince(None) => self.gap_nothing_known(),
            Gap::FreshnessUnknownSince(moment) => self.gap_freshness_unknown_since(self.date_time(*moment)),
            Gap::FreshnessNotGiven(_) => self.gap_freshness_not_given(),
            Gap::RulesUnchecked(count) => self.gap_rules_unchecked(*count),
            Gap::RulesSampled(count) => self.gap_rules_sampled(*count),
            Gap::FeedUnread(feed_url, error) => self.unread_feed(&(feed_url.clone(), error.clone())),
            Gap::FeedLeftOut(left_out) => {
                let is_copy = matches!(left_out.reason, LeftOutReason::CopyUnreadable(_));
                let feed = if is_copy { self.left_out_copy(left_out.feed.as_str()) } else { feed_name(&left_out.feed) };
                self.gap_left_out(self.left_out_reason(left_out), feed)
            }
            Gap::HistoryUnseen(unseen) => {
                self.gap_history_unseen(feed_name(&unseen.feed_url), self.unseen_span(unseen))
            }
            Gap::PlacesUnanswered(count) => self.gap_places_unanswered(*count),
            Gap::PlacesUnchecked(count) => self.gap_places_unchecked(*count),
            Gap::TracesPartly(count) => self.period_trace_partly(*count),
            Gap::FileSeenGone(moment) => self.gap_file_seen_gone(self.date_time(*moment)),
            Gap::RetractionsUntraced(count) => self.gap_untraced(*count),
            Gap::RetractionsUnsettled => self.gap_unsettled(),
            Gap::DocumentsUnread(count) => self.gap_documents_unread(*count),
            Gap::Guessed => self.gap_guessed(),
            Gap::WithoutKey(name, count) => self.compare_without_key(*count, side(name)),
            Gap::LacksHistory(name) => self.compare_lacks_history(side(name)),
            Gap::InDoubt(name) => self.gap_in_doubt(side(name)),
            Gap::SheetUnread(name) => self.gap_sheet_unread(printable(name)),
            Gap::Rows(note, rows) => self.row_note(*note, rows),
            Gap::Unsettled(count) => self.compare_unsettled(*count),
        }
    }

    pub fn left_out_reason(self, left_out: &LeftOut) -> String {
        match &left_out.reason {
            LeftOutReason::CopyUnreadable(error) => self.explain_store(error).cause,
            LeftOutReason::OtherIds => self.left_out_other_ids(),
            LeftOutReason::NotListed => self.upstream_not_listed(),
        }
    }

    fn unseen_span(self, unseen: &Unseen) -> String {
        match [unseen.from, unseen.until].map(|end| end.map(|moment| self.date_time(moment))) {
            [Some(from), Some(until)] => self.span_between(from, until),
            [Some(from), None] => self.span_from(from),
            [None, Some(until)] => self.span_until(until),
            [None, None] => self.span_always(),
        }
    }

    fn row_note(self, note: RowNote, rows: &[u32]) -> String {
        let numbers = self.first_few(rows.iter().map(u32::to_string), MOST_ROWS_NAMED);
        let named = self.rows_named(rows.len(), numbers.as_str());
        match note {
            RowNote::NotJson => self.gap_lines_not_json(rows.len(), numbers),
            RowNote::RoundedId => self.gap_rows_rounded(named),
            RowNote::Ambiguous => self.gap_rows_ambiguous(named),
            RowNote::MayBeRetracted => self.gap_rows_may_be_retracted(named),
            RowNote::OtherOrganisation => self.gap_rows_other_organisation(named),
            RowNote::UnknownType => self.gap_rows_unknown_type(named),
            RowNote::UnknownOp => self.gap_rows_unknown_op(named),
            RowNote::GuessedLink => self.gap_rows_guessed(named),
        }
    }
}
