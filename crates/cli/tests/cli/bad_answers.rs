//! Servers that misbehave. Each is refused with its own code, and leaves the copy as it was.

use std::io::{self, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use flate2::Compression;
use flate2::write::GzEncoder;
use ori_demo::FaultKind;
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ServerConfig, ServerConnection};

use crate::support::{Publisher, User, listen, respond};

fn refused(code: &str, options: &str, answer: impl Fn(&mut TcpStream) -> io::Result<()> + Send + Sync + 'static) {
    let (user, feed) = (User::new(), Publisher::with_history());
    let before = user.json(&format!("export {}", feed.origin));
    feed.script().upsert("gm0001", "d", "New");
    feed.take_over(0, answer);
    assert_eq!(user.error(&format!("sync {} --retries 0{options}", feed.origin))["code"], code);
    assert_eq!(user.json(&format!("export {} --offline", feed.origin)), before);
    feed.recover();
    assert_eq!(user.json(&format!("sync {}", feed.origin))["records"], 6);
}

fn announce_too_much(stream: &mut TcpStream) -> io::Result<()> {
    stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 67108865\r\n\r\n")
}

/// The sync asks again for smaller pages. Sending 64 MiB each time would only make the test slow.
fn without_end(head: Vec<u8>, piece: Vec<u8>) -> impl Fn(&mut TcpStream) -> io::Result<()> {
    let was_sent = AtomicBool::new(false);
    move |stream| {
        if was_sent.swap(true, Ordering::Relaxed) {
            return announce_too_much(stream);
        }
        stream.write_all(&head)?;
        loop {
            stream.write_all(&piece)?;
        }
    }
}

#[test]
fn an_oversized_answer() {
    refused("too_large", "", announce_too_much);
}

#[test]
fn a_page_of_empty_records() {
    let page = format!(r#"{{"records":[{}{{}}],"hasMore":false}}"#, "{},".repeat(100_000));
    refused("too_large", "", move |stream| respond(stream, "200 OK", page.as_bytes()));
}

#[test]
fn an_endless_answer() {
    refused("too_large", "", without_end(b"HTTP/1.1 200 OK\r\n\r\n".into(), vec![b' '; 1 << 16]));
}

#[test]
fn a_compression_bomb() {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    let [start, piece] = [(); 2].map(|()| {
        encoder.write_all(&[b' '; 1 << 18]).and_then(|()| encoder.flush()).unwrap();
        std::mem::take(encoder.get_mut())
    });
    let head = [b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\n".into(), start].concat();
    refused("too_large", "", without_end(head, piece));
}

#[test]
fn a_redirect_loop() {
    refused("too_many_redirects", "", |stream| respond(stream, "302 Found\r\nLocation: feed?again", b""));
}

#[test]
#[allow(deprecated, reason = "ring is the provider that the program uses")]
fn a_bad_certificate() {
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
    let config = ServerConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(vec![made.cert.der().clone()], key.into()).unwrap());
    let secure =
        listen(move |mut stream| ServerConnection::new(config.clone()).unwrap().complete_io(&mut stream).map(drop));
    refused("tls", "", move |stream| respond(stream, &format!("302 Found\r\nLocation: https://{secure}/"), b""));
}

#[test]
fn a_stall() {
    refused("stalled", " --timeout 2s", |stream| io::copy(stream, &mut io::sink()).map(drop));
}

#[test]
fn half_an_answer() {
    refused("cut_off", "", |stream| stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{"));
}

#[test]
fn a_maintenance_page() {
    refused("not_json", "", |stream| respond(stream, "200 OK", b"<html>Onderhoud</html>"));
}

#[test]
fn a_cursor_that_goes_round() {
    let (user, feed) = (User::new(), Publisher::with_history());
    feed.script().set_fault(Some(FaultKind::CursorLoop.into()));
    assert_eq!(user.error(&format!("sync {}", feed.origin))["code"], "cursor_loops");
}

#[test]
fn a_servers_complaint_cannot_steer_the_terminal() {
    let (user, feed) = (User::new(), Publisher::start());
    feed.take_over(0, |stream| respond(stream, "403 No", br#"{"detail": "a\u001b[2Jb\u009bc"}"#));
    let stderr = String::from_utf8(user.run(&format!("sync {}", feed.origin)).stderr).unwrap();
    assert!(stderr.contains("a\u{fffd}[2Jb\u{fffd}c"), "{stderr}");
}
