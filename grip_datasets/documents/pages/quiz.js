// Asks the questions one at a time, keeps progress in the browser, and saves a file for `grip score`.

const quiz = JSON.parse($("#quiz").textContent);
const STORE = `grip-sessions-${quiz.id}`;
const sheet = makeSheet();
let store, state; // every session in this browser, and the open one
let inputs = [];
let runningSince = null; // while a question is in view

function restore() {
  try {
    store = JSON.parse(localStorage.getItem(STORE));
  } catch {} // `keep` tells the participant
  store ??= { open: null, sessions: {} };
  state = store.sessions[store.open];
}

function keep() {
  if (runningSince !== null) state.current.seconds += (performance.now() - runningSince) / 1000;
  runningSince = $("#asking").hidden || document.hidden ? null : performance.now();
  store.open = state?.code ?? null;
  try {
    localStorage.setItem(STORE, JSON.stringify(store));
  } catch {
    $("#unsaved").hidden = false;
  }
}

const blank = () => ({ seconds: 0, shown_ms: null, drafts: [], marks: [], changes: [] });
const nameOf = (session) => session.name || session.code;
const questions = () => [...quiz.questions.slice(state.first), ...quiz.questions.slice(0, state.first)];

function open(screen) {
  for (const name of ["#welcome", "#asking", "#finish"]) $(name).hidden = name !== screen;
  scrollTo(0, 0);
}

function show() {
  if (!state) showWelcome();
  else if (state.paused || state.done.length === quiz.questions.length) showFinish();
  else showQuestion();
}

function showWelcome() {
  open("#welcome");
  const earlier = Object.values(store.sessions).filter(({ done }) => done.length);
  const entry = (session) => {
    const resume = () => change(() => (state = Object.assign(session, { paused: true })));
    return row(button(`Go on as ${nameOf(session)}`, resume), savedText(session));
  };
  $("#sessions").hidden = !earlier.length;
  $("#sessions div").replaceChildren(...earlier.map(entry));
}

function savedText({ done, saved }) {
  const unsaved = done.length - saved;
  return unsaved ? `${unsaved} ${unsaved === 1 ? "answer is" : "answers are"} not saved yet.` : "Every answer is saved.";
}

function showQuestion() {
  const question = questions()[state.done.length];
  open("#asking");
  $("#place").textContent = `Question ${state.done.length + 1} of ${quiz.questions.length}`;
  Object.assign($("progress"), { max: quiz.questions.length, value: state.done.length });
  $("#text").textContent = question.text;
  $("#missing").textContent = "";
  $("#unjustified").hidden = !question.fields.some(({ kind }) => kind === "confidence");
  $("#who").textContent = nameOf(state);
  sheet.show(question, state.current);
  prepareFlash(question, state.current, keep);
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
  $("#whose").textContent = `This is the session of ${nameOf(state)}. ${reached ? savedText(state) : ""}`;
  $("#resume").hidden = reached === all;
  $("#save").disabled = !reached;
  $("#finish h1").focus();
}

// The clock is read before the change, and started or stopped after it.
function change(step) {
  keep();
  runningSince = null;
  step();
  [lastClickChanged, changedAt] = [true, performance.now()];
  show();
  keep();
}

function record(reply) {
  change(() => {
    const { seconds, shown_ms } = state.current;
    state.done.push({ reply, seconds: Math.round(seconds * 10) / 10, shown_ms });
    state.current = blank();
  });
}

$("#welcome").onsubmit = (event) => {
  event.preventDefault();
  // People start at different questions, so that those who stop early still cover the sample between them.
  const first = Math.floor(Math.random() * quiz.questions.length);
  const code = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  const session = { name: $("#participant").value.trim(), code, first, done: [], saved: 0, current: blank() };
  change(() => (state = store.sessions[code] = session));
};

// Enter sends an answer only from the last field, and never one of boxes, which has no last.
$("#answer").onkeydown = ({ key, target }) => {
  if (key !== "Enter" || !target.matches("input")) return true;
  const isLast = target === [...$("#fields").querySelectorAll("input, button")].at(-1);
  return isLast && !target.closest(".box");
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
$("#skip").onclick = () => record("");
$("#pause").onclick = () => change(() => (state.paused = true));
$("#resume").onclick = () => change(() => (state.paused = false));
$("#restart").onclick = () => change(() => ($("#welcome").reset(), (state = null)));

$("#save").onclick = () => {
  const about = { participant: nameOf(state), saved: new Date().toISOString(), config: quiz.config, release: quiz.release };
  const lines = questions().map(({ id }, place) => {
    const { reply = null, seconds = null, shown_ms = null } = state.done[place] ?? {}; // null is "not asked"
    return `${JSON.stringify({ question_id: id, reply, seconds, shown_ms, skipped: reply === "", ...about })}\n`;
  });
  const download = `${["grip", ...(state.name.match(/[\p{L}\p{N}]+/gu) ?? []), state.code].join("-")}.jsonl`;
  element("a", { href: URL.createObjectURL(new Blob(lines, { type: "application/jsonl" })), download }).click();
  change(() => (state.saved = state.done.length));
};

// The second half of a double click or tap must not land on the screen that the first half brought up.
const DOUBLE_TAP_MS = 350;
let changedAt = -Infinity;
let lastClick = {};
let lastClickChanged = false;
addEventListener(
  "click",
  (event) => {
    // Browsers do not count taps, and Firefox counts afresh when another control has come under the pointer.
    const stayed = event.detail && Math.hypot(event.x - lastClick.x, event.y - lastClick.y) < 4;
    const isUncounted = event.pointerType === "touch" || (stayed && event.target !== lastClick.target);
    lastClick = event;
    if (lastClickChanged && (event.detail > 1 || (isUncounted && performance.now() - changedAt < DOUBLE_TAP_MS))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.isTrusted) lastClickChanged = false;
  },
  { capture: true },
);

for (const name of ["input", "click", "pointerup", "visibilitychange", "pagehide"]) addEventListener(name, keep);
// Another tab has moved on, and this one must not write its older answers over that.
addEventListener("storage", ({ key }) => {
  if (key !== STORE) return;
  restore();
  runningSince = null;
  show();
});
restore();
// Whoever opens the page afresh may be someone else, so they first see whose session it is.
if (state && performance.getEntriesByType("navigation")[0]?.type !== "reload") state.paused = true;
show();
keep();
