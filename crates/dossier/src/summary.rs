//! The scope and the verdicts in the maker's own words, so that a later release shows them unchanged. The field names
//! are public.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// Of the words below: `nl` or `en`.
    pub language: String,
    pub title: String,
    pub scope: Vec<Fact>,
    pub verdict: String,
    pub grade: Grade,
    pub not_covered: Vec<String>,
    /// One for each retraction, in the report's order.
    pub retractions: Vec<Outcome>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fact {
    pub label: String,
    pub value: String,
}

/// As the engine grades a verdict. Only `Clear` is green.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Fault,
    Concern,
    Unknown,
    Partial,
    Clear,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    /// `code/type/id`
    pub key: String,
    /// The day, in words.
    pub retracted: String,
    /// As in the JSON report.
    pub conclusion: String,
    pub verdict: String,
    pub grade: Grade,
    pub must_act: String,
}
