//! Unwritten.

#[derive(clap::Args)]
pub struct Init {}

impl Init {
    pub fn run(self, _: &mut crate::terminal::Terminal) -> super::Outcome {
        Ok(super::Verdict::Faults)
    }
}
