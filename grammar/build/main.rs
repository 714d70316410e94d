//! Lists the grammar files for `pest_derive`, and makes a copy of its parser with a guard before each rule.

mod cues;
mod openings;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use proc_macro2::{Delimiter, Group, Literal, TokenStream, TokenTree};
use quote::quote;

use cues::Cues;
use openings::{Opening, Openings};

/// They make one parser, so that there is one `Rule`.
const FILES: [&str; 12] = [
    "english.pest",
    "swtcg_nouns.pest",
    "swtcg_time.pest",
    "swtcg_effects.pest",
    "swtcg_later.pest",
    "swtcg_rules.pest",
    "swtcg.pest",
    "swu_nouns.pest",
    "swu_time.pest",
    "swu_effects.pest",
    "swu_rules.pest",
    "swu.pest",
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut sources = Vec::new();
    for file in FILES {
        println!("cargo::rerun-if-changed=src/{file}");
        sources.push(fs::read_to_string(Path::new("src").join(file))?);
    }
    // This reports any fault in the grammar.
    let attributes = FILES.map(|file| quote! { #[grammar = #file] });
    let generated = pest_generator::derive_parser(quote! { #(#attributes)* struct Guarded; }, false);
    // The copy takes `Rule` from the derive, so it needs only the last item: the impl of `Parser`.
    let trees: Vec<TokenTree> = generated.into_iter().collect();
    let start = trees.iter().rposition(|tree| matches!(tree, TokenTree::Ident(word) if word == "impl"));
    let parser = trees[start.ok_or("pest has generated no parser")?..].iter().cloned().collect();
    let (_, rules) = pest_meta::parse_and_optimize(&sources.concat()).map_err(|faults| format!("{faults:?}"))?;
    let (mut cues, mut guards) = (cues::Analysis::new(&rules), BTreeMap::new());
    for (rule, openings) in openings::of(&rules) {
        let (opens, has_cue) = (opening_test(&openings), cue_test(cues.rule(rule), &openings));
        guards.insert(format!("r#{rule}"), quote! { #opens, #has_cue });
    }
    let parser = guarded(parser, &mut guards);
    if let Some(rule) = guards.keys().next() {
        return Err(format!("pest has generated no function for the rule {rule}").into());
    }
    let names = FILES.iter();
    let code = quote! {
        /// The name and the text of each grammar file.
        const SOURCES: &[(&str, &str)] = &[#((#names, #sources)),*];

        /// The grammar just as it is written.
        #[derive(pest_derive::Parser)]
        #(#attributes)*
        struct Plain;

        struct Guarded;

        #[allow(clippy::all)]
        #parser
    };
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("parser.rs"), code.to_string())?)
}

/// The arguments of `guard::attempt` that tell of a rule's openings.
fn opening_test(openings: &Openings) -> TokenStream {
    let line = |opening: &Opening| match opening {
        Opening::Words(words) => Some(format!("{words}\n")),
        Opening::Digit => Some("0..9\n".to_owned()),
        Opening::End => None,
    };
    let list = openings.wanted.iter().filter_map(line).collect::<String>() + "\n";
    let (mut phrases, mut arms) = (Vec::new(), Vec::new());
    let all = &openings.wanted | &openings.barred;
    let has_digit = all.contains(&Opening::Digit);
    for opening in all {
        match opening {
            Opening::Words(words) if has_digit && words.starts_with(|c: char| c.is_ascii_digit()) => {}
            Opening::Words(words) => phrases.push(words.as_bytes()),
            Opening::Digit => arms.push(quote! { Some(b'0'..=b'9') => true }),
            Opening::End => arms.push(quote! { None => true }),
        }
    }
    phrases.dedup_by(|longer, shorter| longer.starts_with(shorter));
    for alike in phrases.chunk_by(|one, next| one[0] == next[0]) {
        let (initial, alike) = (alike[0][0], alike.iter().map(|phrase| Literal::byte_string(phrase)));
        arms.push(quote! { Some(#initial) => #(rest.starts_with(#alike))||* });
    }
    quote! { |rest| match rest.first() { #(#arms,)* _ => false }, || #list }
}

/// A search for a few cues pays in a rule that opens with a whole phrase, as its many openings show.
fn cue_test(cues: Option<Cues>, openings: &Openings) -> TokenStream {
    let tells_more = |cues: &Cues| cues.iter().any(|words| !openings.wanted.contains(&Opening::Words(words)));
    match cues.filter(|cues| cues.len() <= 4 && openings.wanted.len() >= 10 && tells_more(cues)) {
        Some(cues) => quote! { |rest| #(rest.contains(#cues))||* },
        None => quote! { |_| true },
    }
}

/// Wraps the body of each function that has a guard, and takes that guard.
fn guarded(code: TokenStream, guards: &mut BTreeMap<String, TokenStream>) -> TokenStream {
    let (mut follows_fn, mut guard) = (false, None);
    let rewrite = |tree| match tree {
        TokenTree::Ident(word) => {
            if std::mem::replace(&mut follows_fn, word == "fn") {
                guard = guards.remove(&word.to_string());
            }
            word.into()
        }
        TokenTree::Group(block) if block.delimiter() == Delimiter::Brace => {
            let inner = match guard.take() {
                Some(guard) => quote! { crate::guard::attempt(state, #guard, |state| #block) },
                None => guarded(block.stream(), guards),
            };
            Group::new(Delimiter::Brace, inner).into()
        }
        other => other,
    };
    code.into_iter().map(rewrite).collect()
}
