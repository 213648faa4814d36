//! The formats that are XML in a ZIP: DOCX, XLSX, ODT and ODS.

mod archive;
mod chart;
mod docx;
mod flow;
mod look;
mod odf;
mod xlsx;
mod xml;

use self::archive::Archive;
use self::flow::Substance;
use self::xml::Node;
use super::{Colour, Ocr, is_picture, scan};
use crate::Reason;
use crate::signals::Signals;

/// A smaller picture is a logo or an icon.
const SMALLEST_SCAN_BYTES: usize = 4 << 10;

pub fn read(bytes: &[u8], ocr: Option<Ocr>, signals: &mut Signals) -> Result<(), Reason> {
    let mut archive = Archive::open(bytes)?;
    let read = match () {
        () if archive.has("word/document.xml") => docx::read,
        () if archive.has("xl/workbook.xml") => xlsx::read,
        () if archive.has("content.xml") => odf::read,
        () => return Err(Reason::UnknownFormat),
    };
    let substance = read(&mut archive, signals)?;
    chart::read(&mut archive, signals)?;
    read_properties(&mut archive, signals)?;
    if !archive
        .names(|name| name.contains("/embeddings/") || name.starts_with("Object ") || name.contains("afchunk"))
        .is_empty()
    {
        signals.skip(Reason::Attachments, None);
    }
    if substance == Substance::Text && ocr.is_none() {
        Ok(())
    } else {
        read_pictures(&mut archive, substance, ocr, signals)
    }
}

fn read_pictures(
    archive: &mut Archive,
    substance: Substance,
    ocr: Option<Ocr>,
    signals: &mut Signals,
) -> Result<(), Reason> {
    for name in archive.names(|name| name.contains("/media/") || name.starts_with("Pictures/")) {
        let Some(picture) = archive.bytes(&name)?.filter(|picture| picture.len() >= SMALLEST_SCAN_BYTES) else {
            continue;
        };
        let is_needed = substance == Substance::MayBePictures;
        match ocr {
            Some(_) if is_picture(&picture) => {
                signals.read_again(is_needed, |signals| scan::read(&picture, ocr, None, signals))?
            }
            _ if is_needed => signals.skip(Reason::Picture, None),
            _ => {}
        }
    }
    Ok(())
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

/// From `RRGGBB`, after a `#` or an alpha channel.
fn colour(hex: &str) -> Option<Colour> {
    let [_, red, green, blue] = u32::from_str_radix(hex.get(hex.len().checked_sub(6)?..)?, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}
