// The picture, with zoom, a pen, and boxes. Marks are kept in the picture's own pixels, so they follow the zoom.

function makeSheet() {
  const ZOOMS = [1, 1.5, 2.25, 3.5, 5, 8];
  const LEAST_BOX = 6; // pixels; anything smaller was a click
  const [stage, paper, ink] = [$("#stage"), $("#paper"), $("#ink")];
  const tools = document.querySelectorAll("[data-tool]");
  let size, strokes, boxes, onBox, zoom, tool, dragged;

  function shape(tag, attributes) {
    const made = document.createElementNS(ink.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return made;
  }

  function redraw() {
    const frames = [...boxes, ...(dragged && tool === "box" ? [dragged] : [])].map(corners);
    ink.replaceChildren(
      ...strokes.map((points) => shape("polyline", { points: points.join(" ") })),
      ...frames.map(([x, y, right, bottom]) => shape("rect", { x, y, width: right - x, height: bottom - y })),
    );
  }

  // With no tool, a finger scrolls the picture.
  function choose(name) {
    tool = name;
    for (const each of tools) each.ariaPressed = each.dataset.tool === tool;
    ink.classList.toggle("drawing", Boolean(tool));
  }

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
    if (!tool || event.button || !event.isPrimary) return;
    ink.setPointerCapture(event.pointerId);
    dragged = [...pointOf(event), ...pointOf(event)]; // twice, so that a tap leaves a dot
    if (tool === "pen") strokes.push(dragged);
    redraw();
  };
  ink.onpointermove = (event) => {
    if (!dragged || !event.isPrimary) return;
    dragged.splice(tool === "pen" ? dragged.length : 2, 2, ...pointOf(event));
    redraw();
  };
  ink.onpointerup = ink.onpointercancel = () => {
    const box = dragged && tool === "box" && corners(dragged);
    dragged = null;
    if (box && Math.min(box[2] - box[0], box[3] - box[1]) >= LEAST_BOX) onBox(box);
    redraw();
  };
  for (const each of tools) each.onclick = () => choose(tool === each.dataset.tool ? null : each.dataset.tool);
  $("#undo").onclick = () => (strokes.pop(), redraw());
  $("#clear").onclick = () => ((strokes.length = 0), redraw());
  $("#smaller").onclick = () => zoomTo(zoom - 1);
  $("#larger").onclick = () => zoomTo(zoom + 1);

  return {
    redraw,
    show(question, kept) {
      [size, strokes, boxes, dragged] = [question.size, kept, [], null];
      Object.assign(paper.querySelector("img"), { src: question.picture }).style.aspectRatio = size.join(" / ");
      ink.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
      $("[data-tool=box]").hidden = true;
      choose(matchMedia("(pointer: coarse)").matches ? null : "pen");
      zoomTo(0);
      redraw();
    },
    offerBoxes(kept, added) {
      [boxes, onBox] = [kept, added];
      $("[data-tool=box]").hidden = false;
      choose("box");
    },
  };
}
