//! Unwritten.

#[derive(clap::Args)]
pub struct Search {}

impl Search {
    pub fn run(self, _: &mut crate::terminal::Terminal) -> super::Outcome {
        Ok(super::Verdict::Faults)
    }
}
