//! What the terminal's shell runs on: the editor's files, and the ports that lead into the cluster.

use super::Workspace;
use crate::{
    api::{Json, Millis},
    cluster::Cluster,
    command::{Forward, Output},
    sh::{self, Entry, FileError, Host, NetError, Response, Stream, Url},
};

pub struct Desk<'a> {
    pub workspace: &'a mut Workspace,
    /// A copy, which is kept if a request has changed it.
    pub cluster: Cluster,
    pub forwards: Vec<Forward>,
    pub has_jobs: bool,
    pub out: Output,
    /// The request that it has made, as a command.
    pub request: Option<String>,
}

fn no_folders<T>() -> Result<T, FileError> {
    Err(FileError::Refused("the editor's files are in no folder".into()))
}

impl Desk<'_> {
    fn check_room(&self, path: &str, text: &str) -> Result<(), FileError> {
        if self.entry(path) == Some(Entry::Directory) {
            return Err(FileError::IsDirectory);
        }
        self.workspace.check_room(path, text.len()).map_err(|why| FileError::Refused(why.to_string()))
    }
}

impl Host for Desk<'_> {
    fn now(&mut self) -> Millis {
        self.cluster.now()
    }

    fn environment(&self) -> Json {
        Json::Null
    }

    fn print(&mut self, stream: Stream, text: &str) {
        self.out.print(stream, text.to_owned());
    }

    /// It has kubectl and sim, the editor, and words of its own for a command that does not exist.
    fn provides(&self, program: &str) -> bool {
        matches!(program, "clear" | "nano" | "vi" | "vim")
            || !sh::has_program(program) && !sh::lacks_program(program)
    }

    fn would_have(&self, _program: &str) -> bool {
        true
    }

    fn has_jobs(&self) -> bool {
        self.has_jobs
    }

    fn entry(&self, path: &str) -> Option<Entry> {
        match path {
            "" | "." => Some(Entry::Directory),
            _ => self.workspace.text(path).map(|_| Entry::File),
        }
    }

    fn read(&self, path: &str) -> Result<String, FileError> {
        self.workspace.text(path).map(|text| text.to_string()).ok_or(FileError::Missing)
    }

    fn list(&self, directory: &str) -> Vec<String> {
        if self.entry(directory) == Some(Entry::Directory) { self.workspace.names() } else { Vec::new() }
    }

    fn write(&mut self, path: &str, text: &str, appends: bool) -> Result<(), FileError> {
        if appends {
            return self.edit(path, &[&self.workspace.text(path).unwrap_or_default(), text].concat());
        }
        self.check_room(path, text)?;
        self.workspace.write(path, text.into());
        Ok(())
    }

    fn edit(&mut self, path: &str, text: &str) -> Result<(), FileError> {
        self.check_room(path, text)?;
        self.workspace.amend(path, text.into());
        Ok(())
    }

    fn make_directory(&mut self, _path: &str) -> Result<(), FileError> {
        no_folders()
    }

    fn remove(&mut self, path: &str) -> Result<(), FileError> {
        match self.entry(path).ok_or(FileError::Missing)? {
            Entry::Directory => return no_folders(),
            Entry::File if self.workspace.has(path) => self.workspace.close(path),
            Entry::File => {
                return Err(FileError::Refused("it is an example, and not open in the editor".into()));
            }
        }
        Ok(())
    }

    fn look_up(&mut self, name: &str) -> Result<(String, Vec<String>), NetError> {
        self.cluster.inspect(|runtime| runtime.look_up(name, None))
    }

    fn request(&mut self, url: &Url) -> Result<Response, NetError> {
        let is_local = matches!(url.host.as_str(), "localhost" | "127.0.0.1");
        let forward = self.forwards.iter().find(|forward| is_local && forward.local_port == url.port);
        let mut cluster = self.cluster.clone();
        let response = cluster.intervene(|runtime| match forward {
            Some(forward) => runtime.forward(&forward.pod, forward.port, &url.path),
            None => runtime.request(url, None),
        });
        // A request that reached nothing has changed nothing, but for which endpoint the next one gets.
        if response.is_ok() || !is_local && response.as_ref().err() != Some(&NetError::UnknownHost) {
            self.cluster = cluster;
            self.request = Some(format!("curl {}:{}{}", url.host, url.port, url.path));
        }
        response
    }
}
