//! What must hold of any input at all. Each target panics where it does not. The fuzzer calls them, and so do
//! the tests, with what it has found and with seeded inputs.

mod compiler;
mod pool;
mod readers;
mod texts;

pub use compiler::compiler;
pub use pool::pool;
pub use readers::readers;
pub use texts::{reworded, texts};
