//! Scenarios, bots and staged trials.
