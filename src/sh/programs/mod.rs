//! The programs that tutorials type. They take busybox's flags, and complain in its words.

mod call;
mod clock;
mod files;
mod filters;
mod net;
pub mod pattern;
mod pi;
mod print;
mod test;
mod text;

pub use self::call::Call;
use super::flow::Flow;

type Program = fn(&mut Call, &[&str]) -> Flow;

pub fn exists(name: &str) -> bool {
    find(name).is_some()
}

pub fn find(name: &str) -> Option<Program> {
    Some(match name {
        "true" => |_, _| Ok(0),
        "false" => |_, _| Ok(1),
        "test" | "[" => test::test,
        "date" => clock::date,
        "sleep" => clock::sleep,
        "cat" => files::cat,
        "chmod" => files::chmod,
        "cp" | "mv" => files::copy,
        "ls" => files::ls,
        "mkdir" => files::mkdir,
        "rm" => files::rm,
        "tee" => files::tee,
        "touch" => files::touch,
        "curl" => net::curl,
        "nc" => net::nc,
        "nslookup" => net::nslookup,
        "wget" => net::wget,
        "perl" => pi::perl,
        "echo" => print::echo,
        "env" | "printenv" => print::env,
        "hostname" => print::hostname,
        "printf" => print::printf,
        "pwd" => print::pwd,
        "seq" => print::seq,
        "base64" => text::base64,
        "cut" => text::cut,
        "grep" | "egrep" => filters::grep,
        "head" | "tail" => text::ends,
        "sed" => filters::sed,
        "sort" => text::sort,
        "uniq" => text::uniq,
        "wc" => text::wc,
        _ => return None,
    })
}
