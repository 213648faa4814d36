//! Running the program as a user with a home of their own.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, ChildStderr, ChildStdout, Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct User {
    home: TempDir,
}

impl User {
    pub fn new() -> Self {
        Self { home: TempDir::new().unwrap() }
    }

    /// Another user, with the same bytes in their cache.
    pub fn twin(&self) -> Self {
        let twin = Self::new();
        if self.path("cache").exists() {
            fs::create_dir(twin.path("cache")).unwrap();
            for file in self.cache_files() {
                fs::copy(&file, twin.path("cache").join(file.file_name().unwrap())).unwrap();
            }
        }
        twin
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// `words` are split at spaces.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ori-inspector"));
        command.args(words.split(' ')).current_dir(self.home.path()).stdin(Stdio::null());
        command.env_clear().envs(std::env::vars_os().filter(|(name, _)| name == "SystemRoot"));
        command.env("ORI_INSPECTOR_CACHE", self.path("cache")).env("LANG", "en_GB.UTF-8");
        command
    }

    pub fn run(&self, words: &str) -> Output {
        self.command(words).output().unwrap()
    }

    /// Standard output and standard error of a command that must succeed.
    pub fn texts(&self, words: &str) -> (String, String) {
        let Output { status, stdout, stderr } = self.run(words);
        let stderr = String::from_utf8(stderr).unwrap();
        assert_eq!(status.code(), Some(0), "{words}: {stderr}");
        (String::from_utf8(stdout).unwrap(), stderr)
    }

    pub fn text(&self, words: &str) -> String {
        self.texts(words).0
    }

    pub fn json(&self, words: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{words} --format json"))).unwrap()
    }

    /// The exit code and the JSON of a command that judges.
    pub fn verdict(&self, words: &str) -> (i32, Value) {
        let Output { status, stdout, stderr } = self.run(&format!("{words} --format json"));
        assert_ne!(status.code(), Some(2), "{words}: {}", String::from_utf8_lossy(&stderr));
        (status.code().unwrap(), serde_json::from_slice(&stdout).unwrap())
    }

    /// Standard output, whatever the exit code.
    pub fn output(&self, words: &str) -> String {
        String::from_utf8(self.run(words).stdout).unwrap()
    }

    pub fn list(&self, words: &str) -> Vec<Value> {
        serde_json::from_value(self.json(words)).unwrap()
    }

    /// The error object of a command that must fail.
    pub fn error(&self, words: &str) -> Value {
        let output = self.run(&format!("{words} --format json"));
        assert_eq!(output.status.code(), Some(2), "{words}: {}", String::from_utf8_lossy(&output.stderr));
        let error = serde_json::from_slice::<Value>(&output.stdout).unwrap()["error"].take();
        assert!(error["message"].as_str().is_some_and(|message| !message.is_empty()), "{error}");
        error
    }

    pub fn start(&self, words: &str) -> Running {
        let mut child = self.command(words).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (stdout, stderr) = (child.stdout.take().unwrap(), child.stderr.take().unwrap());
        Running { stdout: BufReader::new(stdout), stderr: BufReader::new(stderr), child }
    }

    /// The one copy's database.
    pub fn database(&self) -> PathBuf {
        self.databases().next().unwrap()
    }

    fn databases(&self) -> impl Iterator<Item = PathBuf> {
        self.cache_files().filter(|path| path.extension().is_some_and(|extension| extension == "sqlite"))
    }

    fn cache_files(&self) -> impl Iterator<Item = PathBuf> {
        fs::read_dir(self.path("cache")).unwrap().map(|entry| entry.unwrap().path())
    }

    /// Searches the raw files, whatever can be decoded from any LZ4 frame in them, and every stored value. A long
    /// value is spread over pages, so only the database can put its frame together.
    pub fn cache_holds(&self, text: &str) -> bool {
        const FRAME_START: [u8; 4] = [0x04, 0x22, 0x4d, 0x18];
        let holds = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains(text);
        let frame_holds = |bytes: &[u8]| {
            let mut plain = Vec::new();
            let _ = lz4_flex::frame::FrameDecoder::new(bytes).read_to_end(&mut plain);
            holds(&plain)
        };
        let mut haystacks: Vec<Vec<u8>> = self.cache_files().map(|path| fs::read(path).unwrap()).collect();
        for path in self.databases() {
            let database = rusqlite::Connection::open(path).unwrap();
            let mut values = database.prepare("SELECT value FROM parts").unwrap();
            haystacks.extend(values.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap));
        }
        haystacks.iter().any(|bytes| {
            let mut frames = (0..bytes.len()).map(|at| &bytes[at..]).filter(|rest| rest.starts_with(&FRAME_START));
            holds(bytes) || frames.any(frame_holds)
        })
    }
}

/// Killed when dropped.
pub struct Running {
    child: Child,
    stdout: BufReader<ChildStdout>,
    stderr: BufReader<ChildStderr>,
}

impl Running {
    pub fn line(&mut self) -> String {
        let mut line = String::new();
        self.stdout.read_line(&mut line).unwrap();
        assert!(!line.is_empty(), "the program ended: {:?}", self.end());
        line.trim_end().to_owned()
    }

    pub fn error_line(&mut self) -> String {
        let mut line = String::new();
        assert_ne!(self.stderr.read_line(&mut line).unwrap(), 0, "the program ended");
        line
    }

    pub fn json_line(&mut self) -> Value {
        serde_json::from_str(&self.line()).unwrap()
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let sent = Command::new("sh").args(["-c", &format!("kill -{name} {}", self.child.id())]).status();
        assert!(sent.unwrap().success());
    }

    /// The exit code and standard error.
    pub fn end(&mut self) -> (Option<i32>, String) {
        let mut stderr = String::new();
        self.stderr.read_to_string(&mut stderr).unwrap();
        (self.child.wait().unwrap().code(), stderr)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}
