//! Each target takes any bytes, and panics if the product does or if a promise about the result is broken.

pub mod addresses;
pub mod discovery;
pub mod documents;
mod host;
pub mod imports;
pub mod pages;

pub struct Target {
    pub name: &'static str,
    pub run: fn(&[u8]),
    /// Sound inputs, for the fuzzer to spoil.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub const TARGETS: [Target; 5] = [
    Target { name: "pages", run: pages::run, seeds: pages::seeds },
    Target { name: "discovery", run: discovery::run, seeds: discovery::seeds },
    Target { name: "addresses", run: addresses::run, seeds: addresses::seeds },
    Target { name: "imports", run: imports::run, seeds: imports::seeds },
    Target { name: "documents", run: documents::run, seeds: documents::seeds },
];

#[test]
fn every_target_keeps_its_promises_on_its_seeds() {
    for Target { name, run, seeds } in TARGETS {
        let seeds = seeds();
        assert!(!seeds.is_empty(), "{name}");
        seeds.iter().for_each(|seed| run(seed));
    }
}
