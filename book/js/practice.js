// A chapter's practice: a new question as often as the learner likes. As in the notebook, nothing is recorded.
import { attend, BLANK, showOutputs } from "./form.js";
import { all } from "./page.js";
import { runPython, startPython } from "./python.js";

/**
 * @param {HTMLElement} box
 * @param {Practice} practice
 */
export function startPractice(box, { ask, seed, question, head, tail }) {
  const [place, form, another, feedback] = all(".question, form, .another, .feedback", box);
  const [input] = /** @type {HTMLInputElement[]} */ (all("input", form));
  const attended = attend(form);
  const cell = (/** @type {number} */ chosen) => `seed = ${chosen}\n${ask}`;

  /** @param {string} typed */
  async function check(typed) {
    const { outputs } = await runPython({ before: [cell(seed)], kind: "value", head, typed, tail });
    showOutputs(feedback, outputs);
  }

  /**
   * Returns whether the question on the page changed.
   * @param {number} chosen
   */
  async function pose(chosen) {
    const { outputs } = await runPython({
      before: [],
      kind: "code",
      head: "",
      typed: cell(chosen),
      tail: "",
    });
    const before = question;
    seed = chosen;
    question = outputs.at(-1)?.data?.["text/html"];
    if (question === before) return false;
    showOutputs(place, outputs);
    await check("...");
    feedback.classList.add("untried");
    input.value = "";
    return true;
  }

  input.oninput = startPython;
  another.onclick = () =>
    attended(async () => {
      await pose(Math.floor(Math.random() * 2 ** 31));
      input.focus();
    });
  form.onsubmit = (event) => {
    event.preventDefault();
    attended(async () => {
      if (!input.value.trim()) throw Error(BLANK);
      // The build's NumPy drew the first question, and another version may draw other numbers from its seed.
      if (await pose(seed)) throw Error("That question can't be checked here, so here is a new one.");
      await check(input.value);
    });
  };
}
