//! Files as text, places in them, and the one diagnostic type.

mod decode;
mod diagnostic;
mod excerpt;
mod sources;
mod span;

pub use decode::{DecodeError, Encoding};
pub use diagnostic::{Diagnostic, Fix, Severity};
pub use excerpt::Excerpt;
pub use sources::{Position, Sources};
pub use span::{FileId, Span};
