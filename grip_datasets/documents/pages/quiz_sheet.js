// The picture, with zoom, a pen, and boxes. Marks are kept in the picture's own pixels, so they follow the zoom.
// No mark is deleted: each change flips `gone` on some, and Undo flips them back.

function makeSheet() {
  const ZOOMS = [1, 1.5, 2.25, 3.5, 5, 8];
  const LEAST_BOX = 6; // pixels; anything smaller was a click
  const [stage, paper, ink] = [$("#stage"), $("#paper"), $("#ink")];
  const tools = document.querySelectorAll("[data-tool]");
  const fingers = new Map();
  let size, kept, onChange, zoom, tool, dragged;

  const shown = (kind) => kept.marks.filter((mark) => !mark.gone && (!kind || mark.tool === kind));

  function shape(tag, attributes, ...children) {
    const made = document.createElementNS(ink.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  function redraw() {
    const of = (kind) => [...shown(kind), ...(dragged?.tool === kind ? [dragged] : [])].map(({ points }) => points);
    const type = Math.max(...size) / 25;
    ink.replaceChildren(
      ...of("pen").map((points) => shape("polyline", { points: points.join(" ") })),
      ...of("box")
        .map(corners)
        .flatMap(([x, y, right, bottom], place) => [
          shape("rect", { x, y, width: right - x, height: bottom - y }),
          shape("text", { x: x + type / 4, y: y + type, "font-size": type }, place + 1),
        ]),
    );
    $("#undo").disabled = !kept.changes.length;
    $("#clear").disabled = !shown().length;
  }

  function flip(places) {
    for (const place of places) kept.marks[place].gone = !kept.marks[place].gone;
    onChange();
    redraw();
  }

  function change(marks) {
    if (!marks.length) return;
    kept.changes.push(marks.map((mark) => kept.marks.indexOf(mark)));
    flip(kept.changes.at(-1));
  }

  function add(tool, points) {
    kept.marks.push({ tool, points, gone: true });
    change(kept.marks.slice(-1));
  }

  // A finger draws only with a tool that was asked for, so that a swipe scrolls.
  function choose(name, askedFor = true) {
    tool = name;
    for (const each of tools) each.ariaPressed = each.dataset.tool === tool;
    ink.classList.toggle("drawing", Boolean(tool));
    ink.classList.toggle("by-finger", Boolean(tool) && askedFor);
  }

  const offer = (name) => choose(matchMedia("(pointer: coarse)").matches ? null : name, false);

  function zoomTo(step) {
    const middle = (start, shown, whole) => (start + shown / 2) / (whole || 1);
    const x = middle(stage.scrollLeft, stage.clientWidth, stage.scrollWidth);
    const y = middle(stage.scrollTop, stage.clientHeight, stage.scrollHeight);
    zoom = Math.max(0, Math.min(ZOOMS.length - 1, step));
    // Unzoomed, the whole picture is in view, at no more than its own size.
    const tallest = `max(318px, 100vh - 162px) * ${size[0] / size[1]}`;
    paper.style.width = `calc(min(100%, ${size[0]}px, ${tallest}) * ${ZOOMS[zoom]})`;
    stage.scrollTo(x * stage.scrollWidth - stage.clientWidth / 2, y * stage.scrollHeight - stage.clientHeight / 2);
  }

  function pointOf({ clientX, clientY }) {
    const { left, top, width, height } = ink.getBoundingClientRect();
    const shares = [(clientX - left) / width, (clientY - top) / height];
    return shares.map((share, axis) => Math.round(Math.max(0, Math.min(1, share)) * size[axis]));
  }

  ink.onpointerdown = (event) => {
    const isFinger = event.pointerType === "touch";
    if (!tool || event.button || (isFinger && !ink.matches(".by-finger"))) return;
    ink.setPointerCapture(event.pointerId);
    if (isFinger) fingers.set(event.pointerId, event);
    // The point is there twice, so that a tap leaves a dot. A second finger moves the picture, and draws nothing.
    dragged = fingers.size > 1 ? null : { tool, points: [...pointOf(event), ...pointOf(event)] };
    redraw();
  };
  ink.onpointermove = (event) => {
    const before = fingers.get(event.pointerId);
    if (before) fingers.set(event.pointerId, event);
    if (before && fingers.size > 1) {
      stage.scrollBy((before.clientX - event.clientX) / fingers.size, (before.clientY - event.clientY) / fingers.size);
    } else if (dragged) {
      dragged.points.splice(tool === "pen" ? dragged.points.length : 2, 2, ...pointOf(event));
      redraw();
    }
  };
  ink.onpointerup = ink.onpointercancel = ({ type, pointerId }) => {
    const [drawn, wasFinger] = [type === "pointerup" && dragged, fingers.delete(pointerId)];
    dragged = null;
    if (drawn?.tool === "pen") add("pen", drawn.points);
    else if (drawn) {
      const box = corners(drawn.points);
      if (Math.min(box[2] - box[0], box[3] - box[1]) >= LEAST_BOX) add("box", box);
      if (wasFinger) choose(null); // the next swipe is most likely to scroll
    }
    redraw();
  };
  for (const each of tools) {
    const isOn = (event) => tool === each.dataset.tool && (event.pointerType !== "touch" || ink.matches(".by-finger"));
    each.onclick = (event) => choose(isOn(event) ? null : each.dataset.tool);
  }
  $("#undo").onclick = () => flip(kept.changes.pop());
  $("#clear").onclick = () => change(shown());
  $("#smaller").onclick = () => zoomTo(zoom - 1);
  $("#larger").onclick = () => zoomTo(zoom + 1);

  return {
    redraw,
    add,
    erase: change,
    boxes: () => shown("box"),
    show(question, marks) {
      [size, kept, dragged, onChange] = [question.size, marks, null, () => {}];
      Object.assign(paper.querySelector("img"), { src: question.picture }).style.aspectRatio = size.join(" / ");
      ink.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
      $("[data-tool=box]").hidden = true;
      offer(question.show_ms ? null : "pen");
      zoomTo(0);
      redraw();
    },
    offerBoxes(changed) {
      onChange = changed;
      $("[data-tool=box]").hidden = false;
      offer("box");
    },
  };
}
