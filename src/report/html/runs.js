// Sorts and filters the runs in memory, and keeps only one page of them in the document.
// Cells are set as text, so no name is ever read as markup.
"use strict";
const PAGE = 100;
const part = (name) => document.getElementById(`runs-${name}`);
const [columns, ...rows] = JSON.parse(part("data").textContent);
rows.forEach((row, at) => row.forEach((cell, column) => {
  if (cell === 0) row[column] = rows[at - 1][column];
}));
const isNumeric = columns.map((name, column) =>
  name !== "instance_hash" && rows.every((row) => /^(-?\d+(\.\d+)?)?$/.test(row[column])));
const runs = rows.map((cells) => ({ cells, text: cells.join("\n").toLowerCase() }));
const collator = new Intl.Collator("en", { numeric: true });
let sorted = runs, shown = runs, first = 0;

function sortKey(column) {
  if (isNumeric[column]) return Number;
  const names = [...new Set(rows.map((row) => row[column]))].sort(collator.compare);
  const ranks = new Map(names.map((name, rank) => [name, rank]));
  return (cell) => ranks.get(cell);
}

// Empty cells come last in both directions, as they are no values.
function sort(column, direction) {
  const key = sortKey(column);
  const filled = sorted.filter((run) => run.cells[column] !== "");
  filled.forEach((run) => { run.key = key(run.cells[column]); });
  filled.sort((a, b) => direction * (a.key - b.key));
  sorted = filled.concat(sorted.filter((run) => run.cells[column] === ""));
  filter();
}

function columnTest(column, query) {
  const [, sign, rest] = /^([<>]=?|=)?\s*(.*)$/s.exec(query);
  if (sign && isNumeric[column] && rest !== "") {
    const bound = Number(rest.replaceAll(",", ""));
    const holds = (value) => sign.includes(value < bound ? "<" : value > bound ? ">" : "=");
    return (cell) => cell !== "" && !Number.isNaN(bound) && holds(Number(cell));
  }
  if (sign === "=") return (cell) => cell.toLowerCase() === rest || cell.toLowerCase().includes(query);
  return (cell) => cell.toLowerCase().includes(query);
}

function filter() {
  const words = part("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const tests = inputs.flatMap((input, column) => {
    const query = input.value.trim().toLowerCase();
    const test = columnTest(column, query);
    return query === "" ? [] : [(run) => test(run.cells[column])];
  });
  shown = sorted.filter((run) =>
    words.every((word) => run.text.includes(word)) && tests.every((test) => test(run)));
  turnTo(0);
}

function turnTo(row) {
  first = row;
  const page = shown.slice(first, first + PAGE);
  part("table").tBodies[0].replaceChildren(...page.map((run) => {
    const line = document.createElement("tr");
    run.cells.forEach((text, column) => {
      Object.assign(line.insertCell(), { textContent: text, className: isNumeric[column] ? "number" : "" });
    });
    return line;
  }));
  const count = (number) => number.toLocaleString("en");
  const range = page.length ? `${count(first + 1)} to ${count(first + page.length)} of ` : "";
  const among = shown.length < runs.length ? `, filtered from ${count(runs.length)}` : "";
  part("count").textContent = `${range}${count(shown.length)} runs${among}`;
  part("previous").disabled = first === 0;
  part("next").disabled = first + PAGE >= shown.length;
}

const [titles, filters] = [part("table").tHead.insertRow(), part("table").tHead.insertRow()];
const inputs = columns.map((name, column) => {
  const title = titles.appendChild(document.createElement("th"));
  title.appendChild(document.createElement("button")).textContent = name;
  title.addEventListener("click", () => {
    const ascends = title.getAttribute("aria-sort") !== "ascending";
    for (const other of titles.cells) other.removeAttribute("aria-sort");
    title.setAttribute("aria-sort", ascends ? "ascending" : "descending");
    sort(column, ascends ? 1 : -1);
  });
  const input = filters.insertCell().appendChild(document.createElement("input"));
  input.setAttribute("aria-label", `Filter ${name}`);
  return input;
});
part("section").addEventListener("input", filter);
part("previous").addEventListener("click", () => turnTo(first - PAGE));
part("next").addEventListener("click", () => turnTo(first + PAGE));
turnTo(0);
