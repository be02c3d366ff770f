//! What the page draws, without the page.

mod board;
mod captions;
mod circuit;
mod clicker;
mod frame;
mod other_loops;
mod timeline;

use std::rc::Rc;

use super::step;
use crate::{
    api::kind,
    explain::Msg,
    playground::Session,
    scene::{
        Scene, Viewer, World,
        board::{Board, Size},
        details::{Details, Topic},
        manager::Manager,
        wiring::Wiring,
    },
};

/// The board on a laptop.
const LAPTOP: Size = Size { width: 580, height: 466 };
const FIRST_POD: &str = "$(kubectl get pods -o name | head -1)";
const CLEAR: &str = "kubectl delete rc web; sim settle";
const ROLLOUT: &str =
    "kubectl delete rc web; kubectl create deployment shop --image=shop:v1 --replicas=6; sim settle
    kubectl set image deployment/shop shop=shop:v2";
const OPERATOR: &str = "kubectl delete rc web; sim settle; kubectl apply -f mysql-crd.yaml
    sim operator load mysql.rhai --for=MySQL --owns=Pod; kubectl apply -f mysql.yaml";

/// The first screen, after these commands.
fn after(commands: &str) -> Session {
    let mut session = Session::first_screen();
    session.run_to_end(commands);
    let errors: Vec<String> =
        session.terminal.take_failures().into_iter().map(|failed| failed.error.to_string()).collect();
    assert_eq!(errors, [""; 0], "{commands}");
    session
}

fn after_deleting_a_pod() -> Session {
    after(&format!("kubectl delete {FIRST_POD} --wait=false"))
}

fn scene(session: &Session) -> Scene {
    Scene::of(session, &Viewer { board_size: LAPTOP, ..Viewer::default() })
}

fn board_of(session: &Session, board_size: Size) -> Rc<Board> {
    match Scene::of(session, &Viewer { board_size, ..Viewer::default() }).world {
        World::Board(board) => board,
        World::Room(_) => panic!("a room is on show"),
    }
}

fn board(session: &Session) -> Rc<Board> {
    board_of(session, LAPTOP)
}

fn english(messages: &[Msg]) -> String {
    messages.iter().map(Msg::english).collect::<Vec<_>>().join(" ")
}

fn caption(session: &Session) -> String {
    let caption = scene(session).caption;
    english(&[&caption.lead[..], &caption.aside].concat())
}

fn step_until(session: &mut Session, holds: impl Fn(&Session) -> bool) {
    for _ in 0..200 {
        if holds(session) {
            return;
        }
        step(session);
    }
    panic!("it never came to that, and ended with: {}", caption(session));
}

/// Works out everything that the page could show of a session.
pub fn draw(session: &Session) {
    scene(session);
    Manager::of(session.cluster(), session.recording.followed());
    Wiring::of(session.cluster(), session.recording.followed());
    let objects = [kind::POD, kind::NODE, kind::RC, kind::DEPLOYMENT]
        .map(|kind| session.cluster().store().all(kind).next());
    let topics = objects.into_iter().flatten().map(|object| Topic::Object(object.key().clone()));
    for topic in topics.chain([Topic::Pass, Topic::Nodes, Topic::Objects]) {
        assert!(Details::of(session, &topic).is_some());
    }
}

#[test]
fn nothing_that_draws_observes_on_a_controllers_behalf() {
    for path in super::files_under("src/scene").into_iter().chain(super::files_under("src/web")) {
        let source = super::read(&path).replace("observer.observe(", "");
        assert!(!source.contains(".observe(") && !source.contains(".reading("), "{path}");
    }
}
