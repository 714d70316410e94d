use std::path::PathBuf;

use cardc_lsp::Farewell;
use clap::Args;

use super::{Outcome, Verdict};

/// Serve an editor, over standard input and output
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Lsp {
    /// Files or folders that form one pool [default: for each file, its project, or else the file alone]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Some editors add this. There is no other way to connect
    #[arg(long, hide = true)]
    stdio: bool,
}

const EXAMPLES: &str = "\
An editor starts this itself, and speaks the Language Server Protocol to it.

Examples:
  cardc lsp
  cardc lsp sets";

impl Lsp {
    pub fn run(self) -> Outcome {
        Ok(Verdict::fine_if(cardc_lsp::serve(self.paths)? == Farewell::ShutDown))
    }
}
