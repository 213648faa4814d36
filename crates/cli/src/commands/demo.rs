//! `demo`: the example feeds over HTTP.

use ori_demo::Publisher;
use ori_demo::server::{Options, Server};

use crate::context::Context;
use crate::error::Error;
use crate::interrupt::unless_stopped;
use crate::serve::announce;

pub async fn run(context: &Context, options: &Options) -> Result<(), Error> {
    let server = Server::bind(options).await.map_err(Error::Demo)?;
    let urls = [Publisher::Aggregator, Publisher::Waterdam, Publisher::Heidebroek].map(|each| server.origin(each));
    announce(context, &urls, &context.lang.cli_demo_running(urls[0]))?;
    unless_stopped(server.run()).await.unwrap_or(Ok(())).map_err(Error::Demo)
}
