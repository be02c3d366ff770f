//! Running a command on a copy of the cluster, to see what would come of it.

use super::Session;
use crate::{
    cluster::Cluster,
    command::{Context, Output, Progress, Stream},
    sh::{self, Dialect},
    shell,
};

pub struct Rehearsal {
    /// As the command would leave it.
    pub cluster: Cluster,
    pub out: Output,
    /// It could not run, since something has yet to be fetched.
    pub lacks_asset: bool,
}

impl Session {
    pub(super) fn rehearse(&self, run: &dyn Fn(&mut Context) -> Progress) -> Rehearsal {
        let (mut cluster, mut out) = (self.cluster().clone(), Output::default());
        let files = &self.workspace.with_input(None);
        let progress = run(&mut Context { cluster: &mut cluster, files, out: &mut out });
        Rehearsal { cluster, out, lacks_asset: matches!(progress, Progress::Needs(_)) }
    }

    /// What one kubectl command would print, or the error that it would fail with. Nothing changes.
    pub fn try_out(&self, command: &str) -> Result<String, String> {
        let out = self.output_of(command).ok_or_else(|| format!("cannot make sense of: {command}"))?;
        if out.failed { Err(out.text(Stream::Err).trim().to_owned()) } else { Ok(out.text(Stream::Out)) }
    }

    /// What one kubectl command would print, whether or not it fails. Nothing changes.
    pub fn ask(&self, command: &str) -> String {
        self.output_of(command).map(|out| out.text(Stream::Out)).unwrap_or_default()
    }

    fn output_of(&self, command: &str) -> Option<Output> {
        let words = &sh::parse(command, Dialect::Typed).ok()?.first_words()?;
        Some(self.rehearse(&|context| shell::run(context, words)).out)
    }
}
