//! The typed effect IR and the pool format.
