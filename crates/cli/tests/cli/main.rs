//! The program itself, against servers of our own on loopback.

mod bad_answers;
mod cache;
mod chain;
mod check;
mod compare;
mod erasure;
mod faults;
mod formats;
mod openbesluitvorming;
mod reading;
mod released;
mod serve;
mod stopping;
mod support;
mod trace;
