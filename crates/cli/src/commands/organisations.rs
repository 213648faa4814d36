//! A repeated `--organisation`.

use crate::context::Context;
use crate::error::Error;
use crate::feed::Feed;

/// The feed, narrowed to each. All are looked up before any is read, so that a typing error costs no sync.
pub async fn feed_of_each(context: &Context, address: &str) -> Result<Vec<Feed>, Error> {
    let mut feeds = Vec::<Feed>::new();
    for context in context.for_each_organisation() {
        let feed = Feed::find(&context, address).await?;
        // A code and a name may mean the same one.
        if feeds.iter().all(|earlier| earlier.wanted.id() != feed.wanted.id()) {
            feeds.push(feed);
        }
    }
    Ok(feeds)
}
