//! Diagnostics as workflow commands, which GitHub Actions shows as annotations.

use cardc_core::Diagnostic;

use super::location::Location;
use crate::render;
use crate::workspace::Workspace;

pub fn annotation(workspace: &Workspace, found: &Diagnostic) -> String {
    let at = Location::of(workspace, &found.place);
    let (file, line, column) = (property(&at.file), found.place.line, found.place.column);
    let end = at.end_column.map(|end| format!(",endLine={line},endColumn={end}")).unwrap_or_default();
    let (title, message) = (property(&format!("cardc ({})", found.code)), data(&render::in_one_sentence(found)));
    format!("::{} file={file},line={line},col={column}{end},title={title}::{message}", found.severity)
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_can_end_a_command_or_a_property() {
        assert_eq!(data("a,b: 5%0A\r\n::error"), "a,b: 5%250A%0D%0A::error");
        assert_eq!(property("C:/a,b\n"), "C%3A/a%2Cb%0A");
    }
}
