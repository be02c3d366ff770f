use super::{files_under, read};

#[test]
fn a_module_uses_only_those_listed_before_it() {
    let lib = read("src/lib.rs");
    let order: Vec<&str> = lib
        .lines()
        .filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'))
        .filter(|name| *name != "tests")
        .collect();
    assert!(order.len() > 10);
    for (index, module) in order.iter().enumerate() {
        for path in files_under(&format!("src/{module}")) {
            let source = read(&path);
            for later in &order[index + 1..] {
                let uses =
                    [format!("crate::{later}::"), format!("\n    {later}::"), format!("crate::{{{later}::")];
                assert!(uses.iter().all(|mention| !source.contains(mention)), "{path} uses {later}");
            }
        }
    }
}

#[test]
fn the_engine_has_no_input_clock_or_hash_order_of_its_own() {
    for path in files_under("src")
        .iter()
        .filter(|path| !["src/web", "src/native", "src/bin"].iter().any(|edge| path.starts_with(edge)))
    {
        for word in ["HashMap", "HashSet", "std::fs", "std::time", "std::thread", "web_sys"] {
            assert!(!read(path).contains(word), "{path} uses {word}");
        }
    }
}

#[test]
fn the_manual_lists_every_kubectl_command() {
    let manual = read("docs/commands.md");
    for row in read("assets/kubectl/commands.txt").lines().skip(1) {
        let name = row.split('|').next().unwrap().split(' ').take(2).collect::<Vec<_>>().join(" ");
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
}
