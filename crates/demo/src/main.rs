use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use ori_demo::server::{Options, Server};

/// Serves a fictional ORI aggregator and two bronhouders on loopback ports.
///
/// Prints their origins, one a line: the aggregator, Waterdam and Heidebroek.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(flatten)]
    options: Options,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    match serve(&Arguments::parse().options).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("ori-demo: {error}");
            ExitCode::FAILURE
        }
    }
}

async fn serve(options: &Options) -> io::Result<()> {
    let server = Server::bind(options).await?;
    // One write, since a caller may close the pipe after the first line.
    io::stdout().write_all((server.origins().join("\n") + "\n").as_bytes())?;
    server.run().await
}
