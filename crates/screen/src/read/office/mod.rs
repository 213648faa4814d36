//! The formats that are XML in a ZIP: DOCX, XLSX, ODT and ODS.

mod archive;
mod area;
mod chart;
mod docx;
mod flow;
mod look;
mod odf;
mod pictures;
mod sheet_pictures;
mod vml;
mod xlsx;
mod xml;

use self::archive::Archive;
use self::xml::Node;
use super::{Colour, Ocr};
use crate::Reason;
use crate::signals::Signals;
use crate::signals::hidden::is_stamp;

pub fn read(bytes: &[u8], ocr: Option<Ocr>, signals: &mut Signals) -> Result<(), Reason> {
    let mut archive = Archive::open(bytes)?;
    let read = match () {
        () if archive.has("word/document.xml") => docx::read,
        () if archive.has("xl/workbook.xml") => xlsx::read,
        () if archive.has("content.xml") => odf::read,
        () => return Err(Reason::UnknownFormat),
    };
    let pictures = read(&mut archive, signals)?;
    chart::read(&mut archive, signals)?;
    read_properties(&mut archive, signals)?;
    if !archive
        .names(|name| name.contains("/embeddings/") || name.starts_with("Object ") || name.contains("afchunk"))
        .is_empty()
    {
        signals.skip(Reason::Attachments, None);
    }
    pictures.read(&mut archive, ocr, signals)
}

fn read_properties(archive: &mut Archive, signals: &mut Signals) -> Result<(), Reason> {
    for part in ["docProps/core.xml", "meta.xml"] {
        archive.walk(part, |node, path| {
            if let (Node::Text(text), Some("title" | "subject" | "description" | "keywords" | "keyword")) =
                (node, path.last())
            {
                signals.read_property(text);
            }
        })?;
    }
    Ok(())
}

/// Whether a shape with this text of its own may be there to cover something. With other text it is a text box.
fn suits_a_cover(text: &str) -> bool {
    text.trim().is_empty() || is_stamp(text)
}

/// From `RRGGBB`, after a `#` or an alpha channel.
fn colour(hex: &str) -> Option<Colour> {
    let [_, red, green, blue] = u32::from_str_radix(hex.get(hex.len().checked_sub(6)?..)?, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}
