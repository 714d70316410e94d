//! Unwritten.

#[derive(clap::Args)]
pub struct Convert {}

impl Convert {
    pub fn run(self, _: &mut crate::terminal::Terminal) -> super::Outcome {
        Ok(super::Verdict::Faults)
    }
}
