//! Where the rules on the service document, transport and paging must not fire.

use ori_demo::{Fault, FaultKind};
use ori_engine::query::FindingsQuery;
use ori_feed::Response;

use super::*;

fn with_service(change: fn(&mut Value)) -> Findings {
    let network = proefdorp(|_| {});
    network.rewrite("/v1/", change);
    checked(network)
}

fn with_answers(change: impl FnMut(&url::Url, &mut Response) + 'static) -> Network {
    let network = proefdorp(|_| {});
    network.tamper(change);
    network
}

#[test]
fn well_known_missing_if_the_feeds_own_url_was_entered() {
    for address in ["/ori/v1/", "/ori/v1", "/ori/v1/feed?limit=5"] {
        let rig = Rig::on(breaking("well-known-missing"), &format!("{ORIGIN}{address}"), None, Start::History);
        assert_skips(&rig.check(), "well-known-missing", SkipReason::OwnAddressEntered);
    }
}

#[test]
fn service_schema_on_extra_fields() {
    let findings =
        with_service(|service| (service["versie"], service["organisaties"][0]["logo"]) = (json!(2), json!({})));
    assert_passes(&findings, "service-schema");
}

#[test]
fn organisation_stale_without_a_time() {
    let findings = with_service(|service| {
        for organisation in service["organisaties"].as_array_mut().unwrap() {
            organisation.as_object_mut().unwrap().remove("laatstBijgewerkt");
        }
    });
    assert_skips(&findings, "organisation-stale", SkipReason::NoUpdateTimes);
}

#[test]
fn organisation_stale_below_a_threshold_that_was_set() {
    let rig = open(breaking("organisation-stale"));
    rig.copy.try_lock().unwrap().set_stale_after(4 * DAY);
    assert_passes(&rig.check(), "organisation-stale");
}

#[test]
fn timestamp_in_future_on_a_planned_meeting() {
    let meeting =
        json!({ "naam": "Raad", "geplandeaanvang": "2031-01-09T19:30:00+01:00", "geplandedatum": "2031-01-09" });
    let findings = checked(proefdorp(|publisher| _ = publisher.publish(P, "Vergadering", "raad-2", meeting)));
    assert_passes(&findings, "timestamp-in-future");
}

#[test]
fn insecure_transport_on_loopback() {
    for origin in ["http://localhost:8080", "http://127.0.0.1:8080", "http://[::1]:8080"] {
        let network = Network::new(Time::default());
        network.publisher.replace(Specimen::new(origin, Breach::NONE, network.time.now()).publisher);
        assert_skips(
            &Rig::on(network, origin, None, Start::History).check(),
            "insecure-transport",
            SkipReason::Loopback,
        );
    }
}

#[test]
fn content_type_with_parameters_or_capitals() {
    for media_type in ["Application/JSON", "application/json;charset=UTF-8", "application/hal+json ; v=2"] {
        let network = with_answers(move |_, response| {
            let plain = response.headers.iter_mut().filter(|(_, value)| value == "application/json");
            plain.for_each(|header| *header = ("Content-Type".into(), media_type.into()));
        });
        assert_passes(&checked(network), "content-type");
    }
}

#[test]
fn problem_format_on_a_gateways_error() {
    let network = with_answers(|url, response| {
        if response.status == 400 {
            *response = answer(url, 502, &[("content-type", "text/html")], "<h1>Bad Gateway</h1>").unwrap();
        }
    });
    let findings = checked(network);
    assert_skips(
        &findings,
        "problem-format",
        SkipReason::NoAnswer(ori_feed::Failure::Status { status: 502, detail: None }),
    );
}

#[test]
fn retry_after_missing_if_it_is_sent_or_hidden() {
    let throttled = |is_hidden: bool| {
        let network = with_answers(move |_, response| {
            response.read_by_browser = is_hidden;
            response.headers.retain(|(name, _)| !(is_hidden && name == "retry-after"));
        });
        network.publisher.borrow_mut().set_fault(Some(Fault::new(FaultKind::RateLimited).times(1)));
        checked(network)
    };
    assert_passes(&throttled(false), "retry-after-missing");
    assert_skips(&throttled(true), "retry-after-missing", SkipReason::HiddenByBrowser);
}

#[test]
fn page_schema_without_next() {
    let network = proefdorp(|publisher| publisher.set_page_size(4));
    network.rewrite("/feed", |page| _ = page.as_object_mut().unwrap().remove("next"));
    assert_passes(&checked(network), "page-schema");
}

#[test]
fn limit_exceeded_and_cursor_stalled_on_short_and_empty_pages() {
    let rig = Rig::on(proefdorp(|publisher| publisher.set_page_size(1)), ORIGIN, Some(T), Start::History);
    let findings = rig.check();
    assert_passes(&findings, "limit-exceeded");
    assert_passes(&findings, "cursor-stalled");
}

#[test]
fn ended_early_under_a_filter() {
    let findings = Rig::on(proefdorp(|_| {}), ORIGIN, Some(T), Start::History).check();
    assert_skips(&findings, "ended-early", SkipReason::OneOrganisation);
}

#[test]
fn ended_early_if_the_next_poll_closes_the_distance() {
    let (network, mut is_first) = (proefdorp(|_| {}), true);
    network.publisher.borrow_mut().set_page_size(8);
    network.rewrite("/feed", move |page| {
        if std::mem::take(&mut is_first) {
            (page["hasMore"], page["next"]) = (json!(false), json!(null));
        }
    });
    let rig = open(network).synced();
    assert_passes(&rig.ask(FindingsQuery::default()), "ended-early");
    assert_eq!(rig.status().position, Some(13));
}

#[test]
fn feed_restarted_on_one_stale_page() {
    let (rig, mut is_first) = (open(proefdorp(|_| {})).synced(), true);
    rig.network.rewrite("/feed", move |page| {
        if std::mem::take(&mut is_first) {
            page["head"] = json!(9);
        }
    });
    assert!(rig.sync().is_err());
    assert_skips(&rig.ask(FindingsQuery::default()), "feed-restarted", SkipReason::OnItsWay);
    assert_passes(&rig.check(), "feed-restarted");
}

#[test]
fn stream_mismatch_if_it_skips_messages() {
    let network = proefdorp(|_| {});
    let (time, mut specimen) = (network.time.clone(), Specimen::new(ORIGIN, Breach::NONE, network.time.now()));
    network.intercept(move |url, _| {
        let mut response = delivered(url, specimen.respond(url.as_str(), time.now())?);
        if url.path().ends_with("/stream") {
            response.text = response.text.split_inclusive("\n\n").step_by(3).collect::<String>() + ": ping\n\nid: 9";
        }
        Some(Ok(response))
    });
    assert_passes(&checked(network), "stream-mismatch");
}

#[test]
fn no_rule_judges_a_cursor_by_its_text() {
    let (network, mut issued) = (proefdorp(|publisher| publisher.set_page_size(3)), 0);
    let time = network.time.clone();
    network.intercept(move |url, publisher| {
        let mut plain = url.clone();
        let pairs = url.query_pairs().map(|(name, value)| (name, value.split('~').next().unwrap().to_owned()));
        plain.query_pairs_mut().clear().extend_pairs(pairs);
        let mut response = delivered(url, publisher.respond(plain.as_str(), time.now())?);
        issued += 1;
        if let Ok(mut page @ Value::Object(_)) = serde_json::from_str(&response.text) {
            for name in ["cursor", "feedCursor"] {
                if let Some(Value::String(cursor)) = page.get_mut(name) {
                    *cursor += &format!("~{issued}");
                }
            }
            response.text = page.to_string();
        }
        Some(Ok(response))
    });
    let findings = checked(network);
    for rule in ["snapshot-cursor-drifts", "next-mismatch", "cursor-tied-to-filter"] {
        assert_passes(&findings, rule);
    }
}
