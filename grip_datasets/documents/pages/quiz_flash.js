// A timed showing: a fixation mark, the picture for a set time, then a mask. Each picture is shown once.

const FIXATION_MS = 500;
const MASK_CELLS = 64; // across

// `current.shown_ms` is kept at every frame, so that it is right even if the page is left in the middle.
function prepareFlash(question, current, keep) {
  const setPhase = (phase) => {
    $("#asking").dataset.phase = phase;
    $("#answer").inert = !["untimed", "mask"].includes(phase);
  };
  setPhase(!question.show_ms ? "untimed" : current.shown_ms === null ? "ready" : "mask");
  if (question.show_ms) drawMask(question.size);
  $("#flash").onclick = async () => {
    await $("#paper img").decode();
    $("#stage").scrollIntoView({ block: "center" });
    $("#pause").disabled = true;
    setPhase("fixation");
    await frames(FIXATION_MS, () => {});
    if (!document.hidden) {
      setPhase("picture");
      await frames(question.show_ms, (elapsed) => (current.shown_ms = Math.round(elapsed)));
    }
    setPhase(current.shown_ms === null ? "ready" : "mask");
    $("#pause").disabled = false;
    $("#answer :is(input, button)").focus();
    keep();
  };
}

// Ends at the frame nearest to `duration`, or when the page is hidden. Frames are what a screen really shows.
function frames(duration, onFrame) {
  return new Promise((resolve) => {
    const start = performance.now();
    let last = start;
    onFrame(0);
    function step() {
      const now = performance.now();
      onFrame(now - start);
      if (document.hidden || now - start + (now - last) / 2 >= duration) finish();
      else [last, request] = [now, requestAnimationFrame(step)];
    }
    function finish() {
      cancelAnimationFrame(request);
      document.removeEventListener("visibilitychange", step);
      resolve();
    }
    let request = requestAnimationFrame(step);
    document.addEventListener("visibilitychange", step);
  });
}

function drawMask([width, height]) {
  const mask = Object.assign($("#mask"), { width: MASK_CELLS, height: Math.ceil((MASK_CELLS * height) / width) });
  const noise = new ImageData(mask.width, mask.height);
  noise.data.set(noise.data.map((_, place) => (place % 4 === 3 ? 255 : Math.random() * 255)));
  mask.getContext("2d").putImageData(noise, 0, 0);
}
