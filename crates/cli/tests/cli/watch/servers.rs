//! A council whose server can be made to fail, a webhook, and a real mail server.

use std::io::{BufRead, BufReader, Read};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use ori_demo::Scripted;
use serde_json::Value;

use crate::support::{listen, now, pass_on, respond, serve};

pub const PYTHON: &str = "/usr/bin/python3";
pub const TITLE: &str = "Bezwaar van de buurman";

pub struct Server {
    pub script: Scripted,
    pub is_down: bool,
    pub keeps_files: bool,
    /// What every `.txt` holds.
    pub file_text: Option<&'static str>,
    pub requests: usize,
}

pub struct Council {
    pub origin: String,
    server: Arc<Mutex<Server>>,
}

impl Council {
    /// It has the documents `bezwaar` and `nota`.
    pub fn start(code: &str) -> Self {
        let script = Scripted::new("http://localhost", &[]);
        let server =
            Arc::new(Mutex::new(Server { script, is_down: false, keeps_files: false, file_text: None, requests: 0 }));
        let shared = server.clone();
        let origin = serve(move |target, stream| {
            let mut server = shared.lock().unwrap();
            server.requests += 1;
            let url = format!("http://{}{target}", stream.local_addr()?);
            match server.file_text.filter(|_| target.ends_with(".txt")) {
                _ if server.is_down => Ok(()),
                Some(text) => respond(stream, "200 OK\r\nContent-Type: text/plain", text.as_bytes()),
                _ if server.keeps_files && target.ends_with(".pdf") => {
                    respond(stream, "200 OK\r\nContent-Type: application/pdf", b"%PDF-1.4")
                }
                _ => pass_on(stream, &server.script.respond(&url, now()).unwrap()),
            }
        });
        let mut script = Scripted::new(&origin, &[]);
        script.upsert(code, "bezwaar", TITLE);
        script.upsert(code, "nota", "Nota");
        server.lock().unwrap().script = script;
        Self { origin, server }
    }

    pub fn server(&self) -> MutexGuard<'_, Server> {
        self.server.lock().unwrap()
    }
}

#[derive(Default)]
pub struct Received {
    pub posts: Vec<Value>,
    pub refuses: bool,
    /// It takes a post, and never answers.
    pub hangs: bool,
}

pub struct Webhook {
    pub url: String,
    received: Arc<Mutex<Received>>,
}

impl Webhook {
    pub fn start() -> Self {
        let received = Arc::<Mutex<Received>>::default();
        let shared = received.clone();
        let address = listen(move |mut stream| {
            let mut reader = BufReader::new(stream.try_clone()?);
            let head =
                Vec::from_iter(reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()));
            let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok()).unwrap();
            let post = serde_json::from_reader(reader.by_ref().take(length))?;
            let mut received = shared.lock().unwrap();
            if received.refuses {
                return respond(&mut stream, "503 Unavailable", b"");
            }
            received.posts.push(post);
            if received.hangs {
                drop(received);
                return reader.read_to_end(&mut Vec::new()).map(drop);
            }
            respond(&mut stream, "200 OK", b"")
        });
        Self { url: format!("http://{address}/hooks/t0ken"), received }
    }

    pub fn received(&self) -> MutexGuard<'_, Received> {
        self.received.lock().unwrap()
    }

    /// Each as its event, kind and organisation.
    pub fn alerts(&self) -> Vec<String> {
        let in_short =
            |alert: &Value| ["event", "kind", "organisatiecode"].map(|name| alert[name].as_str().unwrap()).join(" ");
        self.received().posts.iter().flat_map(|post| post["alerts"].as_array().unwrap()).map(in_short).collect()
    }
}

/// aiosmtpd, which stores what it gets in a Maildir.
pub struct MailServer {
    pub port: u16,
    folder: PathBuf,
    process: Option<Child>,
}

impl MailServer {
    /// It is not running yet.
    pub fn at(folder: PathBuf) -> Self {
        Self { port: TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port(), folder, process: None }
    }

    pub fn start(&mut self) {
        let address = format!("127.0.0.1:{}", self.port);
        let mut command = Command::new(PYTHON);
        command.args(["-m", "aiosmtpd", "-n", "-l", &address, "-c", "aiosmtpd.handlers.Mailbox"]).arg(&self.folder);
        self.process = Some(command.stdin(Stdio::null()).spawn().unwrap());
        wait_until(|| TcpStream::connect(&address).is_ok());
    }

    pub fn stop(&mut self) {
        if let Some(mut process) = self.process.take() {
            let _ = (process.kill(), process.wait());
        }
    }

    /// The subject and the body of each, as Python decodes them, oldest first.
    pub fn mails_to(&self, address: &str) -> Vec<String> {
        const READ: &str = "
import email, email.policy, json, pathlib, sys
files = sorted(pathlib.Path(sys.argv[1], 'new').iterdir(), key=lambda file: file.stat().st_mtime_ns)
mails = [email.message_from_bytes(file.read_bytes(), policy=email.policy.default) for file in files]
print(json.dumps([mail['subject'] + '\\n' + mail.get_content() for mail in mails if mail['x-rcptto'] == sys.argv[2]]))";
        let output = Command::new(PYTHON).args(["-c", READ]).arg(&self.folder).arg(address).output().unwrap();
        serde_json::from_slice(&output.stdout).unwrap()
    }
}

impl Drop for MailServer {
    fn drop(&mut self) {
        self.stop();
    }
}

pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    for _ in 0..2400 {
        if is_done() {
            return;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    panic!("it never happened");
}
