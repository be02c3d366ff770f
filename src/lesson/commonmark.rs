//! Parses Markdown. What the tree has no place for, such as HTML, stays text.

use pulldown_cmark::{CodeBlockKind, Event, LinkType, OffsetIter, Parser, Tag};

use super::markdown::{Element, Node};

/// What nests deeper than this is shown as it was written.
const MAX_DEPTH: usize = 12;

pub fn parse(source: &str) -> Vec<Node> {
    Reader { source, events: Parser::new(source).into_offset_iter() }.children(0)
}

/// For the page, which has the parser in a wasm module of its own.
pub fn parse_to_json(source: &str) -> String {
    serde_json::to_string(&parse(source)).unwrap_or_default()
}

struct Reader<'a> {
    source: &'a str,
    events: OffsetIter<'a>,
}

impl Reader<'_> {
    /// Reads to the end of the element that is open.
    fn children(&mut self, depth: usize) -> Vec<Node> {
        let mut nodes = Vec::new();
        while let Some((event, place)) = self.events.next() {
            nodes.push(match event {
                Event::End(_) => break,
                Event::Start(tag) => self.open(tag, &self.source[place], depth),
                Event::Text(text) => Node::Text(text.into_string()),
                Event::Code(code) => Node::Code(code.into_string()),
                Event::SoftBreak => Node::Text(" ".to_owned()),
                Event::HardBreak => Node::LineBreak,
                Event::Rule => Node::Rule,
                _ => Node::Text(self.source[place].to_owned()),
            });
        }
        nodes
    }

    fn open(&mut self, tag: Tag, as_written: &str, depth: usize) -> Node {
        if let Tag::CodeBlock(kind) = &tag {
            let is_runnable = matches!(kind, CodeBlockKind::Fenced(language) if language.trim() == "sh");
            return Node::Snippet { text: self.text_to_end().trim_end_matches('\n').to_owned(), is_runnable };
        }
        match element_for(&tag).filter(|_| depth < MAX_DEPTH) {
            Some(element) => Node::Element(element, self.children(depth + 1)),
            None => {
                self.text_to_end();
                Node::Text(as_written.to_owned())
            }
        }
    }

    /// Reads to the end of the element that is open, and keeps only its text.
    fn text_to_end(&mut self) -> String {
        let (mut text, mut open) = (String::new(), 1);
        while open > 0
            && let Some((event, _)) = self.events.next()
        {
            match event {
                Event::Start(_) => open += 1,
                Event::End(_) => open -= 1,
                Event::Text(more) => text.push_str(&more),
                _ => {}
            }
        }
        text
    }
}

/// None for what is to stay text.
fn element_for(tag: &Tag) -> Option<Element> {
    Some(match tag {
        Tag::Paragraph => Element::Paragraph,
        Tag::Heading { .. } => Element::Heading,
        Tag::BlockQuote(_) => Element::Quote,
        Tag::List(first) => Element::List(*first),
        Tag::Item => Element::Item,
        Tag::Emphasis => Element::Emphasis,
        Tag::Strong => Element::Strong,
        Tag::Link { link_type: LinkType::Email, .. } => return None,
        Tag::Link { dest_url: address, .. } => match address.strip_prefix('#') {
            Some(fragment) if fragment.starts_with("lesson=") => Element::Lesson(fragment.to_owned()),
            Some(term) => Element::Term(term.to_owned()),
            None if ["https://", "http://"].iter().any(|scheme| address.starts_with(scheme)) => {
                Element::Link(address.to_string())
            }
            None => return None,
        },
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::markdown::{as_line, descendants};

    fn parse_line(source: &str) -> Vec<Node> {
        as_line(parse(source), source)
    }

    fn text(text: &str) -> Node {
        Node::Text(text.to_owned())
    }

    #[test]
    fn html_images_and_links_that_lead_to_no_web_page_stay_text() {
        for source in [
            "<img src=x onerror=alert(1)>",
            "![a](http://example.com/a.png)",
            "[a](javascript:alert(1))",
            "<javascript:alert(1)>",
            "[a](//example.com)",
        ] {
            assert_eq!(parse_line(source), [text(source)]);
        }
    }

    #[test]
    fn a_link_is_to_the_glossary_a_lesson_or_the_web() {
        let link = |element| [Node::Element(element, vec![text("a")])];
        assert_eq!(parse_line("[a](#pod)"), link(Element::Term("pod".into())));
        assert_eq!(parse_line("[a](#lesson=b&part=2)"), link(Element::Lesson("lesson=b&part=2".into())));
        assert_eq!(parse_line("[a](https://example.com)"), link(Element::Link("https://example.com".into())));
    }

    #[test]
    fn a_snippet_inside_a_list_can_be_run() {
        let nodes = parse("1. Look:\n   ```sh\n   kubectl get pods\n   ```\n");
        let snippet = Node::Snippet { text: "kubectl get pods".into(), is_runnable: true };
        assert!(descendants(&nodes).contains(&&snippet));
    }

    #[test]
    fn a_line_that_starts_like_a_list_stays_a_line() {
        assert_eq!(parse_line("3. Then 4."), [text("3. Then 4.")]);
    }

    #[test]
    fn nesting_stops_at_its_limit() {
        assert_eq!(descendants(&parse(&format!("{} deep", ">".repeat(10_000)))).len(), MAX_DEPTH + 1);
    }
}
