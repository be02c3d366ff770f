//! The bars under the header, and what stands in for work that is still on its way.

use yew::prelude::*;

use super::{controls::Button, icons};
use crate::{
    tab::{Notice, Tab, Topic},
    web::{
        action::{BrowserEvent, Dialog, DialogAction},
        words,
    },
};

#[derive(Properties, PartialEq)]
pub struct NoticesProps {
    pub notices: Vec<Notice>,
    #[prop_or_default]
    pub is_retrying: bool,
}

#[component]
pub fn Notices(props: &NoticesProps) -> Html {
    html! {
        <div class="notices">
            for notice in &props.notices {
                <div
                    key={notice.topic as usize}
                    class={classes!("notice", (notice.topic == Topic::Run).then_some("is-calm"))}
                    role="alert"
                >
                    <p>{words::sentences(&notice.sentences)}</p>
                    if notice.topic == Topic::Loading {
                        {retry(props.is_retrying)}
                    } else if notice.topic == Topic::Storage {
                        <Button action={DialogAction::Open(Dialog::SavedWork)}>{t!("menu.saved")}</Button>
                    } else if notice.topic == Topic::Run {
                        <Button action={DialogAction::Open(Dialog::Grades)}>{t!("grade.table")}</Button>
                    }
                    <Button
                        class="bare"
                        icon={icons::CLOSE}
                        label={t!("page.dismiss")}
                        action={DialogAction::Dismiss(notice.topic)}
                    />
                </div>
            }
        </div>
    }
}

fn retry(is_retrying: bool) -> Html {
    html! {
        <Button action={BrowserEvent::Retry} disabled={is_retrying}>
            {if is_retrying { t!("page.retrying") } else { t!("page.retry") }}
        </Button>
    }
}

/// A dialog covers the bars, so it repeats the one that concerns it.
pub fn in_dialog(tab: &Tab, topic: Topic) -> Html {
    let Some(notice) = tab.notices().into_iter().find(|notice| notice.topic == topic) else {
        return Html::default();
    };
    html! {
        <p class="hint is-warning line">
            <span>{words::sentences(&notice.sentences)}</span>
            if topic == Topic::Loading {
                {retry(tab.downloads.is_retrying())}
            }
        </p>
    }
}

#[component]
pub fn Opening(props: &NoticesProps) -> Html {
    let has_failed = props.notices.iter().any(|notice| notice.topic == Topic::Loading);
    html! {
        <main class="splash">
            <p role="status">{if has_failed { t!("page.opening-failed") } else { t!("page.opening") }}</p>
        </main>
    }
}
