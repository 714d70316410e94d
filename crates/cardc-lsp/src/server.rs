//! The conversation: which message leads to which answer, and when diagnostics are sent.

use std::collections::VecDeque;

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
use crate::pools::Pools;

pub struct Server<'c> {
    connection: &'c Connection,
    documents: Documents,
    /// The documents whose diagnostics may be out of date, the last edited first.
    stale: VecDeque<Uri>,
    farewell: Farewell,
}

const WATCHED: &str = "**/*.{cards,txt,tsv,tab,csv,json,toml,xlsx,xlsm,xls,ods}";

impl<'c> Server<'c> {
    pub fn new(connection: &'c Connection, pools: Pools) -> Self {
        let documents = Documents { open: Vec::new(), pools };
        Self { connection, documents, stale: VecDeque::new(), farewell: Farewell::Left }
    }

    pub fn run(mut self, can_watch: bool) -> Farewell {
        if can_watch {
            let options = json!({ "watchers": [{ "globPattern": WATCHED }] });
            let watch = json!({ "id": "sets", "method": DidChangeWatchedFiles::METHOD, "registerOptions": options });
            self.send(Request::new(0.into(), RegisterCapability::METHOD.into(), json!({ "registrations": [watch] })));
        }
        loop {
            // Keys that are typed faster than they are checked are checked together.
            while let Some(uri) = self.stale.front().filter(|_| self.connection.receiver.is_empty()).cloned() {
                self.publish(&uri);
            }
            match self.connection.receiver.recv() {
                Ok(Message::Request(request)) => {
                    let response = self.answer(request);
                    self.send(response);
                }
                Ok(Message::Notification(news)) if news.method == Exit::METHOD => return self.farewell,
                Ok(Message::Notification(news)) => _ = self.hear(news),
                Ok(Message::Response(_)) => {}
                Err(_) => return self.farewell,
            }
        }
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        if method == CodeActionRequest::METHOD {
            let uri = serde_json::from_value(params["textDocument"]["uri"].clone()).ok();
            uri.filter(|uri| self.stale.contains(uri)).inspect(|uri| self.publish(uri));
        }
        let documents = &mut self.documents;
        match method.as_str() {
            _ if self.farewell == Farewell::ShutDown => {
                refusal(id, ErrorCode::InvalidRequest, "the server has shut down")
            }
            Shutdown::METHOD => {
                self.farewell = Farewell::ShutDown;
                self.stale.clear();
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
        let mut first = None;
        match method.as_str() {
            DidOpenTextDocument::METHOD => {
                let DidOpenTextDocumentParams { text_document } = serde_json::from_value(params).ok()?;
                open.retain(|known| known.uri != text_document.uri);
                first = Some(text_document.uri.clone());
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
                first = Some(text_document.uri);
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
        // A keyword or a name in one file bears on the others.
        self.stale = self.documents.open.iter().map(|document| document.uri.clone()).collect();
        self.stale.make_contiguous().sort_by_key(|uri| Some(uri) != first.as_ref());
        Some(())
    }

    fn publish(&mut self, uri: &Uri) {
        self.stale.retain(|stale| stale != uri);
        let Documents { open, pools } = &mut self.documents;
        let Some(index) = open.iter().position(|document| document.uri == *uri) else { return };
        let pool = pools.of(&open[index], open);
        let found = pool.and_then(|pool| pool.map_or(Ok(Vec::new()), |(pool, name)| pool.diagnostics(&name)));
        let document = &mut open[index];
        let diagnostics = match &found {
            Ok(found) => found.iter().map(|found| answers::diagnostic(found, &document.text)).collect(),
            Err(error) => vec![answers::failure(error)],
        };
        document.diagnostics = found.unwrap_or_default();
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
