//! The studio's server. It hands the page what [`cardc_core`] says, as JSON.
//!
//! The page's source is in `studio/` at the root of the repository, and `assets/` holds what is built from it. The routes
//! serve that page alone, and change along with it.
//!
//! Internal to cardc: it may change in any release. Depend on `cardc-api`.

mod cards;
mod decks;
mod desk;
mod guard;
mod playtest;
mod refusal;
mod routes;
mod table;

use std::io;
use std::net::TcpListener;
use std::path::PathBuf;

use cardc_core::{InputError, STACK_BYTES};
use cardc_workspace::files;
use cardc_workspace::workspace::Workspace;

use desk::Desk;

/// All that the server remembers. There is one game and one playtest, for however many pages.
pub struct Studio {
    desk: Desk,
    /// Those with which another call works on the same cards.
    arguments: Vec<String>,
    playtest: Option<playtest::Run>,
    table: Option<table::Table>,
}

impl Studio {
    /// No file is ever read or written but those of the workspace and these decks.
    pub fn open(workspace: Workspace, decks: &[PathBuf], arguments: Vec<String>) -> Result<Self, InputError> {
        let found = |path: &PathBuf| Ok(files::Found { path: path.clone(), input: files::read(path)? });
        let desk = Desk::open(workspace, decks.iter().map(found).collect::<Result<_, InputError>>()?)?;
        Ok(Self { desk, arguments, playtest: None, table: None })
    }

    /// It returns only if the listener fails.
    pub fn serve(self, listener: TcpListener) -> io::Result<()> {
        let routes = routes::all(self, listener.local_addr()?.port());
        listener.set_nonblocking(true)?;
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK_BYTES).build()?;
        runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await })
    }
}
