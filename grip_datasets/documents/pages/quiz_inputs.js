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
const plain = (value) => Number(value).toLocaleString("en", { useGrouping: false, maximumFractionDigits: 6 });

function typed(draft, slot, label, limits = {}) {
  const oninput = ({ target }) => (draft[slot] = target.value);
  const properties = { type: "number", step: "any", required: true, value: draft[slot] ?? "", ariaLabel: label };
  return element("input", { ...properties, oninput, ...limits });
}

function numeric(help, unit = "", limits = {}, write = plain) {
  return (field, draft) => ({
    help,
    parts: [row(typed(draft, "value", field.name, limits), unit)],
    read: () => write(draft.value),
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
    search.onkeydown = (event) => event.key !== "Enter"; // it would send the answer
    search.oninput = () => {
      const wanted = search.value.trim().toLowerCase();
      for (const each of buttons) each.hidden = !each.textContent.toLowerCase().includes(wanted);
    };
    parts.unshift(row(search));
  }
  return { parts, refresh };
}

const INPUTS = {
  integer: numeric("A whole number", "", { step: 1 }),
  number: numeric("A number"),
  angle: numeric("An angle", "degrees"),
  confidence: numeric("How sure are you, from 0 to 100?", "%", { min: 0, max: 100 }, (value) => plain(value / 100)),

  text: (field, draft) => ({
    help: "",
    parts: [row(typed(draft, "value", field.name, { type: "text", maxLength: 200 }))],
    read: () => draft.value.trim(),
  }),

  time: (field, draft) => ({
    help: "The hour and the minute",
    parts: [
      row(
        typed(draft, "hour", "Hour", { min: 0, max: 23, step: 1, placeholder: "hour" }),
        ":",
        typed(draft, "minute", "Minute", { min: 0, max: 59, step: 1, placeholder: "minute" }),
      ),
    ],
    read: () => `${plain(draft.hour)}:${plain(draft.minute).padStart(2, "0")}`,
  }),

  point: (field, draft) => ({
    help: "Two coordinates",
    parts: [row("(", typed(draft, "x", "x", { placeholder: "x" }), ",", typed(draft, "y", "y", { placeholder: "y" }), ")")],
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
    draft.boxes ??= [];
    const list = element("div");
    const none = button("There are none", () => ((draft.boxes.length = 0), (draft.none = true), refresh()));
    const add = button("Add a box by its edges", () => {
      added([width / 3, height / 3, (2 * width) / 3, (2 * height) / 3].map(Math.round));
      list.lastChild.querySelector("input").focus();
    });
    function added(box) {
      draft.boxes.push(box);
      draft.none = false;
      refresh();
    }
    function boxRow(box, place) {
      const edges = ["left", "top", "right", "bottom"].map((name, edge) => {
        const input = typed(box, edge, `Box ${place + 1} ${name}`);
        input.addEventListener("input", sheet.redraw);
        return element("label", {}, name, input);
      });
      const remove = button("×", () => (draft.boxes.splice(place, 1), refresh(), add.focus()));
      remove.ariaLabel = `Remove box ${place + 1}`;
      return element("div", { className: "row box" }, ...edges, remove);
    }
    function refresh() {
      list.replaceChildren(...draft.boxes.map(boxRow));
      none.ariaPressed = Boolean(draft.none);
      sheet.redraw();
    }
    sheet.offerBoxes(draft.boxes, added);
    refresh();
    const reply = () => JSON.stringify({ annotation: draft.boxes.map(corners), answer: draft.boxes.length });
    return {
      help: "Drag a box around each one on the picture. The boxes are counted for you",
      parts: [list, row(add, none)],
      read: () => (draft.boxes.length || draft.none ? reply() : ""),
    };
  },
};

// Top left, then bottom right, whichever way the box was dragged or typed.
function corners([x0, y0, x1, y1]) {
  return [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
}
