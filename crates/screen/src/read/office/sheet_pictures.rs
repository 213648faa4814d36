//! How large a workbook's pictures are drawn, and on which sheets.

use std::collections::HashMap;

use super::archive::Archive;
use super::area;
use super::pictures::Pictures;
use super::xml::Node;
use crate::Reason;

/// `sheets` are their parts, in the order of the tabs.
pub fn measure(archive: &mut Archive, sheets: &[String], pictures: &mut Pictures) -> Result<(), Reason> {
    let owners = owners(archive, sheets)?;
    for part in archive.names(|name| name.starts_with("xl/drawings/") && name.ends_with(".xml")) {
        let sheet = owners.get(file_name(&part)).copied();
        // Of the anchor that is open, which may give its size before or after its picture.
        let (mut has_picture, mut largest) = (false, None::<f64>);
        archive.walk(&part, |node, path| match node {
            _ if path.has("Fallback") => {}
            Node::Open("blip", _) => has_picture = true,
            Node::Open("ext", tag) => largest = largest.into_iter().chain(area::of_extent(tag)).reduce(f64::max),
            Node::Close(name) if name.ends_with("Anchor") => {
                if has_picture {
                    pictures.add(sheet, largest);
                }
                (has_picture, largest) = (false, None);
            }
            _ => {}
        })?;
    }
    // A picture that is placed in a cell has no size of its own.
    if archive.has("xl/richData/richValueRel.xml") {
        pictures.add(None, None);
    }
    Ok(())
}

/// The number of the sheet that refers to a part, by that part's file name.
fn owners(archive: &mut Archive, sheets: &[String]) -> Result<HashMap<String, u32>, Reason> {
    let mut owners = HashMap::new();
    for (number, sheet) in (1..).zip(sheets) {
        let Some((folder, name)) = sheet.rsplit_once('/') else { continue };
        archive.walk(&format!("{folder}/_rels/{name}.rels"), |node, _| {
            if let Node::Open("Relationship", tag) = node {
                owners.extend(tag.get("Target").map(|target| (file_name(&target).to_owned(), number)));
            }
        })?;
    }
    Ok(owners)
}

fn file_name(part: &str) -> &str {
    part.rsplit_once('/').map_or(part, |(_, name)| name)
}
