//! The examples over real HTTP, with each publisher on a loopback port of its own.

mod control;
mod specimen;

use std::collections::VecDeque;
use std::io;
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use axum::Router;
use axum::body::Body;
use axum::extract::State;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::{VariantArray, VariantNames};
use tokio::net::TcpListener;

use crate::{Breach, Config, Demo, Fault, FaultKind, Publisher};

const REQUESTS_KEPT: usize = 1000;

/// What to serve. A command line can take these as its own arguments.
#[derive(Clone, Debug, clap::Args)]
pub struct Options {
    /// The aggregator's port; 0 picks a free one. The bronhouders always get free ones
    #[arg(long, default_value_t = 0)]
    pub port: u16,
    /// Another seed gives other meetings and documents
    #[arg(long, default_value_t = Config::DEFAULT_SEED)]
    pub seed: u64,
    /// How many records the aggregator has published, up to 5000000
    #[arg(long, default_value_t = Config::DEFAULT_RECORDS)]
    pub records: u64,
    /// How many organisations the aggregator carries, from 4 to 400
    #[arg(long, default_value_t = Config::DEFAULT_ORGANISATIONS)]
    pub organisations: u32,
    /// Keep publishing
    #[arg(long)]
    pub live: bool,
    /// Make the aggregator misbehave
    #[arg(long, value_name = "NAME", value_parser = fault_names())]
    pub fault: Option<FaultKind>,
    /// Serve only Proefdorp, a small feed that breaks the rule with this id and no other; or `none`
    #[arg(long, value_name = "RULE", value_parser = breach_names(), hide_possible_values = true)]
    #[arg(conflicts_with_all = ["seed", "records", "organisations", "live", "fault"])]
    pub breach: Option<Breach>,
    /// Serve two aggregators in a row and their bronhouder, with retractions that get lost on the way
    #[arg(long, conflicts_with_all = ["seed", "records", "organisations", "live", "fault", "breach"])]
    pub chain: bool,
    /// Serve an aggregator like OpenBesluitvorming and its supplier, with a failing source, a gap and a takedown that left traces
    #[arg(long, conflicts_with_all = ["seed", "records", "organisations", "live", "fault", "breach", "chain"])]
    pub national: bool,
}

fn fault_names() -> impl TypedValueParser<Value = FaultKind> {
    PossibleValuesParser::new(<FaultKind as VariantNames>::VARIANTS).try_map(|name| name.parse::<FaultKind>())
}

fn breach_names() -> impl TypedValueParser<Value = Breach> {
    let names = PossibleValuesParser::new([Breach::NONE].into_iter().chain(Breach::all()).map(Breach::rule));
    names.map(|name| Breach::named(&name).expect("only these names get here"))
}

/// Listens from [`bind`](Self::bind) on, and answers once it [`run`](Self::run)s.
pub struct Server {
    ports: Vec<(TcpListener, Router)>,
    origins: Vec<String>,
}

struct World {
    demo: Demo,
    /// The latest URLs, by publisher.
    requests: [VecDeque<String>; 3],
}

/// What the handlers of one port share.
#[derive(Clone)]
struct Port {
    publisher: Publisher,
    world: Arc<Mutex<World>>,
}

impl Server {
    /// The world's epoch is now.
    pub async fn bind(options: &Options) -> io::Result<Self> {
        let origin = |listener: &TcpListener| listener.local_addr().map(|address| format!("http://{address}"));
        let first = listen(options.port).await?;
        if let Some(breach) = options.breach {
            let origin = origin(&first)?;
            return Ok(Self { ports: vec![(first, specimen::routes(origin.clone(), breach))], origins: vec![origin] });
        }
        if options.national {
            let listeners = [first, listen(0).await?];
            let origins = [origin(&listeners[0])?, origin(&listeners[1])?];
            let ports = listeners.into_iter().zip(specimen::national_routes(&origins)).collect();
            return Ok(Self { ports, origins: origins.into() });
        }
        let listeners = [first, listen(0).await?, listen(0).await?];
        let origins = [origin(&listeners[0])?, origin(&listeners[1])?, origin(&listeners[2])?];
        if options.chain {
            let ports = listeners.into_iter().zip(specimen::chain_routes(&origins)).collect();
            return Ok(Self { ports, origins: origins.into() });
        }
        let &Options { seed, records, organisations, live, .. } = options;
        let config = Config { seed, records, organisations, live, epoch_ms: now_ms(), origins: origins.clone() };
        let mut demo = Demo::new(&config).map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))?;
        demo.set_fault(Publisher::Aggregator, options.fault.map(Fault::new));
        let world = Arc::new(Mutex::new(World { demo, requests: Default::default() }));
        let routers = Publisher::VARIANTS.iter().map(|&publisher| {
            let answer = async |State(port): State<Port>, uri: Uri| send(port.respond(&uri)).await;
            let port = Port { publisher, world: world.clone() };
            Router::new().nest("/_demo", control::routes()).fallback(get(answer)).with_state(port)
        });
        Ok(Self { ports: listeners.into_iter().zip(routers).collect(), origins: origins.into() })
    }

    /// Of the aggregator, Waterdam and Heidebroek; of Proefdorp alone; of the chain, the bronhouder last; or of the national
    /// aggregator and its supplier.
    pub fn origins(&self) -> &[String] {
        &self.origins
    }

    /// Accepts connections until the future is dropped.
    pub async fn run(self) -> io::Result<()> {
        let serve = |(listener, router): (TcpListener, Router)| {
            // Without this the tail of a page may wait for an acknowledgement. Failing to set it costs only time.
            axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), router).into_future()
        };
        futures::future::try_join_all(self.ports.into_iter().map(serve)).await.map(drop)
    }
}

impl Port {
    fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock().expect("no handler panics")
    }

    fn respond(&self, uri: &Uri) -> Option<crate::Response> {
        let mut world = self.world();
        let url = format!("{}{}", world.demo.origin(self.publisher), uri.path_and_query()?);
        let response = world.demo.respond(&url, now_ms());
        let requests = &mut world.requests[self.publisher as usize];
        if requests.len() == REQUESTS_KEPT {
            requests.pop_front();
        }
        requests.push_back(url);
        response
    }
}

async fn listen(port: u16) -> io::Result<TcpListener> {
    let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await;
    bound.map_err(|error| io::Error::new(error.kind(), format!("cannot listen on port {port}: {error}")))
}

async fn send(answer: Option<crate::Response>) -> Response {
    let Some(answer) = answer else {
        return StatusCode::BAD_REQUEST.into_response();
    };
    if answer.delay_ms > 0 {
        tokio::time::sleep(Duration::from_millis(answer.delay_ms.into())).await;
    }
    let mut response = Response::builder().status(answer.status);
    for (name, value) in answer.headers {
        response = response.header(name, value);
    }
    response.body(Body::from(answer.body)).expect("the publishers write valid headers")
}

fn now_ms() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_millis() as i64)
}
