//! `chain`: which feed reads which.

use ori_engine::chain::{Link, Via, map};
use ori_text::{Lang, feed_name, rfc3339};
use serde_json::{Value, json};

use crate::arguments::{Format, Patience};
use crate::context::Context;
use crate::error::Error;
use crate::feed::{Cache, Feed};
use crate::output::{Destination, pretty_json};

pub async fn run(context: &Context, address: &str) -> Result<(), Error> {
    let (lang, destination) = (context.lang, Destination::open(context)?);
    let (feed, patience) = (Feed::find(context, address).await?.wanted, Patience::default());
    let chain = {
        let cache = Cache::open(context, &patience);
        cache.run(map(&cache, feed, context.stale_after, true)).await?
    };
    if context.format == Format::Json {
        let (sources, readers) =
            (links_json(&chain.sources, "sources", lang), links_json(&chain.readers, "readers", lang));
        let report = json!({
            "feedUrl": chain.feed_url,
            "rol": chain.role,
            "sources": sources,
            "readers": readers,
            "unlinked": chain.unlinked,
        });
        return destination.finish_with(&pretty_json(&report));
    }
    let half = |title: String, links: &[Link], otherwise: String| match links {
        [] => otherwise,
        _ => format!("{title}{}", branches(links, "", lang)),
    };
    let mut paragraphs = vec![
        format!("{} · {}", feed_name(&chain.feed_url), lang.role(chain.role)),
        half(lang.chain_sources(), &chain.sources, lang.chain_no_sources()),
        half(lang.chain_readers(), &chain.readers, lang.chain_no_readers()),
    ];
    paragraphs.extend(lang.unlinked_feeds(&chain.unlinked));
    destination.finish_with(&paragraphs.join("\n\n"))
}

fn branches(links: &[Link], indent: &str, lang: Lang) -> String {
    let branch = |(index, link): (usize, &Link)| {
        let (fork, trunk) = if index + 1 == links.len() { ("└─ ", "   ") } else { ("├─ ", "│  ") };
        let words = [lang.link_name(link), lang.link_cargo(link), lang.link_freshness(link), lang.link_kind(link)];
        format!("\n{indent}{fork}{}{}", words.join(" · "), branches(&link.further, &format!("{indent}{trunk}"), lang))
    };
    links.iter().enumerate().map(branch).collect()
}

fn links_json(links: &[Link], onward: &str, lang: Lang) -> Value {
    let link = |link: &Link| {
        let route = match link.via {
            Via::Feed(_) => "feed",
            Via::NotAsked | Via::Unread(_) => "unread",
            Via::Supplier(_) => "supplier",
            Via::Loop => "loop",
            Via::TooLong => "too_long",
        };
        json!({
            "feedUrl": link.feed_url,
            "route": route,
            "note": lang.link_kind(link),
            "organisaties": link.organisations.iter().map(|entry| entry.code.as_str()).collect::<Value>(),
            "laatstBijgewerkt": link.updated_at.and_then(rfc3339),
            onward: links_json(&link.further, onward, lang),
        })
    };
    links.iter().map(link).collect()
}
