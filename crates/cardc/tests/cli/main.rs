//! The command, run as a user runs it.

mod build;
mod check;
mod config;
mod convert;
mod deck;
mod diagnostics;
mod diff;
mod explain;
mod files;
mod fix;
mod fmt;
mod folder;
mod guide;
mod init;
mod lints;
mod odds;
mod outputs;
mod play;
mod protocol;
mod scenarios;
mod search;
mod sim;
mod spreadsheets;
mod swu;
mod todays_decks;
mod trial;
