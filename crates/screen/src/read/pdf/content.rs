//! The operators that draw a page or a form. The library unpacks without a limit, and passes over damage in silence.

use std::io::Read;

use flate2::bufread::ZlibDecoder;
use hayro::hayro_syntax::Filter;
use hayro::hayro_syntax::object::{Array, Dict, Object, Stream};
use hayro::hayro_syntax::page::Page;

use crate::{Reason, limits};

/// An operator of our own, after all others. The parser does not say so when it gives up halfway.
pub const LAST_OPERATOR: &[u8] = b"end";

pub struct Content {
    pub operators: Vec<u8>,
    pub is_damaged: bool,
}

impl Content {
    pub fn of_page(page: &Page) -> Result<Self, Reason> {
        let has_own_fonts = || {
            page.raw().get_ref("Resources").is_none()
                && page.raw().get::<Dict>("Resources").is_some_and(|own| own.contains_key("Font"))
        };
        Self::of(match page.raw().get::<Object>("Contents") {
            Some(Object::Stream(stream)) => vec![Some(stream)],
            Some(Object::Array(streams)) => streams_in(&streams),
            // A blank page has no use for fonts.
            Some(Object::Null(_)) | None if !has_own_fonts() && page.raw().get_ref("Contents").is_none() => Vec::new(),
            _ => vec![None],
        })
    }

    /// None stands for a stream that is missing.
    pub fn of<'a>(streams: impl IntoIterator<Item = Option<Stream<'a>>>) -> Result<Self, Reason> {
        let (mut operators, mut is_damaged) = (Vec::new(), false);
        for stream in streams {
            is_damaged |= stream.and_then(|stream| unpack(&stream, &mut operators)).is_none();
            operators.push(b'\n');
            if operators.len() > limits::UNPACKED_BYTES {
                return Err(Reason::UnpacksTooLarge);
            }
        }
        operators.extend(LAST_OPERATOR);
        Ok(Self { operators, is_damaged })
    }
}

pub fn is_whole(stream: &Stream) -> bool {
    unpack(stream, &mut Vec::new()).is_some()
}

fn streams_in<'a>(array: &Array<'a>) -> Vec<Option<Stream<'a>>> {
    let mut streams = Vec::from_iter(array.filter_iter::<Stream>().map(Some));
    streams.resize(array.raw_iter().count(), None);
    streams
}

/// None if it is damaged. What could be unpacked is added all the same.
fn unpack(stream: &Stream, bytes: &mut Vec<u8>) -> Option<()> {
    if !matches!(stream.filters()[..], [Filter::FlateDecode]) || stream.dict().contains_key("DecodeParms") {
        bytes.extend_from_slice(&stream.decoded_data().ok()?);
        return Some(());
    }
    let (packed, room) = (stream.raw_data(), (limits::UNPACKED_BYTES - bytes.len()) as u64);
    // Each time that it has to grow, unpacking slows down.
    bytes.reserve(packed.len().min(1 << 20) * 6);
    let is_whole = packed.is_empty() || ZlibDecoder::new(&*packed).take(room).read_to_end(bytes).is_ok();
    is_whole.then_some(())
}
