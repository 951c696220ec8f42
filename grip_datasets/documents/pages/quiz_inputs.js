// An input for each kind of field. Each keeps its value in `draft`, which outlives a reload, and returns its elements
// with `read`: the value as a reply writes it, or "" while there is none. Choices are buttons, which Enter can press.

const $ = (selector) => document.querySelector(selector);
const MOST_UNFILTERED_WORDS = 24;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const row = (...children) => element("div", { className: "row" }, ...children);
const button = (text, onclick) => element("button", { type: "button", onclick }, text);
const numberIn = (text) => Number(String(text).trim().replace(",", ".").replace("−", "-"));
const plain = (text) => numberIn(text).toLocaleString("en", { useGrouping: false, maximumFractionDigits: 6 });

function typed(draft, slot, label, properties = {}, problemWith = () => "") {
  const input = element("input", { required: true, value: draft[slot] ?? "", ariaLabel: label, ...properties });
  const check = () => input.setCustomValidity(input.value && problemWith(input.value.trim()));
  input.addEventListener("input", () => ((draft[slot] = input.value), check()));
  check();
  return input;
}

// A text field: a browser's own number field drops a decimal comma, and changes under the mouse wheel.
function typedNumber(draft, slot, label, { min = -Infinity, max = Infinity, whole = false, placeholder = "" } = {}) {
  const inputMode = min >= 0 ? "decimal" : "text"; // a phone's number pad has no minus
  return typed(draft, slot, label, { className: "number", inputMode, placeholder, maxLength: 16 }, (text) => {
    if (!/^[-−+]?\d*[.,]?\d+$/.test(text)) return "Type a number, such as 19 or 19.2.";
    if (/^\D?[1-9]\d{0,2},\d{3}$/.test(text)) return "Write thousands without a comma, and decimals with a point.";
    if (whole && !Number.isInteger(numberIn(text))) return "Type a whole number.";
    return numberIn(text) < min || numberIn(text) > max ? `Type a number from ${min} to ${max}.` : "";
  });
}

function numeric(help, unit = "", limits = {}) {
  return (field, draft) => ({
    help,
    parts: [row(typedNumber(draft, "value", field.name, limits), unit)],
    read: () => plain(draft.value),
  });
}

// A button for each word, and for a long list a box that narrows it. `choose` changes `draft.chosen`.
function wordButtons(words, draft, choose, changed = () => {}) {
  draft.chosen ??= [];
  const buttons = words.map((word) => button(word, () => (choose(word), refresh())));
  function refresh() {
    buttons.forEach((each, place) => (each.ariaPressed = draft.chosen.flat().includes(words[place])));
    changed();
  }
  refresh();
  const parts = [element("div", { className: "row words" }, ...buttons)];
  if (words.length > MOST_UNFILTERED_WORDS) {
    const search = element("input", { type: "search", placeholder: "Type to find", ariaLabel: "Find a choice" });
    search.oninput = () => {
      const wanted = search.value.trim().toLowerCase();
      for (const each of buttons) each.hidden = !each.textContent.toLowerCase().includes(wanted);
    };
    parts.unshift(row(search));
  }
  return { parts, refresh };
}

const INPUTS = {
  integer: numeric("A whole number", "", { whole: true }),
  number: numeric("A number"),
  angle: numeric("An angle", "degrees"),
  confidence: numeric("How sure you are, from 0 (not at all) to 1 (certain)", "", { min: 0, max: 1 }),

  text: (field, draft) => ({
    help: "",
    parts: [row(typed(draft, "value", field.name, { maxLength: 200 }))],
    read: () => draft.value.trim(),
  }),

  time: (field, draft) => ({
    help: "The hour and the minute",
    parts: [
      row(
        typedNumber(draft, "hour", "Hour", { min: 0, max: 23, whole: true, placeholder: "hour" }),
        ":",
        typedNumber(draft, "minute", "Minute", { min: 0, max: 59, whole: true, placeholder: "minute" }),
      ),
    ],
    read: () => `${plain(draft.hour)}:${plain(draft.minute).padStart(2, "0")}`,
  }),

  point: (field, draft) => ({
    help: "Two coordinates",
    parts: [row("(", ...["x", "y"].map((axis) => typedNumber(draft, axis, axis, { placeholder: axis })), ")")],
    read: () => `(${plain(draft.x)}, ${plain(draft.y)})`,
  }),

  label: (field, draft) => ({
    help: "Choose one",
    parts: wordButtons(field.words, draft, (word) => (draft.chosen = [word])).parts,
    read: () => draft.chosen.join(),
  }),

  set(field, draft) {
    function toggle(word) {
      const others = draft.chosen.filter((other) => other !== word && other !== "none");
      draft.chosen = word === "none" ? [word] : draft.chosen.includes(word) ? others : [...others, word];
    }
    const { parts } = wordButtons([...new Set([...field.words, "none"])], draft, toggle);
    return { help: "Choose all that apply, or none", parts, read: () => draft.chosen.join(", ") };
  },

  ordering(field, draft, question) {
    const shown = element("output");
    const read = () => draft.chosen.map((rank) => rank.join(" = ")).join(", ");
    const tie = button("= Tie with the next", () => ((draft.tied = !draft.tied), refresh()));
    tie.hidden = !question.text.includes("="); // a question that allows ties says how to write them
    function place(word) {
      if (draft.chosen.flat().includes(word)) {
        draft.chosen = draft.chosen.map((rank) => rank.filter((other) => other !== word)).filter((rank) => rank.length);
      } else if (draft.tied && draft.chosen.length) draft.chosen.at(-1).push(word);
      else draft.chosen.push([word]);
      draft.tied = false;
    }
    const { parts, refresh } = wordButtons(field.words, draft, place, () => {
      shown.value = `Your order: ${read()}${draft.tied ? " =" : ""}`;
      tie.ariaPressed = Boolean(draft.tied);
      tie.disabled = !draft.chosen.length;
    });
    const help = "Choose them in order, leaving out any that the picture lacks. Choose one again to take it back";
    return { help, parts: [...parts, row(tie), shown], read };
  },

  boxes(field, draft, { size: [width, height] }, sheet) {
    const list = element("div");
    const none = button("There are none", () => (sheet.erase(sheet.boxes()), (draft.none = true), refresh()));
    const add = button("Add a box by its edges", () => {
      sheet.add("box", [width / 3, height / 3, (2 * width) / 3, (2 * height) / 3].map(Math.round));
      list.lastChild.querySelector("input").focus();
    });
    function boxRow(box, place) {
      const edges = ["left", "top", "right", "bottom"].map((name, edge) => {
        const limits = { min: 0, max: edge % 2 ? height : width };
        const input = typedNumber(box.points, edge, `Box ${place + 1} ${name}`, limits);
        input.addEventListener("input", sheet.redraw);
        return element("label", {}, name, input);
      });
      const remove = button("×", () => (sheet.erase([box]), add.focus()));
      remove.ariaLabel = `Remove box ${place + 1}`;
      return element("div", { className: "row box" }, element("strong", {}, place + 1), ...edges, remove);
    }
    function refresh() {
      list.replaceChildren(...sheet.boxes().map(boxRow));
      draft.none &&= !sheet.boxes().length;
      none.ariaPressed = Boolean(draft.none);
    }
    sheet.offerBoxes(refresh);
    refresh();
    function read() {
      const annotation = sheet.boxes().map(({ points }) => corners(points));
      return annotation.length || draft.none ? JSON.stringify({ annotation, answer: annotation.length }) : "";
    }
    const help = "Drag a box round the whole frame of each cell. With a finger, press Box before each. They are counted for you";
    return { help, parts: [list, row(add, none)], read };
  },
};

// Top left, then bottom right, whichever way the box was dragged or typed.
function corners(edges) {
  const [x0, y0, x1, y1] = edges.map((edge) => numberIn(edge) || 0);
  return [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
}
