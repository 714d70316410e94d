use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Outcome, Verdict};
use crate::Arguments;
use crate::terminal::Terminal;

/// Print a script with which your shell completes commands and options
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    #[arg(ignore_case = true)]
    shell: Shell,
}

const EXAMPLES: &str = "\
Examples, each for the shell's start-up file:
  cardc completions powershell | Out-String | Invoke-Expression
  source <(cardc completions bash)
  source <(cardc completions zsh)
  cardc completions fish | source";

impl Completions {
    pub fn run(self, terminal: &mut Terminal) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "cardc", &mut script);
        String::from_utf8_lossy(&script).lines().for_each(|line| terminal.line(line));
        Ok(Verdict::Fine)
    }
}
