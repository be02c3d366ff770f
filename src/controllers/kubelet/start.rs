//! What stands between a container and its start: its back-off, its image and its variables.

use super::{status, sync::Syncer};
use crate::{
    api::{
        ContainerSpec, Image, Millis, Text,
        time::{self, MINUTE, SECOND},
    },
    node::{Container, Hold, NOT_SIMULATED, Order, STEP},
};

const FIRST_DELAY: Millis = 10 * SECOND;
const LONGEST_DELAY: Millis = 5 * MINUTE;
/// A real kubelet pulls a missing image for ever. No registry changes here, so the third try is the last,
/// and a pod that is stuck costs nothing after it.
const LAST_PULL_DELAY: Millis = 20 * SECOND;
const FORGIVEN_AFTER: Millis = 10 * MINUTE;

/// 10 s, doubling up to 5 minutes.
fn longer(delay: Millis) -> Millis {
    (delay * 2).clamp(FIRST_DELAY, LONGEST_DELAY)
}

impl Syncer<'_> {
    /// `turn` is when it may start for the first time.
    pub fn start_when_due(&mut self, index: usize, spec: ContainerSpec, container: &Container, turn: Millis) {
        let (name, now) = (self.pod.name(), self.view.now);
        let Some((run, exit)) = container.run.as_ref().zip(container.exit()) else {
            if now < turn {
                return self.wait(turn, msg!("wait.start", pod = name));
            }
            return self.start(index, spec, container, 0);
        };
        let has_new_image = run.image != spec.image();
        if status::is_done(self.pod, spec, container) || exit.reason == NOT_SIMULATED && !has_new_image {
            return;
        }
        // The first restart is prompt, and so is that of a container which ran long enough to be forgiven.
        let is_forgiven = has_new_image || exit.at - run.started_at >= FORGIVEN_AFTER;
        let delay = if is_forgiven { 0 } else { container.back_off };
        if now >= exit.at + delay.max(STEP) {
            self.start(index, spec, container, longer(delay));
        } else if now < exit.at + STEP {
            self.wait(exit.at + STEP, msg!("wait.start", pod = name));
        } else {
            self.wait(exit.at + delay, msg!("wait.restart", pod = name));
            self.back_off(index, spec, container, delay);
        }
    }

    fn back_off(&mut self, index: usize, spec: ContainerSpec, container: &Container, delay: Millis) {
        let (pod, name) = (status::full_name(self.pod), spec.name());
        // Go always prints the seconds.
        let span = time::duration(delay) + if delay % MINUTE == 0 { "0s" } else { "" };
        let message = format!("back-off {span} restarting failed container={name} pod={pod}");
        let hold = Hold { reason: Text::Fixed("CrashLoopBackOff"), message: message.into(), pull: None };
        if container.hold.as_deref() != Some(&hold) {
            self.warn(spec, "BackOff", &format!("Back-off restarting failed container {name} in pod {pod}"));
            let says = msg!("did.back-off", name = self.pod.name(), delay = time::duration(delay));
            self.order(Order::Hold(index, hold), msg!("kubelet.keeps-ending", container = name), says);
        }
    }

    /// `back_off` is how long it will wait if this run ends too.
    fn start(&mut self, index: usize, spec: ContainerSpec, container: &Container, back_off: Millis) {
        let (image, name) = (spec.image(), spec.name());
        let is_present = self.view.machines.has_pulled(self.pod.node(), &image);
        let pulls = spec.pull_policy() == "Always" || !is_present;
        if !Image::is_well_formed(&image) {
            let why = format!(
                "Failed to apply default image tag \"{image}\": couldn't parse image name \"{image}\": invalid reference format"
            );
            return self.refuse(index, container, "InvalidImageName", &why, "InspectFailed");
        } else if pulls && spec.pull_policy() == "Never" {
            let why = format!("Container image \"{image}\" is not present with pull policy of Never");
            return self.refuse(index, container, "ErrImageNeverPull", &why, "ErrImageNeverPull");
        } else if pulls && !self.view.machines.image(&image).is_published(Image::parse(&image).tag) {
            return self.fail_to_pull(index, spec, container);
        }
        if self.pod.forbids_root_in(spec) && !self.view.machines.image(&image).is_stand_in() {
            let pod = status::full_name(self.pod);
            let why = format!(
                "container has runAsNonRoot and image will run as root (pod: \"{pod}\", container: {name})"
            );
            return self.refuse(index, container, "CreateContainerConfigError", &why, "");
        }
        let env = match self.read(|reader| reader.env(spec)) {
            Ok(env) => env,
            Err(why) => return self.refuse(index, container, "CreateContainerConfigError", &why, ""),
        };
        if pulls {
            self.note(spec, "Pulling", &format!("Pulling image \"{image}\""));
            self.note(
                spec,
                "Pulled",
                &format!("Successfully pulled image \"{image}\" in 1s (1s including waiting)."),
            );
        } else {
            self.note(spec, "Pulled", &format!("Container image \"{image}\" already present on machine"));
        }
        self.note(spec, "Created", &format!("Created container: {name}"));

        let pod = self.pod.name();
        let (verdict, says) = match container.exit() {
            Some(exit) => {
                let policy = self.pod.restart_policy_of(spec);
                (
                    msg!("kubelet.ended", container = name, code = exit.code, policy = policy),
                    msg!("did.restart", name = pod),
                )
            }
            None => (
                msg!("kubelet.not-running", container = name),
                msg!("did.start", name = pod, container = name),
            ),
        };
        self.order(Order::Start { container: index, env, back_off }, verdict, says);
        if spec.is_sidecar() {
            self.wait(self.view.now + STEP, msg!("wait.start", pod = pod));
        }
    }

    /// Holds the container until its pod, or an object that it reads, changes. `event` is the reason of an Event
    /// that comes before the general one.
    fn refuse(
        &mut self,
        index: usize,
        container: &Container,
        reason: &'static str,
        why: &str,
        event: &'static str,
    ) {
        let (spec, hold) = (
            self.pod.container_at(index),
            Hold { reason: Text::Fixed(reason), message: why.into(), pull: None },
        );
        if container.hold.as_deref() == Some(&hold) {
            return;
        }
        if !event.is_empty() {
            self.warn(spec, event, why);
        }
        self.warn(spec, "Failed", &format!("Error: {}", if event.is_empty() { why } else { reason }));
        self.hold(index, hold);
    }

    fn hold(&mut self, index: usize, hold: Hold) {
        let verdict = msg!("kubelet.cannot", why = hold.message);
        let says = msg!("did.hold", name = self.pod.name(), reason = hold.reason);
        self.order(Order::Hold(index, hold), verdict, says);
    }

    /// A pull that fails is `ErrImagePull` for a moment, and then `ImagePullBackOff` until the next.
    fn fail_to_pull(&mut self, index: usize, spec: ContainerSpec, container: &Container) {
        let (image, name, now) = (spec.image(), self.pod.name(), self.view.now);
        let full = Image::parse(&image).in_full();
        let error = format!(
            "rpc error: code = NotFound desc = failed to pull and unpack image \"{full}\": failed to resolve reference \
            \"{full}\": {full}: not found"
        );
        let hold = container.hold.as_deref().cloned().unwrap_or_default();
        match hold.pull.clone().filter(|(tried, ..)| *tried == image) {
            Some((_, at, _)) if now < at + STEP => self.wait(at + STEP, msg!("wait.start", pod = name)),
            Some((_, at, delay)) if now < at + delay || delay > LAST_PULL_DELAY => {
                if delay <= LAST_PULL_DELAY {
                    self.wait(at + delay, msg!("wait.pull", pod = name));
                }
                if hold.reason != "ImagePullBackOff" {
                    let message = format!("Back-off pulling image \"{image}\"");
                    self.note(spec, "BackOff", &message);
                    self.warn(spec, "Failed", "Error: ImagePullBackOff");
                    let message = format!("{message}: ErrImagePull: {error}").into();
                    self.hold(index, Hold { reason: Text::Fixed("ImagePullBackOff"), message, ..hold });
                }
            }
            earlier => {
                self.note(spec, "Pulling", &format!("Pulling image \"{image}\""));
                self.warn(spec, "Failed", &format!("Failed to pull image \"{image}\": {error}"));
                self.warn(spec, "Failed", "Error: ErrImagePull");
                self.wait(now + STEP, msg!("wait.start", pod = name));
                let pull = Some((image.clone(), now, longer(earlier.map_or(0, |(.., delay)| delay))));
                let hold = Hold { reason: Text::Fixed("ErrImagePull"), message: error.into(), pull };
                let says = msg!("did.pull-failed", name = name, image = image);
                self.order(
                    Order::Hold(index, hold),
                    msg!("kubelet.not-running", container = spec.name()),
                    says,
                );
            }
        }
    }
}
