use cardc_ir::swtcg::*;
pub struct Details { pub window: Option<String>, pub limit: Option<String>, pub works: Option<String>, pub targets: Vec<String> }
pub fn details(_: &Ability, _: &Pool) -> Details { Details { window: None, limit: None, works: None, targets: vec![] } }
pub fn english(_: &Ability, _: &Pool) -> String { String::new() }
pub fn english_of_card(c: &Card, p: &Pool) -> Vec<String> { c.abilities.iter().map(|a| english(a, p)).collect() }
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
