//! Files as text, places in them, and the one diagnostic type.
//!
//! Internal to cardc: it may change in any release. Depend on `cardc-api`.

mod decode;
mod diagnostic;
mod excerpt;
mod rewrite;
mod sources;
mod span;

pub use decode::{DecodeError, Encoding};
pub use diagnostic::{Diagnostic, Fix, Severity};
pub use excerpt::Excerpt;
pub use rewrite::{RewriteError, rewrite};
pub use sources::{CELL_BREAK, Position, Sources};
pub use span::{FileId, Span};
