//! Documents from real producers, which `tests/documents/make.ts` makes; and files and texts made here.

mod bad_files;
mod containers;
mod covers;
mod documents;
mod office;
mod property;
mod support;
mod texts;
