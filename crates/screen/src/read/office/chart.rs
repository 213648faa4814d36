//! The charts of a DOCX or XLSX. Each keeps a copy of what it shows, also if its cells are gone or in another file.

use super::archive::Archive;
use super::flow::Flow;
use super::xml::Node;
use crate::Reason;
use crate::signals::Signals;

pub fn read(archive: &mut Archive, signals: &mut Signals) -> Result<(), Reason> {
    for part in archive.names(|name| name.contains("charts/chart") && name.ends_with(".xml")) {
        // Apart, so that a series' name heads its values, and not the categories that the file puts in between.
        let (mut labels, mut series) = (Flow::default(), Flow::default());
        archive.walk(&part, |node, path| {
            let flow = if path.has("ser") && !path.has("cat") { &mut series } else { &mut labels };
            match node {
                // The kinds of chart since Office 2016 have their text in the point itself.
                Node::Text(text) if matches!(path.last(), Some("t" | "v" | "pt")) => flow.text(text, false),
                Node::Close("p" | "br" | "v" | "pt") => flow.end_line(),
                _ => {}
            }
        })?;
        labels.finish_aside(None, signals)?;
        series.finish_aside(None, signals)?;
    }
    Ok(())
}
