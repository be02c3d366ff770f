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

/// Programs that usual machines have and Setpoint lacks. Any other that it lacks is simply not found.
const REAL_PROGRAMS: &str = "sh ash dash bash apk apt apt-get awk basename bc busybox chown clear cmp command dd df diff \
    dig dirname dmesg du expr find free getent gunzip gzip hexdump host httpd id ifconfig ip jq kill killall less ln logger \
    md5sum mkfifo mktemp more mount nano netstat nl nohup nproc od openssl paste pgrep pidof ping pkill ps python \
    python3 readlink realpath rev rmdir route sha1sum sha256sum shuf ss stat strings su sync sysctl tac tar telnet time \
    timeout top tr traceroute uname unzip uptime usleep vi vim watch which whoami xargs xxd yes yq";

pub fn is_lacking(name: &str) -> bool {
    REAL_PROGRAMS.split_whitespace().any(|real| real == name)
}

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
