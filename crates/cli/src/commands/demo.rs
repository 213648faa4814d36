//! `demo`: the example feeds over HTTP.

use ori_demo::server::{Options, Server};

use crate::context::Context;
use crate::error::Error;
use crate::interrupt::unless_stopped;
use crate::serve::announce;

pub async fn run(context: &Context, options: &Options) -> Result<(), Error> {
    let server = Server::bind(options).await.map_err(Error::Demo)?;
    let urls = Vec::from_iter(server.origins().iter().map(String::as_str));
    let hint = match options.breach {
        Some(_) => context.lang.cli_specimen_running(urls[0]),
        None if options.chain => context.lang.cli_chain_running(urls[0]),
        None => context.lang.cli_demo_running(urls[0]),
    };
    announce(context, &urls, &hint)?;
    unless_stopped(server.run()).await.unwrap_or(Ok(())).map_err(Error::Demo)
}
