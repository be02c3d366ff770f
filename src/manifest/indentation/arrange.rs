//! Works out which row belongs under which, by weighing the indentation against the schema.
//!
//! Every way of placing a row has a cost: a little where it disagrees with the indentation, a lot where it
//! disagrees with the schema. A row's best place may only show further down, so the few cheapest arrangements
//! are all carried along, and the cheapest at the end wins.

use super::rows::Row;
use crate::api::Sort;
use crate::api::schema::Type;

const ARRANGEMENTS_KEPT: usize = 24;

/// A field that its holder does not have, or has already.
const AGAINST_THE_SCHEMA: usize = 100;
/// To this is added by how many columns the row is out, so that of two fitting places the nearer wins.
const OUT_OF_LINE: usize = 40;
const FURTHEST_OUT: usize = 9;
/// Anything fits in an unknown field, which must not make it a cheap place for all that follows.
const IN_AN_UNKNOWN_FIELD: usize = 25;
/// Breaks the tie when a slip has given an outer object the same column as an inner one, and the row fits both.
const PASSED_OVER: usize = 1;
/// The same, when a slip has put an inner row in the column of an outer one.
const IN_LINE_WITH_A_SLIP: usize = 1;
/// Any key fits among labels, but one that is spelt as fields are is more likely a field from further out.
const UNLIKE_A_LABEL: usize = 10;
const LEFT_EMPTY: usize = 20;
const REQUIRED_FIELD_MISSING: usize = 15;

/// Where a row belongs.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Top,
    /// In the object or list that this row's key holds.
    Under(usize),
    /// In the list item that this row starts.
    Beside(usize),
}

pub struct Arrangement {
    /// One for each row.
    pub places: Vec<Placed>,
    /// Every row is a field that its holder has.
    pub fits_the_schema: bool,
    /// No other arrangement is as good.
    pub is_certain: bool,
}

#[derive(Clone, Copy)]
pub struct Placed {
    pub place: Place,
    /// False for a list item that only looks like a field, such as `- sleep 5`.
    pub is_field: bool,
}

/// An object or list that later rows can still join.
#[derive(Clone)]
struct Holder<'t> {
    place: Place,
    of: Type,
    /// It is a field that the schema lacks, or is inside one.
    is_unknown: bool,
    /// None until it has a row.
    is_list: Option<bool>,
    /// Rows start further right than this. A list's dashes may also start here.
    outer_column: Option<usize>,
    columns: Vec<usize>,
    keys: Vec<&'t str>,
}

/// The rows so far, arranged in one way.
#[derive(Clone)]
struct Draft<'t> {
    /// Outermost first.
    open: Vec<Holder<'t>>,
    places: Vec<Placed>,
    cost: usize,
    misfits: usize,
}

pub fn arrange(rows: &[Row], root: Type) -> Option<Arrangement> {
    let top = Holder { is_list: Some(false), ..Holder::new(Place::Top, root, None) };
    let mut drafts = vec![Draft { open: vec![top], places: Vec::new(), cost: 0, misfits: 0 }];
    for (index, row) in rows.iter().enumerate() {
        // A key that has slipped has usually left its fields behind, two columns to the right of where it was.
        let first_field =
            rows.get(index + 1).filter(|next| row.holds_lines_below() && !row.has_dash && !next.has_dash);
        let former_column = first_field.and_then(|field| field.indent.checked_sub(2));
        let mut choices: Vec<(usize, &Draft, usize)> = Vec::new();
        for draft in &drafts {
            let mut closing_cost = 0;
            for (depth, holder) in draft.open.iter().enumerate().rev() {
                let cost = holder.cost_of(row, former_column);
                choices.extend(cost.map(|cost| (draft.cost + closing_cost + cost, draft, depth)));
                closing_cost += holder.cost_of_closing() + if cost == Some(0) { PASSED_OVER } else { 0 };
            }
        }
        choices.order_by(|(cost, ..)| *cost);
        choices.truncate(ARRANGEMENTS_KEPT);
        drafts = choices.into_iter().map(|(cost, draft, depth)| draft.with(row, depth, cost)).collect();
    }
    for draft in &mut drafts {
        draft.cost += draft.open.iter().map(Holder::cost_of_closing).sum::<usize>();
    }
    drafts.order_by(|draft| draft.cost);
    let best = drafts.first()?;
    Some(Arrangement {
        places: best.places.clone(),
        fits_the_schema: best.misfits == 0,
        is_certain: drafts.get(1).is_none_or(|second| second.cost > best.cost),
    })
}

impl<'t> Draft<'t> {
    /// A copy with the row put into the holder at `depth`, which closes those inside that.
    fn with(&self, row: &Row<'t>, depth: usize, cost: usize) -> Draft<'t> {
        let index = self.places.len();
        let mut open = self.open[..=depth].to_vec();
        let holder = &mut open[depth];
        let placed = Placed { place: holder.place, is_field: holder.takes_as_field(row) };
        let fits = holder.has_room_for(row);
        let is_unknown = holder.is_unknown || !fits;
        // A field that comes before its siblings may be the one that is out of line.
        let leftmost = holder.columns.iter().copied().chain([row.indent]).min();
        holder.is_list = Some(row.has_dash);
        if !holder.columns.contains(&row.indent) {
            holder.columns.push(row.indent);
        }

        let key = row.key.filter(|_| placed.is_field);
        let mut of = holder.fields_type();
        if row.has_dash {
            let mut item = Holder::new(Place::Beside(index), of, Some(row.indent));
            if let Some(key) = key {
                item = Holder { is_list: Some(false), columns: vec![row.column], keys: vec![key], ..item };
            }
            if key.is_some() || row.holds_lines_below() {
                open.push(item);
            }
        } else {
            holder.keys.extend(key);
        }
        if let Some(key) = key.filter(|_| row.holds_lines_below()) {
            of = field_type(of, key).unwrap_or(Type::ANY);
            let outer_column = if row.has_dash { Some(row.column) } else { leftmost };
            open.push(Holder::new(Place::Under(index), of, outer_column));
        }
        open[depth + 1..].iter_mut().for_each(|inner| inner.is_unknown = is_unknown && inner.of == Type::ANY);
        let misfits = self.misfits + usize::from(!fits);
        Draft { open, places: [&self.places[..], &[placed]].concat(), cost, misfits }
    }
}

/// None if the type has no such field.
fn field_type(holder: Type, key: &str) -> Option<Type> {
    match holder {
        // Whatever the kind, its metadata is the same.
        Type::ANY if key == "metadata" => Some(Type::named("ObjectMeta")),
        Type::ANY => Some(Type::ANY),
        _ => holder.value().or_else(|| Some(holder.field(key)?.of)),
    }
}

impl<'t> Holder<'t> {
    fn new(place: Place, of: Type, outer_column: Option<usize>) -> Holder<'t> {
        Holder {
            place,
            of,
            is_unknown: false,
            is_list: None,
            outer_column,
            columns: Vec::new(),
            keys: Vec::new(),
        }
    }

    /// The type whose fields its rows are: its own, or that of its items.
    fn fields_type(&self) -> Type {
        self.of.item().unwrap_or(self.of)
    }

    fn takes_as_field(&self, row: &Row) -> bool {
        let may_be_a_string = row.has_dash && row.missing_colon.is_some();
        row.key.is_some_and(|key| !may_be_a_string || self.fields_type().field(key).is_some())
    }

    fn has_room_for(&self, row: &Row) -> bool {
        let has_its_shape = self.of == Type::ANY || self.of.item().is_some() == row.has_dash;
        let Some(key) = row.key.filter(|_| self.takes_as_field(row)) else {
            return has_its_shape && (row.holds_lines_below() || !self.fields_type().is_struct());
        };
        let is_repeat = !row.has_dash && self.keys.contains(&key);
        // Labels and the like take any key, but only with a value on its line.
        let is_valueless_entry = self.of.value().is_some() && row.holds_lines_below();
        has_its_shape && !is_repeat && !is_valueless_entry && field_type(self.fields_type(), key).is_some()
    }

    /// None if YAML has no way to put the row here.
    fn cost_of(&self, row: &Row, former_column: Option<usize>) -> Option<usize> {
        if self.is_list.is_some_and(|is_list| is_list != row.has_dash) {
            return None;
        }
        let first_column = self.outer_column.map_or(0, |outer| outer + usize::from(!row.has_dash));
        let distance = |indent: usize| {
            let to_siblings = self.columns.iter().map(|column| column.abs_diff(indent)).min();
            to_siblings.unwrap_or(first_column.saturating_sub(indent))
        };
        let (columns_out, out_by_its_fields) =
            (distance(row.indent), distance(former_column.unwrap_or(row.indent)));
        let for_the_indentation = match columns_out {
            0 if row.indent < first_column => IN_LINE_WITH_A_SLIP,
            0 => 0,
            _ => OUT_OF_LINE + columns_out.min(FURTHEST_OUT) + out_by_its_fields.min(FURTHEST_OUT),
        };
        let is_camel_case = row.key.is_some_and(|key| key.contains(char::is_uppercase));
        let for_the_schema = match self.has_room_for(row) {
            true if self.is_unknown => IN_AN_UNKNOWN_FIELD,
            true if columns_out > 0 && self.of.value().is_some() && is_camel_case => UNLIKE_A_LABEL,
            true => 0,
            false => AGAINST_THE_SCHEMA,
        };
        Some(for_the_indentation + for_the_schema)
    }

    fn cost_of_closing(&self) -> usize {
        if self.is_list.is_none() {
            return LEFT_EMPTY;
        }
        let required = self.of.fields().iter().filter(|field| field.required);
        REQUIRED_FIELD_MISSING * required.filter(|field| !self.keys.contains(&field.name)).count()
    }
}
