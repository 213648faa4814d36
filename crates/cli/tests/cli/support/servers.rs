//! Servers that write whatever bytes a test wants.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, mpsc};
use std::thread;
use std::time::Instant;

use ori_demo::{Response, Scripted};

/// Gives the host and port.
pub fn listen(talk: impl Fn(TcpStream) -> io::Result<()> + Send + Sync + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, talk) = (listener.local_addr().unwrap(), Arc::new(talk));
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let talk = talk.clone();
            thread::spawn(move || talk(stream));
        }
    });
    address.to_string()
}

/// Gives the origin. `answer` gets each request's target.
pub fn serve(answer: impl Fn(&str, &mut TcpStream) -> io::Result<()> + Send + Sync + 'static) -> String {
    let address =
        listen(move |mut stream| answer(read_head(&mut stream).split(' ').nth(1).unwrap_or("/"), &mut stream));
    format!("http://{address}")
}

pub fn read_head(stream: &mut impl Read) -> String {
    let lines = BufReader::new(stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join("\n")
}

pub fn respond(stream: &mut impl Write, status_and_headers: &str, body: &[u8]) -> io::Result<()> {
    write!(stream, "HTTP/1.1 {status_and_headers}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len())?;
    stream.write_all(body)
}

pub fn pass_on(stream: &mut impl Write, response: &Response) -> io::Result<()> {
    let headers: String = response.headers.iter().map(|(name, value)| format!("\r\n{name}: {value}")).collect();
    respond(stream, &format!("{} Scripted{headers}", response.status), &response.body)
}

type Answer = Arc<dyn Fn(&mut TcpStream) -> io::Result<()> + Send + Sync>;

#[derive(Default)]
struct Takeover {
    pages_to_spare: u32,
    answer: Option<Answer>,
    edits: Vec<(String, String)>,
    listener: Option<mpsc::Sender<Instant>>,
}

/// A feed of gm0001 and gm0002 over HTTP.
pub struct Publisher {
    pub origin: String,
    script: Arc<Mutex<Scripted>>,
    takeover: Arc<Mutex<Takeover>>,
}

impl Publisher {
    pub fn start() -> Self {
        let script = Arc::new(Mutex::new(Scripted::new("http://localhost", &[])));
        let takeover = Arc::<Mutex<Takeover>>::default();
        let (shared_script, shared_takeover) = (script.clone(), takeover.clone());
        let origin = serve(move |target, stream| {
            let is_page = target.contains("/feed?");
            let listener = shared_takeover.lock().unwrap().listener.clone().filter(|_| is_page);
            let taken_over = is_page.then(|| shared_takeover.lock().unwrap().for_next_page());
            if let Some(answer) = taken_over.flatten() {
                return answer(stream);
            }
            let url = format!("http://{}{target}", stream.local_addr()?);
            let response = shared_script.lock().unwrap().respond(&url, now()).unwrap();
            let body = String::from_utf8_lossy(&response.body).into_owned();
            let body =
                shared_takeover.lock().unwrap().edits.iter().fold(body, |body, (from, to)| body.replace(from, to));
            listener.map(|listener| listener.send(Instant::now()));
            pass_on(stream, &Response { body: body.into(), ..response })
        });
        *script.lock().unwrap() = Scripted::new(&origin, &["gm0001", "gm0002"]);
        Self { origin, script, takeover }
    }

    /// Five records, of which `a` and `c` stay live and `b` is deleted.
    pub fn with_history() -> Self {
        let publisher = Self::start();
        for (code, id) in [("gm0001", "a"), ("gm0001", "b"), ("gm0002", "c")] {
            publisher.script().upsert(code, id, &format!("Title of {id}"));
        }
        publisher.script().upsert("gm0001", "a", "Second title of a");
        publisher.script().delete("gm0001", "b");
        publisher
    }

    /// An aggregator that has taken all that `upstream` has now.
    pub fn reading(upstream: &Self) -> Self {
        let aggregator = Self::start();
        *aggregator.script() = Scripted::new(&aggregator.origin, &[]);
        aggregator.take_from(upstream);
        aggregator
    }

    pub fn take_from(&self, upstream: &Self) {
        upstream.script().date_new_records(now());
        self.script().take_from(&upstream.script());
    }

    pub fn feed_url(&self) -> String {
        format!("{}/ori/v1/feed", self.origin)
    }

    /// Replaces a text in every answer from now on.
    pub fn edit(&self, from: &str, to: &str) {
        self.takeover.lock().unwrap().edits.push((from.into(), to.into()));
    }

    pub fn script(&self) -> MutexGuard<'_, Scripted> {
        self.script.lock().unwrap()
    }

    /// After this many more pages, `answer` replies to every request for one.
    pub fn take_over(
        &self,
        pages_to_spare: u32,
        answer: impl Fn(&mut TcpStream) -> io::Result<()> + Send + Sync + 'static,
    ) {
        let mut takeover = self.takeover.lock().unwrap();
        takeover.pages_to_spare = pages_to_spare;
        takeover.answer = Some(Arc::new(answer));
    }

    /// When each page that is asked for from now on is sent.
    pub fn pages_from_now(&self) -> mpsc::Receiver<Instant> {
        let (listener, pages) = mpsc::channel();
        self.takeover.lock().unwrap().listener = Some(listener);
        pages
    }

    pub fn recover(&self) {
        self.takeover.lock().unwrap().answer = None;
    }
}

impl Takeover {
    fn for_next_page(&mut self) -> Option<Answer> {
        let answer = self.answer.clone().filter(|_| self.pages_to_spare == 0);
        self.pages_to_spare = self.pages_to_spare.saturating_sub(1);
        answer
    }
}

pub fn now() -> i64 {
    std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as i64
}
