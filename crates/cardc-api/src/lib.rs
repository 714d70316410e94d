//! Compile trading-card text and play it.
