// Marks the steps of an open solution on its picture. Pointing at a step shows its marks alone.

const MOST_NUMBERED = 40; // with more marks, numbers would hide the picture

function svg(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

function markSteps(item, chosen) {
  const frame = item.querySelector(".frame");
  if (!frame) return;
  const [width, height] = ["width", "height"].map((side) => Number(frame.querySelector("img").getAttribute(side)));
  const steps = chosen ? [chosen] : [...item.querySelectorAll(".solution[open] [data-points]")];
  const numbersAt = new Map();
  for (const step of steps) {
    const number = [...step.parentNode.children].indexOf(step) + 1;
    for (const point of JSON.parse(step.dataset.points).map(String)) {
      numbersAt.set(point, new Set(numbersAt.get(point)).add(number));
    }
  }
  const size = Math.max(width, height) / 40;
  const marks = svg("svg", { class: "marks", viewBox: `0 0 ${width} ${height}`, "font-size": size, "aria-hidden": true });
  for (const [point, numbers] of numbersAt) {
    const [cx, cy] = point.split(",").map(Number);
    const numbered = numbersAt.size <= MOST_NUMBERED;
    marks.append(svg("circle", { cx, cy, r: size * (numbered ? 0.75 : 0.35) }));
    if (numbered) marks.appendChild(svg("text", { x: cx + size * 0.7, y: cy - size * 0.6 })).append([...numbers].join());
  }
  frame.querySelector(".marks")?.remove();
  if (numbersAt.size) frame.append(marks);
}

for (const solution of document.querySelectorAll(".solution")) {
  const item = solution.closest(".item");
  solution.addEventListener("toggle", () => markSteps(item));
  for (const type of ["pointerover", "focusin"]) {
    solution.addEventListener(type, ({ target }) => markSteps(item, target.closest("[data-points]")));
  }
  solution.addEventListener("pointerleave", () => markSteps(item, solution.querySelector("[data-points]:focus")));
  solution.addEventListener("focusout", () => markSteps(item));
  if (solution.open) markSteps(item);
}
