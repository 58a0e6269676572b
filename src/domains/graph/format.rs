//! Reading and writing a graph file: settings, then edges, then estimates.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

use super::rules::{Graph, NodeId};
use super::sheet::{self, COST, FROM, MOST_MILLIONTHS, Numbers, Row, TO, TOO_LARGE};
use crate::catalog::Options;
use crate::input::{InputError, Source, excerpt, nearest, unknown_name};
use crate::search::{Cost, Millionths};

const SETTINGS: [&str; 3] = ["start", "goal", "directed"];
const MOST_COLUMNS: usize = 256;
const NO_HEADER: &str = "there is no header `from,to,cost` above the edges";

pub fn read(source: &Source, options: &Options) -> Result<(Graph, Vec<InputError>), InputError> {
    source.require_unicode()?;
    let delimiter = sheet::find_delimiter(source).ok_or_else(|| source.error_at_end(NO_HEADER))?;
    let rows: Vec<Row> = sheet::rows(source, delimiter).collect::<Result<_, _>>()?;
    let (above, tables) = rows.split_at(rows.iter().position(Row::is_edge_header).unwrap_or(0));
    let (edges, estimates) = tables.split_at(estimate_header(tables).unwrap_or(tables.len()));
    let [header, edges @ ..] = edges else { return Err(source.error_at_end(NO_HEADER)) };

    let is_too_wide = |row: &&Row| row.cells().nth(MOST_COLUMNS).is_some();
    if let Some(row) = tables.iter().find(is_too_wide) {
        return Err(source.error_at(row.line, format!("the limit is {MOST_COLUMNS} columns")));
    }

    let mut reader = Reader {
        source,
        numbers: Numbers::new(delimiter),
        graph: Graph::default(),
        warnings: Vec::new(),
    };
    let [start, goal, directed] = reader.settings(above)?;
    reader.graph.is_directed = directed.map_or(Ok(false), |row| reader.yes_or_no(row))?;
    reader.edges(header, edges)?;
    reader.require_no_lost_edge(delimiter)?;
    reader.warn_of_lookalikes(edges);
    reader.warn_of_odd_names(header, edges);
    reader.graph.start = match reader.nodes("start", options, start, header)?[..] {
        [only] => only,
        _ => return Err(reader.fault(start.unwrap_or(header), "there must be exactly one start")),
    };
    for goal in reader.nodes("goal", options, goal, header)? {
        reader.graph.is_goal[goal as usize] = true;
    }
    if let [header, estimates @ ..] = estimates {
        reader.estimates(header, estimates)?;
    }
    reader.warnings.extend(reader.numbers.finish(source)?);
    Ok((reader.graph, reader.warnings))
}

/// The position of the header of the estimates among `rows`, which start with that of the edges.
fn estimate_header(rows: &[Row]) -> Option<usize> {
    let has_costs = rows.first()?.column_of(&COST).is_some();
    // A row with a number in it is an edge of a node that happens to be called `node`.
    let is_header = |position: usize| {
        let Some(column) = rows[position].column_of(&["node"]) else { return false };
        let before = rows[position].cells().take(column.min(MOST_COLUMNS)).enumerate();
        let mut before = before.filter(|(_, name)| !name.is_empty()).map(|(column, _)| column);
        // So is `a,node` among edges without costs, unless estimates stand below it.
        let is_estimate =
            |row: &Row, column| is_number(row.cell(column)) || is_inf(row.cell(column));
        !rows[position].filled().any(is_number)
            && (has_costs
                || before.all(|it| rows.get(position + 1).is_some_and(|row| is_estimate(row, it))))
    };
    (1..rows.len()).find(|&position| is_header(position))
}

fn is_number(cell: &str) -> bool {
    cell.replacen(',', ".", 1).parse::<crate::Decimal>().is_ok()
}

/// A name without what a reader would overlook: letter case, a last point, and how Unicode spells it.
fn as_seen(name: &str) -> String {
    let is_invisible = |it: &char| matches!(it, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}');
    let name = name.trim_end_matches('.').to_lowercase();
    if name.is_ascii() { name } else { name.nfc().filter(|it| !is_invisible(it)).collect() }
}

fn is_inf(text: &str) -> bool {
    ["inf", "infinity", "∞"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

struct Reader<'a> {
    source: &'a Source,
    numbers: Numbers,
    graph: Graph,
    warnings: Vec<InputError>,
}

impl Reader<'_> {
    fn fault(&self, row: &Row, cause: impl fmt::Display) -> InputError {
        self.source.error_at(row.line, cause)
    }

    /// The row of each setting. Rows above the first one are a title.
    fn settings<'r>(&self, rows: &'r [Row]) -> Result<[Option<&'r Row>; 3], InputError> {
        let mut found = [None; 3];
        for row in rows {
            let key = row.filled().next().unwrap_or_default().trim_end_matches(':').to_lowercase();
            match SETTINGS.iter().position(|setting| *setting == key) {
                Some(setting) if found[setting].replace(row).is_some() => {
                    return Err(self.fault(row, format!("`{key}` is set twice")));
                }
                Some(_) => {}
                None => {
                    // A mistyped `directed` must not pass for a title, as that would change costs.
                    let first_word = key.split([' ', ':', '=']).next().unwrap_or_default();
                    let is_typo = first_word == "directed"
                        || (row.filled().count() == 2 && nearest(&key, SETTINGS).is_some());
                    if is_typo || found.iter().any(Option::is_some) {
                        return Err(self.fault(row, unknown_name("setting", &key, SETTINGS)));
                    }
                }
            }
        }
        Ok(found)
    }

    fn yes_or_no(&self, row: &Row) -> Result<bool, InputError> {
        match row.filled().skip(1).collect::<Vec<_>>().join(",").to_lowercase().as_str() {
            "yes" | "true" => Ok(true),
            "no" | "false" => Ok(false),
            _ => Err(self.fault(row, "`directed` must be yes or no")),
        }
    }

    fn require_within(&self, columns: usize, row: &Row) -> Result<(), InputError> {
        match row.cells().skip(columns).find(|cell| !cell.is_empty()) {
            Some(extra) if !extra.starts_with('#') => Err(self
                .fault(row, format!("the cell `{}` has no column in the header", excerpt(extra)))),
            _ => Ok(()),
        }
    }

    fn edges(&mut self, header: &Row, rows: &[Row]) -> Result<(), InputError> {
        let [from, to, cost] = [FROM, TO, COST].map(|words| header.column_of(&words));
        let is_unknown = |&column: &usize| {
            ![from, to, cost].contains(&Some(column)) && !header.cell(column).is_empty()
        };
        if let Some(column) = (0..header.cells().count()).find(is_unknown) {
            let name = excerpt(header.cell(column));
            if cost.is_none() {
                return Err(self.fault(
                    header,
                    format!("unknown column `{name}`; name the costs `cost` or `weight`"),
                ));
            }
            self.warnings.push(self.fault(header, format!("the column `{name}` is not used")));
        }
        let (mut total, columns): (u64, _) = (0, header.cells().count());
        for row in rows {
            self.require_within(columns, row)?;
            let [from, to] = [from, to].map(|column| column.map_or("", |column| row.cell(column)));
            if from.is_empty() || to.is_empty() {
                return Err(self.fault(row, "an edge needs two nodes"));
            }
            let is_answer =
                ["yes", "no", "true", "false"].iter().any(|it| to.eq_ignore_ascii_case(it));
            if is_answer && from.eq_ignore_ascii_case("directed") {
                return Err(self.fault(row, "`directed` belongs above the edges"));
            }
            let cost = cost.map_or(Ok(Millionths(1_000_000)), |column| {
                self.numbers.read(row.cell(column), "cost", row.line)
            });
            let cost = cost.map_err(|cause| self.fault(row, cause))?;
            total += cost.0;
            if total > MOST_MILLIONTHS {
                return Err(self.fault(row, format!("the costs up to here are {TOO_LARGE}")));
            }
            self.graph.add_edge(from, to, cost);
        }
        Ok(())
    }

    /// A row that starts with `#` is a comment, which must not swallow an edge of a node named so.
    fn require_no_lost_edge(&self, delimiter: u8) -> Result<(), InputError> {
        let mut comments =
            self.source.lines().filter(|line| line.text.trim_start().starts_with('#'));
        let starts_with_node = |text: &str| {
            text.split_once(char::from(delimiter))
                .is_some_and(|(first, _)| self.graph.id(first.trim()).is_some())
        };
        let cause = "this row would be read as a comment; put quotes around the node's name";
        comments
            .find(|line| starts_with_node(line.text))
            .map_or(Ok(()), |line| Err(line.error(cause)))
    }

    /// `Mill` and `mill.` are two nodes, but more likely a slip that breaks a path. `a` and `A` are not.
    fn warn_of_lookalikes(&mut self, rows: &[Row]) {
        let mut seen = std::collections::HashMap::new();
        let mut names = self.graph.names.iter().filter(|name| name.chars().count() > 1);
        let twins = names.find_map(|name| Some((seen.insert(as_seen(name), name)?, name)));
        let Some((first, second)) = twins else { return };
        let cause = format!("`{}` and `{}` are different nodes", excerpt(first), excerpt(second));
        let row = rows.iter().find(|row| row.cells().any(|cell| cell == second));
        self.warnings.extend(row.map(|row| self.source.error_at(row.line, cause)));
    }

    /// Stray quotes make one name of several rows, and estimates under another header become edges.
    fn warn_of_odd_names(&mut self, header: &Row, rows: &[Row]) {
        if let Some(row) = rows.iter().find(|row| row.cells().any(|cell| cell.contains('\n'))) {
            self.warnings.push(self.fault(row, "a quote makes one name of several lines"));
        }
        let has_number = |row: &&Row| row.cells().any(is_number);
        let has_names =
            header.column_of(&COST).is_none() && !rows.iter().take(1).any(|it| has_number(&it));
        if let Some(row) = rows.iter().filter(|_| has_names).find(has_number) {
            let cause =
                "this number is read as a node; estimates need a header that starts with `node`";
            self.warnings.push(self.fault(row, cause));
        }
    }

    fn node(&self, name: &str) -> Result<NodeId, String> {
        self.graph.id(name).ok_or_else(|| {
            let hint = nearest(name, self.graph.names.iter().map(String::as_str));
            let hint =
                hint.map(|hint| format!("; did you mean `{}`?", excerpt(hint))).unwrap_or_default();
            format!("the node `{}` appears in no edge{hint}", excerpt(name))
        })
    }

    /// The nodes of the setting `key`, from the options if it is there and else from its row.
    fn nodes(
        &self,
        key: &str,
        options: &Options,
        row: Option<&Row>,
        header: &Row,
    ) -> Result<Vec<NodeId>, InputError> {
        if let Some(value) = options.get(key) {
            let listed = || value.split(',').map(|name| self.node(name.trim())).collect();
            let nodes = self.graph.id(value).map_or_else(listed, |node| Ok(vec![node]));
            return nodes.map_err(|cause| self.source.error(format!("option `{key}`: {cause}")));
        }
        let missing = format!(
            "there is no {key}: put the row `{key},NAME` above the edges, or use --set {key}=NAME"
        );
        let row = row
            .filter(|row| row.filled().count() > 1)
            .ok_or_else(|| self.fault(row.unwrap_or(header), missing))?;
        row.filled()
            .skip(1)
            .map(|name| self.node(name).map_err(|cause| self.fault(row, cause)))
            .collect()
    }

    fn estimates(&mut self, header: &Row, rows: &[Row]) -> Result<(), InputError> {
        let node_column = header.column_of(&["node"]).unwrap_or(0);
        let width = header.cells().count();
        let margin = header.cells().take_while(|name| name.is_empty()).count();
        let columns = (margin..width).filter(|&column| column != node_column);
        let names: Vec<&str> = columns.clone().map(|column| header.cell(column)).collect();
        let mut seen = std::collections::HashSet::new();
        if let Some(name) =
            names.iter().find(|name| name.is_empty() || !seen.insert(name.to_lowercase()))
        {
            return Err(self.fault(
                header,
                format!("each column needs a name of its own, unlike `{}`", excerpt(name)),
            ));
        }
        let mut row_of_node: Vec<Option<&Row>> = vec![None; self.graph.names.len()];
        for row in rows {
            self.require_within(width, row)?;
            let node = self.node(row.cell(node_column)).map_err(|cause| self.fault(row, cause))?;
            if let Some(earlier) = row_of_node[node as usize].replace(row) {
                return Err(self.fault(
                    row,
                    format!("this node was already estimated on line {}", earlier.line),
                ));
            }
        }
        for (name, column) in names.into_iter().zip(columns) {
            let (mut values, what) = (Vec::new(), format!("estimate under `{}`", excerpt(name)));
            for (node, row) in self.graph.names.iter().zip(&row_of_node) {
                let row = row.ok_or_else(|| {
                    self.fault(header, format!("the node `{}` has no {what}", excerpt(node)))
                })?;
                let text = row.cell(column);
                let value =
                    (!is_inf(text)).then(|| self.numbers.read(text, &what, row.line)).transpose();
                values.push(value.map_err(|cause| self.source.error_at(row.line, cause))?);
            }
            self.graph.columns.push((name.to_owned(), values));
        }
        Ok(())
    }
}

pub fn write(graph: &Graph, start: NodeId, out: &mut dyn fmt::Write) -> fmt::Result {
    let cell = |name: &str| match name.contains([',', '"', '\n', '#']) {
        true => format!("\"{}\"", name.replace('"', "\"\"")),
        false => name.to_owned(),
    };
    let node = |node| cell(graph.name(node));
    writeln!(out, "start,{}", node(start))?;
    writeln!(out, "goal,{}", graph.goals().map(cell).collect::<Vec<_>>().join(","))?;
    writeln!(out, "directed,{}\n\nfrom,to,cost", if graph.is_directed { "yes" } else { "no" })?;
    for &(from, to, cost) in &graph.edges {
        writeln!(out, "{},{},{}", node(from), node(to), cost.printed())?;
    }
    if graph.columns.is_empty() {
        return Ok(());
    }
    writeln!(
        out,
        "\nnode,{}",
        graph.columns.iter().map(|(name, _)| cell(name)).collect::<Vec<_>>().join(",")
    )?;
    for (position, name) in graph.names.iter().enumerate() {
        let values = graph
            .columns
            .iter()
            .map(|(_, values)| values[position].map_or("inf".into(), |h| h.printed().to_string()));
        writeln!(out, "{},{}", cell(name), values.collect::<Vec<_>>().join(","))?;
    }
    Ok(())
}
