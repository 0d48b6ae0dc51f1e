// Taps, long presses and keys, as what they mean for the things on the table.

const LONG_PRESS = 450;
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** The key of an element's thing, and those of all that it lies in. */
function keysAt(element) {
  const thing = element?.closest("[data-thing]");
  return thing ? [thing.dataset.thing, ...keysAt(thing.parentElement)] : [];
}

const isName = (element) => Boolean(element.closest(".who, .title"));

export function listen(root, { tap, enlarge, hover, back, type }) {
  let timer;
  let isHeld = false;
  const hold = (target) => {
    if (!isHeld) enlarge(keysAt(target)[0]);
    isHeld = true;
  };
  const onThings = (name, handler) =>
    root.addEventListener(name, (event) => keysAt(event.target).length && handler(event));

  onThings("click", ({ target, detail }) => (!isHeld || !detail) && tap(keysAt(target), isName(target)));
  // Safari on a phone has no `contextmenu`, so a long press is timed as well.
  onThings("pointerdown", ({ target, pointerType }) => {
    isHeld = false;
    clearTimeout(timer);
    if (pointerType === "touch") timer = setTimeout(() => hold(target), LONG_PRESS);
  });
  for (const name of ["pointerup", "pointercancel"]) root.addEventListener(name, () => clearTimeout(timer));
  // The finger that opened a dialog would close it again as it lifts.
  onThings("touchend", (event) => isHeld && event.cancelable && event.preventDefault());
  onThings("contextmenu", (event) => {
    event.preventDefault();
    hold(event.target);
  });
  root.addEventListener("pointerover", (event) => event.pointerType === "mouse" && hover(keysAt(event.target)[0]));
  root.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && hover(keysAt(target)[0]));

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!root.isConnected || document.querySelector("dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Escape") back();
    else if (target.matches("input, select")) return;
    else if (key === "/") type();
    else if (key.toLowerCase() === "z" && keysAt(target).length) enlarge(keysAt(target)[0]);
    else if (key in ARROWS && target.matches("button")) step(root, target, ARROWS[key]);
    else return;
    event.preventDefault();
  });
}

/** Tab stops only at the cards that are lit or held. The arrows reach them all. */
function step(root, from, by) {
  const buttons = [...root.querySelectorAll("button:enabled")].filter((each) => each.offsetParent);
  buttons.at((buttons.indexOf(from) + by) % buttons.length).focus();
}
