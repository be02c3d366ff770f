//! Line drawings on a grid of 24 by 24.

use yew::prelude::*;

pub const BACK: &str = "M18 6l-8 6 8 6zM6 6v12";
pub const CHECK: &str = "M5 13l5 5 9-11";
pub const CLOSE: &str = "M7 7l10 10M17 7L7 17";
pub const DOWN: &str = "M6 9l6 6 6-6";
pub const DOWNLOAD: &str = "M12 4v11M7 11l5 5 5-5M5 20h14";
pub const FLAP: &str = "M3 7l9 8 9-8";
pub const FORWARD: &str = "M6 6l8 6-8 6zM18 6v12";
pub const HEART: &str = "M12 20C3 14 2 9 5 6c3-2 6 0 7 2 1-2 4-4 7-2 3 3 2 8-7 14z";
pub const LOGO: &str = "M5.6 19.4a9 9 0 1 1 12.8 0M12 13l3-5";
pub const LOOP: &str = "M19 13a7 7 0 1 1-3-6.7M17 2v5h-5";
pub const MINUS: &str = "M6 12h12";
pub const PAUSE: &str = "M9 6v12M15 6v12";
pub const PLAY: &str = "M8 5l11 7-11 7z";
pub const PLUS: &str = "M6 12h12M12 6v12";
pub const POWER: &str = "M12 3v9M7 6.5a8 8 0 1 0 10 0";
pub const RESET: &str = "M5 13a7 7 0 1 0 3-6.7M7 2v5h5";
pub const SHIELD: &str = "M12 3l7 3v6c0 4-3 7-7 9-4-2-7-5-7-9V6z";
pub const UP: &str = "M6 15l6-6 6 6";

pub fn icon(path: &'static str) -> Html {
    html! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d={path} /></svg> }
}
