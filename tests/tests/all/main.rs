//! Tests that span the crates, as one binary.

mod corpus;
mod conformance;
mod fixture;
mod random_games;
mod scenario_reports;
mod trials;
