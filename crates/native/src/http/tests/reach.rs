//! Who may reach what: directly, through a proxy, and through the relay.

use std::sync::Mutex;

use ori_feed::{RelayRequest, RequestKind, decode_relay_answer};

use super::server::{Server, respond};
use super::*;
use crate::Relay;

const REFUSED: Result<String, Failure> = Err(Failure::PrivateAddress);

fn hello() -> Result<String, Failure> {
    Ok("hello".into())
}

/// Every name resolves to these addresses, one per look-up.
fn with_changing_dns(answers: &[IpAddr]) -> Client {
    let answers = Mutex::new(Vec::from(answers).into_iter());
    let resolve = Arc::new(move |_: &str| answers.lock().unwrap().next().into_iter().collect());
    Client::within(Surroundings { resolve, ..surroundings() }, Limits::default())
}

fn behind(proxy: &Server) -> Client {
    let proxies = Matcher::builder().all(proxy.url("clerk:secret@127.0.0.1")).no("other.example").build();
    Client::within(Surroundings { proxies, ..surroundings() }, Limits::default())
}

fn relayed(allowed: Option<&[String]>, url: &str, typed: Option<&str>) -> Result<String, Failure> {
    let relay = Relay::new(client(), allowed.map(|hosts| hosts.iter().map(|host| host.parse().unwrap()).collect()));
    let request = RelayRequest {
        url: url.parse().unwrap(),
        request_kind: RequestKind::Whole,
        typed_host: typed.map(String::from),
    };
    let answer: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = Box::pin(relay.answer(request));
    decode_relay_answer(&block_on(answer).0).map(|response| response.text)
}

#[test]
fn a_private_host_answers_only_to_who_typed_it() {
    let inside = Server::plain(LOCAL);
    let spellings = ["127.0.0.1", "localhost", "inside.example", "2130706433", "[::ffff:127.0.0.1]"];
    for host in spellings {
        for typed in [None, Some("public.example"), Some("unknown.example"), Some("both.example")] {
            assert_eq!(text(&client().with_typed_host(typed), &inside.url(host)), REFUSED, "{host} {typed:?}");
        }
    }
    assert!(inside.requests().is_empty());
    for host in &spellings[..4] {
        assert_eq!(text(&client().with_typed_host(Some(host)), &inside.url(host)), hello(), "{host}");
        assert_eq!(text(&client().with_typed_host(Some("localhost")), &inside.url(host)), hello(), "{host}");
    }
}

#[test]
fn a_public_feed_cannot_redirect_inside() {
    let (public, inside) = (Server::plain(PUBLIC), Server::plain(LOCAL));
    let client = client().with_typed_host(Some("public.example"));
    for host in ["127.0.0.1", "inside.example"] {
        assert_eq!(text(&client, &format!("{}to/{}", public.url("public.example"), inside.url(host))), REFUSED);
    }
    assert_eq!((public.requests().len(), inside.requests().len()), (2, 0));
}

#[test]
fn a_name_that_was_public_cannot_turn_private() {
    let (public, inside) = (Server::plain(PUBLIC), Server::plain(LOCAL));
    let shared = with_changing_dns(&[PUBLIC, LOCAL, LOCAL]);
    let client = || shared.with_typed_host(Some("fickle.example"));
    assert_eq!(text(&client(), &public.url("fickle.example")), hello());
    assert_eq!(text(&client(), &inside.url("fickle.example")), REFUSED);
    assert_eq!(text(&client(), &inside.url("127.0.0.1")), REFUSED);
    assert!(inside.requests().is_empty());
}

#[test]
fn the_address_that_was_judged_is_the_one_that_is_used() {
    let inside = Server::plain(LOCAL);
    assert_eq!(text(&with_changing_dns(&[PUBLIC, LOCAL]), &inside.url("fickle.example")), Err(Failure::Unreachable));
    assert_eq!(text(&client(), &inside.url("both.example")), Err(Failure::Unreachable));
    assert!(inside.requests().is_empty());
}

#[test]
fn a_proxy_may_be_private_and_gets_the_names_that_only_it_can_resolve() {
    let proxy = Server::plain(LOCAL);
    assert_eq!(text(&behind(&proxy), "http://public.example/a"), hello());
    assert_eq!(text(&behind(&proxy), "http://unknown.example/b"), hello());
    assert!(text(&behind(&proxy), "https://public.example/").is_err());
    let requests = proxy.requests();
    let starts = ["GET http://public.example/a ", "GET http://unknown.example/b ", "CONNECT public.example:443 "];
    assert_eq!(requests.len(), starts.len());
    for (request, start) in requests.iter().zip(starts) {
        assert!(request.starts_with(start) && request.contains("Basic Y2xlcms6c2VjcmV0"), "{request}");
    }
}

#[test]
fn a_proxy_is_no_way_inside() {
    let (proxy, inside) = (Server::plain(LOCAL), Server::plain(LOCAL));
    for host in ["127.0.0.1", "inside.example", "both.example", "intranet", "ris.internal"] {
        assert_eq!(text(&behind(&proxy), &inside.url(host)), REFUSED, "{host}");
    }
    assert_eq!((proxy.requests().len(), inside.requests().len()), (0, 0));
    assert_eq!(text(&behind(&proxy).with_typed_host(Some("intranet")), "http://intranet/"), hello());
}

#[test]
fn loopback_and_excepted_hosts_skip_the_proxy() {
    let (proxy, inside, public) = (Server::plain(LOCAL), Server::plain(LOCAL), Server::plain(PUBLIC));
    let client = behind(&proxy).with_typed_host(Some("localhost"));
    assert_eq!(text(&client, &inside.url("localhost")), hello());
    assert_eq!(text(&client, &public.url("other.example")), hello());
    assert!(proxy.requests().is_empty());
}

#[test]
fn a_personal_relay_believes_what_was_typed() {
    let url = Server::plain(LOCAL).url("127.0.0.1");
    assert_eq!(relayed(None, &url, None), REFUSED);
    assert_eq!(relayed(None, &url, Some("127.0.0.1")), hello());
}

#[test]
fn a_relays_list_also_binds_redirects() {
    let server = Server::plain(PUBLIC);
    let list = [format!("public.example:{}", server.port)];
    let (listed, other) = (server.url("public.example"), server.url("other.example"));
    assert_eq!(relayed(Some(&list), &format!("{listed}to/{listed}"), None), hello());
    assert_eq!(relayed(Some(&list), &other, Some("other.example")), Err(Failure::HostNotAllowed));
    assert_eq!(relayed(Some(&list), &format!("{listed}to/{other}"), None), Err(Failure::HostNotAllowed));
    assert!(server.requests().iter().all(|request| !request.contains("host: other.example")));
}

#[test]
fn only_the_operator_opens_a_private_host_of_a_shared_relay() {
    let inside = Server::plain(LOCAL);
    let ask = |entry: &str| {
        relayed(Some(&[format!("{entry}:{}", inside.port)]), &inside.url("inside.example"), Some("inside.example"))
    };
    assert_eq!([ask("*"), ask("*.example")], [REFUSED, REFUSED]);
    assert!(inside.requests().is_empty());
    assert_eq!(ask("inside.example"), hello());
}

#[test]
fn a_proxy_that_wants_a_login_is_named() {
    let proxy = Server::start(LOCAL, |_, stream| respond(stream, "407 Proxy Authentication Required", b""));
    assert_eq!(text(&behind(&proxy), "https://public.example/"), Err(Failure::Status { status: 407, detail: None }));
}
