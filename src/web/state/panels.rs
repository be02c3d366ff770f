//! What the user has brought to the front, and how large things are. `scene::frame` makes a layout of it.

use crate::{
    playground::Terminal,
    scene::{
        board::Size,
        frame::{Frame, Panel},
    },
    web::dom,
};

/// What a low terminal shows above its prompt: a command, and an answer of one line.
const LINES_OF_LOW_TERMINAL: usize = 2;

#[derive(Default)]
pub struct Panels {
    pub window: Size,
    pub board_size: Size,
    pub front: Option<Panel>,
    pub is_lesson_folded: bool,
    pub is_drawer_tall: bool,
    /// The number of the terminal's line at which a typed command began, until it is over.
    pub typed_at: Option<usize>,
    /// In pixels, once the user has dragged them.
    pub drawer_height: Option<i32>,
    pub editor_width: Option<i32>,
}

impl Panels {
    pub fn measured() -> Panels {
        Panels { window: dom::window_size(), ..Panels::default() }
    }

    /// A phone's keyboard makes the window wider than it is high, which must not take away the field being typed in.
    pub fn measure_window(&mut self) {
        let size = dom::window_size();
        let is_typing = dom::has("textarea:focus, input[type=text]:focus, [contenteditable]:focus");
        if !is_typing || size.width != self.window.width {
            self.window = size;
        }
    }

    pub fn bring_to_front(&mut self, panel: Panel, frame: &Frame) {
        match panel {
            Panel::Lesson if frame.has_one_sheet => (self.front, self.is_lesson_folded) = (None, false),
            Panel::Lesson => self.is_lesson_folded = false,
            _ => self.front = Some(panel),
        }
        if panel.is_in_drawer() {
            // The terminal grows once it has a long answer. The others are lists, and need the room at once.
            self.is_drawer_tall = panel != Panel::Terminal;
        }
    }

    /// A tall terminal takes room from the stage, so it grows only for an answer that needs it.
    pub fn make_room_for_answer(&mut self, terminal: &Terminal) {
        let Some(typed_at) = self.typed_at else { return };
        let is_long = terminal.screen.height_since(typed_at) > LINES_OF_LOW_TERMINAL;
        self.is_drawer_tall |= is_long;
        if is_long || !terminal.is_running() {
            self.typed_at = None;
        }
    }

    pub fn put_away(&mut self, panel: Panel) {
        match panel {
            Panel::Lesson => self.is_lesson_folded = true,
            _ => self.put_away_front(),
        }
    }

    pub fn put_away_front(&mut self) {
        (self.front, self.is_drawer_tall) = (None, false);
    }

    pub fn toggle_drawer_height(&mut self) {
        self.is_drawer_tall = !self.is_drawer_tall;
        self.drawer_height = None;
    }
}
