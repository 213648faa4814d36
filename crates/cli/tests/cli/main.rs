//! The program itself, against servers of our own on loopback.

mod backup;
mod bad_answers;
mod cache;
mod case;
mod chain;
mod check;
mod compare;
mod dossier;
mod eemdal;
mod erasure;
mod faults;
mod formats;
mod leaks;
mod limits;
mod openbesluitvorming;
mod other_copies;
mod periods;
mod reading;
mod released;
mod screen;
mod serve;
mod stopping;
mod support;
mod trace;
mod verbose;
mod watch;
