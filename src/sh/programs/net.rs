//! `wget`, `curl`, `nc` and `nslookup`. They reach only what is inside the simulation.

use super::{call::Call, clock};
use crate::{
    api::{Millis, time::SECOND},
    sh::{
        flow::{Blocker, Flow, Stop, complain, lacks},
        host::{NetError, Url},
    },
};

/// Linux gives up on a connection after six retries, which take this long.
const CONNECT_TIMEOUT: Millis = 130 * SECOND;
const DNS_SERVER: &str = "10.96.0.10";

fn url(operands: &[&str]) -> Flow<Url> {
    match operands {
        [] => complain("no URL is given".into()),
        [text] if text.starts_with("https://") => lacks("HTTPS"),
        [text] => Url::parse(text).ok_or_else(|| Stop::Complaint(format!("bad address '{text}'"))),
        _ => lacks("several URLs in one command"),
    }
}

fn outside<T>(host: &str) -> Flow<T> {
    lacks(&format!("the network outside the cluster, so {host} cannot be reached"))
}

/// Waits for an answer that never comes, and then fails.
fn time_out(call: &mut Call, timeout: Option<&str>, complaint: String, status: i32) -> Flow {
    let patience = timeout.map(clock::span).transpose()?.unwrap_or(CONNECT_TIMEOUT).clamp(1, CONNECT_TIMEOUT);
    Err(Stop::Blocks(Blocker::Until(call.host.now() + patience, complaint, status)))
}

/// Ends once the server has had its time. So a loop of requests keeps one CPU busy, and no more.
fn end_after(call: &mut Call, takes: Millis, status: i32) -> Flow {
    if takes == 0 {
        return Ok(status);
    }
    Err(Stop::Blocks(Blocker::Until(call.host.now() + takes, String::new(), status)))
}

pub fn wget(call: &mut Call, words: &[&str]) -> Flow {
    let known = "q|quiet O|output-document= T|timeout= t|tries= S|server-response spider header=";
    let options = call.options(known, words)?;
    let (url, is_quiet) = (url(&options.operands)?, options.has("q"));
    let result = call.host.request(&url);
    if let Ok(address) | Err(NetError::Refused(address) | NetError::NoAnswer(address)) =
        result.as_ref().map(|r| &r.address)
        && !is_quiet
    {
        let port = if url.port == 80 { String::new() } else { format!(":{}", url.port) };
        call.err += &format!("Connecting to {}{port} ({address}:{})\n", url.host, url.port);
    }
    let response = match result {
        Ok(response) => response,
        Err(NetError::UnknownHost) => return complain(format!("bad address '{}'", url.host)),
        Err(NetError::Refused(address)) => {
            return complain(format!("can't connect to remote host ({address}): Connection refused"));
        }
        Err(NetError::NoAnswer(_)) => {
            return time_out(call, options.value("T"), "wget: download timed out\n".into(), 1);
        }
        Err(NetError::NotHttp) => return complain("error getting response".into()),
        Err(NetError::Outside) => return outside(&url.host),
    };
    if options.has("S") {
        call.err += &format!("  HTTP/1.1 {}\n", response.status_text());
    }
    if response.status >= 400 {
        return complain(format!("server returned error: HTTP/1.1 {}", response.status_text()));
    }
    let own_name = url.path.rsplit('/').next().filter(|name| !name.is_empty()).unwrap_or("index.html");
    let path = options.value("O").unwrap_or(own_name);
    let progress = format!("{path:20} 100% |{}| {:5}  0:00:00 ETA", "*".repeat(32), response.body.len());
    let report = if options.has("spider") {
        "remote file exists\n".to_owned()
    } else if path == "-" {
        call.out = response.body;
        format!("writing to stdout\n{progress}\nwritten to stdout\n")
    } else {
        call.write_file(path, &response.body, false)
            .or_else(|why| complain(format!("can't open '{path}': {why}")))?;
        format!("saving to '{path}'\n{progress}\n'{path}' saved\n")
    };
    call.err += if is_quiet { "" } else { &report };
    end_after(call, response.takes, 0)
}

pub fn curl(call: &mut Call, words: &[&str]) -> Flow {
    let known = "s|silent S|show-error f|fail i|include I|head L|location k|insecure o|output= w|write-out= \
        m|max-time|connect-timeout= H|header=";
    let options = call.options(known, words)?;
    let url = url(&options.operands)?;
    let Url { host, port, .. } = &url;
    let complaint = |status: i32, problem: String| match options.has("s") && !options.has("S") {
        true => (String::new(), status),
        false => (format!("curl: ({status}) {problem}\n"), status),
    };
    let result = call.host.request(&url);
    let (code, takes) = result.as_ref().map_or((0, 0), |response| (response.status, response.takes));
    let (problem, status) = match result {
        Ok(_) if code >= 400 && options.has("f") => {
            complaint(22, format!("The requested URL returned error: {code}"))
        }
        Ok(response) => {
            let head =
                format!("HTTP/1.1 {}\nContent-Length: {}\n\n", response.status_text(), response.body.len());
            let text = match () {
                _ if options.has("I") => head,
                _ if options.has("i") => head + response.body.as_str(),
                _ => response.body,
            };
            match options.value("o") {
                Some(path) => {
                    call.write_file(path, &text, false).or_else(|why| complain(format!("{path}: {why}")))?
                }
                None => call.out = text,
            }
            (String::new(), 0)
        }
        Err(NetError::UnknownHost) => complaint(6, format!("Could not resolve host: {host}")),
        Err(NetError::Refused(_)) => {
            complaint(7, format!("Failed to connect to {host} port {port}: Connection refused"))
        }
        Err(NetError::NoAnswer(_)) => {
            complaint(28, format!("Failed to connect to {host} port {port}: Connection timed out"))
        }
        Err(NetError::NotHttp) => complaint(52, "Empty reply from server".into()),
        Err(NetError::Outside) => return outside(host),
    };
    let written = options.value("w").unwrap_or_default().replace("%{http_code}", &format!("{code:03}"));
    if written.contains("%{") {
        return lacks("variables of curl -w other than %{http_code}");
    }
    call.out += &written.replace("\\n", "\n");
    if status == 28 {
        return time_out(call, options.value("m"), problem, status);
    }
    call.err = problem;
    end_after(call, takes, status)
}

/// Only `nc -z`, which asks whether anything listens.
pub fn nc(call: &mut Call, words: &[&str]) -> Flow {
    let options = call.options("z v w=", words)?;
    let ([host, port], true) = (&options.operands[..], options.has("z")) else {
        return lacks("nc without -z HOST PORT");
    };
    match call.host.request(&url(&[&format!("{host}:{port}")])?) {
        Ok(_) | Err(NetError::NotHttp) => Ok(0),
        Err(NetError::Refused(_)) => Ok(1),
        Err(NetError::UnknownHost) => complain(format!("bad address '{host}'")),
        Err(NetError::NoAnswer(_)) => time_out(call, options.value("w"), String::new(), 1),
        Err(NetError::Outside) => outside(host),
    }
}

pub fn nslookup(call: &mut Call, words: &[&str]) -> Flow {
    let [name] = call.options("", words)?.operands[..] else {
        return lacks("nslookup with anything but one name");
    };
    let found = call.host.look_up(name);
    if found == Err(NetError::Outside) {
        return outside(name);
    }
    call.line(&format!("Server:\t\t{DNS_SERVER}\nAddress:\t{DNS_SERVER}:53\n"));
    let Ok((full_name, addresses)) = found else {
        call.line(&format!("** server can't find {name}: NXDOMAIN\n"));
        return Ok(1);
    };
    addresses.iter().for_each(|address| call.line(&format!("Name:\t{full_name}\nAddress: {address}")));
    call.line("");
    Ok(0)
}
