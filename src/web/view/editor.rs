//! The editor's panel: the files, the place for CodeMirror, and what is wrong with the open file.

use std::rc::Rc;

use yew::prelude::*;

use super::{
    controls::{Button, Select, severity_class},
    icons,
    splitter::{Edge, Splitter},
};
use crate::{
    api::Text,
    manifest::Hint,
    playground::{EXAMPLES, File, MAX_FILES, Review, Standing, Workspace},
    web::{
        action::{Dialog, DialogAction, EditorAction, on, send},
        dom,
        state::editor::CODE,
        words,
    },
};

const MAX_HINTS: usize = 8;
const OPEN_FILE: &str = "open-file";
const PREVIEW_LETTERS: usize = 2000;
/// Each with the ending of its files.
const LANGUAGES: [(&str, &str); 3] = [("Rhai", "rhai"), ("Go", "go"), ("Rust", "rs")];

/// The workspace without the files' text, which is CodeMirror's business.
#[derive(PartialEq)]
pub struct Files {
    /// Without the listings that stand beside a script.
    names: Vec<Text>,
    /// The open reconciler in each language that there is a file for.
    versions: Vec<(&'static str, Text)>,
    open: Option<OpenFile>,
    /// Each with whether a file of that name is open too.
    set_aside: Vec<(Text, bool)>,
}

#[derive(PartialEq)]
struct OpenFile {
    name: Text,
    is_script: bool,
    /// The style sheet shows it until CodeMirror is there.
    preview: String,
}

impl Files {
    pub fn of(workspace: &Workspace) -> Files {
        let open = workspace.current().map(|file| OpenFile {
            name: file.name.clone(),
            is_script: file.is_script() || file.is_listing(),
            preview: file.text.chars().take(PREVIEW_LETTERS).collect(),
        });
        let has_a_tab = |file: &&File| {
            !file.is_listing() || workspace.text(&format!("{}.rhai", stem(&file.name))).is_none()
        };
        let version = |(language, ending): (&'static str, &str)| {
            let name = format!("{}.{ending}", stem(&open.as_ref().filter(|file| file.is_script)?.name));
            workspace.text(&name).map(|_| (language, name.into()))
        };
        let files = workspace.files().iter().take(2 * MAX_FILES);
        Files {
            names: files.filter(has_a_tab).map(|file| file.name.clone()).collect(),
            versions: LANGUAGES.into_iter().filter_map(version).collect(),
            set_aside: workspace
                .set_aside()
                .iter()
                .map(|file| (file.name.clone(), workspace.has(&file.name)))
                .collect(),
            open,
        }
    }
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

#[derive(Properties, PartialEq)]
pub struct EditorProps {
    pub files: Files,
    pub review: Rc<Review>,
    pub has_news: bool,
    pub has_examples: bool,
    /// There is a terminal to show a test's result, and no lesson that says when to test.
    pub offers_test: bool,
}

#[component]
pub fn EditorPanel(EditorProps { files, review, has_news, has_examples, offers_test }: &EditorProps) -> Html {
    let standing = match review.standing {
        Standing::Blank => String::new(),
        Standing::Refused => t!("editor.refused"),
        Standing::Differs => t!("editor.differs"),
        Standing::Applied => t!("editor.applied"),
        Standing::OnlyToRead => t!("editor.only-to-read"),
    };
    use_effect_with(files.open.as_ref().map(|file| file.name.clone()), |_| {
        dom::scroll_within_parent(OPEN_FILE)
    });
    let is_calm = matches!(review.standing, Standing::Applied | Standing::OnlyToRead);
    let is_script = files.open.as_ref().is_some_and(|file| file.is_script);
    html! {
        <section
            class={classes!("editor", "panel", is_script.then_some("is-script"))}
            aria-label={t!("editor.region")}
            onpointerenter={|_| send(EditorAction::Reach)}
            onfocusin={|_| send(EditorAction::Reach)}
        >
            <div class="panel-head">
                <h2>{if is_script { t!("editor.script-heading") } else { t!("editor.heading") }}</h2>
                {has_examples.then(examples)}
            </div>
            {file_bar(files)}
            if let Some(file) = &files.open {
                <div id={CODE} class="code" data-text={file.preview.clone()} />
            }
            <div class="hints" aria-live="polite">
                {for review.hints.iter().enumerate().take(MAX_HINTS).map(hint)}
                if !files.set_aside.is_empty() {
                    <p class="hint line set-aside">{for (0..files.set_aside.len()).rev().map(|index| reopen(files, index))}</p>
                }
            </div>
            <div class="foot">
                {languages(files)}
                <span class={classes!("standing", is_calm.then_some("is-applied"))}>
                    {standing}
                </span>
                if *offers_test && is_script && review.standing == Standing::Applied {
                    <button class="test" title={t!("editor.test-about")} onclick={on(EditorAction::Test)}>
                        {t!("editor.test")}
                    </button>
                }
                <Button
                    class={classes!(has_news.then_some("primary"))}
                    action={EditorAction::Apply}
                    disabled={files.open.is_none() || review.standing == Standing::OnlyToRead}
                    once=true
                >
                    {t!("editor.apply")}
                </Button>
            </div>
            <Splitter edge={Edge::RightOfEditor} />
        </section>
    }
}

fn languages(files: &Files) -> Option<Html> {
    let open = files.open.as_ref().filter(|_| files.versions.len() > 1)?;
    Some(html! {
        <div class="languages" role="group" aria-label={t!("editor.languages")}>
            for (language, name) in &files.versions {
                <button aria-pressed={(*name == open.name).to_string()} onclick={on(EditorAction::Open(name.to_string()))}>
                    {*language}
                </button>
            }
        </div>
    })
}

fn file_bar(files: &Files) -> Html {
    let is_open = |name: &Text| {
        files.open.as_ref().is_some_and(|file| file.name == *name)
            || files.versions.first().is_some_and(|(_, script)| script == name && name.ends_with(".rhai"))
    };
    let disabled = files.open.is_none();
    html! {
        <div class="files">
            <div class="names">
                for name in &files.names {
                    <button
                        id={is_open(name).then_some(OPEN_FILE)}
                        aria-pressed={is_open(name).to_string()}
                        onclick={on(EditorAction::Open(name.to_string()))}
                    >
                        {name}
                    </button>
                }
            </div>
            <Button
                class="bare"
                icon={icons::PLUS}
                label={t!("editor.new")}
                action={DialogAction::Open(Dialog::NewFile)}
            />
            <Button
                class="bare"
                icon={icons::DOWNLOAD}
                label={t!("editor.download")}
                action={EditorAction::Download}
                {disabled}
            />
            <Button
                class="bare"
                icon={icons::CLOSE}
                label={t!("editor.close")}
                action={EditorAction::Close}
                {disabled}
                once=true
            />
        </div>
    }
}

/// An operator's example stands for its CRD and its resource too.
fn examples() -> Html {
    let has_script = |name: &str| {
        EXAMPLES.iter().any(|(other, _)| other.strip_suffix(".rhai") == name.strip_suffix(".yaml"))
    };
    let is_offered =
        |name: &&str| name.ends_with(".rhai") || !name.ends_with("-crd.yaml") && !has_script(name);
    let option = |name: &str| (words::named("example", name), EditorAction::Open(name.to_owned()).into());
    let mut options = vec![(t!("editor.examples"), EditorAction::Review.into())];
    options.extend(EXAMPLES.iter().map(|(name, _)| *name).filter(is_offered).map(option));
    html! { <Select label={t!("editor.examples")} {options} chosen=0 /> }
}

fn hint((index, hint): (usize, &Hint)) -> Html {
    html! {
        <p class={classes!("hint", severity_class(hint.severity))}>
            // A script's errors start with their line already.
            if hint.says.value("line").is_empty() {
                <Button class="link" action={EditorAction::GoToLine(hint.line)}>
                    {t!("editor.line", line = hint.line)}
                </Button>
            }
            {format!(" {} ", words::say(&hint.says))}
            if let Some(mend) = &hint.mend {
                <Button class="mend" action={EditorAction::Mend(index)}>{words::say(&mend.label)}</Button>
            }
        </p>
    }
}

/// Several texts of one file are numbered from the oldest.
fn reopen(files: &Files, index: usize) -> Html {
    let (name, is_earlier_text) = &files.set_aside[index];
    let count = |texts: &[(Text, bool)]| texts.iter().filter(|(other, _)| other == name).count();
    let file = match count(&files.set_aside) {
        1 => name.to_string(),
        all => format!("{name} ({}/{all})", count(&files.set_aside[..=index])),
    };
    let label = if *is_earlier_text {
        t!("editor.bring-back", file = file)
    } else {
        t!("editor.reopen", file = file)
    };
    html! { <Button class="link" action={EditorAction::Reopen(index)} once=true>{label}</Button> }
}
