//! The colours of a file, as semantic tokens.

use cardc_core::editor::{Sort, Term};
use lsp_types::{Position, SemanticToken, SemanticTokenType, SemanticTokensLegend};

use crate::document::Text;

/// Types of the protocol itself, for which every theme has a colour.
const TYPES: [(Sort, SemanticTokenType); 7] = [
    (Sort::Label, SemanticTokenType::KEYWORD),
    (Sort::Keyword, SemanticTokenType::FUNCTION),
    (Sort::Subtype, SemanticTokenType::TYPE),
    (Sort::Name, SemanticTokenType::STRING),
    (Sort::Number, SemanticTokenType::NUMBER),
    (Sort::Symbol, SemanticTokenType::OPERATOR),
    (Sort::Remark, SemanticTokenType::COMMENT),
];

pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend { token_types: TYPES.map(|(_, name)| name).into(), token_modifiers: Vec::new() }
}

/// A token can't run over a line's end, so such a term gives one for each line.
pub fn encode(terms: &[Term], text: &Text) -> Vec<SemanticToken> {
    let (mut tokens, mut last) = (Vec::new(), Position::default());
    for term in terms {
        let Some(token_type) = (0..).zip(TYPES).find_map(|(index, (sort, _))| (sort == term.sort).then_some(index))
        else {
            continue;
        };
        let mut offset = term.range.start;
        for line in text.as_str().get(term.range.clone()).unwrap_or_default().split(['\r', '\n']) {
            let start = text.position(offset + line.len() - line.trim_start().len());
            offset += line.len() + 1;
            if line.trim().is_empty() {
                continue;
            }
            tokens.push(SemanticToken {
                delta_line: start.line - last.line,
                delta_start: start.character - if start.line == last.line { last.character } else { 0 },
                length: line.trim().encode_utf16().count() as u32,
                token_type,
                token_modifiers_bitset: 0,
            });
            last = start;
        }
    }
    tokens
}
