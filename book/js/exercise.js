// An exercise, answered in the page.
import { attend, BLANK, showOutputs } from "./form.js";
import { all, element, load, page, reason } from "./page.js";
import { FROM_DISK, runPython, startPython } from "./python.js";
import { keep, recall, whenWorkChanges } from "./work.js";

const NOT_KEPT = "This browser is not keeping your work. Download the notebook before you leave the page.";

/** @type {Promise<typeof import("./editor.js").makeEditor> | undefined} */
let editor;

/**
 * @param {HTMLElement} box
 * @param {Task} task
 */
export function startExercise(box, task) {
  const [form] = /** @type {HTMLFormElement[]} */ (all("form", box));
  const [state, feedback] = all(".state, .feedback", box);
  const hints = [...feedback.children];
  const attended = attend(form);
  let draft = task.kind === "code" ? task.blank : "";
  let shown = "";
  /** @type {(text: string) => void} */
  let fillIn = () => {};

  /** @param {string} text */
  function changed(text) {
    if (text === draft) return;
    draft = text;
    state.textContent = keep(task.name, { draft }) ? "" : NOT_KEPT;
    if (task.kind === "choice") return;
    state.textContent ||= FROM_DISK || "";
    startPython();
  }

  function showWork() {
    const { draft: kept = draft, result } = recall(task.name);
    if (kept !== draft) {
      draft = kept;
      fillIn(draft);
    }
    if (!result || shown === JSON.stringify(result)) return;
    shown = JSON.stringify(result);
    box.dataset.status = result.status ?? "";
    showOutputs(feedback, result.outputs);
    const missing = feedback.textContent.match(/name '(\w+)' is not defined/)?.[1] ?? "";
    if (task.elsewhere.includes(missing)) {
      const note = " comes from a cell that only JupyterLab can run, so this page doesn't have it.";
      feedback.prepend(element("p", { className: "notice" }, element("code", {}, missing), note));
    }
    if (result.outputs.at(-1)?.traceback) feedback.append(element("div", { className: "untried" }, ...hints));
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    attended(async () => {
      const { kind, head, tail, blank } = task;
      const typed = draft;
      if (!typed.trim() || typed === blank) throw Error(BLANK);
      const job = { before: cellsBefore(task), kind, head, typed, tail };
      const result = kind === "choice" ? task.replies[typed] : await runPython(job);
      shown = "";
      if (!keep(task.name, { checked: typed, result })) throw Error(NOT_KEPT);
    });
  };

  if (task.kind === "code") {
    editor ??= load(page.editor);
    editor
      .then((makeEditor) => {
        fillIn = makeEditor(all(".editor", form)[0], draft, changed, () => form.requestSubmit());
      })
      .catch((error) => state.replaceChildren(reason(error)));
  } else {
    fillIn = (task.kind === "choice" ? startChoices : startBox)(form, changed);
  }
  showWork();
  whenWorkChanges(showWork);
}

/**
 * What a notebook would have run by now: the chapter's imports, and each earlier answer as last checked.
 * @param {Task} task
 */
function cellsBefore(task) {
  const earlier = page.tasks.slice(0, page.tasks.indexOf(task));
  const cells = earlier.flatMap(({ name, setup, head, blank, tail }) => [
    ...setup,
    recall(name).result?.source ?? head + blank + tail,
  ]);
  return [...cells, ...task.setup];
}

/**
 * This and `startChoices` return a function that fills in an answer.
 * @param {HTMLElement} form
 * @param {(text: string) => void} changed
 */
function startBox(form, changed) {
  const [input] = /** @type {HTMLInputElement[]} */ (all("input", form));
  input.oninput = () => changed(input.value);
  return (/** @type {string} */ text) => {
    input.value = text;
  };
}

/**
 * @param {HTMLElement} form
 * @param {(text: string) => void} changed
 */
function startChoices(form, changed) {
  const buttons = /** @type {HTMLButtonElement[]} */ (all(".choices button", form));
  /** @param {string} letter */
  function choose(letter) {
    for (const button of buttons) button.setAttribute("aria-pressed", String(button.value === letter));
    changed(letter);
  }
  for (const button of buttons) button.onclick = () => choose(button.value);
  return choose;
}
