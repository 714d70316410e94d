//! The list of cards, and the one that is being edited.

use std::collections::BTreeMap;

use cardc_core::editor::{CheckedDraft, Completion, Draft, Entry, Term};
use cardc_core::{Bot, Diagnostic, Edit};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::Studio;
use crate::desk::Desk;
use crate::refusal::{Answer, Refusal};

#[derive(Deserialize)]
pub struct AboutDraft {
    revision: String,
    draft: Draft,
    /// For a completion, the text before the cursor.
    #[serde(default)]
    typed: String,
}

impl Studio {
    /// Everything as it is on disk now.
    pub(crate) fn set(&mut self, _: IgnoredAny) -> Answer {
        self.desk.refresh()?;
        self.desk.listing()
    }

    pub(crate) fn check(&mut self, asked: AboutDraft) -> Answer {
        self.desk.expect_revision(&asked.revision)?;
        let CheckedDraft { diagnostics, terms, facets, card, .. } = self.desk.editor.check_draft(&asked.draft)?;
        let judged = |(field, found): (Option<String>, Diagnostic)| {
            let found = self.desk.workspace.judge(vec![found]).pop()?;
            Some(problem(&found, field.as_deref()))
        };
        let problems: Vec<_> = diagnostics.into_iter().filter_map(judged).collect();
        let term = |term: &Term| json!({ "range": term.range, "sort": term.sort });
        let terms: BTreeMap<_, Vec<_>> =
            terms.iter().map(|(key, terms)| (key, terms.iter().map(term).collect())).collect();
        Ok(json!({ "problems": problems, "terms": terms, "facets": facets, "card": card }))
    }

    pub(crate) fn complete(&mut self, asked: AboutDraft) -> Answer {
        self.desk.expect_revision(&asked.revision)?;
        let told = |Completion { words, sort, replaces, meaning, .. }| json!({ "words": words, "sort": sort, "replaces": replaces, "meaning": meaning });
        Ok(self.desk.editor.complete_draft(&asked.draft, &asked.typed)?.into_iter().map(told).collect())
    }

    pub(crate) fn try_card(&mut self, asked: AboutDraft) -> Answer {
        self.desk.expect_revision(&asked.revision)?;
        Ok(json!(self.desk.editor.try_draft(&asked.draft)?))
    }

    pub(crate) fn save(&mut self, AboutDraft { revision, draft, .. }: AboutDraft) -> Answer {
        let desk = &mut self.desk;
        desk.expect_revision(&revision)?;
        let file = desk
            .own_file(&draft.file)
            .ok_or_else(|| Refusal::new(format!("{} is not a file that the studio writes", draft.file)))?;
        if !file.is_current()? {
            return Err(Refusal::stale(format!(
                "{} has changed on disk since it was read, so nothing is saved.",
                draft.file
            )));
        }
        let bytes = desk.editor.save_draft(&draft, file.input.bytes())?;
        if let Some(cause) = file.obstacle() {
            return Err(Refusal::new(format!("{} can't be written: {cause}", draft.file)));
        }
        file.replace(&bytes)?;
        desk.note_saved(&draft.file, &bytes)?;
        desk.listing()
    }
}

impl Desk {
    fn listing(&self) -> Answer {
        let (found, is_example) = (self.workspace.judge(self.project.lint()), self.workspace.is_example());
        let names = self.editor.files().filter(|name| is_example || self.own_file(name).is_some());
        let forms: Vec<_> = names.map(|name| Ok((name, self.editor.form(name)?))).collect::<Result<_, Refusal>>()?;
        let mut holders = BTreeMap::<&str, Vec<&str>>::new();
        for (file, card) in forms.iter().flat_map(|(file, form)| form.cards.iter().map(move |card| (file, card))) {
            holders.entry(name_of(card)).or_default().push(file);
        }
        // Of namesakes, the one in the diagnostic's own file is meant.
        let (mut of_cards, mut others) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for found in &found {
            let own = self.workspace.own_holder(&found.place.file).unwrap_or(&found.place.file);
            match found.card.as_deref().and_then(|name| holders.get_key_value(name)) {
                Some((name, files)) => {
                    let file = files.iter().find(|file| **file == own).unwrap_or(&files[0]);
                    of_cards.entry((*file, *name)).or_default().push(problem(found, None));
                }
                None => others.push(problem(found, None)),
            }
        }
        let files = forms.iter().map(|(name, form)| {
            let card = |card: &Entry| {
                let problems = of_cards.get(&(*name, name_of(card))).map_or(&[][..], Vec::as_slice);
                json!({ "set": card.set, "values": card.values, "facets": card.facets, "problems": problems })
            };
            let obstacle = match self.own_file(name) {
                Some(file) => form.obstacle.or_else(|| file.obstacle()),
                None => Some("it is part of the example set"),
            };
            json!({ "name": name, "obstacle": obstacle, "fields": form.fields, "cards": Vec::from_iter(form.cards.iter().map(card)) })
        });
        Ok(json!({
            "revision": self.revision,
            "game": self.project.game().name(),
            "game_title": self.project.game().title(),
            "is_example": is_example,
            "files": files.collect::<Vec<_>>(),
            "problems": others,
            "decks": self.describe_decks(),
            "bots": Bot::ALL.map(Bot::name),
            "default_bot": Bot::default().name(),
        }))
    }
}

fn name_of(card: &Entry) -> &str {
    card.values.get("name").map_or("", String::as_str)
}

/// One in a `field` of the form has a range and fixes there, and any other has a line in a file.
fn problem(found: &Diagnostic, field: Option<&str>) -> Value {
    let fix = |edit: &Edit| json!({ "title": edit.title(), "range": edit.range, "replacement": edit.replacement });
    let fixes: Vec<_> = found.edits().filter(|edit| Some(edit.file.as_str()) == field).map(fix).collect();
    json!({
        "code": found.code,
        "severity": found.severity,
        "message": found.message,
        "help": found.help,
        "card": found.card,
        "field": field,
        "range": found.place.range,
        "fixes": fixes,
        "place": field.is_none().then(|| format!("{}, line {}", found.place.file, found.place.line)),
    })
}
