//! Files as text, spans and diagnostics.
