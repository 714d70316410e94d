bitflags::bitflags! {
    /// The parts of a game that a change touches, or that an effect depends on. What has been worked out from the table
    /// is kept until a part that it depends on changes.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Facets: u16 {
        /// Which cards are on the table, where, and under what lasting effects. Everything depends on it.
        const LAYOUT = 1;
        /// The cards that are [not on the table](super::Position::is_on_table).
        const PILES = 1 << 1;
        const TAPPED = 1 << 2;
        const COUNTERS = 1 << 3;
        /// Who is attacking whom.
        const FIGHT = 1 << 4;
        const TIME = 1 << 5;
        const RESOURCES = 1 << 6;
        /// The lasting effects that change only stats.
        const LASTING_STATS = 1 << 7;
        const HISTORY = 1 << 8;
        /// All else in the table.
        const DETAILS = 1 << 9;

        /// These three are not in the table, but come of applying effects.
        const STATS = 1 << 10;
        const ABILITIES = 1 << 11;
        /// What an ability's scope holds, such as the total of its keyword.
        const PARAMETER = 1 << 12;
    }
}
