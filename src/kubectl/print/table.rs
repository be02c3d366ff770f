//! The tables of `kubectl get`.

use super::{Format, reference};
use crate::{
    api::{Object, Resource},
    apiserver::{
        Client,
        table::{Row, assignments, listed},
    },
    command::{Failure, output},
    kubectl::flags::Args,
};

/// The formatter cannot pad beyond 65,535, and nobody could read it.
const WIDEST_COLUMN: usize = 1000;

/// Lines up tab-separated cells. As in Go's tabwriter, a column ends at a line that has no cell in it.
pub fn align(text: &str, min_width: usize, padding: usize) -> String {
    let mut rows: Vec<Vec<String>> =
        text.lines().map(|line| line.split('\t').map(str::to_owned).collect()).collect();
    for column in 0..rows.iter().map(Vec::len).max().unwrap_or(0) {
        for block in rows.split_mut(|row| row.len() <= column + 1) {
            let widest =
                block.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(WIDEST_COLUMN);
            let width = (widest + padding).max(min_width);
            block.iter_mut().for_each(|row| row[column] = format!("{:width$}", row[column].clone() + " "));
        }
    }
    rows.iter().map(|row| row.concat() + "\n").collect()
}

pub struct Table<'a> {
    pub args: &'a Args,
    pub format: &'a Format,
    pub with_kind: bool,
    pub client: Client<'a>,
}

impl Table<'_> {
    /// Headers and cells of one object.
    fn cells(&self, object: &Object, resource: Option<&Resource>) -> Result<Vec<(String, String)>, Failure> {
        if let Format::Columns(specs) = self.format {
            let (mut cells, mut bytes) = (Vec::new(), 0);
            for (header, path) in specs {
                let texts = path.texts(object)?;
                let cell = if texts.is_empty() { "<none>".to_owned() } else { texts.join(",") };
                bytes += cell.len();
                if bytes > output::MAX_BYTES {
                    return Err(output::too_large());
                }
                cells.push((header.clone(), cell));
            }
            return Ok(cells);
        }
        let mut cells = Vec::new();
        if self.args.is_on("all-namespaces") && !object.namespace().is_empty() {
            cells.push(("NAMESPACE".to_owned(), object.namespace().to_owned()));
        }
        let name = if self.with_kind { reference(object) } else { object.name().to_owned() };
        let resource =
            resource.ok_or("Setpoint prints a scale with -o yaml, json, jsonpath or custom-columns")?;
        for cell in Row::of(object, resource, self.client.now()).cells {
            if !cell.is_wide || matches!(self.format, Format::Wide) {
                let is_name = cell.header == Row::NAME && cell.text == object.name();
                cells.push((cell.header, if is_name { name.clone() } else { cell.text }));
            }
        }
        for key in self.args.list("label-columns") {
            cells.push((
                key.rsplit('/').next().unwrap_or(key).to_ascii_uppercase(),
                object.labels().get(key).plain(),
            ));
        }
        if self.args.is_on("show-labels") {
            cells.push(("LABELS".to_owned(), listed(assignments(object.labels()), ",")));
        }
        Ok(cells)
    }

    /// One table of objects of one kind. `events` go in a first column, for a watch.
    pub fn render(&self, objects: &[Object], events: &[&str], with_header: bool) -> Result<String, Failure> {
        let (mut text, mut widest_row) = (String::new(), 0);
        let resource = objects.first().and_then(|first| self.client.resource(first.kind()));
        for (index, object) in objects.iter().enumerate() {
            let event = events.get(index).map(|event| ("EVENT".to_owned(), event.to_string()));
            let (headers, cells): (Vec<String>, Vec<String>) =
                event.into_iter().chain(self.cells(object, resource.as_ref())?).unzip();
            // Every row is padded to the widest, and every cell by a few spaces.
            widest_row = widest_row.max(cells.iter().map(|cell| cell.len().min(WIDEST_COLUMN) + 6).sum());
            if text.len().max(objects.len().saturating_mul(widest_row)) > output::MAX_BYTES {
                return Err(output::too_large());
            }
            if index == 0 {
                text += &(headers.join("\t") + "\n");
            }
            text +=
                &(cells.iter().map(|cell| cell.replace(['\t', '\n'], " ")).collect::<Vec<_>>().join("\t")
                    + "\n");
        }
        let with_header = with_header && !self.args.is_on("no-headers");
        Ok(match (self.format, text.split_once('\n')) {
            (Format::Columns(specs), None) if with_header => {
                align(&specs.iter().map(|(header, _)| header.as_str()).collect::<Vec<_>>().join("\t"), 6, 3)
            }
            (_, Some((_, rows))) if self.args.is_on("no-headers") => align(rows, 6, 3),
            _ => align(&text, 6, 3).split_inclusive('\n').skip(usize::from(!with_header)).collect(),
        })
    }
}
