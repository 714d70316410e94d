//! A scratch folder to run the command in.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A small set in which every card compiles.
pub const RIM: &str = include_str!("fixtures/rim.cards");
/// A card that is refused in any pool.
pub const GARBLED: &str = "\ncard Garbled Orders\n  side: Dark\n  type: Battle\n  | Pay 2 Force -> Sing a song.\n";

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    /// A folder that holds [`RIM`] as `rim.cards`.
    pub fn new() -> Self {
        Self(TempDir::new().unwrap()).with("rim.cards", RIM)
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cardc"));
        command.args(arguments).current_dir(self.0.path()).env("NO_COLOR", "1").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs a call whose arguments hold no spaces.
    pub fn run(&self, call: &str) -> Run {
        self.run_with(&call.split(' ').collect::<Vec<_>>(), "")
    }

    pub fn run_with(&self, arguments: &[&str], typed: &str) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        // The command may end without reading all of it.
        child.stdin.take().unwrap().write_all(typed.as_bytes()).ok();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn prints(self, words: &str) -> Self {
        assert!(self.out.contains(words), "no {words:?} in:\n{}", self.out);
        self
    }

    /// Exit 2, with no result and this message.
    #[track_caller]
    pub fn fails_with(self, message: &str) {
        assert_eq!((self.code, self.out.as_str()), (2, ""), "{}", self.err);
        assert!(self.err.contains(message), "no {message:?} in:\n{}", self.err);
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

/// One key of each item of an array.
pub fn column(array: &Value, key: &str) -> Value {
    array.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}
