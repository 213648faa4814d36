//! Every rule can fail, and one cause gives one finding.

use std::collections::BTreeSet;

use ori_engine::check::catalogue;
use ori_engine::query::{Filter, FindingsQuery, OrganisationsQuery, RecordAnswer, RecordQuery};

use super::*;

#[test]
fn every_rule_has_a_breach() {
    let rules: BTreeSet<String> = catalogue().into_iter().flat_map(|(_, rules)| rules).map(|about| about.id).collect();
    assert_eq!(rules, Breach::all().map(|breach| breach.rule().to_owned()).collect());
}

#[test]
fn each_breach_fires_its_rule_and_no_other() {
    let outcome = |breach: Breach| {
        let findings = checked(breaking(breach.rule()));
        let skipped = &result(&findings, breach.rule()).skipped;
        (failed(&findings) != [breach.rule()])
            .then(|| format!("{}: {skipped:?} {:?}", breach.rule(), examples(&findings)))
    };
    let wrong: Vec<String> = Breach::all().filter_map(outcome).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn without_a_breach_all_passes_that_can_be_judged() {
    let findings = checked(breaking("none"));
    assert_eq!(failed(&findings), [""; 0]);
    let unchecked: Vec<_> = findings.unchecked().map(|(result, why)| (result.about.id.as_str(), why.clone())).collect();
    assert_eq!(
        unchecked,
        [
            ("retry-after-missing", SkipReason::DidNotArise),
            ("period-missing", SkipReason::TooFewRecords),
            ("documents-dropped", SkipReason::TooFewRecords),
            ("organisation-quiet", SkipReason::TooFewRecords)
        ]
    );
    assert!(findings.not_applicable().all(|(result, why)| match why {
        SkipReason::NoUpstream => result.about.id.starts_with("chain-"),
        SkipReason::NoImports => result.about.id.starts_with("source-"),
        _ => result.about.id == "withdrawn-but-held",
    }));
}

#[test]
fn a_sync_alone_passes_no_rule_that_needs_requests() {
    let findings = open(breaking("none")).synced().ask(FindingsQuery::default());
    assert!(findings.passed().count() > 35);
    assert!(findings.passed().all(|result| !result.about.sends_requests));
    assert_eq!((findings.probing, &result(&findings, "late-insert").skipped), (None, &Some(SkipReason::NotRequested)));
}

#[test]
fn every_example_leads_to_its_record_which_shows_the_finding() {
    let mut led = 0;
    for breach in Breach::all() {
        let rig = open(breaking(breach.rule()));
        let findings = rig.check();
        let finding = result(&findings, breach.rule());
        for example in &finding.examples {
            assert!(example.curl.as_ref().is_some_and(|curl| curl.starts_with("curl ")), "{example:?}");
            let Some(record) = example.record else { continue };
            let RecordAnswer::Found(detail) = rig.ask(RecordQuery(record)) else { panic!("{example:?}") };
            if finding.records > 0 {
                assert_eq!(detail.flags[0].about.id, breach.rule());
                assert_eq!(detail.row.level, Some(finding.about.level));
                led += 1;
            }
        }
        let listed = rig.log(Filter { rule: Some(breach.rule().into()), ..Filter::default() });
        assert_eq!(listed.len() as u32, finding.records, "{}", breach.rule());
        assert_eq!(rig.status().findings, Some(findings.tally()), "{}", breach.rule());
    }
    assert!(led > 25, "{led}");
}

#[test]
fn a_finding_shows_on_its_organisation_only() {
    let rig = open(breaking("record-mismatch")).synced();
    let errors =
        Vec::from_iter(rig.ask(OrganisationsQuery).into_iter().map(|row| (row.organisation.code, row.findings.errors)));
    assert_eq!(errors, [(P.to_owned(), 0), (T.to_owned(), 1)]);
}

#[test]
fn a_late_record_is_applied() {
    let rig = open(breaking("late-insert")).synced();
    let holds_it = || rig.titles().contains_key(&(T.into(), "begroting-1".into()));
    assert_eq!((failed(&rig.ask(FindingsQuery::default())), holds_it()), (vec!["sequence-gap"], false));
    assert_eq!((failed(&rig.check()), holds_it()), (vec!["late-insert"], true));
}

#[test]
fn a_file_left_behind_is_shown_before_any_error() {
    let network = proefdorp(|publisher| _ = publisher.redact_naming(P, "motie-1", &[13, 99]));
    network.intercept(|url, _| url.path().ends_with("/concept-1/1.pdf").then(|| answer(url, 200, &[], "%PDF")));
    assert_eq!(failed(&checked(network)), ["retracted-file-reachable", "redact-wrong-target"]);
}
