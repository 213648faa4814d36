//! What a trace and a period both show.

use leptos::prelude::*;
use ori_engine::chain::{Conclusion, Trace};
use ori_report::trace::Bar;

use crate::state::t;
use crate::widgets::{Tone, badge};

pub fn tone_of(conclusion: Conclusion) -> Tone {
    match conclusion {
        Conclusion::Blind | Conclusion::StillThere => Tone::Bad,
        Conclusion::OnItsWay | Conclusion::FeedUnread => Tone::Warning,
        Conclusion::OnlyInHistory | Conclusion::GoneWhereChecked => Tone::Plain,
        Conclusion::Gone => Tone::Good,
    }
}

pub fn conclusion_badge(trace: &Trace) -> AnyView {
    badge(tone_of(trace.conclusion()), t().conclusion(trace.conclusion()))
}

pub fn chart(title: String, legend: String, bars: Vec<Bar>) -> Option<AnyView> {
    let bar = |Bar { label, value, start, split, end }| {
        view! {
            <li>
                <strong class="address">{label}</strong> ": " <span>{value}</span>
                <div class="bar">
                    <span style:margin-left=format!("{start:.1}%") style:width=format!("{:.1}%", split - start)></span>
                    <span style:width=format!("{:.1}%", end - split)></span>
                </div>
            </li>
        }
    };
    (!bars.is_empty()).then(|| {
        view! { <section><h3>{title}</h3><ul class="bars">{bars.into_iter().map(bar).collect_view()}</ul><p class="detail">{legend}</p></section> }.into_any()
    })
}
