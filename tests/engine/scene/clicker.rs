use std::rc::Rc;

use crate::{
    lesson::{
        self, Attempt, Lesson, Move, Verdict,
        clicker::{Click, Clicker},
    },
    playground::{Pumped, Session},
    tests::read,
};

const MOST_PRESSES_FOR_A_PART: usize = 150;

fn begin(name: &str) -> (Attempt, Session) {
    let lesson = Lesson::parse(&read(&format!("assets/lessons/{name}.yaml"))).unwrap();
    let (mut attempt, mut session) = Attempt::begin(Rc::new(lesson), 0);
    catch_up(&mut attempt, &mut session);
    (attempt, session)
}

fn catch_up(attempt: &mut Attempt, session: &mut Session) {
    while attempt.pump(session, &mut || true) != Pumped::Idle {}
}

#[test]
fn forward_alone_finishes_every_lesson() {
    for (_, name) in lesson::course() {
        let (mut attempt, mut session) = begin(name);
        let (mut clicker, mut presses) = (Clicker::default(), 0);
        while let Click::Move(what) = clicker.forward(&attempt, &session) {
            presses += 1;
            if what == Move::Next {
                assert!(
                    matches!(attempt.verdict(), Some(Verdict::AsMeant { .. })),
                    "{name}, part {}",
                    attempt.index + 1
                );
                (clicker, presses) = (Clicker::default(), 0);
            }
            attempt.perform(&mut session, &what);
            catch_up(&mut attempt, &mut session);
            assert!(presses < MOST_PRESSES_FOR_A_PART, "{name}, part {}", attempt.index + 1);
        }
        assert!(attempt.is_finished());
    }
}

#[test]
fn back_goes_round_the_answers_and_forward_gives_one() {
    let (attempt, session) = begin("labels-decide");
    let choices = attempt.step().prediction.as_ref().unwrap().choices.len();
    let mut clicker = Clicker::default();
    (0..=choices).for_each(|_| assert_eq!(clicker.back(&attempt, &session), Click::Nothing));
    assert_eq!(clicker.forward(&attempt, &session), Click::Move(Move::Predict(1)));
}
