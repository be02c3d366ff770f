use super::{Visit, visit};
use crate::{api::Json, lesson::Move, tab::Messenger};

/// Sends the requests all at once, and returns all that the frame says until it is done with them.
fn talk(visit: &mut Visit, messenger: &mut Messenger, requests: &[&str]) -> Vec<Json> {
    requests.iter().for_each(|request| messenger.hear(Json::parse(request).unwrap()));
    let mut heard = Vec::new();
    loop {
        visit.run_until_idle();
        heard.extend(messenger.news(&mut visit.tab));
        if !messenger.carry_on(&mut visit.tab) {
            return heard;
        }
    }
}

fn kinds(messages: &[Json]) -> String {
    messages.iter().map(|message| message.get("setpoint").str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn only_a_frame_whose_link_asks_for_it_has_messages() {
    let origin = |fragment| visit(fragment).tab.message_origin();
    assert_eq!([origin("embed"), origin("messages")], [None, None]);
    assert_eq!(origin("embed&messages").as_deref(), Some("*"));
    assert_eq!(origin("embed&messages=https://example.org/").as_deref(), Some("https://example.org"));
}

#[test]
fn requests_are_carried_out_in_order_and_each_is_answered() {
    let (mut visit, mut messenger) = (visit("embed&messages"), Messenger::default());
    let scale = r#"{"setpoint":"run","id":7,"commands":"kubectl scale rc web --replicas=4"}"#;
    let heard = talk(&mut visit, &mut messenger, &[scale, r#"{"setpoint":"step"}"#, r#"{"for":"others"}"#]);
    assert_eq!(kinds(&heard), "ready stepped done stepped done");
    assert_eq!(
        heard[2].to_string(),
        r#"{"failed":false,"id":7,"output":"replicationcontroller/web scaled\n","request":"run","setpoint":"done"}"#
    );
    assert_eq!((heard[3].get("phase").str(), heard[3].get("object").str()), ("observe", "rc/web"));

    let requests = [
        r#"{"setpoint":"fly"}"#,
        r#"{"setpoint":"run"}"#,
        r#"{"setpoint":"run","commands":"kubectl get podz"}"#,
        r#"{"setpoint":"reset"}"#,
    ];
    let heard = talk(&mut visit, &mut messenger, &requests);
    assert_eq!(kinds(&heard), "error error done done");
    assert!(heard[2].get("failed").is_true() && visit.replicas() == 3);
}

#[test]
fn a_frame_tells_of_goals_and_of_the_end_of_its_lesson() {
    let (mut visit, mut messenger) = (visit("embed&messages&lesson=thermostat&part=4"), Messenger::default());
    let scale = r#"{"setpoint":"run","commands":"kubectl scale rc web --replicas=5"}"#;
    assert_eq!(kinds(&talk(&mut visit, &mut messenger, &[scale])), "ready stepped goal done");
    visit.make(Move::ShowMe);
    assert_eq!(kinds(&talk(&mut visit, &mut messenger, &[])), "stepped goal goal met finished");
}
