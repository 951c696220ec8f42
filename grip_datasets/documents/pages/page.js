// What the gallery and the report do: sort tables, filter, and show a picture at full size.

function sortValue(cell) {
  const text = cell.textContent.trim();
  const [, side, digits] = text.match(/^(above |below |about )?([+-]?\d[\d,]*\.?\d*|the top)/) ?? [];
  if (!digits) return /^-?$/.test(text) ? null : text;
  const number = digits === "the top" ? Number.MAX_VALUE : Number(digits.replaceAll(",", ""));
  return number + ({ "above ": 0.5, "below ": -0.5 }[side] ?? 0);
}

function sortBy(heading) {
  const table = heading.closest("table");
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const rows = [...table.tBodies[0].rows].map((row) => [sortValue(row.cells[heading.cellIndex]), row]);
  rows.sort(([a], [b]) => {
    if (a === null || b === null) return (a === null) - (b === null); // blanks stay last
    const numbers = typeof a === "number" && typeof b === "number";
    return sign * (numbers ? a - b : String(a).localeCompare(String(b), "en", { numeric: true }));
  });
  table.tBodies[0].append(...rows.map(([, row]) => row));
}

// With ?rung=4 in the address, only the elements whose data-rung lists 4 are left. So a reload or Back keeps a filter.
const FILTERS = new Set([...document.querySelectorAll("[data-filter]")].map((button) => button.dataset.filter));

function applyFilters() {
  for (const name of FILTERS) {
    const buttons = [...document.querySelectorAll(`[data-filter=${name}]`)];
    const wanted = new URLSearchParams(location.search).get(name);
    const chosen = buttons.find(({ value }) => value === wanted) ?? buttons[0];
    for (const button of buttons) button.setAttribute("aria-pressed", button === chosen);
    for (const part of document.querySelectorAll(`[data-${name}]`)) {
      part.toggleAttribute("hidden", chosen.value !== "" && !part.dataset[name].split(" ").includes(chosen.value));
    }
  }
}

function setFilter(name, value, hash = "") {
  const address = Object.assign(new URL(location), { hash });
  if (value) address.searchParams.set(name, value);
  else address.searchParams.delete(name);
  history.replaceState(null, "", address);
  applyFilters();
}

// A link outranks a filter or a closed section that hides what it leads to.
function revealTarget() {
  applyFilters();
  const target = document.getElementById(location.hash.slice(1));
  if (!target || target.checkVisibility()) return;
  for (const name of FILTERS) if (target.closest(`[data-${name}][hidden]`)) setFilter(name, "", location.hash);
  target.closest("details")?.setAttribute("open", "");
  target.scrollIntoView();
}

function enlarge(button) {
  const viewer = document.querySelector("#viewer");
  const pane = viewer.querySelector("div");
  pane.replaceChildren(button.querySelector(".frame").cloneNode(true));
  viewer.showModal();
  pane.scrollTo(0, 0);
}

for (const table of document.querySelectorAll(".stacks")) {
  const headings = [...table.rows[0].cells].map((cell) => cell.textContent);
  for (const cell of table.querySelectorAll("td")) cell.dataset.heading = headings[cell.cellIndex];
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("th button")) sortBy(button.parentNode);
  else if (button?.dataset.filter) setFilter(button.dataset.filter, button.value);
  else if (button?.matches(".enlarge")) enlarge(button);
  else if (button?.closest("#viewer") || target.id === "viewer") target.closest("dialog").close();
});
for (const type of ["popstate", "hashchange"]) addEventListener(type, revealTarget);
revealTarget();
