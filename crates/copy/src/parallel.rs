//! Spreading the work on a page over the processor's cores. A Web Worker has only one.

/// The results for `0..count`, in that order.
#[cfg(not(target_family = "wasm"))]
pub fn map<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync + Send) -> Vec<T> {
    use rayon::prelude::*;
    (0..count).into_par_iter().map(work).collect()
}

#[cfg(target_family = "wasm")]
pub fn map<T>(count: usize, work: impl Fn(usize) -> T) -> Vec<T> {
    (0..count).map(work).collect()
}

/// The result for each item, in their order.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn map_owned<I: Send, T: Send>(items: Vec<I>, work: impl Fn(I) -> T + Sync + Send) -> Vec<T> {
    use rayon::prelude::*;
    items.into_par_iter().map(work).collect()
}

#[cfg(target_family = "wasm")]
pub(crate) fn map_owned<I, T>(items: Vec<I>, work: impl Fn(I) -> T) -> Vec<T> {
    items.into_iter().map(work).collect()
}
