//! The answer to each request. A document that is not open, or whose pool can't be read, has none.

use std::path::Path;

use cardc_core::editor::{Completion, Definition, Sort, Symbol, SymbolKind};
use cardc_core::{Diagnostic, Edit, InputError, Layout};
use cardc_workspace::files;
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CompletionItem, CompletionItemKind, CompletionList, CompletionParams,
    DiagnosticSeverity, DocumentFormattingParams, DocumentSymbol, DocumentSymbolParams, GotoDefinitionParams, Hover,
    HoverContents, HoverParams, Location, MarkupContent, MarkupKind, NumberOrString, OneOf, SemanticTokens,
    SemanticTokensParams, TextEdit, Uri, WorkspaceEdit, WorkspaceSymbol, WorkspaceSymbolParams,
};

use crate::document::{Document, Text};
use crate::pools::{Pool, Pools};
use crate::{hover, tokens, uri};

pub struct Documents {
    pub open: Vec<Document>,
    pub pools: Pools,
}

const SOURCE: &str = "cardc";
const MOST_SYMBOLS: usize = 200;

impl Documents {
    pub fn fixes(&self, asked: CodeActionParams) -> Option<Vec<CodeAction>> {
        let Document { uri, path, text, published, .. } =
            self.open.iter().find(|it| it.uri == asked.text_document.uri)?;
        // Where commas or quotes have a meaning of their own, only a fix that has been put to the test is offered.
        let has_syntax = path
            .as_deref()
            .and_then(Path::extension)
            .is_some_and(|it| it.eq_ignore_ascii_case("csv") || it.eq_ignore_ascii_case("json"));
        let is_there = |found: &&Diagnostic| {
            let range = text.range(&found.place.range);
            range.start <= asked.range.end && asked.range.start <= range.end
        };
        let action = |found: &Diagnostic, edit: &Edit| CodeAction {
            title: edit.title(),
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![diagnostic(found, text)]),
            edit: Some(WorkspaceEdit::new(
                [(uri.clone(), vec![TextEdit::new(text.range(&edit.range), edit.replacement.clone())])].into(),
            )),
            is_preferred: Some(edit.is_safe),
            ..CodeAction::default()
        };
        let edits = published
            .iter()
            .flatten()
            .flatten()
            .filter(is_there)
            .flat_map(|found| found.edits().map(move |edit| (found, edit)));
        let usable = edits.filter(|(found, edit)| edit.file == found.place.file && (edit.is_safe || !has_syntax));
        Some(usable.map(|(found, edit)| action(found, edit)).collect())
    }

    pub fn hover(&mut self, asked: HoverParams) -> Option<Hover> {
        let place = asked.text_document_position_params;
        let (pool, name, text) = self.find(&place.text_document.uri)?;
        let value = hover::markdown(&pool.editor.hover(&name, text.offset(place.position)).ok()??);
        Some(Hover {
            contents: HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value }),
            range: None,
        })
    }

    pub fn completions(&mut self, asked: CompletionParams) -> Option<CompletionList> {
        let (pool, name, text) = self.find(&asked.text_document_position.text_document.uri)?;
        let cursor = text.offset(asked.text_document_position.position);
        let item = |(rank, Completion { words, sort, replaces, meaning, .. }): (usize, Completion)| {
            let range = text.range(&(cursor.saturating_sub(replaces)..cursor));
            (range.start.line == range.end.line).then(|| CompletionItem {
                label: words.trim_end().to_owned(),
                kind: Some(match sort {
                    Sort::Keyword => CompletionItemKind::FUNCTION,
                    Sort::Subtype => CompletionItemKind::ENUM_MEMBER,
                    Sort::Name => CompletionItemKind::CLASS,
                    Sort::Label => CompletionItemKind::FIELD,
                    _ => CompletionItemKind::TEXT,
                }),
                detail: meaning,
                sort_text: Some(format!("{rank:05}")),
                text_edit: Some(TextEdit::new(range, words).into()),
                ..CompletionItem::default()
            })
        };
        let items = pool.editor.complete(&name, cursor).ok()?.into_iter().enumerate().filter_map(item).collect();
        // Further letters bring the names of cards.
        Some(CompletionList { is_incomplete: true, items })
    }

    pub fn definitions(&mut self, asked: GotoDefinitionParams) -> Option<Vec<Location>> {
        let place = asked.text_document_position_params;
        let document = self.open.iter().find(|document| document.uri == place.text_document.uri)?;
        let (pool, name) = self.pools.of(document, &self.open).ok()??;
        let found = pool.editor.definitions(&name, document.text.offset(place.position)).ok()?;
        if let [Definition { file, range, built_in: Some(text), .. }] = &found[..] {
            let uri = uri::of_path(&self.pools.built_in(file, text)?)?;
            return Some(vec![Location::new(uri, Text::new((*text).into()).range(range))]);
        }
        let location = |it: &Definition| {
            locator(pool, &it.file, &self.open).map(|(uri, text)| Location::new(uri, text.range(&it.range)))
        };
        Some(found.iter().filter_map(location).collect())
    }

    pub fn symbols(&mut self, asked: DocumentSymbolParams) -> Option<Vec<DocumentSymbol>> {
        let (pool, name, text) = self.find(&asked.text_document.uri)?;
        #[expect(deprecated, reason = "the type has no default for its field `deprecated`")]
        let symbol = |symbol: Symbol| DocumentSymbol {
            detail: None,
            kind: symbol_kind(symbol.kind),
            tags: None,
            deprecated: None,
            range: text.range(&symbol.range),
            selection_range: text.range(&symbol.name_range),
            children: None,
            name: symbol.name,
        };
        Some(pool.editor.symbols(&name).ok()?.into_iter().map(symbol).collect())
    }

    /// Those of the pools of all open documents.
    pub fn all_symbols(&mut self, asked: WorkspaceSymbolParams) -> Vec<WorkspaceSymbol> {
        self.open.iter().for_each(|document| _ = self.pools.of(document, &self.open));
        let (query, mut found) = (asked.query.to_lowercase(), Vec::new());
        for (pool, file) in self.pools.all().iter().flat_map(|pool| pool.editor.files().map(move |file| (pool, file))) {
            let Some((uri, text)) = locator(pool, file, &self.open) else { continue };
            let symbols = pool.editor.symbols(file).into_iter().flatten();
            found.extend(symbols.filter(|symbol| symbol.name.to_lowercase().contains(&query)).map(|symbol| {
                WorkspaceSymbol {
                    kind: symbol_kind(symbol.kind),
                    tags: None,
                    container_name: Path::new(file).file_name().map(|name| files::name(name.as_ref())),
                    location: OneOf::Left(Location::new(uri.clone(), text.range(&symbol.name_range))),
                    data: None,
                    name: symbol.name,
                }
            }));
        }
        found.truncate(MOST_SYMBOLS);
        found
    }

    pub fn tokens(&mut self, asked: SemanticTokensParams) -> Option<SemanticTokens> {
        let (pool, name, text) = self.find(&asked.text_document.uri)?;
        Some(SemanticTokens { result_id: None, data: tokens::encode(&pool.editor.terms(&name).ok()?, text) })
    }

    /// Only a `.cards` file that can be read whole has a layout.
    pub fn layout(&mut self, asked: DocumentFormattingParams) -> Option<Vec<TextEdit>> {
        let (_, name, text) = self.find(&asked.text_document.uri)?;
        Some(match Layout::of(&name, text.as_str().as_bytes()).ok()? {
            Layout::Changed(bytes) => {
                vec![TextEdit::new(text.range(&(0..text.as_str().len())), String::from_utf8(bytes).ok()?)]
            }
            Layout::Unchanged | Layout::Unreadable(_) => Vec::new(),
        })
    }

    fn find(&mut self, uri: &Uri) -> Option<(&mut Pool, String, &Text)> {
        let document = self.open.iter().find(|document| document.uri == *uri)?;
        let (pool, name) = self.pools.of(document, &self.open).ok()??;
        Some((pool, name, &document.text))
    }
}

pub fn diagnostic(found: &Diagnostic, text: &Text) -> lsp_types::Diagnostic {
    lsp_types::Diagnostic {
        range: text.range(&found.place.range),
        severity: Some(if found.is_error() { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
        code: Some(NumberOrString::String(found.code.to_owned())),
        source: Some(SOURCE.to_owned()),
        message: found.help.as_ref().map_or(found.message.clone(), |help| format!("{}\nhelp: {help}", found.message)),
        ..lsp_types::Diagnostic::default()
    }
}

/// What keeps a document from being checked at all, at its start.
pub fn failure(error: &InputError) -> lsp_types::Diagnostic {
    lsp_types::Diagnostic {
        severity: Some(DiagnosticSeverity::ERROR),
        source: Some(SOURCE.to_owned()),
        message: error.to_string(),
        ..lsp_types::Diagnostic::default()
    }
}

/// What it takes to name a place in any file of a pool.
fn locator(pool: &Pool, file: &str, open: &[Document]) -> Option<(Uri, Text)> {
    let uri = pool.document(file, open).map(|open| open.uri.clone()).or_else(|| uri::of_path(Path::new(file)))?;
    Some((uri, Text::new(pool.editor.text(file)?.to_owned())))
}

fn symbol_kind(kind: SymbolKind) -> lsp_types::SymbolKind {
    match kind {
        SymbolKind::Keyword => lsp_types::SymbolKind::FUNCTION,
        SymbolKind::Scenario => lsp_types::SymbolKind::EVENT,
        SymbolKind::Errata => lsp_types::SymbolKind::STRING,
        _ => lsp_types::SymbolKind::CLASS,
    }
}
