//! Writes a list as a file, a batch at a time. Each batch goes to the browser as a `Blob`, so that no file has to fit in
//! the page's own memory.

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use js_sys::{Array, Uint8Array};
use ori_messages::encode;
use ori_report::lists::{Line, json_line};
use ori_sheet::{Csv, DUTCH_DELIMITER, Header, XlsxOrder};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, MessageEvent, Worker};

use crate::worker;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Xlsx,
    Csv,
    Ndjson,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Xlsx, Self::Csv, Self::Ndjson];

    pub fn caption(self) -> &'static str {
        ["Excel", "CSV", "NDJSON"][self as usize]
    }

    pub fn extension(self) -> &'static str {
        ["xlsx", "csv", "ndjson"][self as usize]
    }
}

/// Each step gives None if the browser fails it.
pub struct FileWriter {
    parts: Array,
    encoder: Encoder,
}

enum Encoder {
    Xlsx(XlsxWorker),
    Csv,
    Ndjson(Vec<Header>),
}

impl FileWriter {
    pub async fn begin(format: Format, headers: Vec<Header>) -> Option<Self> {
        let parts = Array::new();
        let encoder = match format {
            Format::Xlsx => {
                let mut worker = XlsxWorker::start().await?;
                worker.order(&XlsxOrder::Begin(headers)).await?;
                Encoder::Xlsx(worker)
            }
            Format::Csv => {
                append(&parts, &Csv::new(Vec::new(), &headers, DUTCH_DELIMITER).and_then(Csv::finish).ok()?)?;
                Encoder::Csv
            }
            Format::Ndjson => Encoder::Ndjson(headers),
        };
        Some(Self { parts, encoder })
    }

    pub async fn add(&mut self, lines: Vec<Line>) -> Option<()> {
        let mut lines = lines.into_iter();
        match &mut self.encoder {
            Encoder::Xlsx(worker) => {
                worker.order(&XlsxOrder::Rows(lines.map(|line| line.cells).collect())).await.map(drop)
            }
            Encoder::Csv => {
                let mut csv = Csv::continuing(Vec::new(), DUTCH_DELIMITER);
                lines.try_for_each(|line| csv.add(line.cells)).ok()?;
                append(&self.parts, &csv.finish().ok()?)
            }
            Encoder::Ndjson(headers) => {
                let text = |Line { cells, json }| json.unwrap_or_else(|| json_line(headers, cells)) + "\n";
                append(&self.parts, lines.map(text).collect::<String>().as_bytes())
            }
        }
    }

    pub async fn finish(self) -> Option<Array> {
        if let Encoder::Xlsx(mut worker) = self.encoder {
            self.parts.push(&worker.order(&XlsxOrder::Finish).await?);
        }
        Some(self.parts)
    }
}

fn append(parts: &Array, bytes: &[u8]) -> Option<()> {
    parts.push(&Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).ok()?.into());
    Some(())
}

/// Loaded only when it is needed, and ended with its file: the library is large, and holds the whole workbook.
struct XlsxWorker {
    worker: Worker,
    answers: UnboundedReceiver<Option<JsValue>>,
    _listener: Closure<dyn Fn(JsValue)>,
}

impl XlsxWorker {
    async fn start() -> Option<Self> {
        let worker = Worker::new(&worker::script()?.replace("_loader.js", "-xlsx_loader.js")).ok()?;
        let (heard, answers) = unbounded();
        let listener = Closure::<dyn Fn(JsValue)>::new(move |event: JsValue| {
            let _ = heard.unbounded_send(event.dyn_ref().map(MessageEvent::data));
        });
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        let mut started = Self { worker, answers, _listener: listener };
        started.answers.next().await??;
        Some(started)
    }

    async fn order(&mut self, order: &XlsxOrder) -> Option<JsValue> {
        self.worker.post_message(&Uint8Array::from(encode(order).as_slice())).ok()?;
        self.answers.next().await?
    }
}

impl Drop for XlsxWorker {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}
