//! Where the rules on retractions must not fire.

use ori_demo::Reason;
use ori_engine::query::FindingsQuery;

use super::*;

const PDF: &[(&str, &str)] = &[("content-type", "application/pdf")];

/// Every file that was ever published still answers.
fn keeping_files(network: Network) -> Network {
    network.intercept(|url, _| {
        (url.path().ends_with(".pdf") && !url.path().contains("concept")).then(|| answer(url, 200, PDF, ""))
    });
    network
}

#[test]
fn redact_incomplete_if_retention_dropped_the_upsert() {
    let rig = open(proefdorp(|publisher| _ = publisher.upsert(P, "motie-1", "Motie, gewijzigd"))).synced();
    rig.publisher().drop_history_through(13);
    rig.publisher().redact_naming(P, "motie-1", &[14]);
    rig.time.advance(2 * MINUTE);
    let rig = rig.synced();
    assert_skips(&rig.ask(FindingsQuery::default()), "redact-incomplete", SkipReason::NotRequested);
    assert_passes(&rig.check(), "redact-incomplete");
}

#[test]
fn redact_wrong_target_on_an_earlier_delete() {
    let rig = open(proefdorp(|_| {})).synced();
    rig.publisher().redact_naming(P, "concept-1", &[7, 10]);
    assert_passes(&rig.check(), "redact-wrong-target");
}

#[test]
fn redacted_still_served_if_it_is_gone_or_a_stub_or_was_only_deleted() {
    for stubs in [false, true] {
        let rig = open(proefdorp(|publisher| publisher.set_stubs(stubs))).synced();
        rig.publisher().redact(P, "motie-1");
        let findings = rig.check();
        assert_passes(&findings, "redacted-still-served");
        assert_passes(&findings, "upsert-incomplete");
    }
}

#[test]
fn redacted_still_served_while_a_cache_may_answer() {
    let rig = open(proefdorp(|_| {})).synced();
    let cached = rig.publisher().respond(&format!("{ORIGIN}/ori/v1/feed"), 0).unwrap();
    rig.publisher().redact(P, "motie-1");
    rig.network.intercept(move |url, _| {
        let headers = [("content-type", "application/json"), ("cache-control", "max-age=120")];
        (url.path().ends_with("/feed") && url.query() == Some("limit=1000"))
            .then(|| answer(url, 200, &headers, str::from_utf8(&cached.body).unwrap()))
    });
    assert_skips(&rig.check(), "redacted-still-served", SkipReason::OnItsWay);
    rig.time.advance(3 * MINUTE);
    assert_only(&rig.check(), "redacted-still-served");
}

#[test]
fn a_cleaned_up_version_may_return() {
    let rig = open(proefdorp(|_| {})).synced();
    rig.publisher().redact(P, "motie-1");
    rig.publisher().upsert(P, "motie-1", "Motie zonder namen");
    let findings = rig.synced().check();
    for rule in ["redacted-republished", "retracted-in-snapshot", "retracted-still-resolves"] {
        assert_passes(&findings, rule);
    }
}

#[test]
fn retracted_file_reachable_after_a_correction() {
    let deleted_for =
        |reason| checked(keeping_files(proefdorp(|publisher| _ = publisher.delete_for(P, "motie-1", reason))));
    assert_passes(&deleted_for(Reason::Correctie), "retracted-file-reachable");
    assert_only(&deleted_for(Reason::Ingetrokken), "retracted-file-reachable");
}

#[test]
fn retracted_file_reachable_if_a_live_resource_uses_the_file() {
    let findings = checked(keeping_files(proefdorp(|publisher| {
        let file = json!({ "bestandsurl": format!("{ORIGIN}/bestanden/{P}/motie-1/1.pdf") });
        publisher.publish(P, "Informatieobject", "bundel-1", document("Bundel van de moties", file));
        publisher.delete(P, "motie-1");
    })));
    assert_passes(&findings, "retracted-file-reachable");
}

#[test]
fn retracted_file_reachable_on_a_notice_or_a_login_page() {
    let network = proefdorp(|_| {});
    let page = [("content-type", "text/html; charset=utf-8")];
    network.intercept(move |url, _| url.path().ends_with("/concept-1/1.pdf").then(|| answer(url, 200, &page, "")));
    assert_skips(&checked(network), "retracted-file-reachable", SkipReason::Inconclusive);
}

#[test]
fn retracted_file_reachable_if_the_address_was_never_seen() {
    let findings = checked(keeping_files(proefdorp(|publisher| _ = publisher.redact(P, "concept-1"))));
    assert_skips(&findings, "retracted-file-reachable", SkipReason::NeverSeen);
}

#[test]
fn personal_data_not_redacted_once_a_redact_follows() {
    let rig = open(proefdorp(|publisher| _ = publisher.delete_for(P, "motie-1", Reason::Persoonsgegevens)));
    assert_only(&rig.check(), "personal-data-not-redacted");
    rig.publisher().redact(P, "motie-1");
    assert_passes(&rig.check(), "personal-data-not-redacted");
}

#[test]
fn an_incomplete_redact_is_the_one_finding() {
    let findings = checked(proefdorp(|publisher| {
        publisher.upsert(P, "motie-1", "Motie, gewijzigd");
        publisher.delete_for(P, "motie-1", Reason::Persoonsgegevens);
        publisher.redact_naming(P, "motie-1", &[14]);
    }));
    assert_only(&findings, "redact-incomplete");
}

#[test]
fn mass_delete_of_few_or_of_a_small_part() {
    for (published, deleted) in [(19, 19), (60, 25)] {
        let findings = checked(proefdorp(|publisher| {
            publish(publisher, T, 1..=published);
            (1..=deleted).for_each(|number| _ = publisher.delete(T, &format!("doc-{number}")));
        }));
        assert_passes(&findings, "mass-delete");
    }
}
