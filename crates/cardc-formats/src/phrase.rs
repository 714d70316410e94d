//! Cutting an excerpt at words. Fixed words match in any letter case, and every part comes back trimmed.

use cardc_source::Excerpt;

pub(crate) trait Phrase: Sized {
    /// What stands before and after `length` bytes at `offset`.
    fn around(&self, offset: usize, length: usize) -> (Self, Self);
    fn split_at_first(&self, separator: char) -> Option<(Self, Self)>;
    /// The first word and the rest.
    fn first_word(&self) -> (Self, Self);
    /// The rest and the last word.
    fn last_word(&self) -> (Self, Self);
    /// What stands before these closing words.
    fn before_ending(&self, words: &str) -> Option<Self>;
    /// The content of a cell in spreadsheet quoting: quotes around it, and each quote within it doubled.
    fn unquoted(&self) -> Option<Self>;
    /// With `words` standing for each such character.
    fn replacing(&self, character: char, words: &str) -> Self;
    /// The plain digits, if a spreadsheet has written a whole number as `4.0`.
    fn as_whole_number(&self) -> Self;
    /// Appends `next`, with `separator` standing for all that lies between the two in the file.
    fn join(&mut self, separator: &str, next: &Self);
}

impl Phrase for Excerpt {
    fn around(&self, offset: usize, length: usize) -> (Self, Self) {
        (self.slice(0..offset).trim(), self.slice(offset + length..self.text().len()).trim())
    }

    fn split_at_first(&self, separator: char) -> Option<(Self, Self)> {
        self.text().find(separator).map(|offset| self.around(offset, separator.len_utf8()))
    }

    fn first_word(&self) -> (Self, Self) {
        self.around(self.text().find(char::is_whitespace).unwrap_or(self.text().len()), 0)
    }

    fn last_word(&self) -> (Self, Self) {
        self.around(self.text().rfind(char::is_whitespace).unwrap_or(0), 0)
    }

    fn before_ending(&self, words: &str) -> Option<Self> {
        words.rsplit(' ').try_fold(self.clone(), |rest, word| {
            let (rest, last) = rest.last_word();
            last.text().eq_ignore_ascii_case(word).then_some(rest)
        })
    }

    fn unquoted(&self) -> Option<Self> {
        let inner = self.text().strip_prefix('"')?.strip_suffix('"')?;
        let mut content = self.slice(1..1);
        let mut offset = 1;
        for part in inner.split("\"\"") {
            if part.contains('"') {
                return None;
            }
            content.push(&self.slice(offset..offset + part.len()));
            offset += part.len() + 2;
            if offset < self.text().len() {
                content.push(&Excerpt::standing_for(self.span_of(offset - 2..offset), "\""));
            }
        }
        Some(content.trim())
    }

    fn replacing(&self, character: char, words: &str) -> Self {
        let mut whole = self.slice(0..0);
        let mut start = 0;
        for (offset, found) in self.text().match_indices(character) {
            whole.push(&self.slice(start..offset));
            start = offset + found.len();
            whole.push(&Excerpt::standing_for(self.span_of(offset..start), words));
        }
        whole.push(&self.slice(start..self.text().len()));
        whole.trim()
    }

    fn as_whole_number(&self) -> Self {
        let text = self.trim();
        crate::spelling::whole_number(text.text()).map_or(text, |digits| Excerpt::standing_for(self.span(), digits))
    }

    fn join(&mut self, separator: &str, next: &Self) {
        if !self.is_empty() && !next.is_empty() {
            let mut between = self.span();
            (between.start, between.end) = (between.end, next.span().start);
            self.push(&Excerpt::standing_for(between, separator));
        }
        self.push(next);
    }
}
