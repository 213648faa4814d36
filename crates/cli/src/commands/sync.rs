//! `sync`, once or for as long as it runs.

use ori_engine::Activity;

use super::report::Report;
use crate::arguments::{Format, SyncOptions};
use crate::context::Context;
use crate::error::Error;
use crate::feed::{Copy, Feed, Updater};
use crate::output::Destination;

pub async fn run(context: &Context, options: &SyncOptions) -> Result<(), Error> {
    let is_stream = options.follow && context.output.is_none();
    if is_stream && matches!(context.format, Format::Csv | Format::Xlsx) {
        return Err(Error::FileNeeded);
    }
    let destination = Destination::open(context)?;
    let updater = Updater::open(context, Feed::find(context, &options.address).await?, &options.reading).await?;
    let report = |copy: &Copy| Report::new(copy, copy.status(Activity::UpToDate));
    if !options.follow {
        return report(&updater.sync().await?).write(context, destination);
    }
    drop(destination);
    let report_change = |copy: &Copy| match Destination::open(context)? {
        destination if is_stream => destination.finish_with(&report(copy).line(context)),
        file => report(copy).write(context, file),
    };
    updater.follow(options.interval, report_change).await
}
