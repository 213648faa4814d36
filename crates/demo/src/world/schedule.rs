//! Whose record has which number at the aggregator, and when it was stored: arithmetic in both directions.
//!
//! In each *round* every organisation gives a burst of records. A *turn* counts one organisation's records at the
//! aggregator, from 0. The last organisation is the stale one, and is left out of the late rounds.

use super::config::Config;
use crate::random::derive;
use crate::time::{self, OFFICE_DAY, SECOND};

const BURST: u64 = 3;
const STALE_FOR: i64 = 4 * OFFICE_DAY;
/// Gives an organisation a meeting about every two weeks.
const TIME_PER_TURN: i64 = OFFICE_DAY / 5;
/// About twelve years. A world that would reach further back meets more often instead.
const LONGEST_HISTORY: i64 = 3100 * OFFICE_DAY;

pub struct Schedule {
    seed: u64,
    organisations: u64,
    /// The rounds in which the stale organisation still takes part.
    full_rounds: u64,
    /// On the office clock, as is `pace`: the time from one number to the next.
    start: i64,
    pace: i64,
    pub stale_since_ms: i64,
}

impl Schedule {
    pub fn new(config: &Config) -> Self {
        let (organisations, records) = (u64::from(config.organisations), config.records as i64);
        let pace = (TIME_PER_TURN / organisations as i64).min(LONGEST_HISTORY / records.max(1));
        let end = time::to_office_clock(config.epoch_ms) / SECOND * SECOND;
        let before_stale = config.records.saturating_sub((STALE_FOR / pace + 1) as u64);
        Self {
            seed: config.seed,
            organisations,
            full_rounds: before_stale / (organisations * BURST),
            start: end - records * pace,
            pace,
            stale_since_ms: time::from_office_clock(end - STALE_FOR),
        }
    }

    /// How many turns every organisation had had when the stale one stopped.
    pub fn turns_before_stale(&self) -> u64 {
        self.full_rounds * BURST
    }

    /// The organisation and turn of a number.
    pub fn locate(&self, number: u64) -> (usize, u64) {
        let round = self.round_of(number);
        let (members, within) = (self.members(round), number - 1 - self.before(round));
        let organisation = (within / BURST + self.rotation(round)) % members;
        (organisation as usize, round * BURST + within % BURST)
    }

    /// None for a turn that the stale organisation never takes.
    pub fn number(&self, organisation: usize, turn: u64) -> Option<u64> {
        let (organisation, round) = (organisation as u64, turn / BURST);
        let members = self.members(round);
        let place = (organisation + members - self.rotation(round)) % members;
        (organisation < members).then(|| self.before(round) + place * BURST + turn % BURST + 1)
    }

    /// How many turns an organisation has had up to and including `number`.
    pub fn turns_through(&self, organisation: usize, number: u64) -> u64 {
        let round = self.round_of(number + 1);
        match self.number(organisation, round * BURST) {
            Some(first) => round * BURST + (number + 1).saturating_sub(first).min(BURST),
            None => self.turns_before_stale(),
        }
    }

    /// Also for turns that have not come, since a meeting is planned before it is held.
    pub fn stored_ms(&self, organisation: usize, turn: u64) -> i64 {
        let earlier = self.number(organisation, turn).map_or_else(|| self.before(turn / BURST), |number| number - 1);
        let jitter = derive(self.seed, earlier) % self.pace as u64;
        time::from_office_clock(self.start + earlier as i64 * self.pace + jitter as i64) / SECOND * SECOND
    }

    fn members(&self, round: u64) -> u64 {
        self.organisations - u64::from(round >= self.full_rounds)
    }

    /// The organisation that opens a round.
    fn rotation(&self, round: u64) -> u64 {
        derive(!self.seed, round) % self.members(round)
    }

    /// How many numbers come before a round.
    fn before(&self, round: u64) -> u64 {
        (round * self.organisations - round.saturating_sub(self.full_rounds)) * BURST
    }

    fn round_of(&self, number: u64) -> u64 {
        match (number - 1).checked_sub(self.before(self.full_rounds)) {
            Some(late) => self.full_rounds + late / ((self.organisations - 1) * BURST),
            None => (number - 1) / (self.organisations * BURST),
        }
    }
}
