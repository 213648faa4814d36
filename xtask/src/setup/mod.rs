//! Installs what a command needs and the machine lacks. Only Rust is assumed.

pub mod readers;
pub mod rustup;
pub mod system;
pub mod tools;
