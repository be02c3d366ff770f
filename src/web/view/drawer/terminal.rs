//! The terminal. The text of its prompt is kept in step by `state::prompt`, not through props.

use web_sys::{Element, HtmlTextAreaElement};
use yew::prelude::*;

use crate::{
    command::Stream,
    playground::Line,
    sh::Unclosed,
    web::{
        action::{Action, PromptAction, Shortcut, TimeAction, send},
        state::prompt::FIELD,
        view::controls::{Button, severity_class},
        words,
    },
};

#[derive(Properties, PartialEq)]
pub struct TerminalProps {
    /// Each with its number.
    pub lines: Vec<(usize, Line)>,
    pub unclosed: Option<Unclosed>,
    /// That of the shell in a container which gets what is typed.
    pub remote_prompt: Option<String>,
}

#[component]
pub fn Terminal(TerminalProps { lines, unclosed, remote_prompt }: &TerminalProps) -> Html {
    let output = use_node_ref();
    // The output is a reversed column, so 0 is its end.
    use_effect_with((output.clone(), lines.last().map(|(number, _)| *number)), |(output, _)| {
        output.cast::<Element>().into_iter().for_each(|output| output.set_scroll_top(0));
    });
    let oninput = |event: InputEvent| {
        send(PromptAction::Typed(event.target_unchecked_into::<HtmlTextAreaElement>().value()));
    };
    let onkeydown = |event: KeyboardEvent| {
        if let Some(action) = meaning_of(&event) {
            event.prevent_default();
            send(action);
        }
    };
    html! {
        <div class="terminal">
            <div ref={output} class="output" role="log" tabindex="0" aria-label={t!("terminal.output")}>
                <div>{for lines.iter().map(line)}</div>
            </div>
            <div class="prompt">
                <span aria-hidden="true">{if unclosed.is_some() { ">" } else { remote_prompt.as_deref().unwrap_or("$") }}</span>
                <textarea
                    id={FIELD}
                    rows="1"
                    placeholder={if remote_prompt.is_some() { t!("terminal.in-container") } else { t!("terminal.placeholder") }}
                    spellcheck="false"
                    autocapitalize="off"
                    autocorrect="off"
                    enterkeyhint="send"
                    aria-label={t!("drawer.terminal")}
                    {oninput}
                    {onkeydown}
                />
            </div>
            if let Some(unclosed) = unclosed {
                {awaited(unclosed)}
            }
        </div>
    }
}

/// Tab on an empty line, and Shift-Tab always, move on to the next control.
fn meaning_of(event: &KeyboardEvent) -> Option<Action> {
    let field: HtmlTextAreaElement = event.target_unchecked_into();
    let typed = field.value();
    let (start, end) = (field.selection_start().ok()??, field.selection_end().ok()??);
    let is_at_an_end = !typed.contains('\n') || start == 0 || start as usize == typed.encode_utf16().count();
    Some(match event.key().as_str() {
        _ if event.shift_key() || event.is_composing() => return None,
        "Enter" => PromptAction::Enter.into(),
        "Tab" if !typed.trim().is_empty() => PromptAction::Complete.into(),
        "ArrowUp" if is_at_an_end => PromptAction::Recall(1).into(),
        "ArrowDown" if is_at_an_end => PromptAction::Recall(-1).into(),
        "Escape" if !typed.is_empty() => PromptAction::Clear.into(),
        "Escape" => Shortcut::LeaveTerminal.into(),
        "c" if event.ctrl_key() && start == end => TimeAction::Interrupt.into(),
        "l" if event.ctrl_key() => Action::Run("clear".into()),
        _ => return None,
    })
}

fn line((number, line): &(usize, Line)) -> Html {
    let key = *number;
    match line {
        Line::Command(command) => html! { <pre {key} class="command">{format!("$ {command}")}</pre> },
        Line::Output(stream, text) => {
            html! { <pre {key} class={classes!((*stream == Stream::Err).then_some("is-error"))}>{text}</pre> }
        }
        Line::Hint { file, line, severity, says } => {
            // A script's errors start with their line already.
            let said = match says.value("line") {
                "" => t!("terminal.hint", file = file, line = line, hint = words::say(says)),
                _ => format!("{file}: {}", words::say(says)),
            };
            html! { <p {key} class={classes!("hint", severity_class(*severity))}>{said}</p> }
        }
        Line::Remark(remark) => html! { <p {key} class="hint is-note">{words::say(remark)}</p> },
    }
}

/// What the terminal is waiting for before it runs anything.
fn awaited(unclosed: &Unclosed) -> Html {
    let said = match unclosed {
        Unclosed::Quote(closer) => t!("terminal.open-quote", closer = closer),
        Unclosed::Heredoc(end) => t!("terminal.open-heredoc", end = end),
        Unclosed::Keyword(closer) => t!("terminal.open-quote", closer = closer),
        Unclosed::Continuation => t!("terminal.open-line"),
    };
    html! {
        <p class="hint is-warning" aria-live="polite">
            {said}{" "}
            <Button class="link" action={PromptAction::Clear}>{t!("terminal.cancel")}</Button>
        </p>
    }
}
