use super::{ROLLOUT, after, caption, scene, step_until};
use crate::{
    scene::timeline::{FULL, Line},
    tests::step,
};

fn heights(line: &Line) -> Vec<i64> {
    line.iter().map(|(_, height)| *height).collect()
}

#[test]
fn the_chart_marks_commands_and_keeps_the_future_while_the_past_is_on_show() {
    let mut session = after("kubectl scale rc web --replicas=6; sim settle");
    let present = scene(&session).timeline;
    let chart = present.chart.as_ref().unwrap();
    assert_eq!(
        present.marks.iter().map(|mark| &*mark.command).collect::<Vec<_>>(),
        ["kubectl scale rc web --replicas=6"]
    );
    assert_eq!(heights(&chart.want), [FULL / 2, FULL]);
    assert_eq!((present.playhead, present.step, chart.gauge.ready), (present.end, present.steps, 6));

    session.seek(session.recording.history().moment_of_step(0));
    let past = scene(&session).timeline;
    assert_eq!((past.playhead, past.end, past.can_go_forward), (past.start, present.end, true));
    assert_eq!(past.chart.as_ref().map(|chart| (&chart.have, chart.gauge.have)), Some((&chart.have, 3)));
}

#[test]
fn the_legend_agrees_with_the_board_before_the_controller_has_looked() {
    let timeline = scene(&super::after_deleting_a_pod()).timeline;
    let gauge = timeline.chart.as_ref().unwrap().gauge;
    assert_eq!((gauge.want, gauge.have, gauge.ready), (3, 2, 2));
}

#[test]
fn each_position_of_the_slider_is_one_step() {
    let mut session =
        after("kubectl scale rc web --replicas=6; sim settle; sim node kill node-1; sim run 7m");
    for step in 0..=scene(&session).timeline.steps {
        session.seek(session.recording.history().moment_of_step(step));
        assert_eq!(scene(&session).timeline.step, step);
    }
}

#[test]
fn in_a_rollout_two_colours_trade_places() {
    let timeline = scene(&after(&format!("{ROLLOUT}; sim settle"))).timeline;
    let [(old_hue, old), (new_hue, both)] = &timeline.chart.as_ref().unwrap().have[..] else { panic!() };
    assert_ne!(old_hue, new_hue);
    assert_eq!(heights(old).last(), Some(&0));
    assert_eq!(heights(both).last(), heights(old).iter().max());
}

#[test]
fn the_line_moves_with_the_board_when_the_controller_acts() {
    for (replicas, expected) in [(6, [FULL / 2, FULL]), (1, [FULL, FULL / 3])] {
        let mut session = after(&format!("kubectl scale rc web --replicas={replicas}"));
        (0..3).for_each(|_| step(&mut session));
        let timeline = scene(&session).timeline;
        let chart = timeline.chart.as_ref().unwrap();
        let (_, have) = &chart.have[0];
        assert_eq!((chart.gauge.have, heights(have)), (replicas, expected.into()));
        assert_eq!(have[1].0, timeline.playhead);
    }
}

#[test]
fn a_stateful_sets_line_rises_with_its_pod_and_not_with_its_revision() {
    let mut session = after("kubectl apply -f statefulset.yaml");
    step_until(&mut session, |session| caption(session).contains("for 1 new pod"));
    let timeline = scene(&session).timeline;
    assert_eq!(heights(&timeline.chart.as_ref().unwrap().have[0].1), [0, FULL / 3]);
}
