//! What a copy cannot vouch for.

use ori_engine::{Gap, JumpCause, Status};
use ori_text::Lang;

pub fn caveats(status: &Status, lang: Lang) -> Vec<String> {
    let Some(counts) = status.counts.filter(|_| !status.is_directory) else { return Vec::new() };
    let history = match status.last_jump {
        Some(jump) if jump.cause == JumpCause::CursorExpired => Some(lang.cli_cursor_expired(lang.date(jump.at))),
        _ if status.limited_history => Some(lang.cli_limited_history()),
        Some(jump) => Some(lang.cli_quick_start(lang.date(jump.at))),
        None => None,
    };
    let notes = [
        (status.open_traces > 0).then(|| lang.cli_open_traces(status.open_traces)),
        status.failure().map(|fault| {
            format!("{} {}", lang.explain_fault(fault).cause, lang.gap(&Gap::UnknownSince(status.checked_at)))
        }),
        status.freshness_unknown_since.map(|since| lang.gap(&Gap::FreshnessUnknownSince(since))),
        status.needs_fresh_start.then(|| lang.cli_restarted_caveat()),
        (!status.complete).then(|| lang.cli_provisional()),
        lang.explain_early_end(status),
        history,
        status.ledger_repaired_at.map(|at| lang.ledger_repaired(lang.date(at))),
        (counts.disappeared > 0).then(|| lang.cli_disappeared(counts.disappeared)),
        (counts.doubted > 0).then(|| lang.cli_doubted(counts.doubted)),
        (counts.with_problems > 0).then(|| lang.cli_with_problems(counts.with_problems)),
    ];
    notes.into_iter().flatten().collect()
}
