//! A lesson's Markdown as elements.

use yew::prelude::*;

use crate::{
    api::Text,
    explain::Catalogue,
    lesson::markdown::{self, Element, Node},
    playground::Address,
    web::{action::LessonAction, host, view::controls::Button, words},
};

/// A text with more parts than this would be slow to draw, and is shown as it was written.
const MAX_NODES: usize = 2000;
/// A longer flag has to be broken somewhere.
const LONGEST_UNBROKEN_FLAG: usize = 24;

/// What a whole text is drawn with.
pub struct Context<'a> {
    /// It is explained under the text, if the text has it.
    pub term: Option<&'a str>,
    /// A link to another lesson keeps them.
    pub settings: &'a Address,
    pub values: &'a [(Text, String)],
}

/// A button cannot hold other buttons or links.
#[derive(Clone, Copy, PartialEq)]
enum Links<'a> {
    /// With the settings of the address.
    Live(&'a Address),
    OnlyTheirWords,
}

pub fn prose(source: &str, context: &Context) -> Html {
    let mut nodes = host::parse_markdown(source);
    markdown::fill(&mut nodes, context.values);
    let term = context.term.filter(|term| markdown::terms(&nodes).any(|used| used == *term));
    html! {
        <div class="prose">
            {draw_within_limit(&nodes, source, Links::Live(context.settings))}
            if let Some(term) = term {
                <p class="definition" role="note">
                    if Catalogue::knows(&format!("term.{term}")) {
                        {words::named("term", term)}
                    } else {
                        {t!("check.term", term = term)}
                    }
                </p>
            }
        </div>
    }
}

/// One line, for a choice, a goal or a verdict.
pub fn inline(source: &str) -> Html {
    let nodes = markdown::as_line(host::parse_markdown(source), source);
    draw_within_limit(&nodes, source, Links::OnlyTheirWords)
}

fn draw_within_limit(nodes: &[Node], source: &str, links: Links) -> Html {
    if markdown::descendants(nodes).len() > MAX_NODES { source.into() } else { draw(nodes, links) }
}

fn draw(nodes: &[Node], links: Links) -> Html {
    let draw_one = |node: &Node| match node {
        Node::Text(text) => html! { {text} },
        Node::Code(code) => html! { <code>{code}</code> },
        Node::Snippet { text, is_runnable } => snippet(text, *is_runnable),
        Node::LineBreak => html! { <br /> },
        Node::Rule => html! { <hr /> },
        Node::Element(element, children) => wrap(element, children, links),
    };
    nodes.iter().map(draw_one).collect()
}

fn wrap(element: &Element, children: &[Node], links: Links) -> Html {
    let is_link = matches!(element, Element::Term(_) | Element::Link(_) | Element::Lesson(_));
    let inside = draw(children, if is_link { Links::OnlyTheirWords } else { links });
    let settings = match links {
        Links::Live(settings) => settings,
        Links::OnlyTheirWords if is_link => return inside,
        Links::OnlyTheirWords => &Address::default(),
    };
    match element {
        Element::Paragraph => html! { <p>{inside}</p> },
        Element::Heading => html! { <h3>{inside}</h3> },
        Element::Quote => html! { <blockquote>{inside}</blockquote> },
        Element::List(None) => html! { <ul>{inside}</ul> },
        Element::List(Some(first)) => html! { <ol start={first.to_string()}>{inside}</ol> },
        Element::Item => html! { <li>{inside}</li> },
        Element::Emphasis => html! { <i>{inside}</i> },
        Element::Strong => html! { <b>{inside}</b> },
        Element::Lesson(fragment) => html! {
            <a href={format!("#{}", settings.with_content(&Address::parse(fragment).content()))}>{inside}</a>
        },
        Element::Term(term) => html! {
            <Button class="term" action={LessonAction::Define(term.clone())}>{inside}</Button>
        },
        Element::Link(address) => html! {
            <a href={address.clone()} target="_blank" rel="noopener noreferrer">{inside}</a>
        },
    }
}

fn snippet(text: &str, is_runnable: bool) -> Html {
    html! {
        <div class="snippet night">
            <pre>{for text.split_inclusive([' ', '\n']).map(word)}</pre>
            if is_runnable {
                <Button action={LessonAction::Run(text.to_owned())}>{t!("lesson.run")}</Button>
            }
        </div>
    }
}

/// A browser would break a line after the dashes of a flag.
fn word(word: &str) -> Html {
    let is_flag = word.starts_with('-') && word.len() < LONGEST_UNBROKEN_FLAG;
    html! { <span class={classes!(is_flag.then_some("flag"))}>{word}</span> }
}
