// The chapter's notebook, with the learner's answers and results in it.
import { element, load, page, reason } from "./page.js";
import { recall } from "./work.js";

/** @param {HTMLElement} button */
export async function download(button) {
  try {
    const notebook = await load(page.notebook.url);
    for (const task of page.tasks.toReversed()) {
      notebook.cells.splice(task.cell, 1, ...answered(task, notebook.cells[task.cell]));
    }
    const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
    element("a", { href: URL.createObjectURL(file), download: page.notebook.name }).click();
  } catch (error) {
    button.after(element("span", { role: "alert" }, reason(error)));
  }
}

/**
 * A result stays with the answer that earned it. What was typed since then follows, in a cell of its own.
 * @param {Task} task
 * @param {{id?: string}} cell
 */
function answered(task, cell) {
  const { draft, checked, result } = recall(task.name);
  const cells = result ? [{ ...cell, source: result.source, outputs: result.outputs }] : [];
  if (draft?.trim() && draft !== checked) {
    const source = task.head + (task.kind === "choice" ? JSON.stringify(draft) : draft) + task.tail;
    cells.push({ ...cell, id: cell.id && `${cell.id}-draft`, source, outputs: [] });
  }
  return cells.length ? cells.map((each) => ({ ...each, execution_count: null })) : [cell];
}
