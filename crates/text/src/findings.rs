//! Findings in words. A rule's own explanation comes with the rule.

use ori_engine::Span;
use ori_engine::check::{About, Actor, Example, Findings, Level, Note, Phrase, RuleResult, SkipReason, Tally};
use ori_feed::SavedError;

use crate::{Explanation, Lang};

const MAX_SPANS_NAMED: usize = 5;

impl Lang {
    pub fn phrase(self, phrase: &Phrase) -> String {
        match self {
            Self::Nl => phrase.nl.clone(),
            Self::En => phrase.en.clone(),
        }
    }

    /// One sentence, after one on any leak.
    pub fn verdict(self, findings: &Findings) -> String {
        match findings.tally() {
            Tally { leaks: 0, .. } => self.verdict_by_level(findings),
            Tally { leaks, errors: 0, .. } => self.verdict_leaks(leaks),
            Tally { leaks, .. } => format!("{} {}", self.verdict_leaks(leaks), self.verdict_by_level(findings)),
        }
    }

    /// Such as "Leak, warning".
    pub fn gravity(self, about: &About) -> String {
        let level = self.level(about.level);
        if about.is_leak { format!("{}, {}", self.leak(), level.to_lowercase()) } else { level }
    }

    fn verdict_by_level(self, findings: &Findings) -> String {
        let Tally { errors, warnings, advice, .. } = findings.tally();
        let clean = match findings.subject.failing_since {
            Some(moment) => self.verdict_no_errors_until(self.date_time(moment)),
            None if findings.verdict().gaps().is_empty() => self.verdict_no_errors(),
            None => self.verdict_no_errors_so_far(),
        };
        match (errors, warnings, advice) {
            (1.., ..) if findings.subject.feed_url.is_none() => self.verdict_errors_in_file(errors),
            (1.., ..) => self.verdict_errors(errors),
            (_, 1.., _) => self.verdict_warnings(clean, warnings + advice),
            _ if findings.subject.records == 0 && !findings.subject.complete => self.verdict_nothing_read(),
            (.., 1..) => self.verdict_advice(clean, advice),
            _ => clean + ".",
        }
    }

    /// What the verdict rests on.
    pub fn basis(self, findings: &Findings) -> String {
        let (subject, has_changes) = (&findings.subject, |result: &RuleResult| result.is_new() || result.is_fixed());
        let (failed, passed) = (findings.failed().count(), findings.passed().count());
        let (unchecked, void) = (findings.unchecked().count(), findings.not_applicable().count());
        let compared_with = findings.compared_with.filter(|_| findings.results.iter().any(has_changes));
        let sentences = [
            Some(self.outcome_counts(failed, passed, findings.results.len(), unchecked, void)),
            (subject.records > 0).then(|| self.basis_records(subject.records)),
            (!subject.complete).then(|| self.basis_incomplete()),
            subject.failing_since.map(|moment| self.gap_unknown_since(self.date_time(moment))),
            subject.organisation.as_deref().map(|code| self.basis_organisation(code)),
            findings.probing.map(|probing| self.basis_probing(self.date_time(probing.at), probing.requests)),
            compared_with.map(|moment| self.basis_compared(self.date_time(moment))),
        ];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub fn level(self, level: Level) -> String {
        match level {
            Level::Error => self.level_error(),
            Level::Warning => self.level_warning(),
            Level::Advice => self.level_advice(),
        }
    }

    pub fn tally(self, tally: Tally) -> String {
        let words = |(level, count)| match level {
            Level::Error => self.tally_errors(count),
            Level::Warning => self.tally_warnings(count),
            Level::Advice => self.tally_advice(count),
        };
        let parts: Vec<String> = tally.by_level().filter(|(_, count)| *count > 0).map(words).collect();
        match tally.leaks {
            _ if parts.is_empty() => self.tally_none(),
            0 => parts.join(", "),
            leaks => self.tally_leaks(leaks, parts.join(", ")),
        }
    }

    pub fn actor(self, actor: Actor) -> String {
        match actor {
            Actor::Griffie => self.actor_griffie(),
            Actor::Supplier => self.actor_supplier(),
            Actor::Aggregator => self.actor_aggregator(),
            Actor::Publisher => self.actor_publisher(),
        }
    }

    /// A rule's explanation, each part with its label.
    pub fn explain_rule(self, about: &About) -> [(String, String); 4] {
        [
            (self.finding_matters(), self.phrase(&about.matters)),
            (self.finding_contract(), self.phrase(&about.contract)),
            (self.finding_fix(), self.phrase(&about.fix)),
            (self.finding_actor(), self.actor(about.actor)),
        ]
    }

    /// How many cases, how many before, and how much was looked at.
    pub fn extent(self, result: &RuleResult) -> String {
        let before = result.count_before.filter(|before| *before > 0 && *before != result.count);
        let sample = result.coverage.filter(|coverage| coverage.checked < coverage.of);
        let parts = [
            (result.count > 0).then(|| self.finding_cases(result.count)),
            match result.unconfirmed {
                0 => None,
                all if all == result.count => Some(self.finding_unconfirmed_all()),
                some => Some(self.finding_unconfirmed(some)),
            },
            before.map(|before| self.finding_cases_before(before)),
            sample.map(|sample| self.finding_coverage(sample.checked, sample.of)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// Where a case is.
    pub fn case_place(self, example: &Example) -> String {
        let parts = [
            example.number.map(|number| self.case_record(number.to_string())),
            example.key.as_ref().map(|key| self.resource(key)),
            example.organisation.as_ref().map(|code| match &example.organisation_name {
                Some(name) => format!("{name} ({code})"),
                None => code.clone(),
            }),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        if parts.is_empty() { self.case_in_general() } else { parts.join(", ") }
    }

    pub fn note(self, note: &Note) -> String {
        match note {
            Note::Problem(kind) => self.problem_kind(*kind),
            Note::Compare(number) => self.note_compare(number.to_string()),
            Note::ComesAfter(number) => self.note_comes_after(number.to_string()),
            Note::MissingThrough(number) => self.note_missing_through(number.to_string()),
            Note::Head(number) => self.note_head(number.to_string()),
            Note::Moment(moment) => self.date_time(*moment),
            Note::Since(moment) => self.note_since(self.date(*moment)),
            Note::CachedFor(duration) => self.note_cached_for(self.duration(*duration)),
            Note::Status(status) => format!("HTTP {status}"),
            Note::Answer(failure) => self.explain_failure(failure).cause,
            Note::Share(part, whole) => self.note_share(*part, *whole),
            Note::Limit { asked, given } => self.note_limit(*asked, *given),
            Note::Upstream(number) => self.note_upstream(number.to_string()),
            Note::NotTheFile => self.note_not_the_file(),
            Note::LineNotJson(line) => self.note_line_not_json(line.to_string()),
            Note::Period(from, until) => self.span_between(self.date(*from), self.date(*until)),
            Note::Import(import) => self.import_trouble(import).unwrap_or_default(),
            Note::GoneAtSource(status) => self.note_gone_at_source(*status),
            Note::OffTheAgenda(Some(number)) => {
                format!("{} ({})", self.note_off_the_agenda(), self.case_record(number.to_string()))
            }
            Note::OffTheAgenda(None) => self.note_off_the_agenda(),
            Note::NoResources => self.note_no_resources(),
            Note::NoDocuments => self.note_no_documents(),
            Note::Absent => self.note_absent(),
            Note::Unexpected => self.note_unexpected(),
            Note::Different => self.note_different(),
            Note::File { host, .. } => self.note_file(host.as_str()),
            Note::Lacking(coverage) => self.import_lacks(coverage.missing, coverage.of),
            Note::Personal => self.note_personal(),
            Note::MaskedNumber => self.note_masked_number(),
        }
    }

    /// A case on one line.
    pub fn case(self, example: &Example) -> String {
        let details = example.field.clone().into_iter().chain(example.note.iter().map(|note| self.note(note)));
        [self.case_place(example)].into_iter().chain(details).collect::<Vec<_>>().join(" · ")
    }

    /// The rules that were skipped, under each of their reasons.
    pub fn by_reason<'a>(
        self,
        skipped: impl Iterator<Item = (&'a RuleResult, &'a SkipReason)>,
    ) -> Vec<(String, Vec<&'a RuleResult>)> {
        let mut groups: Vec<(String, Vec<_>)> = Vec::new();
        for (result, reason) in skipped.map(|(result, why)| (result, self.why(why))) {
            match groups.iter_mut().find(|(known, _)| *known == reason) {
                Some((_, results)) => results.push(result),
                None => groups.push((reason, vec![result])),
            }
        }
        groups
    }

    pub fn why(self, why: &SkipReason) -> String {
        match why {
            SkipReason::NotRequested => self.skip_not_requested(),
            SkipReason::NeedsServer => self.skip_needs_server(),
            SkipReason::NotInFile => self.skip_not_in_file(),
            SkipReason::NothingRead => self.skip_nothing_read(),
            SkipReason::NoSourceChosen => self.skip_no_source_chosen(),
            SkipReason::NotUpToDate => self.skip_not_up_to_date(),
            SkipReason::OnItsWay => self.skip_on_its_way(),
            SkipReason::HiddenByBrowser => self.skip_hidden_by_browser(),
            SkipReason::BudgetSpent => self.skip_budget_spent(),
            SkipReason::NoAnswer(failure) => self.skip_no_answer(self.explain_failure(failure).cause),
            SkipReason::Inconclusive => self.skip_inconclusive(),
            SkipReason::DidNotArise => self.skip_did_not_arise(),
            SkipReason::TooFewRecords => self.skip_too_few_records(),
            SkipReason::ExplainedBy(rule) => self.skip_explained_by(rule.as_str()),
            SkipReason::NoUpdateTimes => self.skip_no_update_times(),
            SkipReason::NoHead => self.skip_no_head(),
            SkipReason::NoResourceEndpoint => self.skip_no_resource_endpoint(),
            SkipReason::NoAddresses => self.skip_no_addresses(),
            SkipReason::NeverSeen => self.skip_never_seen(),
            SkipReason::NotExamined => self.skip_not_examined(),
            SkipReason::CopyUnreadable => self.skip_copy_unreadable(),
            SkipReason::OtherProtocol => self.skip_other_protocol(),
            SkipReason::OwnAddressEntered => self.skip_own_address_entered(),
            SkipReason::Loopback => self.skip_loopback(),
            SkipReason::Aggregator => self.skip_aggregator(),
            SkipReason::OneOrganisation => self.skip_one_organisation(),
            SkipReason::Upstream(error) => self.skip_upstream(self.error(error)),
            SkipReason::NoUpstream => self.skip_no_upstream(),
            SkipReason::NoSupplierRoute => self.skip_no_supplier_route(),
            SkipReason::NoImports => self.skip_no_imports(),
            SkipReason::NotMeasured => self.skip_not_measured(),
            SkipReason::NoStream => self.skip_no_stream(),
            SkipReason::NoNext => self.skip_no_next(),
            SkipReason::NoRecords => self.skip_no_records(),
            SkipReason::NoRetractions => self.skip_no_retractions(),
            SkipReason::NoRedacts => self.skip_no_redacts(),
            SkipReason::NoFiles => self.skip_no_files(),
            SkipReason::NoDocuments => self.skip_no_documents(),
        }
    }

    pub fn explain_saved(self, error: SavedError) -> Explanation {
        let cause = match error {
            SavedError::Empty => self.saved_empty(),
            SavedError::Html => self.saved_html(),
            SavedError::WithHeaders => self.saved_with_headers(),
            SavedError::CutOff => self.saved_cut_off(),
            SavedError::NotJson { line, column } => self.saved_not_json(column, line),
            SavedError::OtherJson => self.saved_other_json(),
            SavedError::BrokenPage => self.saved_broken_page(),
            SavedError::TooLarge => self.saved_too_large(),
            SavedError::TooManyRecords => self.saved_too_many_records(),
            SavedError::TooManyCells => self.saved_too_many_cells(),
        };
        let advice = if matches!(error, SavedError::TooLarge | SavedError::TooManyRecords) {
            self.saved_too_large_advice()
        } else {
            self.saved_advice()
        };
        Explanation { cause, advice }
    }
}

pub fn name_spans(spans: &[Span]) -> String {
    let name = |span: &Span| {
        if span.first == span.last { span.first.to_string() } else { format!("{}–{}", span.first, span.last) }
    };
    let more = (spans.len() > MAX_SPANS_NAMED).then(|| "…".to_owned());
    spans.iter().take(MAX_SPANS_NAMED).map(name).chain(more).collect::<Vec<_>>().join(", ")
}
