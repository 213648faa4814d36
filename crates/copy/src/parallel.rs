//! Spreading work over the processor's cores. A Web Worker has only one.

#[cfg(not(target_family = "wasm"))]
use rayon::prelude::*;

/// The result for each item, in their order.
#[cfg(not(target_family = "wasm"))]
pub fn map<I: IntoParallelIterator, T: Send>(items: I, work: impl Fn(I::Item) -> T + Sync + Send) -> Vec<T> {
    items.into_par_iter().map(work).collect()
}

#[cfg(target_family = "wasm")]
pub fn map<I: IntoIterator, T>(items: I, work: impl Fn(I::Item) -> T) -> Vec<T> {
    items.into_iter().map(work).collect()
}
