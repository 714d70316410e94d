//! A scratch folder to run the command in.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A small set in which every card compiles.
pub const RIM: &str = include_str!("fixtures/rim.cards");
/// A card that is refused in any pool.
pub const GARBLED: &str = "\ncard Garbled Orders\n  side: Dark\n  type: Battle\n  | Pay 2 Force -> Sing a song.\n";
/// The header of the rows that [`row`] makes.
pub const HEADER: &str =
    "Name\tSet\tImageFile\tSide\tType\tSubtype\tCost\tSpeed\tPower\tHealth\tRarity\tNumber\tUsage\tText\n";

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

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Runs a call whose arguments hold no spaces, in a subfolder.
    pub fn run_in(&self, folder: &str, call: &str) -> Run {
        Run::of(self.command(&call.split(' ').collect::<Vec<_>>()).current_dir(self.path(folder)).output().unwrap())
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
        Run::of(child.wait_with_output().unwrap())
    }
}

impl Run {
    pub fn of(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub fn notes(self, words: &str) -> Self {
        assert!(self.err.contains(words), "no {words:?} in:\n{}", self.err);
        self
    }

    /// The card and code of each diagnostic in the JSON.
    #[track_caller]
    pub fn faults(&self) -> Vec<String> {
        let fault =
            |found: &Value| format!("{}: {}", found["card"].as_str().unwrap_or("-"), found["code"].as_str().unwrap());
        self.json()["diagnostics"].as_array().unwrap().iter().map(fault).collect()
    }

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

/// The row of a Space unit in a LackeyCCG set file.
pub fn row(name: &str, set: &str, number: u32, text: &str) -> String {
    format!("{name}\t{set}\t\tD\tSpace\tStarfighter\t3\t50\t2\t2\tC\t{number}\t\t{text}\n")
}
