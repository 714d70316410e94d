//! The formatter of `.cards` files.
