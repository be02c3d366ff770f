//! `kubectl top`.

use super::{
    flags::Args,
    print::align,
    targets::{Query, Scope},
};
use crate::{
    api::{Node, Object, Pod, Sort, kind},
    command::{Context, Done, Failure},
    node::{Meter, Usage},
};

/// A row's first cells, and what it uses.
struct Line {
    cells: String,
    cpu: i128,
    memory: i128,
}

impl Line {
    fn of(cells: String, usages: &[Usage]) -> Line {
        Line {
            cells,
            cpu: usages.iter().map(|one| one.cpu).sum(),
            memory: usages.iter().map(|one| one.memory).sum(),
        }
    }

    fn amounts(&self) -> [String; 2] {
        [format!("{}m", self.cpu), format!("{}Mi", self.memory / (1000 << 20))]
    }
}

pub fn top(context: &mut Context, args: &Args) -> Done {
    let noun = args.command.subcommand().unwrap_or_default();
    if args.words.len() > 1 {
        return Err(args.usage_error(&format!("{noun} [NAME | -l label]")));
    }
    if !args.words.is_empty() && args.get("selector").is_some() {
        return Err("only one of NAME or selector can be provided".into());
    }
    if !matches!(args.get("sort-by"), None | Some("cpu" | "memory")) {
        return Err("--sort-by accepts only cpu or memory".into());
    }
    let query = Query::new(context, args, &[&[noun.to_owned()], &args.words[..]].concat(), Scope::Broad)?;
    let objects = query.found(context, args);
    if objects.is_empty() {
        if !context.out.failed {
            context.out.warn(&query.nothing_found());
        }
        return Ok(());
    }
    let meter = context.cluster.meter();
    let table =
        if noun == "pod" { pods(&objects, &meter, args)? } else { nodes(&objects, &meter, context, args) };
    let rows = table.split_inclusive('\n').skip(args.is_on("no-headers").into());
    context.out.write(align(&rows.collect::<String>(), 6, 3));
    Ok(())
}

fn sort<T>(rows: &mut [(Line, T)], args: &Args) {
    rows.order_by(|(line, _)| match args.get("sort-by") {
        Some("cpu") => -line.cpu,
        Some(_) => -line.memory,
        None => 0,
    });
}

fn pods(pods: &[Object], meter: &Meter, args: &Args) -> Result<String, Failure> {
    let (is_by_container, has_namespaces) = (args.is_on("containers"), args.is_on("all-namespaces"));
    let mut rows = Vec::new();
    for pod in pods {
        let mut usages = meter.read(&Pod::from(pod));
        usages.order_by(|usage| usage.container.clone());
        let namespace = if has_namespaces { format!("{}\t", pod.namespace()) } else { String::new() };
        rows.extend((!usages.is_empty()).then(|| (Line::of(namespace + pod.name(), &usages), usages)));
    }
    if rows.is_empty() {
        return Err("metrics not available yet".into());
    }
    sort(&mut rows, args);
    let names = [(has_namespaces, "NAMESPACE\t"), (is_by_container, "POD\t")]
        .map(|(has, name)| if has { name } else { "" })
        .concat();
    let mut table = format!("{names}NAME\tCPU(cores)\tMEMORY(bytes)\t\n");
    let mut print = |line: &Line| table += &format!("{}\t{}\t\n", line.cells, line.amounts().join("\t"));
    for (line, usages) in &rows {
        if is_by_container {
            let own = |usage: &Usage| {
                Line::of(format!("{}\t{}", line.cells, usage.container), std::slice::from_ref(usage))
            };
            usages.iter().map(own).for_each(|line| print(&line));
        } else {
            print(line);
        }
    }
    if args.is_on("sum") {
        let margin = "\t".repeat(names.matches('\t').count());
        let all: Vec<Usage> = rows.into_iter().flat_map(|(_, usages)| usages).collect();
        table += &format!(
            "{margin}\t________\t________\t\n{margin}\t{}\t\n",
            Line::of(String::new(), &all).amounts().join("\t")
        );
    }
    Ok(table)
}

fn nodes(nodes: &[Object], meter: &Meter, context: &Context, args: &Args) -> String {
    let row = |node: &Object| {
        let pods = context
            .client()
            .select(kind::POD, "", "", &format!("spec.nodeName={}", node.name()))
            .unwrap_or_default();
        let usages: Vec<Usage> = pods.iter().flat_map(|pod| meter.read(&pod.into())).collect();
        (Line::of(node.name().to_owned(), &usages), Node::from(node))
    };
    let mut rows: Vec<(Line, Node)> = nodes.iter().map(row).collect();
    sort(&mut rows, args);
    let mut table = String::from("NAME\tCPU(cores)\tCPU(%)\tMEMORY(bytes)\tMEMORY(%)\t\n");
    for (line, node) in rows {
        let share =
            |used: i128, resource: &str| format!("{}%", used * 100 / node.allocatable(resource).max(1));
        let [cpu, memory] = line.amounts();
        let cells = if context.cluster.machines().is_running(node.name()) {
            [cpu, share(line.cpu, "cpu"), memory, share(line.memory, "memory")].join("\t")
        } else {
            ["<unknown>"; 4].join("\t")
        };
        table += &format!("{}\t{cells}\t\n", line.cells);
    }
    table
}
