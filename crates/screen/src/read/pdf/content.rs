//! The operators that draw a page. The library unpacks without a limit, and passes over damage in silence.

use std::collections::HashSet;
use std::io::Read;

use flate2::read::ZlibDecoder;
use hayro::hayro_syntax::Filter;
use hayro::hayro_syntax::object::{Array, Dict, Name, ObjRef, Object, Stream};
use hayro::hayro_syntax::page::Page;

use crate::read::contains;
use crate::{Reason, limits};

#[derive(Default)]
pub struct Content {
    pub operators: Vec<u8>,
    pub is_damaged: bool,
}

/// `checked` has the forms, pictures and fonts of earlier pages.
pub fn of(page: &Page, checked: &mut HashSet<ObjRef>) -> Result<Content, Reason> {
    let streams = match page.raw().get::<Object>("Contents") {
        Some(Object::Stream(stream)) => vec![Some(stream)],
        Some(Object::Array(streams)) => streams_in(&streams),
        _ if page.raw().get_ref("Contents").is_some() => vec![None],
        _ => Vec::new(),
    };
    let mut content = Content::default();
    for stream in streams {
        content.is_damaged |= stream.and_then(|stream| unpack(&stream, &mut content.operators)).is_none();
        content.operators.push(b'\n');
        if content.operators.len() > limits::UNPACKED_BYTES {
            return Err(Reason::UnpacksTooLarge);
        }
    }
    content.is_damaged |= !are_forms_whole(&page.resources().x_objects, checked)?;
    content.is_damaged |= lacks_fonts(&page.resources().fonts, &content.operators, checked);
    Ok(content)
}

/// The library would take another font, and with that other letters.
fn lacks_fonts(fonts: &Dict, operators: &[u8], checked: &mut HashSet<ObjRef>) -> bool {
    let mut new = fonts.keys().filter(|name| fonts.get_ref(name).is_some_and(|font| checked.insert(font)));
    new.any(|name| fonts.get::<Dict>(&name).is_none()) || (fonts.is_empty() && contains(operators, b" Tf"))
}

/// A form is a part of a page that is kept apart, and may be all of it.
fn are_forms_whole(objects: &Dict, checked: &mut HashSet<ObjRef>) -> Result<bool, Reason> {
    let (mut lists, mut operators, mut are_whole) = (vec![objects.clone()], Vec::new(), true);
    while let Some(list) = lists.pop() {
        for name in list.keys().filter(|name| list.get_ref(name).is_some_and(|object| checked.insert(object))) {
            let object = list.get::<Stream>(&name);
            are_whole &= object.is_some();
            let is_form =
                |object: &Stream| object.dict().get::<Name>("Subtype").is_some_and(|kind| kind.as_str() == "Form");
            let Some(form) = object.filter(is_form) else { continue };
            are_whole &= unpack(&form, &mut operators).is_some();
            if operators.len() >= limits::UNPACKED_BYTES {
                return Err(Reason::UnpacksTooLarge);
            }
            lists.extend(form.dict().get::<Dict>("Resources").and_then(|resources| resources.get::<Dict>("XObject")));
        }
    }
    Ok(are_whole)
}

/// None for one that is missing.
fn streams_in<'a>(array: &Array<'a>) -> Vec<Option<Stream<'a>>> {
    let mut streams = Vec::from_iter(array.filter_iter::<Stream>().map(Some));
    streams.resize(array.raw_iter().count(), None);
    streams
}

/// None if it is damaged. What could be unpacked is added all the same.
fn unpack(stream: &Stream, operators: &mut Vec<u8>) -> Option<()> {
    if !matches!(stream.filters()[..], [Filter::FlateDecode]) || stream.dict().contains_key("DecodeParms") {
        operators.extend_from_slice(&stream.decoded_data().ok()?);
        return Some(());
    }
    let (packed, room) = (stream.raw_data(), (limits::UNPACKED_BYTES - operators.len()) as u64);
    let is_whole = packed.is_empty() || ZlibDecoder::new(&*packed).take(room).read_to_end(operators).is_ok();
    is_whole.then_some(())
}
