//! IR in a form that is short enough to read in a snapshot.

use cardc_ir::{Ability, Game};

const WIDTH: usize = 116;
/// Variants that only wrap a node whose own name says enough.
const WRAPPERS: [&str; 8] = ["Some", "Do", "Has", "Game", "Rule", "Number", "Is", "Fact"];
/// Values at which a field is left out.
const DEFAULTS: [&str; 5] = ["None", "false", "Normally", "Each", "disruptable: true"];

/// The ability's `Debug` form without wrappers and default fields, broken into lines where it is too wide.
pub fn outline<G: Game>(ability: &Ability<G>) -> String {
    let debug = format!("{ability:?}");
    let nodes = Node::list(&mut debug.chars()).remove(0).children;
    nodes.iter().map(|node| node.lines(1).replacen("kind: ", "", 1)).collect::<Vec<_>>().join("\n")
}

#[derive(Default)]
struct Node {
    /// The field's name, if any, and the variant's name or the value.
    head: String,
    children: Vec<Node>,
}

impl Node {
    /// Reads up to the closing bracket.
    fn list(text: &mut std::str::Chars) -> Vec<Self> {
        let mut nodes = vec![Self::default()];
        while let Some(next) = text.next() {
            let node = nodes.last_mut().unwrap();
            match next {
                '(' | '{' | '[' => node.children = Self::list(text),
                ')' | '}' | ']' => break,
                ',' => nodes.push(Self::default()),
                _ => node.head.push(next),
            }
        }
        nodes.into_iter().filter_map(Self::tidied).collect()
    }

    fn tidied(mut self) -> Option<Self> {
        self.head = self.head.trim().to_owned();
        let (field, name) = self.head.split_at(self.head.find(':').map_or(0, |colon| colon + 1));
        let name = name.trim();
        if self.children.is_empty() {
            let is_default = !field.is_empty() && (DEFAULTS.contains(&name) || DEFAULTS.contains(&self.head.as_str()));
            return (!is_default && !self.head.is_empty()).then_some(self);
        }
        if let [only] = &mut self.children[..] {
            let children = std::mem::take(&mut only.children);
            if only.head.is_empty() || only.head == name {
                return Some(Self { children, ..self });
            } else if WRAPPERS.contains(&name) && !only.head.contains(':') {
                return Some(Self { head: format!("{field} {}", only.head).trim().to_owned(), children });
            }
            only.children = children;
        }
        Some(self)
    }

    fn flat(&self) -> String {
        let inner = self.children.iter().map(Self::flat).collect::<Vec<_>>().join(", ");
        match self.head.chars().last() {
            _ if inner.is_empty() => self.head.clone(),
            Some(':') => format!("{} [{inner}]", self.head),
            _ => format!("{}({inner})", self.head),
        }
    }

    fn lines(&self, depth: usize) -> String {
        let (indent, flat) = ("  ".repeat(depth), self.flat());
        if indent.len() + flat.len() <= WIDTH {
            return indent + &flat;
        }
        let children = self.children.iter().map(|child| format!("\n{}", child.lines(depth + 1)));
        indent + &self.head + &children.collect::<String>()
    }
}
