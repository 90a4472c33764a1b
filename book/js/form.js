// What every answer's form has: a Check button, Python's progress, a way to stop it, and the reply.
import { all, element, reason } from "./page.js";
import { python, stopPython } from "./python.js";

export const BLANK = "Give your answer first.";

/**
 * Returns a function that runs a job with the form showing how it goes, and shows why if it fails.
 * @param {HTMLElement} form
 */
export function attend(form) {
  const [stop, state] = all(".stop, .state", form);
  const [bar] = /** @type {HTMLProgressElement[]} */ (all("progress", form));

  function showProgress() {
    const text = python.ready ? "Running…" : python.loaded < 1 ? "Loading Python…" : "Starting Python…";
    if (state.textContent !== text) state.textContent = text;
    bar.hidden = python.ready;
    if (python.loaded < 1) bar.value = python.loaded;
    else bar.removeAttribute("value");
  }

  stop.onclick = () => stopPython("Stopped. Your answer is as you left it.");

  return async (/** @type {() => Promise<void>} */ job) => {
    if (form.getAttribute("aria-busy") === "true") return;
    form.setAttribute("aria-busy", "true");
    state.textContent = "";
    // A quick job is over before there is anything to show.
    const timer = setTimeout(() => {
      stop.hidden = false;
      python.addEventListener("change", showProgress);
      showProgress();
    }, 150);
    const outcome = await job().catch(reason);
    clearTimeout(timer);
    python.removeEventListener("change", showProgress);
    if (document.activeElement === stop) all(".primary", form)[0].focus();
    stop.hidden = bar.hidden = true;
    state.textContent = outcome ?? "";
    form.setAttribute("aria-busy", "false");
  };
}

/**
 * What was printed or raised is shown as text. The checker's own HTML escapes whatever it quotes.
 * @param {HTMLElement} place
 * @param {Output[]} outputs
 */
export function showOutputs(place, outputs) {
  place.classList.remove("untried");
  place.replaceChildren(
    ...outputs.map(({ data, text, traceback }) => {
      if (data?.["text/html"]) return element("div", { className: "output", innerHTML: data["text/html"] });
      const lines = element("pre", {}, text ?? traceback?.join("\n") ?? data?.["text/plain"]);
      if (!traceback) return element("div", { className: "output" }, lines);
      const verdict = element("p", {}, element("strong", {}, "✗ Your code raised an error."));
      return element("div", { className: "output error" }, verdict, lines);
    }),
  );
}
