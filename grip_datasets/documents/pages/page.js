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

// A button with data-filter="rung" and the value 4 leaves only the elements whose data-rung lists 4.
function filter(button) {
  const name = button.dataset.filter;
  for (const other of document.querySelectorAll(`[data-filter=${name}]`)) {
    other.setAttribute("aria-pressed", other === button);
  }
  for (const part of document.querySelectorAll(`[data-${name}]`)) {
    part.toggleAttribute("hidden", button.value !== "" && !part.dataset[name].split(" ").includes(button.value));
  }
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
  else if (button?.dataset.filter) filter(button);
  else if (button?.matches(".enlarge")) enlarge(button);
  else if (button?.closest("#viewer") || target.id === "viewer") target.closest("dialog").close();
});
