use std::ops::RangeInclusive;

use strum::{Display, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum Publisher {
    Aggregator,
    /// A bronhouder with its whole history, and one redact that the aggregator missed.
    Waterdam,
    /// A bronhouder with limited history.
    Heidebroek,
}

impl Publisher {
    pub(super) const BRONHOUDERS: [Self; 2] = [Self::Waterdam, Self::Heidebroek];

    /// The index of a bronhouder's organisation.
    pub(super) fn organisation(self) -> Option<usize> {
        Self::BRONHOUDERS.iter().position(|&bronhouder| bronhouder == self)
    }
}

#[derive(Clone, Debug)]
pub struct Config {
    pub seed: u64,
    /// The aggregator's `head` at the epoch.
    pub records: u64,
    /// How many the aggregator carries: the two bronhouders, and the others on a supplier route.
    pub organisations: u32,
    pub epoch_ms: i64,
    /// Whether publishing goes on after the epoch.
    pub live: bool,
    /// Of the aggregator, Waterdam and Heidebroek.
    pub origins: [String; 3],
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConfigError {
    #[error("the number of records must be at most {}", Config::MOST_RECORDS)]
    Records,
    #[error("the number of organisations must be from {} to {}", ORGANISATIONS.start(), ORGANISATIONS.end())]
    Organisations,
    #[error("{0} is not an HTTP or HTTPS origin")]
    Origin(String),
}

const ORGANISATIONS: RangeInclusive<u32> = 4..=400;

impl Config {
    const MOST_RECORDS: u64 = 5_000_000;
    pub(crate) const DEFAULT_SEED: u64 = 1;
    pub(crate) const DEFAULT_RECORDS: u64 = 3000;
    pub(crate) const DEFAULT_ORGANISATIONS: u32 = 8;

    /// The default size on the `.example` hosts, not live.
    pub fn new(epoch_ms: i64) -> Self {
        Self {
            seed: Self::DEFAULT_SEED,
            records: Self::DEFAULT_RECORDS,
            organisations: Self::DEFAULT_ORGANISATIONS,
            epoch_ms,
            live: false,
            origins: [crate::EXAMPLE_ADDRESS, "waterdam.example", "heidebroek.example"]
                .map(|host| format!("https://{host}")),
        }
    }

    pub(super) fn check_size(&self) -> Result<(), ConfigError> {
        if self.records > Self::MOST_RECORDS {
            return Err(ConfigError::Records);
        }
        ORGANISATIONS.contains(&self.organisations).then_some(()).ok_or(ConfigError::Organisations)
    }
}
