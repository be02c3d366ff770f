//! A lesson's Markdown as a tree. It has no HTML or images, so a lesson can neither run nor fetch anything.

use serde::{Deserialize, Serialize};

use crate::api::Text;

/// The download that holds the parser. Only lessons need it, so it is not in the page's first load.
pub const PARSER: &str = "markdown";

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Node {
    Text(String),
    Code(String),
    /// A block of code. One marked `sh` can be run.
    Snippet {
        text: String,
        is_runnable: bool,
    },
    LineBreak,
    Rule,
    Element(Element, Vec<Node>),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Element {
    Paragraph,
    Heading,
    Quote,
    /// With its first number, if it is numbered.
    List(Option<u64>),
    Item,
    Emphasis,
    Strong,
    /// `[pods](#pod)`: words that the glossary explains.
    Term(String),
    /// To a page on the web.
    Link(String),
    /// To a built-in lesson, by the fragment that opens it: `lesson=deployment&part=2`.
    Lesson(String),
}

/// For a choice or a goal, which is one line even if it starts like a list, as "3. Then 4." does.
pub fn as_line(nodes: Vec<Node>, source: &str) -> Vec<Node> {
    match <[Node; 1]>::try_from(nodes) {
        Ok([Node::Element(Element::Paragraph, words)]) => words,
        _ => vec![Node::Text(source.to_owned())],
    }
}

/// Puts each value in the place of its `{name}`. That is done after parsing, so that a value is never markup.
pub fn fill(nodes: &mut [Node], values: &[(Text, String)]) {
    // The parser may cut a text anywhere that a mark could have been, but never in a name of letters and digits.
    for node in nodes {
        match node {
            Node::Text(text) | Node::Code(text) | Node::Snippet { text, .. } => {
                for (name, value) in values {
                    *text = text.replace(&format!("{{{name}}}"), value);
                }
            }
            Node::Element(_, children) => fill(children, values),
            Node::LineBreak | Node::Rule => {}
        }
    }
}

/// Each node and all that is inside it, in reading order.
pub fn descendants(nodes: &[Node]) -> Vec<&Node> {
    let mut all = Vec::new();
    for node in nodes {
        all.push(node);
        if let Node::Element(_, children) = node {
            all.extend(descendants(children));
        }
    }
    all
}

/// The glossary terms that the text uses.
pub fn terms(nodes: &[Node]) -> impl Iterator<Item = &str> {
    descendants(nodes).into_iter().filter_map(|node| match node {
        Node::Element(Element::Term(term), _) => Some(term.as_str()),
        _ => None,
    })
}
