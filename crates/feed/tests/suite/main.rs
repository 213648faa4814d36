mod discovery;
mod openbesluitvorming;
mod parsing;
mod schema;
mod support;
