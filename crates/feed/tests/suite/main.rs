mod discovery;
mod parsing;
mod schema;
mod support;
