//! The language server. It puts what [`cardc_core::editor`] says into the words of the Language Server Protocol.
//!
//! Internal to cardc: it may change in any release. Depend on `cardc-api`.

mod answers;
mod document;
mod hover;
mod pools;
mod server;
mod tokens;
mod transport;
mod uri;

use std::path::PathBuf;

use cardc_core::InputError;
use lsp_server::{Connection, ProtocolError};
use lsp_types::{
    CodeActionKind, CodeActionOptions, CompletionOptions, OneOf, SemanticTokensFullOptions, SemanticTokensOptions,
    ServerCapabilities, TextDocumentSyncKind, TextDocumentSyncOptions,
};
use serde_json::json;

use server::Server;

/// How the editor has ended the conversation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Farewell {
    ShutDown,
    /// With no `shutdown` request first.
    Left,
}

/// Serves one editor over standard input and output. The `paths` form one pool, if there are any.
pub fn serve(paths: Vec<PathBuf>) -> Result<Farewell, InputError> {
    let pools = pools::Pools::new(paths)?;
    let converse = |connection: &Connection| match greet(connection) {
        Ok(can_watch) => Ok(Server::new(connection, pools).run(can_watch)),
        Err(error) if error.channel_is_disconnected() => Ok(Farewell::Left),
        Err(error) => Err(error.to_string()),
    };
    let outcome = transport::over_stdio(converse).map_err(|error| error.to_string()).and_then(|outcome| outcome);
    outcome.map_err(|cause| {
        InputError::new("standard input", format!("this is not the Language Server Protocol: {cause}"))
    })
}

/// Says whether the editor can be asked to tell of files that change on disk.
fn greet(connection: &Connection) -> Result<bool, ProtocolError> {
    let (id, client) = connection.initialize_start()?;
    let server = json!({ "name": "cardc", "version": env!("CARGO_PKG_VERSION") });
    connection.initialize_finish(id, json!({ "capabilities": capabilities(), "serverInfo": server }))?;
    Ok(client["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true)
}

fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(lsp_types::TextDocumentSyncSaveOptions::Supported(true)),
        ..Default::default()
    };
    let actions = CodeActionOptions { code_action_kinds: Some(vec![CodeActionKind::QUICKFIX]), ..Default::default() };
    let full = Some(SemanticTokensFullOptions::Bool(true));
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        code_action_provider: Some(actions.into()),
        hover_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions::default()),
        definition_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        semantic_tokens_provider: Some(
            SemanticTokensOptions { legend: tokens::legend(), full, ..Default::default() }.into(),
        ),
        ..Default::default()
    }
}
