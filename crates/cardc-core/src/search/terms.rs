//! The names under which a game's triggers and effects are searched for.

/// A variant of an enum that [`terms!`] declares. `AttackEnds` is searched for as attack-ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Term(pub &'static str);

/// Declares an enum, with each variant's term and meaning in `ALL`.
macro_rules! terms {
    ($kind:ident { $($variant:ident $meaning:literal,)* }) => {
        #[allow(dead_code, reason = "the walk of the shared IR gives some terms by their names")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum $kind { $($variant,)* }

        impl $kind {
            pub const ALL: &[($crate::search::Term, &str)] = &[$(($crate::search::Term(stringify!($variant)), $meaning),)*];

            pub fn terms(all: Vec<Self>) -> Vec<$crate::search::Term> {
                all.into_iter().map(|one| Self::ALL[one as usize].0).collect()
            }
        }
    };
}

pub(crate) use terms;

impl Term {
    pub fn name(self) -> String {
        let hyphen = |at, c: char| (at > 0 && c.is_ascii_uppercase()).then_some('-');
        self.0.char_indices().flat_map(|(at, c)| [hyphen(at, c), Some(c.to_ascii_lowercase())]).flatten().collect()
    }
}
