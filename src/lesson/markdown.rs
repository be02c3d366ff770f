//! The little Markdown that lessons need. It has no HTML, images or links, so a lesson can neither run nor fetch anything.

#[derive(Debug, PartialEq)]
pub enum Block<'a> {
    Paragraph(String),
    List(Vec<&'a str>),
    Code { language: &'a str, text: String },
}

#[derive(Debug, PartialEq)]
pub enum Span<'a> {
    Plain(&'a str),
    Strong(&'a str),
    Code(&'a str),
    /// `[pods](#pod)`: words that the glossary explains.
    Term {
        text: &'a str,
        term: &'a str,
    },
}

pub fn blocks(text: &str) -> Vec<Block<'_>> {
    let (mut blocks, mut lines, mut is_open) = (Vec::new(), text.lines(), false);
    while let Some(line) = lines.next() {
        match (line.strip_prefix("```"), line.strip_prefix("- "), blocks.last_mut().filter(|_| is_open)) {
            _ if line.trim().is_empty() => {}
            (Some(language), ..) => {
                let code: Vec<&str> = lines.by_ref().take_while(|line| !line.starts_with("```")).collect();
                blocks.push(Block::Code { language: language.trim(), text: code.join("\n") });
            }
            (_, Some(item), Some(Block::List(items))) => items.push(item),
            (_, Some(item), _) => blocks.push(Block::List(vec![item])),
            (.., Some(Block::Paragraph(paragraph))) => paragraph.extend([" ", line]),
            _ => blocks.push(Block::Paragraph(line.to_owned())),
        }
        is_open = !line.trim().is_empty();
    }
    blocks
}

pub fn spans(text: &str) -> Vec<Span<'_>> {
    /// A mark that opens further than this from its end is plain text, which keeps the search linear.
    const LONGEST_SPAN: usize = 400;
    let (mut spans, mut plain_from, mut at) = (Vec::new(), 0, 0);
    while let Some(offset) = text[at..].find(['`', '*', '[']) {
        let start = at + offset;
        let near = &text[start..];
        let near = near.char_indices().nth(LONGEST_SPAN).map_or(near, |(end, _)| &near[..end]);
        let Some((span, after)) = span_at(near) else {
            at = start + 1;
            continue;
        };
        spans.extend([Span::Plain(&text[plain_from..start]), span]);
        at = start + near.len() - after.len();
        plain_from = at;
    }
    spans.push(Span::Plain(&text[plain_from..]));
    spans
}

fn span_at(text: &str) -> Option<(Span<'_>, &str)> {
    let between = |open: &str, close: &str| text.strip_prefix(open)?.split_once(close);
    let term = || {
        let (text, rest) = between("[", "]")?;
        let (term, after) = rest.strip_prefix("(#")?.split_once(')')?;
        Some((Span::Term { text, term }, after))
    };
    (between("`", "`").map(|(code, after)| (Span::Code(code), after)))
        .or_else(|| between("**", "**").map(|(words, after)| (Span::Strong(words), after)))
        .or_else(term)
}

#[cfg(not(target_arch = "wasm32"))]
pub fn terms(text: &str) -> Vec<String> {
    spans(text)
        .into_iter()
        .filter_map(|span| if let Span::Term { term, .. } = span { Some(term.to_owned()) } else { None })
        .collect()
}
