// Makes elements. Text only ever becomes text nodes, so nothing that a user wrote is read as markup.

/** As in `h("button.main", { onclick }, "Start")`. Children may be nested, and those that are false are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** Replaces what is in an element. The focus stays with whatever has the same `data-key`. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...present(children));
  if (focused) byKey(focused, element)?.focus({ preventScroll: true });
}

export const byKey = (key, within = document) => within.querySelector(`[data-key="${CSS.escape(key)}"]`);

export function button(text, onclick, classes = "", attributes = {}) {
  return h(`button.button${classes}`, { type: "button", onclick, "data-key": text, ...attributes }, text);
}

/** Copies all that is in an input or a text area. */
export function copyButton(box, classes = "") {
  const copy = async ({ target }) => {
    box.select();
    try {
      await navigator.clipboard.writeText(box.value);
      target.textContent = "Copied";
    } catch {
      // A page that came over plain HTTP has only the old way.
      if (document.execCommand("copy")) target.textContent = "Copied";
    }
  };
  return button("Copy", copy, classes);
}

/** `choices` are pairs of a value and its text. */
export function select(choices, chosen, onchange, attributes = {}) {
  const options = choices.map(([value, text]) => h("option", { selected: value === chosen }, text));
  return h("select", { onchange: (event) => onchange(choices[event.target.selectedIndex][0]), ...attributes }, options);
}

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
