//! The server in a container: how it starts, what it answers, and how it turns unhealthy.

use super::{
    machines::Machines,
    runtime::{ContainerRuntime, Place},
    sandbox::{Run, Server},
};
use crate::{
    api::{Pod, time},
    sh::{Entry, NetError, Response},
};

/// Requests that come together are logged as this many lines, and then counted.
const MAX_LINES_AT_ONCE: u64 = 5;

/// What became of some requests that were all alike.
pub struct Served {
    /// The answer to the first.
    pub response: Response,
    pub failed: u64,
}

impl Machines {
    /// The container that takes connections on this port.
    pub(super) fn listener(&self, pod: &Pod, port: u16) -> Result<(usize, &Run), NetError> {
        let address = || pod.ip().to_owned();
        let sandbox = self.sandbox(pod.key()).ok_or_else(|| NetError::NoAnswer(address()))?;
        let listens = |server: &Server| {
            server.opens_at.is_none() && port != 0 && server.port.is_none_or(|own| own == port)
        };
        let listeners = sandbox.running().filter(|(_, run)| run.server.as_ref().is_some_and(listens));
        // A server that takes every port gives way to one that has this very port.
        let chosen =
            listeners.min_by_key(|(_, run)| run.server.as_ref().is_some_and(|server| server.port.is_none()));
        chosen.ok_or_else(|| NetError::Refused(address()))
    }
}

impl ContainerRuntime<'_> {
    /// Says whether it stays in the foreground. The error says what Setpoint lacks.
    pub(super) fn start_server(
        &mut self,
        place: &Place,
        words: &[String],
        directory: &str,
    ) -> Result<bool, String> {
        let Some(image) = self.run(place).map(|run| self.machines.image(&run.image)) else {
            return Ok(false);
        };
        let has = |flag: &str| words.iter().any(|word| word.starts_with(flag));
        let value_of =
            |flags: &[&str]| words.windows(2).find(|pair| flags.contains(&&*pair[0])).map(|pair| &pair[1]);
        let is_in_foreground = match &*words[0] {
            "nginx" if has("-s") || has("-v") || has("-V") || has("-t") || has("-T") || has("-c") => {
                return Err(format!("Setpoint does not simulate {}", words.join(" ")));
            }
            "nginx" => has("daemon off"),
            "httpd" => has("-f") || has("-vf"),
            _ => true,
        };
        let root = value_of(&["-h"]).filter(|_| words[0] == "httpd").map_or(image.root(), String::as_str);
        let server = Server {
            port: value_of(&["-p", "--port"]).and_then(|port| port.parse().ok()).or(image.port()),
            root: if root == "." { directory } else { root }.into(),
            opens_at: Some(self.now + image.starts_in()).filter(|at| *at > self.now),
            fails_at: image.fails_after().map(|span| self.now + span),
            requests_left: image.fails_after_requests(),
            ..Server::default()
        };
        let settings = image.ignored_settings();
        if !settings.is_empty() && place.spec().mounts().any(|mount| mount.path().starts_with(settings)) {
            self.log(place, &format!("(Setpoint does not simulate the settings in {settings}.)\n"));
        }
        if place.spec().mounts().any(|mount| !mount.sub_path().is_empty()) {
            self.unpack_image(place);
        }
        self.run_mut(place).into_iter().for_each(|run| run.server = Some(server.clone()));
        self.doubt_probes(place, true);
        Ok(is_in_foreground)
    }

    pub(super) fn ring_server_timers(&mut self, place: &Place) {
        let now = self.now;
        let Some(server) = self.run_mut(place).and_then(|run| run.server.as_mut()) else { return };
        let (opens, fails) =
            (server.opens_at.take_if(|at| *at <= now), server.fails_at.take_if(|at| *at <= now));
        if opens.is_some() {
            self.log(place, "ready for connections\n");
            self.doubt_probes(place, true);
        }
        if fails.is_some() {
            self.turn_unhealthy(place);
        }
    }

    pub(super) fn turn_unhealthy(&mut self, place: &Place) {
        let Some(run) = self.run_mut(place) else { return };
        run.is_unhealthy = true;
        run.server.iter_mut().for_each(|server| (server.requests_left, server.fails_at) = (None, None));
        self.doubt_probes(place, true);
    }

    /// What the container would answer now. Nothing changes.
    pub(super) fn response(&self, place: &Place, path: &str) -> Result<Response, NetError> {
        let run = self.run(place).ok_or(NetError::NotHttp)?;
        let (image, root) =
            (self.machines.image(&run.image), run.server.as_ref().map_or("", |server| &server.root));
        let (status, body) = match () {
            _ if !image.speaks_http() => return Err(NetError::NotHttp),
            _ if run.is_unhealthy || run.server.as_ref().is_some_and(|it| it.requests_left == Some(0)) => {
                (500, None)
            }
            _ if run.tag() == "unready" => (503, None),
            _ if root.is_empty() => (200, Some(image.answer(place.pod.hostname(), run.tag()))),
            _ => {
                let asked =
                    format!("{}{}", root.trim_end_matches('/'), path.split('?').next().unwrap_or_default());
                let asked = asked.trim_end_matches('/');
                let is_directory =
                    self.with_disk(place, asked, |disk, path| disk.entry(path)) == Some(Entry::Directory);
                let file = self.read_file(
                    place,
                    &if is_directory { format!("{asked}/index.html") } else { asked.to_owned() },
                );
                (
                    if file.is_ok() {
                        200
                    } else if is_directory {
                        403
                    } else {
                        404
                    },
                    file.ok(),
                )
            }
        };
        let mut response = Response {
            status,
            body: String::new(),
            address: place.pod.ip().to_owned(),
            takes: image.takes(),
        };
        response.body = body.unwrap_or_else(|| response.status_text() + "\n");
        Ok(response)
    }

    /// Delivers one request of a program. Those of `sim load` are known from their rate, and need no counting.
    pub(super) fn answer_program(
        &mut self,
        pod: &Pod,
        port: u16,
        path: &str,
        client: &str,
    ) -> Result<Served, NetError> {
        let (place, now) =
            (Place { pod: pod.clone(), index: self.machines.listener(pod, port)?.0 }, self.now);
        self.run_mut(&place)
            .into_iter()
            .flat_map(|run| &mut run.server)
            .for_each(|server| server.hits.count_one(now));
        self.answer(pod, port, path, 1, Some(client))
    }

    /// Delivers `count` requests. Those of a probe have no client, and are not logged.
    pub(super) fn answer(
        &mut self,
        pod: &Pod,
        port: u16,
        path: &str,
        count: u64,
        client: Option<&str>,
    ) -> Result<Served, NetError> {
        let (index, run) = self.machines.listener(pod, port)?;
        let (left, is_logged) = (
            run.server.as_ref().and_then(|it| it.requests_left),
            self.machines.image(&run.image).logs_requests(),
        );
        let place = Place { pod: pod.clone(), index };
        let response = self.response(&place, path)?;
        let in_health = count.min(left.unwrap_or(count));
        match left {
            Some(left) if left <= count => self.turn_unhealthy(&place),
            Some(left) => {
                let servers = self.run_mut(&place).into_iter().flat_map(|run| &mut run.server);
                servers.for_each(|server| server.requests_left = Some(left - count));
            }
            None => {}
        }
        for (status, count) in [(response.status, in_health), (500, count - in_health)] {
            if let Some(client) = client.filter(|_| is_logged && count > 0) {
                let line = format!(
                    "{client} - - [{}] \"GET {path} HTTP/1.1\" {status}\n",
                    time::stamp(self.now).str()
                );
                let more = count.saturating_sub(MAX_LINES_AT_ONCE);
                let summary = if more > 0 { format!("(and {more} more like that)\n") } else { String::new() };
                self.log(&place, &(line.repeat((count - more) as usize) + summary.as_str()));
            }
        }
        Ok(Served { failed: if response.status >= 400 { count } else { count - in_health }, response })
    }
}
