//! Which panels are on show, for a window of a given size and for what a lesson or an embedding page asks for.

use super::board::Size;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Shape {
    /// A laptop or a projector: every panel has a place of its own.
    #[default]
    Wide,
    /// A phone or a tablet held upright: the loop is above the board, and the other panels are sheets below.
    Tall,
    /// A phone on its side, or a small frame: one sheet at a time opens beside the board.
    Short,
}

impl Shape {
    pub fn of(window: Size, is_presenting: bool) -> Shape {
        // Presenting scales the type to the window, so less is enough.
        let least =
            if is_presenting { Size { width: 800, height: 500 } } else { Size { width: 1000, height: 560 } };
        if window.width >= least.width && window.height >= least.height && window.width > window.height {
            Shape::Wide
        } else if window.width > window.height {
            Shape::Short
        } else {
            Shape::Tall
        }
    }
}

/// A panel that can be brought to the front.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Panel {
    Lesson,
    Editor,
    Terminal,
    Trace,
    Controllers,
    Wiring,
    Why,
}

impl Panel {
    /// Those that a lesson's `panels` or a link's `embed` can name, besides `controller` and `cluster`.
    const NAMED: [(&str, Panel); 5] = [
        ("editor", Panel::Editor),
        ("terminal", Panel::Terminal),
        ("trace", Panel::Trace),
        ("controllers", Panel::Controllers),
        ("routing", Panel::Wiring),
    ];

    pub fn named(name: &str) -> Option<Panel> {
        Panel::NAMED.iter().find(|(other, _)| *other == name).map(|(_, panel)| *panel)
    }

    pub fn is_in_drawer(self) -> bool {
        !matches!(self, Panel::Lesson | Panel::Editor)
    }
}

/// What is asked for, by the page's address, the lesson and the user.
#[derive(Clone, Debug, Default)]
pub struct Wishes<'a> {
    pub window: Size,
    pub is_presenting: bool,
    /// The panels that a lesson or an embedding page names. Without either, all are on offer.
    pub named: Option<Vec<&'a str>>,
    pub has_lesson: bool,
    pub has_operator: bool,
    pub has_causes: bool,
    /// A `kubectl edit` is waiting in the editor.
    pub is_editing: bool,
    pub has_details: bool,
    /// The board has more to show than one row of pods.
    pub is_board_crowded: bool,
    /// The panel that was last brought to the front.
    pub front: Option<Panel>,
    /// The lesson's sheet was put away.
    pub is_lesson_folded: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub shape: Shape,
    pub has_loop: bool,
    pub has_board: bool,
    pub has_lesson: bool,
    pub has_editor: bool,
    /// They take the editor's place, and never the board's.
    pub has_details: bool,
    pub drawer: Option<Panel>,
    pub tabs: Vec<Panel>,
    /// Any other sheet covers the lesson.
    pub has_one_sheet: bool,
    /// An object can be opened with `kubectl edit`, since the editor is on offer.
    pub can_edit: bool,
    /// A panel is on show only because it was called up, and can be put away again.
    pub has_extra_panel: bool,
}

/// An upright window this high has room for the loop as well as the board and a sheet.
const ROOMY_HEIGHT: i32 = 1000;

impl Frame {
    pub fn of(wishes: &Wishes) -> Frame {
        let shape = Shape::of(wishes.window, wishes.is_presenting);
        let offered = offered(wishes);
        let front = wishes.front.filter(|panel| offered.contains(panel));
        let is_named = |name: &str| wishes.named.as_ref().is_none_or(|named| named.contains(&name));
        let mut frame = Frame {
            shape,
            has_loop: is_named("controller"),
            has_board: is_named("cluster"),
            has_lesson: wishes.has_lesson,
            has_editor: false,
            has_details: wishes.has_details,
            drawer: None,
            tabs: offered.clone(),
            has_one_sheet: false,
            can_edit: is_named("editor"),
            has_extra_panel: front.is_some_and(|panel| shape != Shape::Wide || !is_asked_for(wishes, panel)),
        };
        if shape == Shape::Wide {
            frame.tabs.retain(|panel| panel.is_in_drawer());
            frame.has_editor = offered.contains(&Panel::Editor) && !wishes.has_details;
            frame.drawer = front.filter(|panel| panel.is_in_drawer()).or(frame.tabs.first().copied());
            return frame;
        }

        let has_stage = frame.has_loop || frame.has_board;
        // With half a stage or none, there is room for the first of the other panels from the start.
        let has_room = !has_stage || !wishes.has_lesson && frame.has_loop != frame.has_board;
        let sheet = front.or(offered.first().copied().filter(|_| has_room)).filter(|_| !wishes.has_details);
        frame.has_editor = sheet == Some(Panel::Editor);
        frame.drawer = sheet.filter(|panel| panel.is_in_drawer());
        let has_sheet = sheet.is_some() || wishes.has_details;
        let is_roomy = shape == Shape::Tall && wishes.window.height >= ROOMY_HEIGHT;
        frame.has_loop &= !has_sheet || !frame.has_board || is_roomy;
        frame.has_one_sheet = has_stage && !is_roomy;
        if wishes.has_lesson {
            // A task that sends the learner to the details stays in view with them, where there is the height.
            let has_the_height = shape == Shape::Tall && !wishes.is_board_crowded;
            let is_covered = frame.has_one_sheet && if has_the_height { sheet.is_some() } else { has_sheet };
            // With no other sheet to make way for, it stays, and the tabs' room goes to the stage.
            if !frame.tabs.is_empty() {
                frame.tabs.insert(0, Panel::Lesson);
            }
            let is_folded = wishes.is_lesson_folded && !frame.tabs.is_empty();
            frame.has_lesson = !is_folded && !is_covered;
        }
        frame
    }

    pub fn shows(&self, panel: Panel) -> bool {
        match panel {
            Panel::Lesson => self.has_lesson,
            Panel::Editor => self.has_editor,
            other => self.drawer == Some(other),
        }
    }
}

/// Whether the lesson, the embedding page or the plain playground has a place for the panel.
fn is_asked_for(wishes: &Wishes, panel: Panel) -> bool {
    let name = Panel::NAMED.iter().find(|(_, other)| *other == panel).map(|(name, _)| name);
    match &wishes.named {
        _ if panel == Panel::Why => wishes.has_causes && is_asked_for(wishes, Panel::Trace),
        Some(named) => name.is_some_and(|name| named.contains(name)),
        None => !wishes.is_presenting && (panel != Panel::Wiring || wishes.has_operator),
    }
}

fn offered(wishes: &Wishes) -> Vec<Panel> {
    // A teacher can call up any panel, and anyone an answer to Why?.
    let can_be_called_up =
        |panel: Panel| if panel == Panel::Why { wishes.has_causes } else { wishes.is_presenting };
    let is_called_up = |panel: Panel| wishes.front == Some(panel) && can_be_called_up(panel);
    // Where there is a terminal, `kubectl edit` must not be a dead end.
    let is_needed =
        |panel: Panel| panel == Panel::Editor && wishes.is_editing && is_asked_for(wishes, Panel::Terminal);
    let all = Panel::NAMED.iter().map(|(_, panel)| *panel).chain([Panel::Why]);
    all.filter(|panel| is_asked_for(wishes, *panel) || is_called_up(*panel) || is_needed(*panel)).collect()
}
