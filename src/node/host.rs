//! A container, as a shell inside it sees it.

use super::{
    disk::Disk,
    images::ImageSpec,
    runtime::{ContainerRuntime, Place},
    sandbox::{Process, Purpose},
};
use crate::{
    api::{Json, Key, Millis, Service, Text, kind},
    sh::{self, Entry, FileError, Host, NetError, Response, Shell, Stream, Url},
};

const PATH: &str = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";
const MAX_EXEC_OUTPUT_BYTES: usize = 2 << 20;
/// For the scripts in images: `unsimulated WHAT` says that Setpoint lacks it.
const UNSIMULATED: &str = "unsimulated";

pub struct ContainerHost<'r, 'a> {
    pub runtime: &'r mut ContainerRuntime<'a>,
    place: &'r Place,
    /// That of the process, or of the one that started it with `&`.
    purpose: Purpose,
    pub is_job: bool,
    /// What it has printed to each stream, unless that goes to the container's log.
    pub printed: [String; 2],
    /// What it changes, it changes again and again.
    pub is_routine: bool,
    /// It has looked at the clock or the network, so it may go otherwise next time though no file has changed.
    pub is_volatile: bool,
}

impl<'r, 'a> ContainerHost<'r, 'a> {
    pub fn new(runtime: &'r mut ContainerRuntime<'a>, place: &'r Place, purpose: Purpose) -> Self {
        runtime.unpack_image(place);
        ContainerHost {
            runtime,
            place,
            purpose,
            printed: Default::default(),
            is_job: false,
            is_routine: false,
            is_volatile: false,
        }
    }

    /// `process` is the one that has just run, which is out of its container's list meanwhile.
    pub fn hand_over_output(self, process: &mut Process) {
        if !matches!(self.purpose, Purpose::Exec(_)) || self.printed.iter().all(String::is_empty) {
            return;
        }
        let others = self.runtime.run_mut(self.place).into_iter().flat_map(|run| &mut run.processes);
        if let Some(leader) =
            [process].into_iter().chain(others).find(|process| process.purpose == self.purpose)
        {
            leader.out.add(&self.printed[0], MAX_EXEC_OUTPUT_BYTES);
            leader.err.add(&self.printed[1], MAX_EXEC_OUTPUT_BYTES);
        }
    }

    /// Runs a program that it [provides](Host::provides). The error says what Setpoint lacks.
    pub fn call(&mut self, words: &[String], shell: &mut Shell) -> Result<(), String> {
        if words[0] == UNSIMULATED {
            return Err(format!("Setpoint does not simulate {}", words[1..].join(" ")));
        }
        let is_in_foreground = self.runtime.start_server(self.place, words, &shell.scope.directory)?;
        self.runtime.has_left_a_mark = true;
        if !is_in_foreground {
            shell.finish(0);
        }
        if let Some(server) = self.runtime.run_mut(self.place).and_then(|run| run.server.as_mut()) {
            server.is_in_background = !is_in_foreground || self.is_job || self.purpose != Purpose::Main;
        }
        Ok(())
    }

    fn image(&self) -> ImageSpec {
        self.runtime.machines.image(self.runtime.run(self.place).map_or("", |run| &run.image))
    }

    fn change(
        &mut self,
        path: &str,
        change: &dyn Fn(&mut Disk, &str, usize) -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        self.runtime.change_file(self.place, path, change)?;
        self.runtime.has_left_a_mark = true;
        self.runtime.note_changed_files(&self.place.pod, !self.is_routine);
        Ok(())
    }

    /// The variables that tell of the Services which were there before the container was.
    fn service_links(&self, started_at: Millis) -> Vec<(Text, Json)> {
        let (store, pod) = (self.runtime.store, &self.place.pod);
        let own = store.in_namespace(kind::SERVICE, pod.namespace()).filter(|_| pod.has_service_links());
        let api = store.get(&Key::new(kind::SERVICE, "default", "kubernetes"));
        let earlier = own.filter(|service| service.created() < started_at);
        api.into_iter().chain(earlier).flat_map(|service| Service::from(service).link_variables()).collect()
    }
}

impl Host for ContainerHost<'_, '_> {
    fn now(&mut self) -> Millis {
        self.is_volatile = true;
        self.runtime.now
    }

    fn environment(&self) -> Json {
        let Some(run) = self.runtime.run(self.place) else { return Json::Null };
        let usual = obj! {"PATH": PATH, "HOME": "/root", "HOSTNAME": self.place.pod.hostname()};
        usual.merged(self.image().env()).with_fields(self.service_links(run.started_at)).merged(&run.env)
    }

    fn print(&mut self, stream: Stream, text: &str) {
        match self.purpose {
            Purpose::Main | Purpose::Job => self.runtime.log(self.place, text),
            _ => self.printed[usize::from(stream == Stream::Err)] += text,
        }
    }

    fn provides(&self, program: &str) -> bool {
        program == UNSIMULATED || self.image().is_server(program)
    }

    fn would_have(&self, program: &str) -> bool {
        let image = self.image();
        !program.is_empty()
            && (image.is_stand_in()
                || !image.lacks(program) && (sh::has_program(program) || sh::lacks_program(program)))
    }

    fn has_jobs(&self) -> bool {
        let mut processes = self.runtime.run(self.place).into_iter().flat_map(|run| &run.processes);
        !self.is_job && processes.any(|process| process.parent == Some(self.purpose))
    }

    fn entry(&self, path: &str) -> Option<Entry> {
        self.runtime.with_disk(self.place, path, |disk, path| disk.entry(path))
    }

    fn read(&self, path: &str) -> Result<String, FileError> {
        self.runtime.read_file(self.place, path)
    }

    fn list(&self, directory: &str) -> Vec<String> {
        self.runtime.with_disk(self.place, directory, |disk, path| disk.list(path))
    }

    fn write(&mut self, path: &str, text: &str, appends: bool) -> Result<(), FileError> {
        self.change(path, &|disk, path, room| disk.write(path, text, appends, room))
    }

    fn make_directory(&mut self, path: &str) -> Result<(), FileError> {
        self.change(path, &|disk, path, room| disk.make_directory(path, room))
    }

    fn remove(&mut self, path: &str) -> Result<(), FileError> {
        self.change(path, &|disk, path, _| disk.remove(path))
    }

    fn look_up(&mut self, name: &str) -> Result<(String, Vec<String>), NetError> {
        self.is_volatile = true;
        self.runtime.look_up(name, Some(&self.place.pod))
    }

    fn request(&mut self, url: &Url) -> Result<Response, NetError> {
        (self.is_volatile, self.runtime.has_left_a_mark) = (true, true);
        self.runtime.request(url, Some(&self.place.pod))
    }
}
