//! A server that writes whatever bytes a test wants.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{IpAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

pub struct Server {
    pub port: u16,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// `answer` gets the request's target.
    pub fn start(
        address: IpAddr,
        answer: impl Fn(&str, &mut TcpStream) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        let requests = Arc::<Mutex<Vec<String>>>::default();
        let log = requests.clone();
        let port = listen(address, move |mut stream| {
            let head = read_head(&mut stream);
            log.lock().unwrap().push(head.clone());
            answer(head.split(' ').nth(1).unwrap_or_default(), &mut stream)
        });
        Self { port, requests }
    }

    /// Says "hello", except that `/to/URL` redirects to that URL.
    pub fn plain(address: IpAddr) -> Self {
        Self::start(address, |target, stream| match target.strip_prefix("/to/") {
            Some(url) => respond(stream, &format!("302 Found\r\nLocation: {url}"), b""),
            None => respond(stream, "200 OK", b"hello"),
        })
    }

    pub fn url(&self, host: &str) -> String {
        format!("http://{host}:{}/", self.port)
    }

    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

/// Says "hello" over TLS, with a certificate that it signed itself.
pub fn secure(address: IpAddr, name: &str) -> (u16, CertificateDer<'static>) {
    let made = rcgen::generate_simple_self_signed([name.to_owned()]).unwrap();
    let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
    let config = ServerConfig::builder_with_provider(super::cryptography()).with_safe_default_protocol_versions();
    let config = config.unwrap().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(vec![made.cert.der().clone()], key.into()).unwrap());
    let port = listen(address, move |stream| {
        let mut stream = StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), stream);
        read_head(&mut stream);
        respond(&mut stream, "200 OK", b"hello")
    });
    (port, made.cert.der().clone())
}

pub fn listen(address: IpAddr, talk: impl Fn(TcpStream) -> io::Result<()> + Send + Sync + 'static) -> u16 {
    let listener = TcpListener::bind((address, 0)).unwrap();
    let port = listener.local_addr().unwrap().port();
    let talk = Arc::new(talk);
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let talk = talk.clone();
            thread::spawn(move || talk(stream));
        }
    });
    port
}

fn read_head(stream: &mut impl Read) -> String {
    let lines = BufReader::new(stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join("\n")
}

pub fn respond(stream: &mut impl Write, status_and_headers: &str, body: &[u8]) -> io::Result<()> {
    write!(stream, "HTTP/1.1 {status_and_headers}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len())?;
    stream.write_all(body)
}

pub fn wait_for_hang_up(stream: &mut TcpStream) -> io::Result<()> {
    io::copy(stream, &mut io::sink()).map(drop)
}
