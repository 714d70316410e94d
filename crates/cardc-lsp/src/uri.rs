//! Paths as the protocol names them.

use std::path::{Path, PathBuf};

use cardc_workspace::files;
use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');

/// `None` for a document that is no file, such as one that has never been saved.
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    let rest = uri.as_str().strip_prefix("file:")?;
    let decoded = percent_decode_str(rest).decode_utf8().ok()?;
    let path = decoded.strip_prefix("//localhost").or(decoded.strip_prefix("//").filter(|path| path.starts_with('/')));
    let path = path.unwrap_or(&decoded);
    let has_drive = cfg!(windows) && path.as_bytes().get(2) == Some(&b':');
    Some(files::identity(Path::new(path.strip_prefix('/').filter(|_| has_drive).unwrap_or(path))))
}

pub fn of_path(path: &Path) -> Option<Uri> {
    let path = files::with_slashes(&files::name(&files::identity(path)));
    // Windows has a prefix for the real path of a file, and another on a network drive.
    let rooted = match (path.strip_prefix("//?/UNC/"), path.strip_prefix("//?")) {
        (Some(remote), _) => remote,
        (None, local) => local.unwrap_or(&path),
    };
    format!("file://{}", utf8_percent_encode(rooted, ESCAPED)).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_with_spaces_and_accents_goes_there_and_back() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("Zoë’s set #1.cards");
        std::fs::write(&path, "").unwrap();
        let uri = of_path(&path).unwrap();
        assert!(uri.as_str().ends_with("/Zo%C3%AB%E2%80%99s%20set%20%231.cards"));
        assert_eq!(to_path(&uri), Some(files::identity(&path)));
        assert_eq!(to_path(&"untitled:Untitled-1".parse().unwrap()), None);
    }
}
