use std::{panic, thread};

use cardc_core::{Project, STACK_BYTES};

use crate::{Diagnostic, Input, InputError, Pool};

/// How to [`compile`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CompileOptions {
    /// Only the TCG has editions. `None` stands for that of a pool among the inputs, or else the current one.
    pub rules: Option<Edition>,
}

/// An edition of the TCG's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edition {
    /// The rules of the printed rulebook.
    Hoth,
    /// Those that are played today.
    Current,
}

/// What has come of some files.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// The cards that compiled. Every word of each has been understood, and can be played.
    pub pool: Pool,
    /// The names of the others.
    pub refused: Vec<String>,
    /// Why they are refused, and all other errors and warnings, in the order of the files.
    pub diagnostics: Vec<Diagnostic>,
}

/// Compiles and lints set files of any format, and pools, as one pool. They must be of one game, which they tell.
///
/// Where two files clash, as with two cards of one name in a set, the later one has the error.
///
/// ```
/// use cardc_api::{CompileOptions, Input, compile};
///
/// let table = "Name,Side,Type,Text\nRaid,Dark,Battle,Pay 1 Force -> Draw a crad.\n";
/// let compiled = compile(&[Input::new("rim.csv", table)], &CompileOptions::default())?;
/// assert_eq!(compiled.refused, ["Raid"]);
/// let error = &compiled.diagnostics[0];
/// assert_eq!((error.code, error.place.line, error.place.words.as_str()), ("misspelling", 2, "crad"));
/// # Ok::<(), cardc_api::InputError>(())
/// ```
///
/// # Errors
///
/// If a file is no set or pool at all, is past a limit, or is of another game than the rest.
pub fn compile(inputs: &[Input], options: &CompileOptions) -> Result<Compiled, InputError> {
    let rules = options.rules.map(|rules| match rules {
        Edition::Hoth => cardc_core::Edition::Hoth,
        Edition::Current => cardc_core::Edition::Current,
    });
    let work = || {
        let project = Project::compile(&Vec::from_iter(inputs.iter().map(|input| input.0.clone())), rules)?;
        let refused = project.refused().iter().map(|card| card.name.clone()).collect();
        Ok(Compiled { refused, diagnostics: project.lint(), pool: Pool(project.into()) })
    };
    // Text is parsed by recursion, and the caller's stack may be too small for the deepest that is allowed.
    thread::scope(|scope| match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work) {
        Ok(worker) => worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
        Err(_) => work(),
    })
}
