//! The example set and the standard definitions, embedded.
