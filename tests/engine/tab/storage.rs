use super::{Visit, profile, visit};
use crate::tests::back;
use crate::{
    playground::slots::Storage,
    tab::{SlotState, Topic},
    tests::read,
};

fn keys_in(visit: &Visit, state: SlotState) -> Vec<String> {
    visit
        .tab
        .saved_work()
        .into_iter()
        .filter(|(_, other)| *other == state)
        .map(|(slot, _)| slot.key)
        .collect()
}

#[test]
fn work_is_saved_by_itself_and_persistence_is_asked_for() {
    let profile = profile();
    let mut first = Visit::new(&profile, "");
    first.run("kubectl get pods");
    assert!(first.tab.saved_work().is_empty() && !profile.is_persistent.get());
    first.scale(5);
    first.crash();
    assert_eq!(Visit::new(&profile, "").replicas(), 5);
    assert!(profile.is_persistent.get());
}

#[test]
fn a_large_cluster_is_saved_in_slices_while_the_tab_is_open() {
    let profile = profile();
    let mut first = Visit::new(&profile, "");
    first.session().submit("kubectl scale rc web --replicas=2000; sim settle");
    assert!(first.rest() > 50);
    first.crash();
    assert_eq!(crate::tests::pods(Visit::new(&profile, "").session()).len(), 2000);
}

#[test]
fn what_is_typed_during_a_slow_save_is_saved_after_it() {
    let mut visit = visit("");
    visit.session().run_to_end("kubectl scale rc web --replicas=100; sim settle");
    assert!(!visit.tab.save_some(&mut || false));
    visit.session().workspace.type_in("rc.yaml", "# late".into());
    let mut visit = visit.reload();
    assert_eq!(visit.session().workspace.text("rc.yaml").unwrap(), "# late");
}

#[test]
fn the_terminal_and_closed_files_outlive_a_reload_but_stay_out_of_links() {
    let mut visit = visit("");
    let session = visit.session();
    session.workspace.type_in("diary.yaml", "# mine".into());
    session.workspace.close("diary.yaml");
    for text in ["echo earlier", "cat <<EOF\nhalf typed"] {
        session.terminal.prompt.set_text(text.into());
        session.press_enter();
    }
    visit.run_until_idle();
    let mut visit = visit.reload();
    let session = visit.session();
    assert_eq!(session.terminal.prompt.text(), "cat <<EOF\nhalf typed\n");
    session.terminal.prompt.recall(1);
    assert_eq!((session.terminal.prompt.text(), session.workspace.set_aside().len()), ("echo earlier", 1));
    assert_eq!(crate::tests::printed_since(session, 0), "earlier\n");
    assert!(!session.save().write(usize::MAX).contains("diary"));
}

#[test]
fn making_room_saves_the_work_that_did_not_fit_and_a_second_filling_is_told_too() {
    let profile = profile();
    let mut visit = Visit::new(&profile, "");
    visit.run("kubectl scale rc web --replicas=40; sim settle");
    visit.tab.reset();
    visit.rest();
    profile.storage.quota.set(Some(profile.storage.used()));
    visit.run("kubectl scale rc web --replicas=9; sim settle");
    assert!(visit.notices().contains("storage is full") && visit.tab.has_work_at_risk());
    visit.tab.dismiss(Topic::Storage);
    visit.scale(10);
    assert_eq!(visit.notices(), "");

    visit.tab.delete_slot(&keys_in(&visit, SlotState::Closed)[0]);
    assert!(!visit.tab.has_work_at_risk());
    profile.storage.quota.set(Some(profile.storage.used()));
    visit.run("kubectl scale rc web --replicas=30; sim settle");
    assert!(visit.notices().contains("storage is full"));
    visit.crash();
    assert_eq!(Visit::new(&profile, "").replicas(), 10);
}

#[test]
fn work_that_was_left_while_the_storage_was_full_is_saved_once_there_is_room() {
    let profile = profile();
    profile.storage.quota.set(Some(0));
    let mut visit = Visit::new(&profile, "");
    for replicas in 4..10 {
        visit.scale(replicas);
        visit.follow("run=");
    }
    profile.storage.quota.set(None);
    visit.tab.note_storage_changed();
    assert_eq!((visit.tab.saved_work().len(), visit.notices().as_str()), (6, ""));
}

#[test]
fn with_the_storage_blocked_back_and_lessons_still_return_to_the_work() {
    let profile = profile();
    profile.storage.is_blocked.set(true);
    let mut visit = Visit::new(&profile, "");
    assert!(visit.notices().contains("storage is blocked"));
    visit.scale(5);
    visit.follow("lesson=thermostat");
    visit.tab.leave_lesson();
    assert_eq!(visit.replicas(), 5);
    visit.follow("empty");
    visit.go(-1);
    assert_eq!(visit.replicas(), 5);
}

#[test]
fn a_deleted_slot_keeps_its_row_and_can_be_put_back() {
    let mut visit = visit("");
    visit.scale(5);
    visit.tab.reset();
    visit.rest();
    let key = keys_in(&visit, SlotState::Closed).remove(0);
    visit.tab.delete_slot(&key);
    visit.tab.delete_slot(&keys_in(&visit, SlotState::OpenHere)[0]);
    let states: Vec<SlotState> = visit.tab.saved_work().into_iter().map(|(_, state)| state).collect();
    assert_eq!(states, [SlotState::OpenHere, SlotState::Deleted]);
    visit.tab.undo_deletion(&key);
    visit.tab.open_slot(&key);
    assert_eq!(visit.replicas(), 5);
}

#[test]
fn opening_resetting_and_coming_back_add_no_duplicates() {
    let profile = profile();
    let mut visit = Visit::new(&profile, "");
    visit.scale(5);
    for _ in 0..3 {
        for _ in 0..2 {
            visit.tab.reset();
            visit.rest();
        }
        visit.tab.open_slot(&keys_in(&visit, SlotState::Closed)[0]);
        visit.scale(6);
    }
    visit.close();
    let mut later = Visit::new(&profile, "");
    later.scale(7);
    let summaries: Vec<_> = later.tab.saved_work().into_iter().map(|(slot, _)| slot.summary).collect();
    let commands: Vec<&str> =
        summaries.iter().map(|summary| summary.last_command.as_deref().unwrap()).collect();
    assert_eq!(commands, ["kubectl scale rc web --replicas=7", "kubectl apply -f rc.yaml"]);
}

#[test]
fn another_tabs_slot_cannot_be_deleted_and_opens_as_a_copy() {
    let profile = profile();
    let mut first = Visit::new(&profile, "");
    first.scale(5);
    let mut second = Visit::new(&profile, "");
    let key = keys_in(&second, SlotState::OpenElsewhere).remove(0);
    second.tab.delete_slot(&key);
    assert!(profile.storage.get(&key).is_some());
    second.scale(1);
    first.tab.note_storage_changed();
    assert_eq!((first.reload().replicas(), second.reload().replicas()), (5, 1));
}

#[test]
fn a_copy_that_is_first_saved_during_a_reload_comes_back() {
    let profile = profile();
    let mut first = Visit::new(&profile, "");
    first.scale(5);
    let mut second = Visit::new(&profile, "");
    second.session().submit("kubectl scale rc web --replicas=1");
    second.run_until_idle();
    assert_eq!(second.reload().replicas(), 1);
}

#[test]
fn without_locks_a_tab_whose_slot_is_taken_or_deleted_saves_anew() {
    let profile = profile();
    profile.lacks_locks.set(true);
    let mut first = Visit::new(&profile, "");
    first.scale(5);
    let mut second = Visit::new(&profile, "");
    second.scale(1);
    first.tab.note_storage_changed();
    second.tab.delete_slot(&keys_in(&second, SlotState::Closed)[0]);
    first.tab.note_storage_changed();
    assert_eq!(first.tab.saved_work().len(), 2);
    assert_eq!((first.reload().replicas(), second.reload().replicas()), (5, 1));
}

#[test]
fn a_reload_while_rewound_opens_that_moment_and_keeps_the_later_work() {
    let mut visit = visit("");
    visit.scale(4);
    visit.scale(5);
    back(visit.session());
    let mut visit = visit.reload();
    assert!(visit.replicas() == 4 && visit.notices().contains("gone back to"));
    visit.rest();
    let mut visit = visit.reload();
    assert_eq!((visit.replicas(), visit.tab.saved_work().len()), (4, 2));
    visit.tab.open_slot(&keys_in(&visit, SlotState::Closed)[0]);
    assert_eq!(visit.replicas(), 5);
}

#[test]
fn a_slot_of_the_first_release_opens_and_is_listed() {
    let profile = profile();
    profile.storage.set("setpoint.save.1-1", &read("tests/formats/slot-1.txt")).unwrap();
    let mut visit = Visit::new(&profile, "");
    assert_eq!(visit.replicas(), 5);
    assert!(visit.session().workspace.text("rc.yaml").unwrap().contains("an unapplied edit"));
    assert_eq!(visit.tab.saved_work()[0].0.summary.objects, ["rc/web"]);
}

#[test]
fn a_second_apply_does_not_land_on_the_file_behind_an_edit_even_after_a_reload() {
    let mut visit = visit("");
    visit.run("kubectl edit rc web; sed -i 's/  replicas: 3/  replicas: 1/' rc-web.yaml");
    visit.run("kubectl label rc web meanwhile=yes");
    let mut visit = visit.reload();
    visit.tab.apply();
    visit.tab.apply();
    visit.rest();
    assert_eq!((visit.replicas(), visit.session().workspace.files().len()), (1, 1));
    visit.scale(2);
    visit.scale(4);
    visit.tab.apply();
    visit.rest();
    assert_eq!(visit.replicas(), 3);
}
