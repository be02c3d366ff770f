use std::rc::Rc;

use super::{
    CLEAR, FIRST_POD, LAPTOP, OPERATOR, ROLLOUT, after, after_deleting_a_pod, board, board_of, caption,
    step_until,
};
use crate::{
    api::{Key, kind},
    playground::Session,
    scene::{
        Hue,
        board::{
            Board, Density, Landing, Rect, Size,
            card::{Health, PodCard},
            change::Change,
            columns::{Countdown, Head},
            rows::Title,
        },
        relabel,
    },
    tests::{pods, step},
};

/// On a laptop, a projector, a phone either way up, and in a frame with and without a lesson.
const SIZES: [(i32, i32); 6] = [(580, 466), (466, 480), (362, 330), (530, 225), (400, 335), (275, 335)];

fn overlap(one: Rect, other: Rect) -> bool {
    let is_apart_across = one.x + one.width <= other.x || other.x + other.width <= one.x;
    let is_apart_down = one.y + one.height <= other.y || other.y + other.height <= one.y;
    !is_apart_across && !is_apart_down
}

fn contains(outer: Rect, inner: Rect) -> bool {
    let fits_across = outer.x <= inner.x && inner.x + inner.width <= outer.x + outer.width;
    fits_across && outer.y <= inner.y && inner.y + inner.height <= outer.y + outer.height
}

fn check_fit(session: &Session, board: &Board, context: &str) {
    let whole = Rect { x: 0, y: 0, width: board.size.width, height: board.size.height };
    assert!(board.rows.iter().all(|row| contains(whole, row.place)), "a row is cut off: {context}");
    let counted: usize = board.rows.iter().flat_map(|row| &row.cells).map(|cell| cell.pods).sum();
    assert_eq!(counted, pods(session).len(), "{context}");
    assert!(board.density == Density::Totals || board.pods.len() == counted, "{context}");
    for pod in &board.pods {
        let (row, column) = (&board.rows[pod.cell.0], &board.columns[pod.cell.1]);
        let cell = Rect { x: column.x, width: column.width, ..row.place };
        assert!(contains(cell, pod.place), "{} is not inside its cell: {context}", pod.key);
    }
    let places: Vec<Rect> =
        board.pods.iter().map(|pod| pod.place).chain(board.outlines.iter().map(|one| one.place)).collect();
    for (index, place) in places.iter().enumerate() {
        assert!(!places[..index].iter().any(|other| overlap(*place, *other)), "pods overlap: {context}");
    }
}

#[test]
fn every_pod_is_whole_and_in_its_own_cell_at_every_size_and_step() {
    let many_owners =
        (1..=9).map(|n| format!("sed 's/web/web{n}/' rc.yaml | kubectl apply -f -\n")).collect::<String>();
    let scenarios = [
        format!("kubectl label {FIRST_POD} app=debug --overwrite"),
        "sim node kill node-2".into(),
        "kubectl scale rc web --replicas=40".into(),
        "kubectl cordon node-1 node-2 node-3; kubectl scale rc web --replicas=12".into(),
        "sim node add node-4 node-5 node-6 node-7 node-8 node-9; kubectl scale rc web --replicas=600".into(),
        format!("{CLEAR}; kubectl apply -f statefulset.yaml -f daemonset.yaml -f job.yaml -f cronjob.yaml"),
        ROLLOUT.into(),
        OPERATOR.into(),
        many_owners,
    ];
    for commands in scenarios {
        let mut session = after(&commands);
        for steps in 0..25 {
            for (width, height) in SIZES {
                let board = board_of(&session, Size { width, height });
                check_fit(&session, &board, &format!("{width}x{height}, {steps} steps after {commands}"));
            }
            step(&mut session);
        }
    }
}

#[test]
fn pods_shrink_from_cards_to_dots_to_totals() {
    let density = |replicas: u32| {
        board(&after(&format!("kubectl scale rc web --replicas={replicas}; sim settle"))).density
    };
    assert_eq!(density(3), Density::Cards);
    assert_eq!(density(18), Density::Tokens);
    assert!(matches!(density(40), Density::Dots(24..)));
    assert_eq!(density(450), Density::Totals);
}

#[test]
fn dots_that_fill_outlines_get_no_motion_of_their_own_and_others_do() {
    let mut session = after("kubectl scale rc web --replicas=60");
    let before = board(&session);
    (0..2).for_each(|_| step(&mut session));
    let decided = board(&session);
    step(&mut session);
    let acted = board(&session);
    assert!(acted.has_dots());

    let change = Change::between(&decided, &acted);
    assert_eq!((change.filled.len(), change.arrived.len()), (57, 0));
    let change = Change::between(&before, &acted);
    assert_eq!((change.filled.len(), change.arrived.len()), (0, 57));
}

#[test]
fn only_a_sample_of_a_large_crowd_moves_and_it_goes_to_every_node() {
    let scheduling = |replicas: usize| {
        let mut session = after(&format!("kubectl scale rc web --replicas={replicas}"));
        (0..3).for_each(|_| step(&mut session));
        let waiting = board(&session);
        step(&mut session);
        let scheduled = board(&session);
        let change = Change::between(&waiting, &scheduled);
        let slides = |pod: &&Rc<PodCard>| {
            let was_waiting = waiting.pods.iter().any(|then| then.uid == pod.uid && then.cell.1 == 0);
            was_waiting && !change.still.contains(&pod.uid)
        };
        scheduled.pods.iter().filter(slides).map(|pod| pod.cell.1).collect::<Vec<usize>>()
    };
    assert_eq!(scheduling(53).len(), 50);

    let columns = scheduling(303);
    assert!((40..=60).contains(&columns.len()), "{} slide", columns.len());
    assert!((1..=3).all(|node| columns.contains(&node)));
}

#[test]
fn a_crowd_that_makes_room_stays_still_while_the_pod_that_leaves_has_its_motion() {
    let mut session = after("kubectl scale rc web --replicas=300; sim settle");
    let before = board(&session);
    let first = before.pods.iter().min_by_key(|pod| (pod.place.y, pod.place.x)).unwrap();
    assert!(
        session
            .run_to_end(&format!("kubectl label pod {} app=other --overwrite; sim settle", first.key.name))
    );

    let still = Change::between(&before, &board(&session)).still;
    assert!(still.len() >= 90, "{} are still", still.len());
    assert!(!still.contains(&first.uid));
}

#[test]
fn observe_numbers_the_pods_diff_outlines_the_missing_one_and_act_fills_the_outline() {
    let mut session = after_deleting_a_pod();
    step(&mut session);
    let observed = board(&session);
    let mut numbers: Vec<usize> = observed.pods.iter().filter_map(|pod| pod.number).collect();
    numbers.sort();
    assert_eq!((numbers, observed.wires.len(), observed.outlines.len()), (vec![1, 2], 1, 0));

    step(&mut session);
    let decided = board(&session);
    assert_eq!((decided.outlines.len(), decided.wires.len()), (1, 0));

    step(&mut session);
    let acted = board(&session);
    let arrived = Change::between(&decided, &acted).arrived;
    let born = acted.pods.iter().find(|pod| arrived.contains(&pod.uid)).unwrap();
    assert_eq!((born.place, born.cell, born.health), (decided.outlines[0].place, (0, 0), Health::Starting));
    assert_eq!(Change::between(&acted, &decided).departed, std::slice::from_ref(born));

    step(&mut session);
    let scheduled = board(&session);
    assert_eq!(scheduled.pods.iter().find(|pod| pod.uid == born.uid).unwrap().cell, (0, 1));
    assert!(scheduled.columns[0].is_busy);
    assert_eq!(scheduled.rows[0].place, observed.rows[0].place);
}

#[test]
fn diff_marks_each_pod_that_will_go_with_the_rule_that_chose_it() {
    let mut session =
        after("kubectl cordon node-1 node-2 node-3; kubectl scale rc web --replicas=4; sim settle");
    session.run_to_end("kubectl scale rc web --replicas=3");
    step_until(&mut session, |session| caption(session).contains("has to go"));
    let fates: Vec<(usize, String)> = board(&session)
        .pods
        .iter()
        .filter_map(|pod| Some((pod.cell.1, pod.fate.as_ref()?.says.english())))
        .collect();
    assert_eq!(fates, [(0, "no node".to_owned())]);
}

/// Drops the pod on a row, and lets the controllers act on the command that comes of it.
fn drag(session: &mut Session, pod: &Key, row: usize) -> String {
    let board = board(session);
    let card = board.pods.iter().find(|card| card.key == *pod).unwrap();
    let Landing::Row(owner) = board.landing(card, card.place.x, board.rows[row].place.y + 5) else {
        panic!()
    };
    let command = relabel::command(session.cluster().store(), pod, owner.as_ref()).unwrap();
    session.run_to_end(&command);
    step_until(session, |session| {
        super::board(session).pods.iter().any(|card| card.key == *pod && card.cell.0 == row)
    });
    command
}

#[test]
fn dragging_a_pod_to_a_row_gives_the_labels_that_put_it_there() {
    let mut session = after("kubectl apply -f rs-expressions.yaml; sim settle");
    let pod = pods(&session).into_iter().find(|pod| pod.name().starts_with("web-")).unwrap();
    assert_eq!(
        drag(&mut session, pod.key(), 2),
        format!("kubectl label pod {} app=debug --overwrite", pod.name())
    );
    drag(&mut session, pod.key(), 1);
    drag(&mut session, pod.key(), 0);
    assert_eq!(crate::api::Pod::from(session.cluster().store().get(pod.key()).unwrap()).node(), pod.node());
}

#[test]
fn a_pod_cannot_be_dragged_where_no_label_would_put_it() {
    let session = after("kubectl apply -f statefulset.yaml; sim settle");
    let board = board(&session);
    let card = board.pods.iter().find(|card| card.key.name.starts_with("web-")).unwrap();
    assert_eq!(board.landing_in(card, card.cell.0, card.cell.1 % 3 + 1), Landing::OtherNode);
    assert_eq!(board.landing(card, card.place.x + 9, card.place.y + 9), Landing::Nowhere);
    let stateful = Key::new(kind::STATEFUL_SET, "default", "db");
    let refusal = relabel::command(session.cluster().store(), &card.key, Some(&stateful)).unwrap_err();
    assert_eq!(refusal.id(), "move.needs-ordinal");
}

#[test]
fn a_rollout_has_two_rows_in_two_colours_under_one_heading() {
    let mut session = after(ROLLOUT);
    step_until(&mut session, |session| pods(session).len() > 6);
    let board = board(&session);
    let facts = |row: usize| match &board.rows[row].title {
        Title::Owner(owner) => owner.facts[0].english(),
        other => panic!("{other:?}"),
    };
    assert_eq!([facts(0), facts(1)], ["old :v1", "new :v2"]);
    assert_ne!(board.rows[0].hue, board.rows[1].hue);
    assert!(board.pods.iter().all(|pod| pod.hue == board.rows[pod.cell.0].hue));
    assert_eq!(board.headings.len(), 1);
}

#[test]
fn a_statefulsets_pods_take_the_colour_of_their_revision() {
    let update = "kubectl apply -f statefulset.yaml; sim settle; kubectl set image sts/db '*=db:v9'";
    let mut session = after(&format!("{CLEAR}; {update}"));
    step_until(&mut session, |session| {
        let hues: Vec<Hue> = board(session).pods.iter().map(|pod| pod.hue).collect();
        hues.len() == 3 && hues[0] == hues[1] && hues[1] != hues[2]
    });
}

#[test]
fn a_dead_node_counts_down_at_once_and_its_pod_shows_what_the_api_believes() {
    let mut session = after("sim node kill node-2");
    let dead = board_of(&session, LAPTOP);
    let Head::Node(node) = &dead.columns[2].head else { panic!() };
    let Some(Countdown::NotReady(left)) = node.countdown else { panic!("{node:?}") };
    assert_eq!((node.power, node.is_ready), (Some(false), Some(true)));
    let pod = dead.pods.iter().find(|pod| pod.cell.1 == 2).unwrap();
    assert_eq!((pod.health, pod.status.english()), (Health::Lost, "API: Ready".to_owned()));

    let due = session.cluster().now() + left;
    step_until(&mut session, |session| !session.cluster().store().node("node-2").unwrap().is_ready());
    assert!((due..due + 2000).contains(&session.cluster().now()));
}

#[test]
fn a_services_endpoints_are_marked_on_the_pods() {
    let board = board(&after("kubectl expose rc web --port=80; kubectl run other --image=nginx; sim settle"));
    assert_eq!(board.shelf.services[0].endpoints, 3);
    assert!(board.pods.iter().all(|pod| pod.is_endpoint == pod.key.name.starts_with("web-")));
}
