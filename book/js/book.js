import { download } from "./download.js";
import { startExercise } from "./exercise.js";
import { startExplorer } from "./explorer.js";
import { all, page } from "./page.js";
import { startPractice } from "./practice.js";
import { recall, whenWorkChanges } from "./work.js";

for (const box of all("[data-explorer]")) startExplorer(box, page.explorers[box.dataset.explorer ?? ""]);
all("[data-exercise]").forEach((box, index) => {
  if (page.tasks[index].kind !== "jupyter") startExercise(box, page.tasks[index]);
});
for (const box of all("[data-practice]")) startPractice(box, JSON.parse(box.dataset.practice ?? ""));
for (const button of all(".download")) button.onclick = () => download(button);

function showProgress() {
  for (const badge of all("[data-exercises]")) {
    const names = badge.dataset.exercises?.split(" ") ?? [];
    const passed = names.filter((name) => recall(name).result?.status === "passed").length;
    badge.textContent = passed ? `${passed} of ${names.length} passed` : "";
    badge.classList.toggle("all", passed === names.length);
  }
}
showProgress();
whenWorkChanges(showProgress);

for (const link of all("#contents a")) link.onclick = () => all("#contents")[0].hidePopover();

// A picture that can't be cut into panels is small on a phone. A tap enlarges it.
for (const picture of all(".output .picture")) picture.onclick = () => picture.classList.toggle("enlarged");

// Whatever scrolls sideways must be within reach of the keyboard, too.
const sizes = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});
for (const box of all("article :is(pre, .output, .table, .picture, div.math)")) sizes.observe(box);
