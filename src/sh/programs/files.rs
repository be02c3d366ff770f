//! Programs that work on files and directories.

use super::call::Call;
use crate::sh::{
    flow::{Flow, complain, lacks},
    host::{Entry, FileError},
};

fn entry(call: &Call, path: &str) -> Option<Entry> {
    call.host.entry(&call.scope.resolve(path))
}

pub fn cat(call: &mut Call, words: &[&str]) -> Flow {
    let paths = call.options("", words)?.operands;
    call.out = call.read_all(&paths)?;
    Ok(0)
}

pub fn tee(call: &mut Call, words: &[&str]) -> Flow {
    let options = call.options("a", words)?;
    let text = call.read_input()?;
    for path in &options.operands {
        if let Err(why) = call.write_file(path, &text, options.has("a")) {
            call.warn(&format!("{path}: {why}"));
        }
    }
    call.out = text;
    Ok(0)
}

pub fn touch(call: &mut Call, words: &[&str]) -> Flow {
    for path in call.options("", words)?.operands {
        match call.write_file(path, "", true) {
            Ok(()) | Err(FileError::IsDirectory) => {}
            Err(why) => call.warn(&format!("{path}: {why}")),
        }
    }
    Ok(0)
}

/// Files have no modes here: any may be read, written and run.
pub fn chmod(call: &mut Call, words: &[&str]) -> Flow {
    for path in words.iter().filter(|word| **word != "-R").skip(1) {
        if entry(call, path).is_none() {
            call.warn(&format!("{path}: {}", FileError::Missing));
        }
    }
    Ok(0)
}

pub fn mkdir(call: &mut Call, words: &[&str]) -> Flow {
    let options = call.options("p|parents", words)?;
    for path in &options.operands {
        let whole = call.scope.resolve(path);
        let parents =
            whole.match_indices('/').skip(1).map(|(slash, _)| &whole[..slash]).filter(|_| options.has("p"));
        for directory in parents.chain([whole.as_str()]) {
            let made = match call.host.entry(directory) {
                Some(Entry::Directory) if options.has("p") => Ok(()),
                Some(_) => Err("File exists".to_owned()),
                None => call.host.make_directory(directory).map_err(|why| why.to_string()),
            };
            if let Err(why) = made {
                call.warn(&format!("can't create directory '{path}': {why}"));
                break;
            }
        }
    }
    Ok(0)
}

pub fn rm(call: &mut Call, words: &[&str]) -> Flow {
    let options = call.options("r|R|recursive f|force", words)?;
    for path in &options.operands {
        if entry(call, path) == Some(Entry::Directory) && !options.has("r") {
            call.warn(&format!("'{path}' is a directory"));
            continue;
        }
        match call.host.remove(&call.scope.resolve(path)) {
            Err(FileError::Missing) if options.has("f") => {}
            Err(why) => call.warn(&format!("can't remove '{path}': {why}")),
            Ok(()) => {}
        }
    }
    Ok(0)
}

/// `cp` and `mv`.
pub fn copy(call: &mut Call, words: &[&str]) -> Flow {
    let options = call.options("r|R|a f p L", words)?;
    let [sources @ .., target] = &options.operands[..] else { return complain("missing operand".into()) };
    let (moves, is_into_directory) = (call.name == "mv", entry(call, target) == Some(Entry::Directory));
    if sources.is_empty() {
        return complain(format!("missing destination after '{target}'"));
    }
    for source in sources {
        let name = source.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        let to = call.scope.resolve(&if is_into_directory {
            format!("{target}/{name}")
        } else {
            target.to_string()
        });
        let from = call.scope.resolve(source);
        match entry(call, source) {
            None => call.warn(&format!("can't stat '{source}': {}", FileError::Missing)),
            Some(Entry::Directory) if !moves && !options.has("r") => {
                call.warn(&format!("omitting directory '{source}'"))
            }
            Some(_) if format!("{to}/").starts_with(&format!("{}/", from.trim_end_matches('/'))) => {
                call.warn(&format!("can't copy '{source}' onto itself"));
            }
            Some(_) => {
                let copied = copy_tree(call, &from, &to);
                if let Err(why) = copied.and_then(|()| if moves { call.host.remove(&from) } else { Ok(()) }) {
                    call.warn(&format!("can't create '{to}': {why}"));
                }
            }
        }
    }
    Ok(0)
}

fn copy_tree(call: &mut Call, from: &str, to: &str) -> Result<(), FileError> {
    if call.host.entry(from) == Some(Entry::File) {
        let text = call.read_file(from)?;
        return call.host.write(to, &text, false);
    }
    if call.host.entry(to).is_none() {
        call.host.make_directory(to)?;
    }
    let names = call.host.list(from);
    names.iter().try_for_each(|name| copy_tree(call, &format!("{from}/{name}"), &format!("{to}/{name}")))
}

pub fn ls(call: &mut Call, words: &[&str]) -> Flow {
    let options = call.options("l a|A h 1", words)?;
    let paths = if options.operands.is_empty() { &["."][..] } else { &options.operands };
    if call.scope.is_terminal() && options.has("l") {
        return lacks("ls -l in the terminal");
    }
    for path in paths {
        let (directory, mut names) = match entry(call, path) {
            None => {
                call.warn(&format!("{path}: {}", FileError::Missing));
                continue;
            }
            Some(Entry::File) => (String::new(), vec![path.to_string()]),
            Some(Entry::Directory) => (format!("{path}/"), call.host.list(&call.scope.resolve(path))),
        };
        names.retain(|name| directory.is_empty() || options.has("a") || !name.starts_with('.'));
        if paths.len() > 1 && !directory.is_empty() {
            call.line(&format!("{}{path}:", if call.out.is_empty() { "" } else { "\n" }));
        }
        if call.scope.is_terminal() && !options.has("1") {
            names = vec![names.join("  ")];
        }
        for name in names {
            let details =
                if options.has("l") { details(call, &format!("{directory}{name}")) } else { String::new() };
            call.line(&(details + name.as_str()));
        }
    }
    Ok(0)
}

/// Files have no owner, mode or date here, so all show the same ones.
fn details(call: &mut Call, path: &str) -> String {
    let (mode, size) = call.read_file(path).map_or(("drwxr-xr-x", 4096), |text| ("-rw-r--r--", text.len()));
    format!("{mode}    1 root     root     {size:9} Jan  1 00:00 ")
}
