//! Standard output and standard error. All text passes through here, so that no control character gets out.

use std::io::{self, BufWriter, Stdout, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use cardc_core::InputError;
use serde::Serialize;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();

/// Results. After a write has failed, the rest are dropped, and [`Self::finish`] tells.
pub struct Terminal {
    stream: BufWriter<AutoStream<Stdout>>,
    coloured: bool,
    state: io::Result<()>,
}

impl Terminal {
    pub fn new() -> Self {
        let coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let stream = if coloured { AutoStream::always(io::stdout()) } else { AutoStream::always_ansi(io::stdout()) };
        Self { stream: BufWriter::new(stream), coloured, state: Ok(()) }
    }

    pub fn line(&mut self, text: impl AsRef<str>) {
        self.styled(&[(PLAIN, text.as_ref())]);
    }

    /// One line, in parts.
    pub fn styled(&mut self, parts: &[(Style, &str)]) {
        for (style, text) in parts {
            let style = if self.coloured { *style } else { PLAIN };
            self.write(&format!("{style}{}{style:#}", printable(text)));
        }
        self.write("\n");
    }

    /// A line of a file, which keeps its tabs and the CR of its line end.
    pub fn row(&mut self, style: Style, text: &str) {
        let (text, end) = text.strip_suffix('\r').map_or((text, "\n"), |text| (text, "\r\n"));
        let cells: Vec<_> = text.split('\t').map(printable).collect();
        let style = if self.coloured { style } else { PLAIN };
        self.write(&format!("{style}{}{style:#}{end}", cells.join("\t")));
    }

    pub fn json(&mut self, value: &impl Serialize) {
        match serde_json::to_string(value) {
            // JSON itself escapes only the first 32 control characters.
            Ok(json) if json.contains(is_control) => {
                let escape = |c: char| if is_control(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
                self.write(&json.chars().map(escape).collect::<String>());
            }
            Ok(json) => self.write(&json),
            Err(error) => self.state = Err(error.into()),
        }
        self.write("\n");
    }

    /// Progress, on standard error.
    pub fn note(&mut self, text: impl AsRef<str>) {
        self.flush();
        // There is nowhere left to report a failure of standard error.
        let _ = writeln!(io::stderr(), "{}", printable(text.as_ref()));
    }

    /// Sends what has been written, and says whether anyone still reads it.
    pub fn is_open(&mut self) -> bool {
        self.flush();
        self.state.is_ok()
    }

    /// A reader that has seen enough, as `head` has, is no failure.
    pub fn finish(mut self) -> Result<(), InputError> {
        self.flush();
        match self.state {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(crate::files::failed("standard output", &error))
            }
            Err(_) | Ok(()) => Ok(()),
        }
    }

    fn write(&mut self, text: &str) {
        if self.state.is_ok() {
            self.state = self.stream.write_all(text.as_bytes());
        }
    }

    fn flush(&mut self) {
        if self.state.is_ok() {
            self.state = self.stream.flush();
        }
    }
}

/// Says on standard error why the command could not do its work.
pub fn complain(message: &str) {
    let _ = writeln!(anstream::stderr(), "{RED}error{RED:#}: {}", printable(message));
}

/// The text with one harmless character in place of each that could drive a terminal.
pub fn printable(text: &str) -> String {
    let harmless = |c| match c {
        '\t' => ' ',
        c if is_control(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(harmless).collect()
}

/// Line separators and changes of writing direction count too.
fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
