//! Tests that span the crates, as one binary.

mod bots;
mod conformance;
mod constructs;
mod corpus;
mod editor;
mod examples;
mod fixture;
mod format_1;
mod language;
mod odds;
mod outline;
mod pools;
mod properties;
mod random_games;
mod scenario_reports;
mod secret_dice;
mod simulation;
mod swu_engine;
mod swu_scenario_reports;
mod swu_trials;
mod trials;
