//! Seeded choices that come out the same on 32-bit and 64-bit targets.

use fastrand::Rng;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A seed for one part of whatever `seed` stands for.
pub fn derive(seed: u64, part: u64) -> u64 {
    xxh3_64_with_seed(&part.to_le_bytes(), seed)
}

pub fn derive_named(seed: u64, name: &str) -> u64 {
    xxh3_64_with_seed(name.as_bytes(), seed)
}

pub fn between(rng: &mut Rng, first: usize, last: usize) -> usize {
    rng.u32(first as u32..=last as u32) as usize
}

pub fn pick<'a, T>(rng: &mut Rng, choices: &'a [T]) -> &'a T {
    &choices[between(rng, 0, choices.len() - 1)]
}
