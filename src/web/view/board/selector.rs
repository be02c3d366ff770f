//! The selector in an owner's title or on a Service's bar.

use yew::prelude::*;

/// On a narrow board the style sheet shows the labels without the words around them.
pub fn selector(labels: &str) -> Html {
    html! {
        <span class="selector" data-labels={labels.to_owned()}>
            <span>{t!("row.selects", selector = labels)}{" · "}</span>
        </span>
    }
}
