//! A page of changes or of the snapshot: a record on each line, and the rest in headers.

use serde::de::IgnoredAny;

use crate::page::MAX_RECORDS_PER_PAGE;
use crate::{Failure, Page, Response, Transport};

pub(crate) fn parse(response: Response) -> Result<Page, Failure> {
    response.require_success()?;
    let header = |name| response.header_values(name).next().filter(|value| !value.is_empty()).map(str::to_owned);
    let (cursor, feed_cursor) = (header("x-next-cursor"), header("x-changes-cursor"));
    let text = &response.text;
    // An empty body is a normal page, so only this header tells a page from any other answer.
    let has_more = match header("x-has-more") {
        Some(flag) => flag.eq_ignore_ascii_case("true"),
        None if text.trim_start().starts_with('<') => return Err(Failure::Html),
        None => return Err(Failure::NoCursor),
    };
    if has_more && cursor.is_none() {
        return Err(Failure::NoCursor);
    }
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    // The cursor lies beyond the records that did not arrive.
    let is_unfinished = |line| serde_json::from_str::<IgnoredAny>(line).is_err_and(|error| error.is_eof());
    if !text.ends_with('\n') && lines().next_back().is_some_and(is_unfinished) {
        return Err(Failure::CutOff);
    }
    if lines().count() > MAX_RECORDS_PER_PAGE {
        return Err(Failure::TooManyRecords);
    }
    let records = lines().map(|line| crate::page::place_in(text, line)).collect();
    let parse_record = super::record::parse;
    Ok(Page {
        transport: Transport::of(&response),
        text: response.text,
        next: None,
        next_is_null: false,
        records,
        parse_record,
        cursor,
        feed_cursor,
        head: None,
        has_more,
        problems: Vec::new(),
    })
}

/// A cursor of the changes is the next number to read.
pub(crate) fn is_beyond(cursor: &str, end: &str) -> bool {
    matches!((cursor.parse::<u64>(), end.parse::<u64>()), (Ok(cursor), Ok(end)) if cursor > end)
}
