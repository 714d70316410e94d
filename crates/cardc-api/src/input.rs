/// The name and the content of a file.
#[derive(Clone, Debug)]
pub struct Input(pub(crate) cardc_core::Input);

impl Input {
    /// The name appears in messages, and gives a set with no code its code. Text may be in UTF-8, UTF-16 or Windows-1252.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self(cardc_core::Input::new(name, bytes))
    }
}
