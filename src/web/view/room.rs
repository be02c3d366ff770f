//! The room that the first lessons are about.

use super::command;
use crate::{
    api::Object,
    controllers::room::Room,
    web::element::{El, el, text},
};

pub fn picture(object: &Object) -> El {
    let room = Room(object.clone());
    let (is_open, is_cooling) = (room.is_window_open(), room.is_cooling());
    let shape = |spec, path| el(spec).attr("d", path);
    let pane = if is_open {
        "M290 60l-34 14v92l34-16zM370 60l22 14v92l-22-16z"
    } else {
        "M290 60h80v90h-80zM330 60v90M290 105h80"
    };
    let drawing = el("svg")
        .attr("viewBox", "0 0 420 230")
        .attr("aria-hidden", "true")
        .child(shape("path.wall", "M8 8h404v214H8zM8 196h404"))
        .child(shape("path.outside", "M290 60h80v90h-80z"))
        .child(el("circle.sun").attr("cx", "348").attr("cy", "84").attr("r", "12"))
        .child(shape("path.frame", pane))
        .child(shape("path.machine", "M34 28h116v36H34zM44 54h96"))
        .child(el("circle.lamp").attr("cx", "136").attr("cy", "40").attr("r", "4"))
        .maybe(is_cooling.then(|| {
            shape("path.cold", "M56 74q-10 14 0 28t0 28M92 74q-10 14 0 28t0 28M128 74q-10 14 0 28t0 28")
        }))
        .child(shape(
            "path.heat",
            if is_open {
                "M320 86q-16-10-32 0t-32 0M320 110q-16-10-32 0t-32 0M320 134q-16-10-32 0t-32 0"
            } else {
                "M280 106q-8-6-16 0t-16 0"
            },
        ))
        .child(text("text", &format!("{}°", room.temperature())).attr("x", "170").attr("y", "184"));
    let state = t!(
        "room.state",
        n = room.temperature(),
        compressor = if is_cooling { t!("controller.on") } else { t!("controller.off") }
    );
    let patch = obj! {"spec": obj! {"window": if is_open { "closed" } else { "open" }}};
    let flip = command(
        &if is_open { t!("room.close") } else { t!("room.open") },
        format!("kubectl patch {} --type=merge -p '{patch}'", object.key().arguments()),
    );
    el("div.room")
        .class("is-cooling", is_cooling)
        .child(drawing)
        .child(el("div.row").child(text("p", &state)).child(flip))
}
