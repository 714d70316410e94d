//! Runs effect IR against any game's engine.
