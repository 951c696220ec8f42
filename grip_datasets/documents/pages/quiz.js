// Asks the questions one at a time, keeps progress in the browser, and saves a file for `grip score`.

const quiz = JSON.parse($("#quiz").textContent);
const STORE = `grip-quiz-${quiz.id}`;
const sheet = makeSheet();
let state = restore();
let inputs = [];
let runningSince = null; // while a question is in view

function restore() {
  try {
    return JSON.parse(localStorage.getItem(STORE));
  } catch {
    return null; // `keep` tells the participant
  }
}

function keep() {
  if (runningSince !== null) state.current.seconds += (performance.now() - runningSince) / 1000;
  runningSince = $("#asking").hidden || document.hidden ? null : performance.now();
  try {
    localStorage.setItem(STORE, JSON.stringify(state));
  } catch {
    $("#unsaved").hidden = false;
  }
}

const blank = () => ({ seconds: 0, drafts: [], strokes: [] });
const questions = () => [...quiz.questions.slice(state.first), ...quiz.questions.slice(0, state.first)];

function open(screen) {
  for (const name of ["#welcome", "#asking", "#finish"]) $(name).hidden = name !== screen;
  scrollTo(0, 0);
}

function show() {
  if (!state) open("#welcome");
  else if (state.paused || state.done.length === quiz.questions.length) showFinish();
  else showQuestion();
}

function showQuestion() {
  const question = questions()[state.done.length];
  open("#asking");
  $("#place").textContent = `Question ${state.done.length + 1} of ${quiz.questions.length}`;
  Object.assign($("progress"), { max: quiz.questions.length, value: state.done.length });
  $("#text").textContent = question.text;
  $("#missing").textContent = "";
  $("#unjustified").hidden = !question.fields.some(({ kind }) => kind === "confidence");
  sheet.show(question, state.current.strokes);
  inputs = question.fields.map((field, place) => {
    const input = INPUTS[field.kind](field, (state.current.drafts[place] ??= {}), question, sheet);
    const title = sentence(field.name.replaceAll("_", " "));
    const help = element("p", { className: "note" }, sentence([input.help, field.hint].filter(Boolean).join("; ")));
    const group = element("fieldset", {}, element("legend", {}, title), help, ...input.parts);
    group.dataset.kind = field.kind;
    return { ...input, field, title, group };
  });
  $("#fields").replaceChildren(...inputs.map(({ group }) => group));
  $("#place").focus();
}

function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function showFinish() {
  const [reached, all] = [state.done.length, quiz.questions.length];
  const skipped = state.done.filter(({ reply }) => !reply).length;
  open("#finish");
  $("#finish h1").textContent = reached < all ? "Paused" : "That was the last one. Thank you!";
  $("#tally").textContent = `You have answered ${reached - skipped} of ${all}, and skipped ${skipped}.`;
  $("#resume").hidden = reached === all;
  $("#save").disabled = !reached;
  $("#finish h1").focus();
}

// The clock is read before the change, and started or stopped after it.
function change(step) {
  keep();
  runningSince = null;
  step();
  show();
  keep();
}

function record(reply) {
  change(() => {
    state.done.push({ reply, seconds: Math.round(state.current.seconds * 10) / 10 });
    state.current = blank();
  });
}

$("#welcome").onsubmit = (event) => {
  event.preventDefault();
  // People start at different turns, so that those who stop early still cover the sample between them.
  const turns = [...new Set(quiz.questions.map(({ turn }) => turn))];
  const start = turns[Math.floor(Math.random() * turns.length)];
  const first = quiz.questions.findIndex(({ turn }) => turn === start);
  const code = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  change(() => (state = { name: $("#participant").value.trim(), code, first, done: [], current: blank() }));
};

$("#answer").onsubmit = (event) => {
  event.preventDefault();
  const empty = inputs.find(({ read }) => !read());
  if (empty) {
    $("#missing").textContent = `${empty.title} is still empty. Fill it in, or skip the question.`;
    empty.group.querySelector("input, button:not([hidden])").focus();
  } else {
    record(inputs.map(({ field, read }) => (field.kind === "boxes" ? read() : `${field.name}: ${read()}`)).join("\n"));
  }
};

// An empty reply is scored as unparsed, like that of a model which says nothing.
$("#skip").onclick = ({ detail }) => detail < 2 && record(""); // a double click skips one question
$("#pause").onclick = () => change(() => (state.paused = true));
$("#resume").onclick = () => change(() => (state.paused = false));
$("#restart").onclick = () => {
  if (!confirm("This erases the answers in this browser. Have you saved them?")) return;
  $("#welcome").reset();
  change(() => (state = null));
};

$("#save").onclick = () => {
  const about = { participant: state.name || state.code, config: quiz.config, release: quiz.release };
  const lines = questions().map(({ id }, place) => {
    const { reply = null, seconds = null } = state.done[place] ?? {}; // null is "not asked"
    return `${JSON.stringify({ question_id: id, reply, seconds, skipped: reply === "", ...about })}\n`;
  });
  const download = `${["grip", ...(state.name.match(/[\p{L}\p{N}]+/gu) ?? []), state.code].join("-")}.jsonl`;
  element("a", { href: URL.createObjectURL(new Blob(lines, { type: "application/jsonl" })), download }).click();
};

for (const name of ["input", "click", "pointerup", "visibilitychange", "pagehide"]) addEventListener(name, keep);
// Another tab has moved on, and this one must not write its older answers over that.
addEventListener("storage", ({ key }) => {
  if (key !== STORE) return;
  state = restore();
  runningSince = null;
  show();
});
show();
keep();
