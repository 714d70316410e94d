//! All that reads card text, and so needs the parser.

mod baseline;
mod compiling;
mod config;
mod convert;
pub mod editor;
mod fix;
mod format;
mod gathered;
mod lint;
mod reading;
mod starter;
mod text_box;
mod told;
mod unpack;

pub use baseline::Baseline;
pub(crate) use compiling::Compiling;
pub use config::{Config, Scope};
pub use convert::{Conversion, SetFormat};
pub use fix::{FixedFile, Fixes};
pub use format::Layout;
pub use lint::Code;
pub use starter::Starter;
pub use text_box::{CheckedText, TextBox};
