//! The example chain on three ports, with a record of what was asked.

use std::sync::{Arc, Mutex};

use ori_demo::Chain;

use super::servers::{listen, now, pass_on, read_head};

pub struct ExampleChain {
    pub national: String,
    pub regional: String,
    pub source: String,
    /// The method and the URL of each. `RANGE` stands for a `GET` of the first byte.
    pub requests: Arc<Mutex<Vec<String>>>,
}

impl ExampleChain {
    pub fn start() -> Self {
        let (chain, requests) = (Arc::new(Mutex::new(None::<Chain>)), Arc::<Mutex<Vec<String>>>::default());
        let origins = [(); 3].map(|()| {
            let (chain, requests) = (chain.clone(), requests.clone());
            let address = listen(move |mut stream| {
                let head = read_head(&mut stream);
                let [method, target, ..] = head.split(' ').collect::<Vec<_>>()[..] else { return Ok(()) };
                let url = format!("http://{}{target}", stream.local_addr()?);
                let method = if head.to_lowercase().contains("\nrange: bytes=0-0") { "RANGE" } else { method };
                requests.lock().unwrap().push(format!("{method} {url}"));
                let response = chain.lock().unwrap().as_mut().unwrap().respond(&url, now()).unwrap();
                pass_on(&mut stream, &response)
            });
            format!("http://{address}")
        });
        *chain.lock().unwrap() = Some(Chain::new(&origins, now()));
        let [national, regional, source] = origins;
        Self { national, regional, source, requests }
    }
}
