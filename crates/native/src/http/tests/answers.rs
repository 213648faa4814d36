//! Good answers, and every way in which one can be bad.

use std::io::Write;
use std::net::TcpListener;
use std::sync::mpsc;
use std::time::Duration;

use flate2::Compression;
use flate2::write::GzEncoder;
use rustls::{ClientConfig, RootCertStore};

use super::server::{Server, listen, respond, secure, wait_for_hang_up};
use super::*;

const MOMENT: Duration = Duration::from_millis(600);

fn ask(server: &Server, limits: Limits) -> Result<String, Failure> {
    text(&Client::within(surroundings(), limits), &server.url("public.example"))
}

fn at_most(answer_bytes: usize) -> Limits {
    Limits { answer_bytes, ..Limits::default() }
}

fn gzipped(plain: &[u8]) -> Server {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(plain).unwrap();
    let body = encoder.finish().unwrap();
    Server::start(PUBLIC, move |_, stream| respond(stream, "200 OK\r\nContent-Encoding: gzip", &body))
}

#[test]
fn a_request_names_the_product_and_carries_no_credentials() {
    let server =
        Server::start(PUBLIC, |_, stream| respond(stream, "429 No\r\nRetry-After: 3\r\nSet-Cookie: a=b", b"x"));
    let response = get(&client(), &server.url("user:secret@public.example")).unwrap();
    assert_eq!((response.status, response.retry_at(0)), (429, Some(3000)));
    assert_eq!(response.url.as_str(), server.url("public.example"));
    assert!(response.headers.iter().all(|(name, _)| name != "set-cookie"));
    let request = &server.requests()[0];
    assert!(request.contains("user-agent: ORI-Inspector/") && request.contains("accept-encoding: gzip"), "{request}");
    assert!(!request.contains("authorization"), "{request}");
}

#[test]
fn the_size_limit_counts_after_decompression() {
    assert_eq!(ask(&gzipped(&[b'a'; 50_000]), at_most(50_000)), Ok("a".repeat(50_000)));
    assert_eq!(ask(&gzipped(&[b'a'; 50_001]), at_most(50_000)), Err(Failure::TooLarge));
}

#[test]
fn an_oversized_answer_is_refused_before_its_body() {
    let server = Server::start(PUBLIC, |_, stream| {
        write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n", (64 << 20) + 1)?;
        wait_for_hang_up(stream)
    });
    assert_eq!(ask(&server, Limits::default()), Err(Failure::TooLarge));
}

#[test]
fn an_endless_answer_is_too_large() {
    let server = Server::start(PUBLIC, |_, stream| {
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
        loop {
            stream.write_all(&[b' '; 4096])?;
        }
    });
    assert_eq!(ask(&server, at_most(100_000)), Err(Failure::TooLarge));
}

#[test]
fn silence_before_or_within_an_answer_is_a_stall() {
    for sent in ["", "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n{"] {
        let server = Server::start(PUBLIC, |_, stream| stream.write_all(sent.as_bytes()).and(wait_for_hang_up(stream)));
        let limits = Limits { stall: MOMENT, total: Duration::MAX, ..Limits::default() };
        assert_eq!(ask(&server, limits), Err(Failure::Stalled));
    }
}

#[test]
fn an_answer_that_drips_for_ever_is_given_up() {
    let server = Server::start(PUBLIC, |_, stream| {
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
        loop {
            stream.write_all(b" ")?;
            std::thread::sleep(MOMENT / 20);
        }
    });
    assert_eq!(ask(&server, Limits { total: MOMENT, ..Limits::default() }), Err(Failure::Stalled));
}

#[test]
fn half_an_answer_is_cut_off() {
    for sent in [
        "Content-Length: 9\r\n\r\n{",
        "Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\n",
        "Content-Encoding: gzip\r\n\r\nno",
    ] {
        let server = Server::start(PUBLIC, move |_, stream| write!(stream, "HTTP/1.1 200 OK\r\n{sent}"));
        assert_eq!(ask(&server, Limits::default()), Err(Failure::CutOff), "{sent}");
    }
}

#[test]
fn five_redirects_are_followed_and_no_more() {
    let server = Server::plain(PUBLIC);
    let after = |redirects| get(&client(), &format!("{}{}end", server.url("public.example"), "to//".repeat(redirects)));
    assert_eq!(after(5).unwrap().url.path(), "/end");
    assert_eq!(after(6).unwrap_err(), Failure::TooManyRedirects);
}

#[test]
fn a_redirect_off_the_web_is_not_followed() {
    let server = Server::plain(PUBLIC);
    assert_eq!(get(&client(), &format!("{}to/file:///absent", server.url("public.example"))).unwrap().status, 302);
}

#[test]
fn a_certificate_must_be_trusted_and_for_that_name() {
    let (port, certificate) = secure(PUBLIC, "public.example");
    let mut roots = RootCertStore::empty();
    roots.add(certificate).unwrap();
    let tls = ClientConfig::builder_with_provider(cryptography()).with_safe_default_protocol_versions().unwrap();
    let tls = tls.with_root_certificates(roots).with_no_client_auth();
    let trusting = Client::within(Surroundings { tls, ..surroundings() }, Limits::default());
    assert_eq!(text(&trusting, &format!("https://public.example:{port}/")), Ok("hello".into()));
    assert_eq!(text(&trusting, &format!("https://other.example:{port}/")), Err(Failure::Tls));
    assert_eq!(text(&client(), &format!("https://public.example:{port}/")), Err(Failure::Tls));
}

#[test]
fn plain_http_on_an_https_address_is_a_tls_failure() {
    let port = listen(PUBLIC, |mut stream| respond(&mut stream, "400 Bad", b"").and(wait_for_hang_up(&mut stream)));
    assert_eq!(text(&client(), &format!("https://public.example:{port}/")), Err(Failure::Tls));
}

#[test]
fn an_unknown_name_is_told_from_a_closed_port() {
    let port = TcpListener::bind((PUBLIC, 0)).unwrap().local_addr().unwrap().port();
    assert_eq!(text(&client(), &format!("http://public.example:{port}/")), Err(Failure::Unreachable));
    assert_eq!(text(&client(), "http://unknown.example/"), Err(Failure::Dns));
}

#[test]
fn a_request_runs_without_being_polled_and_stops_when_dropped() {
    let (report, events) = mpsc::channel();
    let server = Server::start(PUBLIC, move |_, stream| {
        report.send("asked").unwrap();
        wait_for_hang_up(stream).map(|()| report.send("hung up").unwrap())
    });
    let client =
        Client::within(surroundings(), Limits { stall: Duration::MAX, total: Duration::MAX, ..Limits::default() });
    let url = server.url("public.example").parse().unwrap();
    let request = client.get(&url);
    assert_eq!(events.recv(), Ok("asked"));
    drop(request);
    assert_eq!(events.recv(), Ok("hung up"));
}
