//! `backup` and `restore`.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use ori_engine::backup::{self, ATTEMPTS, BackupError, Restore, Source, Written};
use ori_engine::{Activity, Clock, Fault, SharedCopy, Status, StoreError};
use ori_feed::{Failure, Millis};
use ori_text::rfc3339;
use serde_json::{Value, json};

use crate::arguments::{Format, Reading, RestoreOptions};
use crate::clock::SystemClock;
use crate::context::Context;
use crate::error::{Error, explain_fault};
use crate::feed::{self, Cache, Copy, Feed, Progress, Updater};
use crate::interrupt::unless_stopped;
use crate::output::{Destination, pretty_json, tell, text_line, wrapped};

/// `--output` is the backup, so the result goes to standard output.
pub async fn write(context: &Context, typed: &str) -> Result<(), Error> {
    let (lang, path) = (context.lang, context.output.as_ref().ok_or(Error::BackupFileNeeded)?);
    let mut copy = feed::open(context, feed::stored_id(context, typed).await?).await?;
    let now = SystemClock.now();
    let Written { records, damaged_segments } = write_whole(context, &mut copy, now).await?;

    let mut result = describe(&copy.status(Activity::Idle), now);
    result["file"] = json!(path.to_string_lossy());
    result["damagedSegments"] = json!(damaged_segments);
    report(context, Destination::standard_output(), &result, &[lang.backup_made(records)])?;
    if damaged_segments > 0 {
        tell(&lang.backup_damaged_segments(damaged_segments));
    }
    tell(&lang.backup_warning());
    Ok(())
}

async fn write_whole(context: &Context, copy: &mut Copy, now: Millis) -> Result<Written, Error> {
    let _progress = Progress::start(context, context.lang.cli_backing_up());
    for _ in 0..ATTEMPTS {
        let mut destination = Destination::open(context)?;
        match backup::write(copy, &mut destination, None, now).await {
            Err(BackupError::CopyChanged) if destination.is_draft() => {}
            outcome => {
                let written = outcome.map_err(Error::Backup)?;
                unless_stopped(async { destination.finish() }).await?.map_err(Error::Output)?;
                return Ok(written);
            }
        }
    }
    Err(Error::Backup(BackupError::CopyChanged))
}

pub async fn restore(context: &Context, options: &RestoreOptions) -> Result<(), Error> {
    let (lang, destination) = (context.lang, Destination::open(context)?);
    let (copy, made_at) = put_back(context, options).await?;
    let (id, restored_feed) = (copy.id().clone(), Feed::of(context, &copy));
    Cache::share_retractions(context, &SharedCopy::new(copy).into(), options.offline).await?;
    let has_caught_up = !options.offline && catch_up(context, restored_feed).await?;
    let status = feed::open(context, id).await?.status(Activity::Idle);

    let mut result = describe(&status, made_at);
    result["caughtUp"] = json!(has_caught_up);
    let sequel = if has_caught_up {
        lang.cli_restore_caught_up()
    } else {
        lang.cli_restore_not_caught_up(sync_command(&status))
    };
    report(context, destination, &result, &[lang.restored(status.name.as_str(), lang.date_time(made_at)), sequel])
}

/// Also gives when the backup was made.
async fn put_back(context: &Context, options: &RestoreOptions) -> Result<(Copy, Millis), Error> {
    let file =
        BackupFile::open(&options.file).map_err(|error| Error::Input(options.file.display().to_string(), error))?;
    let _progress = Progress::start(context, context.lang.cli_restoring());
    let mut restore = Restore::verify(&file).await.map_err(Error::Backup)?;
    let (id, made_at) = (restore.id(), restore.manifest().made_at);
    match context.store.lock(&id) {
        // The comparison says that it cannot be read.
        Ok(()) | Err(StoreError::Damaged(_) | StoreError::NewerFormat) => {}
        Err(error) => return Err(error.into()),
    }
    restore.compare_with_store(context.store.clone()).await?;
    if let (Some(loss), false) = (restore.loss, options.replace) {
        let present = feed::open(context, id).await;
        let name = present.map_or_else(|_| context.lang.this_feed(), |copy| copy.status(Activity::Idle).name);
        return Err(Error::CopyKnowsMore { name, made_at, loss });
    }
    let restored = unless_stopped(restore.run(&file, context.store.clone(), SystemClock.now())).await?;
    Ok((restored.map_err(Error::Backup)?, made_at))
}

/// A feed that cannot be read now is no reason to undo the restore.
async fn catch_up(context: &Context, feed: Feed) -> Result<bool, Error> {
    let reading = Reading::default();
    match Updater::open(context, feed, &reading).await?.sync().await {
        Ok(_) => return Ok(true),
        Err(Error::Fault(Fault::Feed(Failure::PrivateAddress))) => tell(&context.lang.cli_restore_private()),
        Err(Error::Fault(fault)) => tell(&explain_fault(&fault, context).cause),
        Err(error) => return Err(error),
    }
    Ok(false)
}

/// To be copied to a shell, though the file chose what is in it.
fn sync_command(status: &Status) -> String {
    let quoted = |text: &str| format!("'{}'", text.replace('\'', r"'\''"));
    let only = status.organisation.as_deref().map(|code| format!(" --organisation {}", quoted(code)));
    format!("ori-inspector sync {}{}", quoted(&status.service_url), only.unwrap_or_default())
}

fn describe(status: &Status, made_at: Millis) -> Value {
    json!({
        "id": status.id,
        "feedUrl": status.feed_url,
        "organisatiecode": status.organisation,
        "records": status.counts.map(|counts| counts.records),
        "resources": status.counts.map(|counts| counts.live),
        "madeAt": rfc3339(made_at),
    })
}

fn report(context: &Context, destination: Destination, json: &Value, lines: &[String]) -> Result<(), Error> {
    let width = destination.width.unwrap_or(u16::MAX);
    let text = match context.format {
        Format::Json => pretty_json(json),
        _ => Vec::from_iter(lines.iter().map(|line| wrapped(&text_line(line), width))).join("\n"),
    };
    destination.finish_with(&text)
}

struct BackupFile {
    file: File,
    size: u64,
}

impl BackupFile {
    fn open(path: &Path) -> io::Result<Self> {
        // It is read twice, which a pipe does not allow.
        let mut file = File::open(path)?;
        Ok(Self { size: file.seek(SeekFrom::End(0))?, file })
    }
}

impl Source for BackupFile {
    fn size(&self) -> u64 {
        self.size
    }

    async fn read(&self, offset: u64, length: usize) -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (&self.file, vec![0; length]);
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}
