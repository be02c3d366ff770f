//! Holds the page's state, applies each action to it at once, and has Yew draw it afterwards.
//!
//! Yew's own message queue may put work off until a later task. A tab that is being closed gets no later task,
//! and would lose what was typed last.

use std::{
    cell::{OnceCell, RefCell},
    collections::VecDeque,
};

use yew::{Callback, Component, Context, Html};

use super::{
    action::{self, Action},
    dom, events,
    state::State,
    view,
};

thread_local! {
    static STATE: RefCell<Option<State>> = const { RefCell::new(None) };
    /// Actions that came while the state was in use, as when moving the focus makes a field report a change.
    static WAITING: RefCell<VecDeque<Action>> = const { RefCell::new(VecDeque::new()) };
    static REDRAW: OnceCell<Callback<()>> = const { OnceCell::new() };
}

fn receive(action: Action) {
    WAITING.with_borrow_mut(|waiting| waiting.push_back(action));
    apply_waiting_actions();
}

fn apply_waiting_actions() {
    let needs_drawing = STATE.with(|cell| {
        let Ok(mut state) = cell.try_borrow_mut() else { return false };
        let Some(state) = state.as_mut() else { return false };
        let mut needs_drawing = false;
        while let Some(action) = WAITING.with_borrow_mut(VecDeque::pop_front) {
            needs_drawing |= state.update(action);
        }
        needs_drawing
    });
    if needs_drawing {
        REDRAW.with(|cell| cell.get().map(|redraw| redraw.emit(())));
    }
}

pub struct Root;

impl Component for Root {
    type Message = ();
    type Properties = ();

    fn create(context: &Context<Root>) -> Root {
        REDRAW.with(|cell| cell.set(context.link().callback(|()| ())).ok());
        action::deliver_to(receive);
        events::listen();
        STATE.set(Some(State::start()));
        Root
    }

    fn view(&self, _: &Context<Root>) -> Html {
        STATE.with_borrow_mut(|state| {
            let Some(state) = state else { return Html::default() };
            state.before_drawing();
            dom::note_drawing_begun();
            view::page(state)
        })
    }

    fn rendered(&mut self, _: &Context<Root>, _is_first: bool) {
        STATE.with_borrow_mut(|state| state.as_mut().map(State::after_drawing));
        dom::grant_focus();
        apply_waiting_actions();
    }
}
