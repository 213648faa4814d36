//! `export --format sqlite`. The file is made anew each time, so no page of it has ever held what is retracted.

mod writer;

use std::io;
use std::path::Path;

use ori_engine::query::{ExportQuery, Exported};
use ori_engine::{Activity, Clock};
use ori_text::rfc3339;
use rusqlite::types::Value;

use self::writer::Writer;
use super::lists::{Notes, copy_with_records, each_record, tell_written};
use crate::arguments::ListOptions;
use crate::clock::SystemClock;
use crate::context::Context;
use crate::error::Error;
use crate::feed::Copy;
use crate::output::Destination;

pub async fn export(context: &Context, options: &ListOptions) -> Result<(), Error> {
    let destination = Destination::open(context)?;
    let (draft, target) = destination.paths().ok_or(Error::FileNeeded)?;
    let mut copy = copy_with_records(context, &options.address, options.offline, &options.reading).await?;
    let mut writer = Writer::create(draft).map_err(failed)?;
    let (protocol, mut notes, mut count) = (copy.service().protocol.clone(), Notes::default(), 0);
    let query = |of| ExportQuery { of, filter: options.filter(), from: 0 };

    let add = |body: String| {
        count += 1;
        writer.add_resource(&protocol.parse_kept(&body)).map_err(failed)
    };
    each_record(&mut copy, query(Exported::Live), &mut notes, add).await?;
    let add = |body: String| writer.add_retraction(&protocol.parse_kept(&body)).map_err(failed);
    each_record(&mut copy, query(Exported::Retractions), &mut notes, add).await?;
    for entry in
        copy.service().organisations.iter().filter(|entry| copy.organisation().is_none_or(|only| only == entry.code))
    {
        writer.add_organisation(entry).map_err(failed)?;
    }
    let copies = [copy];
    let caveats = notes.lines(context.lang, &copies).into_iter().map(|note| ("notCovered", note.into()));
    writer.finish(facts(&copies[0], options).into_iter().chain(caveats)).map_err(failed)?;

    remove_logs_of(target).map_err(Error::Output)?;
    destination.finish().map_err(Error::Output)?;
    tell_written(context, context.lang.cli_resources(count));
    notes.tell(context, &copies);
    Ok(())
}

fn failed(error: rusqlite::Error) -> Error {
    Error::Output(io::Error::other(error))
}

fn facts(copy: &Copy, options: &ListOptions) -> Vec<(&'static str, Value)> {
    let (status, filter) = (copy.status(Activity::Idle), options.filter());
    let always = [
        ("version", Some(env!("CARGO_PKG_VERSION").to_owned())),
        ("feedUrl", Some(copy.service().feed_url.to_string())),
        ("organisatiecode", status.organisation),
        ("syncedAt", status.checked_at.and_then(rfc3339)),
        ("exportedAt", rfc3339(SystemClock.now())),
    ];
    let filters = [
        ("type", filter.resource_type),
        ("id", filter.id.map(ori_feed::mask_bsn)),
        ("from", filter.stored_from.and_then(rfc3339)),
        ("until", filter.stored_until.and_then(rfc3339)),
    ];
    let given = filters.into_iter().filter(|(_, value)| value.is_some());
    always.into_iter().chain(given).map(|(name, value)| (name, value.into())).collect()
}

/// Those that a program left beside the earlier export hold its content, and SQLite would replay them into the new one.
fn remove_logs_of(database: &Path) -> io::Result<()> {
    for suffix in ["-journal", "-wal", "-shm"] {
        let mut path = database.as_os_str().to_owned();
        path.push(suffix);
        match std::fs::remove_file(path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
    }
    Ok(())
}
