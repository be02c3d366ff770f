//! A container's files: its image's, its own, and the volumes that are mounted over them. And its log.

use super::{
    disk::Disk,
    machines::Machines,
    runtime::{ContainerRuntime, Place},
    sandbox::Run,
};
use crate::{
    api::{Key, Mount, PersistentVolume, Pod, Text, VolumeClaim, kind, location_of},
    sh::{Blocker, FileError},
};

const DIRECTORIES: [&str; 7] = ["/bin", "/dev", "/home", "/root", "/tmp", "/usr", "/var/log"];
/// Each write would otherwise cost as much as there are pods with the claim.
const MAX_SHARERS_TOLD: usize = 20;
/// What one volume or log may hold, and what those of all pods may.
const MAX_DISK_BYTES: (usize, usize) = (4 << 20, 64 << 20);
const MAX_LOG_BYTES: (usize, usize) = (64 << 10, 16 << 20);

impl Machines {
    /// What a run has printed, as far as it is kept. Its first line is not stored, since its image has it.
    pub fn log_of(&self, run: &Run) -> String {
        let image = self.image(&run.image);
        let first_line = match () {
            _ if !run.log.is_whole() => "(Setpoint keeps only the end of a long log.)\n".to_owned(),
            _ if image.is_stand_in() => format!(
                "(Setpoint does not know the image {}, so a stand-in runs in its place.)\n",
                run.image
            ),
            _ if run.server.is_some() && !image.greeting().is_empty() => format!("{}\n", image.greeting()),
            _ => String::new(),
        };
        first_line + run.log.since(0).as_str()
    }
}

impl ContainerRuntime<'_> {
    pub(super) fn log(&mut self, place: &Place, text: &str) {
        let room = self.share_of(MAX_LOG_BYTES.1, MAX_LOG_BYTES.0);
        self.run_mut(place).into_iter().for_each(|run| run.log.add(text, room));
    }

    /// Gives the container a layer of its own. One that only serves never needs it.
    pub(super) fn unpack_image(&mut self, place: &Place) {
        if self.run(place).is_some_and(|run| run.files.is_none()) {
            let files = self.fresh_layer(place);
            self.run_mut(place).into_iter().for_each(|run| run.files = Some(files.clone()));
        }
    }

    fn fresh_layer(&self, place: &Place) -> Disk {
        let (pod, mut disk) = (&place.pod, Disk::default());
        let (Some(sandbox), Some(run)) = (self.machines.sandbox(pod.key()), self.run(place)) else {
            return disk;
        };
        DIRECTORIES.iter().chain([&&*place.spec().working_directory()]).for_each(|path| disk.put(path, None));
        for (path, text) in self.machines.image(&run.image).files().entries() {
            disk.put(path, Some(text.str()));
        }
        let (name, namespace) = (pod.hostname(), pod.namespace());
        let search = format!("search {namespace}.svc.cluster.local svc.cluster.local cluster.local");
        disk.put("/etc/hostname", Some(&format!("{name}\n")));
        disk.put("/etc/hosts", Some(&format!("127.0.0.1\tlocalhost\n{}\t{name}\n", sandbox.ip)));
        disk.put("/etc/resolv.conf", Some(&format!("{search}\nnameserver 10.96.0.10\noptions ndots:5\n")));
        for mount in place.spec().mounts() {
            let copied = sandbox.volume(mount.volume()).filter(|_| is_copied(pod, mount));
            let file = copied.and_then(|volume| volume.read(&format!("/{}", mount.sub_path())).ok());
            disk.put(mount.path(), file.as_deref());
            if mount.is_of_token() {
                let files = [
                    ("namespace", namespace),
                    ("token", "not-a-real-token"),
                    ("ca.crt", "not-a-real-certificate"),
                ];
                files
                    .iter()
                    .for_each(|(name, text)| disk.put(&format!("{}/{name}", mount.path()), Some(text)));
            }
        }
        disk
    }

    /// The mount that a path is under, and the path within its volume.
    fn locate<'p>(place: &'p Place, path: &str) -> Option<(Mount<'p>, String)> {
        let is_over_it = |mount: &Mount| {
            path.strip_prefix(mount.path()).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        let mount = place.spec().mounts().filter(is_over_it).max_by_key(|mount| mount.path().len())?;
        let top = if mount.sub_path().is_empty() { String::new() } else { format!("/{}", mount.sub_path()) };
        Some((mount, top + &path[mount.path().len()..]))
    }

    pub(super) fn with_disk<T>(&self, place: &Place, path: &str, look: impl FnOnce(&Disk, &str) -> T) -> T {
        let mounted = Self::locate(place, path).filter(|(mount, _)| !is_copied(&place.pod, *mount));
        let Some((mount, inner)) = mounted else {
            let own = self.run(place).and_then(|run| run.files.clone());
            return look(&own.unwrap_or_else(|| self.fresh_layer(place)), path);
        };
        look(&self.mounted_disk(&place.pod, mount), &inner)
    }

    /// Where the files of a volume are, unless they are the pod's own and go with it.
    fn lasting_location(&self, pod: &Pod, mount: Mount) -> Option<Text> {
        let volume = pod.volume(mount.volume());
        let Some(name) = volume.claim_name() else { return location_of(volume.0, pod.node()) };
        let claim = VolumeClaim::from(self.store.get(&Key::new(kind::CLAIM, pod.namespace(), name))?);
        Some(PersistentVolume::from(self.store.get(&claim.volume()?)?).location(pod.node()))
    }

    fn mounted_disk(&self, pod: &Pod, mount: Mount) -> Disk {
        let lasting =
            self.lasting_location(pod, mount).and_then(|location| self.machines.disks.get(&location));
        with_sub_path(lasting.or_else(|| self.machines.sandbox(pod.key())?.volume(mount.volume())), mount)
    }

    pub(super) fn read_file(&self, place: &Place, path: &str) -> Result<String, FileError> {
        self.with_disk(place, path, |disk, path| disk.read(path))
    }

    /// `change` gets the disk that holds the path, the path there, and how many bytes the disk may have.
    pub(super) fn change_file(
        &mut self,
        place: &Place,
        path: &str,
        change: &dyn Fn(&mut Disk, &str, usize) -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        let room = self.share_of(MAX_DISK_BYTES.1, MAX_DISK_BYTES.0);
        match Self::locate(place, path) {
            Some((mount, _)) if mount.is_read_only() || place.pod.volume(mount.volume()).is_read_only() => {
                Err(FileError::ReadOnly)
            }
            Some((mount, inner)) => {
                let mut volume = self.mounted_disk(&place.pod, mount);
                if let Some(location) = self.lasting_location(&place.pod, mount) {
                    change(
                        &mut volume,
                        &inner,
                        room.min(MAX_DISK_BYTES.1 / self.machines.disks.size().max(1)),
                    )?;
                    self.machines.disks.insert_mut(location, volume);
                    return Ok(());
                }
                change(&mut volume, &inner, room)?;
                let sandbox = self.sandbox_mut(place.pod.key()).ok_or(FileError::Missing)?;
                sandbox.volumes.retain(|(name, _)| *name != mount.volume());
                sandbox.volumes.push((Text::from(mount.volume()), volume));
                Ok(())
            }
            None if place.spec().has_read_only_root() && !path.starts_with("/dev/") => {
                Err(FileError::ReadOnly)
            }
            None => change(
                self.run_mut(place).and_then(|run| run.files.as_mut()).ok_or(FileError::Missing)?,
                path,
                room,
            ),
        }
    }

    /// A probe may now go otherwise, and `tail -f` may have something to print.
    pub(super) fn note_changed_files(&mut self, pod: &Pod, is_news: bool) {
        let claims: Vec<Key> = pod.claims().collect();
        let sharers = claims
            .iter()
            .flat_map(|claim| self.store.users_of(claim))
            .filter(|other| other.key() != pod.key());
        let pods: Vec<Pod> = sharers.take(MAX_SHARERS_TOLD).chain([pod.clone()]).collect();
        for place in pods.iter().flat_map(|pod| self.places_in(pod)).collect::<Vec<Place>>() {
            self.doubt_probes(&place, is_news);
            self.wake_where(&place, |blocker| matches!(blocker, Blocker::Appends(..)));
        }
    }
}

/// What is mounted with a `subPath` from a ConfigMap or the like stays as it was when the container started.
pub(super) fn is_copied(pod: &Pod, mount: Mount) -> bool {
    mount.is_of_token() || !mount.sub_path().is_empty() && pod.volume(mount.volume()).is_projected()
}

/// A volume that nothing has written to is empty, but for the directory that a `subPath` makes.
fn with_sub_path(volume: Option<&Disk>, mount: Mount) -> Disk {
    let (mut volume, top) = (volume.cloned().unwrap_or_default(), format!("/{}", mount.sub_path()));
    if volume.entry(&top).is_none() {
        volume.put(&top, None);
    }
    volume
}
