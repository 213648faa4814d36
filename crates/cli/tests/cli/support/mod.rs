mod chain;
mod program;
mod servers;

use std::io::{Cursor, Read};

pub use self::chain::ExampleChain;
pub use self::program::{Running, User};
pub use self::servers::{Publisher, listen, now, pass_on, read_head, respond, serve};

/// The named members, for comparing them in one go.
pub fn members(object: &serde_json::Value, names: &str) -> serde_json::Value {
    names.split(' ').map(|name| object.get(name).unwrap_or_else(|| panic!("no {name} in {object}")).clone()).collect()
}

pub fn sheet_xml(workbook: &[u8], number: u32) -> String {
    let mut archive = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut xml = String::new();
    archive.by_name(&format!("xl/worksheets/sheet{number}.xml")).unwrap().read_to_string(&mut xml).unwrap();
    xml
}
