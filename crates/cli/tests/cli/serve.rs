//! The site and its relay.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::mpsc;

use ori_feed::{Failure, RelayRequest, RequestKind, decode_relay_answer};

use crate::support::{Running, User, listen, read_head, respond, serve};

const OWN_PAGE: &str = "X-Ori-Relay: 1\r\nSec-Fetch-Site: same-origin\r\nSec-Fetch-Dest: empty\r\n";
const ANNOUNCED: &str = r#"<meta name="ori-relay" content="relay">"#;

struct Site {
    url: url::Url,
    user: User,
    _server: Running,
}

struct Answer {
    status: u16,
    /// In lower case.
    head: String,
    body: String,
}

impl Site {
    fn start(options: &str) -> Self {
        let user = User::new();
        fs::create_dir(user.path("dist")).unwrap();
        fs::write(user.path("dist/index.html"), r#"<head><meta name="ori-relay" content=""></head>"#).unwrap();
        fs::write(user.path("dist/a b.wasm"), "wasm").unwrap();
        fs::write(user.path("outside.txt"), "outside").unwrap();
        let mut server = user.start(format!("serve --port 0 {options}").trim_end());
        Self { url: server.line().parse().unwrap(), user, _server: server }
    }

    fn send(&self, request_line: &str, headers: &str) -> Answer {
        let mut stream = TcpStream::connect(self.url.authority()).unwrap();
        let host =
            if headers.contains("\nHost:") { String::new() } else { format!("Host: {}\r\n", self.url.authority()) };
        stream.write_all(format!("{request_line}\r\n{host}{headers}Connection: close\r\n\r\n").as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        Answer { status: head[9..12].parse().unwrap(), head: head.to_lowercase(), body: body.to_owned() }
    }

    fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path} HTTP/1.1"), "")
    }

    fn relay_path(&self, url: &str, typed: Option<&str>) -> String {
        let request = RelayRequest {
            url: url.parse().unwrap(),
            request_kind: RequestKind::Whole,
            typed_host: typed.map(String::from),
        };
        request.to_url(&self.url.join("relay").unwrap())[url::Position::BeforePath..].to_owned()
    }

    fn ask_relay(&self, url: &str, headers: &str) -> Answer {
        self.send(&format!("GET {} HTTP/1.1", self.relay_path(url, Some("127.0.0.1"))), headers)
    }

    fn relayed(&self, url: &str) -> Result<String, Failure> {
        decode_relay_answer(self.ask_relay(url, OWN_PAGE).body.as_bytes()).map(|response| response.text)
    }
}

/// A server that says "hello", and the requests that reach it.
fn remote() -> (String, mpsc::Receiver<String>) {
    let (report, requests) = mpsc::channel();
    let address = listen(move |mut stream| {
        report.send(read_head(&mut stream)).unwrap();
        respond(&mut stream, "200 OK", b"hello")
    });
    (format!("http://{address}/"), requests)
}

#[test]
fn files_have_their_type_and_the_policy_and_stay_within_the_site() {
    let site = Site::start("");
    assert_eq!(site.url.host_str(), Some("127.0.0.1"));
    for (path, media_type) in
        [("/?feed=x", "text/html"), ("/index.html", "text/html"), ("/a%20b.wasm", "application/wasm")]
    {
        let Answer { status, head, .. } = site.get(path);
        assert!(status == 200 && head.contains(&format!("content-type: {media_type}")), "{head}");
        assert!(head.contains("script-src 'self' 'wasm-unsafe-eval'") && head.contains("nosniff"), "{head}");
    }
    for path in ["/absent", "/../outside.txt", "/%2e%2e%2foutside.txt"] {
        assert_eq!(site.get(path).status, 404, "{path}");
    }
}

#[test]
fn a_hashed_file_is_sent_compressed_and_cached_for_good() {
    let (site, name) = (Site::start(""), "style-0123456789abcdef.css");
    for ending in ["", ".br", ".gz"] {
        fs::write(site.user.path(&format!("dist/{name}{ending}")), format!("css{ending}")).unwrap();
    }
    for (accepted, sent, content) in
        [("gzip, br", Some("br"), "css.br"), ("gzip", Some("gzip"), "css.gz"), ("identity", None, "css")]
    {
        let Answer { head, body, .. } =
            site.send(&format!("GET /{name} HTTP/1.1"), &format!("Accept-Encoding: {accepted}\r\n"));
        assert_eq!(
            (head.lines().find_map(|line| line.strip_prefix("content-encoding: ")), body.as_str()),
            (sent, content)
        );
        assert!(
            ["content-type: text/css", "immutable", "vary: accept-encoding"].iter().all(|part| head.contains(part)),
            "{head}"
        );
    }
    for path in ["/", "/a%20b.wasm", "/absent-0123456789abcdef.css"] {
        assert!(site.get(path).head.contains("cache-control: no-cache"), "{path}");
    }
}

#[test]
fn the_relay_is_announced_however_the_tag_is_written() {
    let site = Site::start("");
    let others = r#"<meta name="ori-relay-x" content=""><meta data-name="ori-relay">"#;
    for tag in [
        r#"<meta name="ori-relay" content="">"#,
        "<meta content name=ori-relay>",
        "<META\ncontent='' name='ori-relay' />",
    ] {
        fs::write(site.user.path("dist/index.html"), format!("{others}{tag}<p>")).unwrap();
        assert_eq!(site.get("/").body, format!("{others}{ANNOUNCED}<p>"));
    }
}

#[test]
fn site_and_relay_work_under_a_path() {
    let (site, (url, _requests)) = (Site::start("--base tools/ori"), remote());
    assert!(site.get("/tools/ori/").body.contains(ANNOUNCED));
    assert_eq!(site.get("/tools/ori/a%20b.wasm").body, "wasm");
    assert!(site.get("/tools/ori?feed=x").head.contains("location: /tools/ori/?feed=x"));
    assert_eq!((site.get("/").status, site.relayed(&url)), (404, Ok("hello".into())));
}

#[test]
fn the_relay_refuses_all_but_its_own_page() {
    let (site, (url, requests)) = (Site::start(""), remote());
    assert_eq!(site.ask_relay(&url, "").status, 403);
    for header in [
        "Origin: https://other.example",
        "Origin: http://127.0.0.1:1",
        "Origin: null",
        "Sec-Fetch-Site: cross-site",
        "Sec-Fetch-Site: same-site",
        "Sec-Fetch-Dest: document",
        "Host: rebound.example",
        "X-Forwarded-For: 192.0.2.1",
    ] {
        assert_eq!(site.ask_relay(&url, &format!("X-Ori-Relay: 1\r\n{header}\r\n")).status, 403, "{header}");
    }
    let path = site.relay_path(&url, Some("127.0.0.1"));
    assert_eq!(site.send(&format!("GET {path} HTTP/1.0"), OWN_PAGE).status, 403);
    for method in ["POST", "PUT", "DELETE", "OPTIONS"] {
        let answer = site.send(&format!("{method} {path} HTTP/1.1"), OWN_PAGE);
        assert!(answer.status == 405 && !answer.head.contains("access-control"), "{method}");
    }
    assert_eq!(site.send("GET /relay?url=file:///absent HTTP/1.1", OWN_PAGE).status, 400);
    assert_eq!(requests.try_iter().count(), 0);
    assert_eq!(site.send(&format!("HEAD {path} HTTP/1.1"), OWN_PAGE).status, 200);
    assert_eq!(site.ask_relay(&url, &format!("{OWN_PAGE}Origin: http://{}\r\n", site.url.authority())).status, 200);
}

#[test]
fn neither_a_silent_server_nor_readers_who_take_nothing_hold_up_another_server() {
    let (site, (report, arrivals)) = (Site::start(""), mpsc::channel());
    let report_too = report.clone();
    let silent = listen(move |mut stream| {
        report.send(read_head(&mut stream)).unwrap();
        stream.read(&mut [0]).map(drop)
    });
    let large = listen(move |mut stream| {
        report_too.send(read_head(&mut stream)).unwrap();
        respond(&mut stream, "200 OK", &vec![b' '; 32 << 20])
    });
    let ask = |server| {
        let (mut stream, path) = (
            TcpStream::connect(site.url.authority()).unwrap(),
            site.relay_path(&format!("http://{server}/"), Some("127.0.0.1")),
        );
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {}\r\n{OWN_PAGE}\r\n", site.url.authority()).unwrap();
        stream
    };
    let _waiting = Vec::from_iter([&silent, &large].repeat(20).into_iter().map(ask));
    assert_eq!(arrivals.iter().take(8).count(), 8);
    assert_eq!(site.relayed(&remote().0).as_deref(), Ok("hello"));
    assert_eq!(arrivals.try_iter().count(), 0, "each server has four turns");
}

#[test]
fn no_credentials_pass_the_relay() {
    let (site, (url, requests)) = (Site::start(""), remote());
    let headers = format!("{OWN_PAGE}Cookie: session=secret\r\nAuthorization: Bearer secret\r\n");
    assert!(site.ask_relay(&url.replace("//", "//user:secret@"), &headers).body.ends_with("hello"));
    let request = requests.recv().unwrap().to_lowercase();
    assert!(!request.contains("cookie") && !request.contains("authorization"), "{request}");
}

#[test]
fn remote_html_cannot_run_on_the_relays_origin() {
    let site = Site::start("");
    let page = "<script>alert(1)</script>";
    let url =
        serve(|_, stream| respond(stream, "200 OK\r\nContent-Type: text/html\r\nSet-Cookie: a=b", page.as_bytes()));
    let Answer { head, .. } = site.ask_relay(&url, OWN_PAGE);
    for expected in ["content-type: application/octet-stream", "attachment", "sandbox", "nosniff", "no-store"] {
        assert!(head.contains(expected), "{expected}: {head}");
    }
    assert!(!head.contains("text/html") && !head.contains("cookie"), "{head}");
    assert_eq!(site.relayed(&url), Ok(page.into()));
}

#[test]
fn a_link_cannot_steer_the_relay_to_a_private_address() {
    let (site, (url, requests)) = (Site::start(""), remote());
    let answer = site.send(&format!("GET {} HTTP/1.1", site.relay_path(&url, None)), OWN_PAGE);
    assert_eq!(decode_relay_answer(answer.body.as_bytes()).unwrap_err(), Failure::PrivateAddress);
    assert_eq!(requests.try_iter().count(), 0);
}

#[test]
fn a_shared_relay_obeys_its_list_and_not_its_visitors() {
    let (unlisted, requests) = remote();
    let target = unlisted.clone();
    let listed = serve(move |path, stream| match path {
        "/away" => respond(stream, &format!("302 Found\r\nLocation: {target}"), b""),
        _ => respond(stream, "200 OK", b"listed"),
    });
    let site = Site::start(&format!("--allow-host {}", listed.trim_start_matches("http://")));
    assert_eq!(site.relayed(&listed), Ok("listed".into()));
    assert_eq!(site.relayed(&unlisted), Err(Failure::HostNotAllowed));
    assert_eq!(site.relayed(&format!("{listed}/away")), Err(Failure::HostNotAllowed));
    let all_public = Site::start(&format!("--allow-host *:{}", url::Url::parse(&unlisted).unwrap().port().unwrap()));
    assert_eq!(all_public.relayed(&unlisted), Err(Failure::PrivateAddress));
    assert_eq!(requests.try_iter().count(), 0);
}

#[test]
fn behind_a_proxy_the_relay_knows_only_the_origin_that_it_was_given() {
    let (url, _requests) = remote();
    let site = Site::start(&format!("--origin https://intranet.example/ori/ --allow-host {}", &url[7..url.len() - 1]));
    let status =
        |headers: &str| site.ask_relay(&url, &format!("{OWN_PAGE}X-Forwarded-For: 192.0.2.1\r\n{headers}\r\n")).status;
    assert_eq!(status("Host: intranet.example\r\nOrigin: https://intranet.example"), 200);
    assert_eq!(status("Host: intranet.example\r\nOrigin: http://intranet.example"), 403);
    assert_eq!(status("Host: rebound.example"), 403);
}

#[test]
fn serving_needs_a_site_a_free_port_and_for_others_a_list() {
    let error = User::new().error("serve --port 0 --site absent");
    assert!(error["code"] == "no_site" && error["message"].as_str().unwrap().contains("absent"), "{error}");
    let site = Site::start("");
    assert_eq!(site.user.error(&format!("serve --port {}", site.url.port().unwrap()))["code"], "cannot_serve");
    assert_eq!(site.user.error("serve --port 0 --listen 192.0.2.1")["code"], "usage");
}
