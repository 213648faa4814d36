//! The fictional publishers.

use std::collections::HashMap;

use ori_demo::{Chain, Demo, National, Specimen};
use ori_wire::{ExampleAnswer, ExampleRequest, decode, encode};

struct Publishers {
    epoch: i64,
    demo: Demo,
    /// By host.
    specimens: HashMap<String, Option<Specimen>>,
    chain: Option<Chain>,
    national: Option<National>,
}

impl Publishers {
    fn since(epoch: i64) -> Self {
        Self { epoch, demo: Demo::example(epoch), specimens: HashMap::new(), chain: None, national: None }
    }

    fn answer(&mut self, ExampleRequest { url, epoch, now }: ExampleRequest) -> Option<ExampleAnswer> {
        let host = url.host_str()?;
        let response = match self.specimens.entry(host.to_owned()).or_insert_with(|| Specimen::at(host, epoch)) {
            Some(specimen) => specimen.respond(url.as_str(), now),
            None if Chain::HOSTS.contains(&host) => {
                let begin = || Chain::new(&Chain::HOSTS.map(|host| format!("https://{host}")), epoch);
                self.chain.get_or_insert_with(begin).respond(url.as_str(), now)
            }
            None if National::HOSTS.contains(&host) => {
                let begin = || National::example(&National::HOSTS.map(|host| format!("https://{host}")), epoch);
                self.national.get_or_insert_with(begin).respond(url.as_str(), now)
            }
            None => self.demo.respond(url.as_str(), now),
        }?;
        Some(ExampleAnswer { status: response.status, headers: response.headers, body: response.body })
    }
}

fn main() {
    let mut publishers = None::<Publishers>;
    ori_worker_line::serve(move |request| {
        let request: ExampleRequest = decode(request).expect("the workers come from one build");
        publishers.take_if(|publishers| publishers.epoch != request.epoch);
        encode(&publishers.get_or_insert_with(|| Publishers::since(request.epoch)).answer(request))
    });
}
