//! The command, run as a user runs it.

mod build;
mod check;
mod deck;
mod diagnostics;
mod diff;
mod explain;
mod files;
mod folder;
mod play;
mod scenarios;
mod todays_decks;
mod trial;
