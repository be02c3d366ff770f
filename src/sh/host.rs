//! What a shell needs of the world that it runs in.

use serde::{Deserialize, Serialize};

use crate::api::{Json, Millis};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stream {
    Out,
    Err,
}

/// What is at a path.
#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    File,
    Directory,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum FileError {
    #[error("No such file or directory")]
    Missing,
    #[error("Is a directory")]
    IsDirectory,
    #[error("Read-only file system")]
    ReadOnly,
    /// One of Setpoint's own limits.
    #[error("{0}")]
    Refused(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum NetError {
    UnknownHost,
    /// With the address that the name stood for.
    Refused(String),
    /// Nothing comes back at all, as from a machine that is off.
    NoAnswer(String),
    /// Something listens there, but it does not speak HTTP.
    NotHttp,
    /// The address is outside the simulation.
    Outside,
}

pub struct Url {
    pub host: String,
    pub port: u16,
    pub path: String,
}

impl Url {
    /// The scheme may be left out.
    pub fn parse(text: &str) -> Option<Url> {
        let rest = text.strip_prefix("http://").unwrap_or(text);
        let (authority, path) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
        let (host, port) = authority.split_once(':').unwrap_or((authority, "80"));
        let path = if path.starts_with('/') { path.to_owned() } else { format!("/{path}") };
        (!host.is_empty()).then_some(Url { host: host.to_ascii_lowercase(), port: port.parse().ok()?, path })
    }
}

pub struct Response {
    pub status: u16,
    pub body: String,
    /// The address that was asked.
    pub address: String,
    /// How long the server worked on it.
    pub takes: Millis,
}

impl Response {
    /// As in `404 Not Found`.
    pub fn status_text(&self) -> String {
        let reason = match self.status {
            200 => "OK",
            403 => "Forbidden",
            404 => "Not Found",
            500 => "Internal Server Error",
            503 => "Service Unavailable",
            _ => "",
        };
        format!("{} {reason}", self.status)
    }
}

pub trait Host {
    fn now(&mut self) -> Millis;

    /// The variables that a new process finds set.
    fn environment(&self) -> Json;

    /// Output that the script sends nowhere else.
    fn print(&mut self, stream: Stream, text: &str);

    /// Whether it runs this program itself, when [`State::Calls`](super::State::Calls) asks it to.
    fn provides(&self, program: &str) -> bool;

    /// Whether a program that nobody here can run would be there in real life.
    fn would_have(&self, program: &str) -> bool;

    /// Whether commands that were started with `&` are still running.
    fn has_jobs(&self) -> bool;

    fn entry(&self, path: &str) -> Option<Entry>;

    fn read(&self, path: &str) -> Result<String, FileError>;

    /// The names in a directory, sorted.
    fn list(&self, directory: &str) -> Vec<String>;

    fn write(&mut self, path: &str, text: &str, appends: bool) -> Result<(), FileError>;

    /// Gives a file a text that was made from the one it had, as `sed -i` does.
    fn edit(&mut self, path: &str, text: &str) -> Result<(), FileError> {
        self.write(path, text, false)
    }

    fn make_directory(&mut self, path: &str) -> Result<(), FileError>;

    /// A directory goes with all that is in it.
    fn remove(&mut self, path: &str) -> Result<(), FileError>;

    /// The full name, and its addresses.
    fn look_up(&mut self, name: &str) -> Result<(String, Vec<String>), NetError>;

    fn request(&mut self, url: &Url) -> Result<Response, NetError>;
}
