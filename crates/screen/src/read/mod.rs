//! From a file's bytes to its pages. The bytes say what a file is, whatever its name says.

mod office;
mod pdf;
mod scan;
mod text;
mod words;

use ori_feed::has_binary_extension;

pub use self::scan::Ocr;
use crate::signals::Signals;
use crate::{Reason, Screening, limits};

const PICTURES: [&[u8]; 5] = [b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"GIF8"];
const ZIP: &[u8] = b"PK\x03\x04";
/// Word and Excel before 2007, and any of their later files with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// `name` is the file's, without its folder. Without `ocr`, a scan is not read.
pub fn screen(name: &str, bytes: Vec<u8>, ocr: Option<Ocr>) -> Screening {
    let mut signals = Signals::default();
    signals.read_file_name(name);
    if let Err(reason) = read(name, bytes, ocr, &mut signals) {
        signals.skip(reason, None);
    }
    signals.finish()
}

fn read(name: &str, bytes: Vec<u8>, ocr: Option<Ocr>, signals: &mut Signals) -> Result<(), Reason> {
    match &bytes[..] {
        [] => Err(Reason::Empty),
        _ if bytes.len() > limits::FILE_BYTES => Err(Reason::TooLarge),
        _ if bytes.starts_with(ZIP) => office::read(&bytes, ocr, signals),
        _ if bytes.starts_with(COMPOUND_FILE) => {
            let marker = Vec::from_iter("EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes));
            Err(if contains(&bytes, &marker) { Reason::Password } else { Reason::UnknownFormat })
        }
        _ if is_picture(&bytes) => scan::read(&bytes, ocr, Some(1), signals),
        _ if contains(&bytes[..bytes.len().min(1024)], b"%PDF-") => pdf::read(bytes, ocr, signals),
        _ => text::read(&bytes, has_binary_extension(name), signals),
    }
}

fn is_picture(bytes: &[u8]) -> bool {
    PICTURES.iter().any(|start| bytes.starts_with(start))
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    memchr::memmem::find(bytes, part).is_some()
}

/// Red, green and blue.
type Colour = [u8; 3];

const WHITE: Colour = [255; 3];

fn is_dark(colour: Colour) -> bool {
    colour.iter().all(|channel| *channel < 90)
}

/// Whether the eye cannot tell them apart. It tells less among dark colours.
fn look_alike(one: Colour, other: Colour) -> bool {
    let tolerance = if is_dark(one) { 40 } else { 6 };
    one.iter().zip(other).all(|(one, other)| one.abs_diff(other) <= tolerance)
}
