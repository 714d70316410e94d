//! Card text to IR, and IR back to English.
