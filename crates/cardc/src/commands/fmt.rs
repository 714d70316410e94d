//! Unwritten.

#[derive(clap::Args)]
pub struct Fmt {}

impl Fmt {
    pub fn run(self, _: &mut crate::terminal::Terminal) -> super::Outcome {
        Ok(super::Verdict::Faults)
    }
}
