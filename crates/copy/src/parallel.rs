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
