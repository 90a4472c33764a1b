// What ipywidgets' controls lack: names, the keys, a play button, and a place in view.
// Each explorer's picture runs this as it loads. The first run serves the whole page, so it does not
// matter in which order an explorer's parts arrive. In an `onload`, a bare addEventListener is the image's.
(() => {
  if (document.documentElement.hasAttribute("data-lesson-explorers")) return;
  document.documentElement.setAttribute("data-lesson-explorers", "");

  const HANDLE = ".noUi-handle, .ui-slider-handle"; // in ipywidgets 8, and in 7
  const PLAY_MILLISECONDS = 120;
  const explorers = document.getElementsByClassName("lesson-explorer");
  const seen = new WeakSet();

  /** @type {(event: Event, selector: string) => HTMLElement | null} */
  const within = (event, selector) =>
    event.target instanceof Element ? event.target.closest(selector) : null;

  /** @type {(element: Element | null, name: string, value: string) => void} */
  function set(element, name, value) {
    if (element?.getAttribute(name) !== value) element?.setAttribute(name, value);
  }

  /** Name each slider, and have a screen reader say its value in place of its position.
   * @param {Element} explorer */
  function name(explorer) {
    for (const slider of explorer.querySelectorAll(".widget-slider")) {
      const handle = slider.querySelector(HANDLE);
      const readout = slider.querySelector(".widget-readout");
      set(handle, "aria-label", slider.querySelector("label")?.textContent ?? "");
      set(handle, "aria-valuetext", readout?.textContent ?? "");
      set(readout, "inert", "");
      if (handle instanceof HTMLElement && handle.matches(".ui-slider-handle")) {
        set(handle, "role", "slider");
        set(handle, "aria-valuenow", String(parseFloat(handle.style.left)));
      }
    }
    set(explorer.querySelector(".lesson-frame .widget-html-content"), "role", "status");
  }

  /** Shift+Enter scrolls to the next cell before the explorer arrives, which can leave it above the window.
   * @param {Element} explorer */
  function bringIntoView(explorer) {
    const next = explorer.closest(".jp-Cell")?.nextElementSibling;
    if (!next?.contains(document.activeElement)) return;
    const growth = new ResizeObserver(() =>
      requestAnimationFrame(() => explorer.scrollIntoView({ block: "nearest" })),
    );
    growth.observe(explorer);
    for (const type of ["keydown", "pointerdown", "wheel"]) {
      window.addEventListener(type, () => growth.disconnect(), { capture: true, once: true });
    }
  }

  /** @param {Element} explorer */
  function tend(explorer) {
    name(explorer);
    if (!seen.has(explorer)) bringIntoView(explorer);
    seen.add(explorer);
  }

  [...explorers].forEach(tend);
  new MutationObserver((changes) => {
    for (const explorer of explorers) {
      if (changes.some(({ target }) => explorer.contains(target) || target.contains(explorer)))
        tend(explorer);
    }
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["class"] });

  // Jupyter would also take these keys, to change the cell or to collapse a section.
  window.addEventListener(
    "keydown",
    (event) => {
      const control = within(event, ".lesson-controls *");
      const plain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
      const ours = plain && /^(Arrow.*|Page.*|Home|End|Enter| )$/.test(event.key);
      control?.toggleAttribute("data-lm-suppress-shortcuts", ours);
    },
    true,
  );

  // A press anywhere on a slider gives it the keys, wherever the button comes up.
  window.addEventListener(
    "pointerdown",
    (event) => {
      const handle = within(event, ".lesson-controls .widget-slider")?.querySelector(HANDLE);
      if (!(handle instanceof HTMLElement)) return;
      const focus = () => handle.focus({ preventScroll: true });
      window.addEventListener("pointerup", () => setTimeout(focus), { capture: true, once: true });
    },
    true,
  );

  /** @type {(handle: Element, key: string, keyCode: number) => void} */
  function press(handle, key, keyCode) {
    for (const type of ["keydown", "keyup"]) handle.dispatchEvent(new KeyboardEvent(type, { key, keyCode }));
  }

  /** Walk the slider after `button` to its end, from its start if it is there already.
   * @param {HTMLElement} button */
  function play(button) {
    const handle = button.closest(".lesson-play")?.nextElementSibling?.querySelector(HANDLE);
    if (!handle) return;
    const atEnd = () => Number(handle.ariaValueNow) >= Number(handle.ariaValueMax ?? 100);
    if (atEnd()) press(handle, "Home", 36);
    button.ariaPressed = "true";
    const timer = setInterval(() => {
      // The button is gone or hidden once its cell runs again, its kernel stops or its slide is left.
      if (atEnd() || !button.offsetParent) pause(button);
      else press(handle, "ArrowRight", 39);
    }, PLAY_MILLISECONDS);
    button.dataset.timer = String(timer);
  }

  /** @param {HTMLElement} button */
  function pause(button) {
    clearInterval(Number(button.dataset.timer));
    button.ariaPressed = "false";
  }

  window.addEventListener(
    "click",
    (event) => {
      const button = within(event, ".lesson-play button");
      if (button) (button.ariaPressed === "true" ? pause : play)(button);
    },
    true,
  );
})();
