//! Files around bare content. The fuzz targets use them too.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

/// Without compression.
pub fn zip(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive
            .start_file(*name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored))
            .unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each page is a stream's members and its bytes. It has no table of objects, which a reader makes anew.
pub fn pdf_of_streams(catalogue: &str, pages: &[(&str, &[u8])]) -> Vec<u8> {
    let kids = String::from_iter((0..pages.len()).map(|page| format!("{} 0 R ", 3 + 2 * page)));
    let font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>";
    let mut file = format!("%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R{catalogue}>>endobj\n").into_bytes();
    writeln!(file, "2 0 obj<</Type/Pages/Kids[{kids}]/Count {}{font}>>endobj", pages.len()).unwrap();
    for (number, (members, content)) in (3..).step_by(2).zip(pages) {
        writeln!(file, "{number} 0 obj<</Type/Page/Parent 2 0 R/Contents {} 0 R>>endobj", number + 1).unwrap();
        writeln!(file, "{} 0 obj<</Length {}{members}>>stream", number + 1, content.len()).unwrap();
        file.extend([content, b"\nendstream endobj\n".as_slice()].concat());
    }
    file.extend(b"trailer<</Root 1 0 R>>\n%%EOF\n");
    file
}
