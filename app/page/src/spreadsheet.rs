//! Writes a list as a file, a batch at a time. Each batch goes to the browser as a `Blob`, so that no file has to fit in
//! the page's own memory.

use js_sys::{Array, Uint8Array};
use ori_messages::encode;
use ori_report::lists::{Line, json_line, masked};
use ori_sheet::{Csv, DUTCH_DELIMITER, Header, XlsxOrder};
use web_sys::Blob;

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
    /// Its worker holds the whole workbook, and ends with it.
    Xlsx(ori_worker_line::Line),
    Csv,
    Ndjson(Vec<Header>),
}

impl FileWriter {
    pub async fn begin(format: Format, headers: Vec<Header>) -> Option<Self> {
        let parts = Array::new();
        let encoder = match format {
            Format::Xlsx => {
                let worker = worker::extra("xlsx").await?;
                order(&worker, &XlsxOrder::Begin(headers)).await?;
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
        let mut lines = lines.into_iter().map(|line| Line { cells: masked(line.cells), ..line });
        match &mut self.encoder {
            Encoder::Xlsx(worker) => {
                order(worker, &XlsxOrder::Rows(lines.map(|line| line.cells).collect())).await.map(drop)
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
        if let Encoder::Xlsx(worker) = self.encoder {
            self.parts.push(&order(&worker, &XlsxOrder::Finish).await?.into());
        }
        Some(self.parts)
    }
}

fn append(parts: &Array, bytes: &[u8]) -> Option<()> {
    parts.push(&Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).ok()?.into());
    Some(())
}

async fn order(worker: &ori_worker_line::Line, order: &XlsxOrder) -> Option<Uint8Array> {
    worker.ask(encode(order).as_slice()).await
}
