// Whatever scrolls sideways must be within reach of the keyboard, too.
addEventListener("DOMContentLoaded", () => {
  const sizes = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  for (const box of document.querySelectorAll("article :is(pre, .output, .table-wrapper)")) sizes.observe(box);
});
