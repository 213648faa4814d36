//! What a verdict does not cover, as every report gives it. The kinds are public.

use maud::{Markup, html};
use ori_engine::{Gap, Verdict};
use ori_text::Lang;
use serde_json::{Value, json};

pub fn gaps_json(verdict: &Verdict, lang: Lang) -> Value {
    verdict.gaps().iter().map(|gap| json!({ "kind": kind(gap), "text": lang.gap(gap) })).collect()
}

pub(crate) fn gaps_html(verdict: &Verdict, lang: Lang) -> Markup {
    html! {
        @if !verdict.gaps().is_empty() {
            p { strong { (lang.not_covered()) } }
            ul { @for gap in lang.gaps(verdict) { li { (gap) } } }
        }
    }
}

fn kind(gap: &Gap) -> &'static str {
    match gap {
        Gap::NotReadWhole => "not_read_whole",
        Gap::UnknownSince(_) => "unknown_since",
        Gap::FreshnessUnknownSince(_) | Gap::FreshnessNotGiven(_) => "freshness_unknown",
        Gap::RulesUnchecked(_) => "rules_unchecked",
        Gap::RulesSampled(_) => "rules_sampled",
        Gap::FeedUnread(..) => "feed_unread",
        Gap::FeedLeftOut(_) => "feed_left_out",
        Gap::HistoryUnseen(_) | Gap::LacksHistory(_) => "history_unseen",
        Gap::PlacesUnanswered(_) => "places_unanswered",
        Gap::PlacesUnchecked(_) | Gap::TracesPartly(_) => "places_unchecked",
        Gap::FileSeenGone(_) => "file_seen_gone_earlier",
        Gap::RetractionsUntraced(_) => "retractions_untraced",
        Gap::DocumentsUnread(_) => "documents_unread",
        Gap::Guessed => "guessed",
        Gap::WithoutKey(..) | Gap::Rows(..) => "rows",
        Gap::InDoubt(_) | Gap::Unsettled(_) | Gap::RetractionsUnsettled => "unsettled",
        Gap::SheetUnread(_) => "sheet_unread",
    }
}
