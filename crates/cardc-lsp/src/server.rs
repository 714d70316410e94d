//! The conversation: which message leads to which answer, and when diagnostics are sent.

use std::collections::VecDeque;
use std::time::Duration;

use cardc_core::editor::Editor;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument, DidSaveTextDocument, Exit,
    Notification as _, PublishDiagnostics,
};
use lsp_types::request::{
    CodeActionRequest, Completion, DocumentSymbolRequest, Formatting, GotoDefinition, HoverRequest, RegisterCapability,
    Request as _, SemanticTokensFullRequest, Shutdown, WorkspaceSymbolRequest,
};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, PublishDiagnosticsParams, Uri,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::Farewell;
use crate::answers::{self, Documents};
use crate::document::Document;
use crate::pools::{Check, Pools};

pub struct Server<'c> {
    connection: &'c Connection,
    documents: Documents,
    /// The documents whose text is newer than their diagnostics.
    edited: Vec<Uri>,
    /// Those on which an edit may have a bearing, through a name or a keyword.
    stale: VecDeque<Uri>,
    farewell: Farewell,
}

/// Checking a whole file would hold up the next key, so it waits for a pause of this length.
const PAUSE: Duration = Duration::from_millis(400);
const WATCHED: &str = "**/*.{cards,txt,tsv,tab,csv,json,toml,xlsx,xlsm,xls,ods}";

impl<'c> Server<'c> {
    pub fn new(connection: &'c Connection, pools: Pools) -> Self {
        let documents = Documents { open: Vec::new(), pools };
        Self { connection, documents, edited: Vec::new(), stale: VecDeque::new(), farewell: Farewell::Left }
    }

    pub fn run(mut self, can_watch: bool) -> Farewell {
        if can_watch {
            let options = json!({ "watchers": [{ "globPattern": WATCHED }] });
            let watch = json!({ "id": "sets", "method": DidChangeWatchedFiles::METHOD, "registerOptions": options });
            self.send(Request::new(0.into(), RegisterCapability::METHOD.into(), json!({ "registrations": [watch] })));
        }
        loop {
            match self.next_message() {
                Some(Message::Request(request)) => {
                    let response = self.answer(request);
                    self.send(response);
                }
                Some(Message::Notification(news)) if news.method == Exit::METHOD => return self.farewell,
                Some(Message::Notification(news)) => _ = self.hear(news),
                Some(Message::Response(_)) => {}
                None => return self.farewell,
            }
        }
    }

    /// Publishes what is due while it waits. Keys that come faster than they are checked are checked together.
    fn next_message(&mut self) -> Option<Message> {
        let inbox = &self.connection.receiver;
        if inbox.is_empty() {
            self.publish_edited();
        }
        if let Some(Ok(message)) = (!self.stale.is_empty()).then(|| inbox.recv_timeout(PAUSE)) {
            return Some(message);
        }
        while let Some(uri) = inbox.is_empty().then(|| self.stale.pop_front()).flatten() {
            self.publish(&uri, Editor::check);
        }
        inbox.recv().ok()
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        if method == CodeActionRequest::METHOD {
            self.publish_edited();
        }
        let documents = &mut self.documents;
        match method.as_str() {
            _ if self.farewell == Farewell::ShutDown => {
                refusal(id, ErrorCode::InvalidRequest, "the server has shut down")
            }
            Shutdown::METHOD => {
                self.farewell = Farewell::ShutDown;
                (self.edited, self.stale) = Default::default();
                Response::new_ok(id, ())
            }
            CodeActionRequest::METHOD => reply(id, params, |asked| documents.fixes(asked)),
            HoverRequest::METHOD => reply(id, params, |asked| documents.hover(asked)),
            Completion::METHOD => reply(id, params, |asked| documents.completions(asked)),
            GotoDefinition::METHOD => reply(id, params, |asked| documents.definitions(asked)),
            DocumentSymbolRequest::METHOD => reply(id, params, |asked| documents.symbols(asked)),
            WorkspaceSymbolRequest::METHOD => reply(id, params, |asked| documents.all_symbols(asked)),
            SemanticTokensFullRequest::METHOD => reply(id, params, |asked| documents.tokens(asked)),
            Formatting::METHOD => reply(id, params, |asked| documents.layout(asked)),
            _ => refusal(id, ErrorCode::MethodNotFound, &format!("cardc does not answer {method}")),
        }
    }

    /// A notification has no answer, so one that can't be read is dropped.
    fn hear(&mut self, Notification { method, params }: Notification) -> Option<()> {
        let Documents { open, pools } = &mut self.documents;
        match method.as_str() {
            DidOpenTextDocument::METHOD => {
                let DidOpenTextDocumentParams { text_document } = serde_json::from_value(params).ok()?;
                open.retain(|known| known.uri != text_document.uri);
                self.edited.push(text_document.uri.clone());
                open.push(Document::new(text_document));
                pools.forget();
            }
            DidChangeTextDocument::METHOD => {
                let DidChangeTextDocumentParams { text_document, content_changes } =
                    serde_json::from_value(params).ok()?;
                let document = open.iter_mut().find(|known| known.uri == text_document.uri)?;
                content_changes.into_iter().for_each(|change| document.change(change));
                document.version = text_document.version;
                pools.update(document);
                self.edited.push(text_document.uri);
            }
            DidCloseTextDocument::METHOD => {
                let DidCloseTextDocumentParams { text_document } = serde_json::from_value(params).ok()?;
                open.retain(|known| known.uri != text_document.uri);
                pools.forget();
                self.send_diagnostics(PublishDiagnosticsParams::new(text_document.uri, Vec::new(), None));
            }
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => pools.forget(),
            _ => return None,
        }
        self.stale = self.documents.open.iter().map(|document| document.uri.clone()).collect();
        Some(())
    }

    fn publish_edited(&mut self) {
        self.edited.dedup();
        std::mem::take(&mut self.edited).iter().for_each(|uri| self.publish(uri, Editor::check_changes));
    }

    /// Sends a document's diagnostics, unless the editor has just those.
    fn publish(&mut self, uri: &Uri, check: Check) {
        let Documents { open, pools } = &mut self.documents;
        let Some(index) = open.iter().position(|document| document.uri == *uri) else { return };
        let pool = pools.of(&open[index], open);
        let found = pool.and_then(|pool| pool.map_or(Ok(Vec::new()), |(pool, name)| pool.diagnostics(&name, check)));
        let document = &mut open[index];
        let diagnostics = match &found {
            _ if document.published.as_ref() == Some(&found) => return,
            Ok(found) => found.iter().map(|found| answers::diagnostic(found, &document.text)).collect(),
            Err(error) => vec![answers::failure(error)],
        };
        document.published = Some(found);
        let version = Some(document.version);
        self.send_diagnostics(PublishDiagnosticsParams::new(uri.clone(), diagnostics, version));
    }

    fn send_diagnostics(&self, diagnostics: PublishDiagnosticsParams) {
        self.send(Notification::new(PublishDiagnostics::METHOD.into(), diagnostics));
    }

    /// If the editor has gone, its input ends too.
    fn send(&self, message: impl Into<Message>) {
        self.connection.sender.send(message.into()).ok();
    }
}

fn reply<P: DeserializeOwned, R: Serialize>(id: RequestId, params: Value, answer: impl FnOnce(P) -> R) -> Response {
    match serde_json::from_value(params) {
        Ok(asked) => Response::new_ok(id, answer(asked)),
        Err(error) => refusal(id, ErrorCode::InvalidParams, &error.to_string()),
    }
}

fn refusal(id: RequestId, code: ErrorCode, message: &str) -> Response {
    Response::new_err(id, code as i32, message.to_owned())
}
