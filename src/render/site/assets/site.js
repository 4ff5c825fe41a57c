// @ts-check
// Search, the theme, and details on demand. The text and its links work without this script.
"use strict";

/** @typedef {[path: string, kind: string, title: string, id: string, otherNames: string]} Row */
/** @typedef {{row: Row, names: string, text: string}} Entry */

const MAX_RESULTS = 40;
const page = document.documentElement;

/**
 * Reads or sets the chosen theme. Browsers may refuse storage to a file.
 * @param {string} [theme]
 * @returns {string | null}
 */
function storedTheme(theme) {
  try {
    if (theme) localStorage.setItem("proofcheck-theme", theme);
    return localStorage.getItem("proofcheck-theme");
  } catch {
    return null;
  }
}

/** @returns {void} */
function switchTheme() {
  const isDark = page.dataset.theme ? page.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  page.dataset.theme = isDark ? "light" : "dark";
  storedTheme(page.dataset.theme);
}

/**
 * Text without case, accents or hyphens, and with ℝ as r.
 * @param {string} text
 * @returns {string}
 */
function folded(text) {
  return text.normalize("NFKD").replace(/[\p{M}'’]/gu, "").replace(/[\s\p{Pd}]+/gu, " ").toLowerCase().trim();
}

/** @type {Promise<Entry[]> | undefined} */
let entries;

/** @returns {Promise<Entry[]>} */
function loadEntries() {
  entries ??= new Promise((resolve) => {
    const script = document.createElement("script");
    script.src = `${page.dataset.root}assets/search-index.js`;
    script.onload = () => {
      const rows = /** @type {Row[]} */ (Reflect.get(window, "searchIndex"));
      resolve(rows.map((row) => ({ row, names: `|${folded(row[2])}|${folded(row[3])}|`, text: folded(row.slice(1).join(" ")) })));
    };
    document.head.append(script);
  });
  return entries;
}

/**
 * The rows that hold every word: an exact title or id first, then the whole phrase, then the shortest.
 * @param {Entry[]} all
 * @param {string} query
 * @returns {Row[]}
 */
function matching(all, query) {
  const words = query.split(" ");
  /** @type {(entry: Entry) => number} */
  const rank = ({ names }) => (names.includes(`|${query}|`) ? 0 : names.includes(query) ? 1 : 2);
  const found = all.filter(({ text }) => words.every((word) => text.includes(word)));
  return found.sort((a, b) => rank(a) - rank(b) || a.row[2].length - b.row[2].length).map(({ row }) => row);
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {HTMLElement}
 */
function withText(name, text) {
  return Object.assign(document.createElement(name), { textContent: text });
}

/**
 * @param {HTMLFormElement} form
 * @returns {void}
 */
function startSearch(form) {
  const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const results = /** @type {HTMLElement} */ (form.querySelector(".results"));
  /** @type {() => Promise<void>} */
  const update = async () => {
    const all = await loadEntries();
    const query = folded(input.value);
    const rows = query ? matching(all, query) : [];
    const links = rows.slice(0, MAX_RESULTS).map(([path, kind, title, id]) => {
      const link = withText("a", title);
      link.setAttribute("href", page.dataset.root + path);
      link.append(withText("small", `${kind} · ${id}`));
      return link;
    });
    results.replaceChildren(...links);
    if (rows.length === 0) results.append(withText("p", "No title or id has all of those words."));
    if (rows.length > MAX_RESULTS) results.append(withText("p", `${rows.length - MAX_RESULTS} more; add a word to narrow the search.`));
    results.hidden = !query;
  };
  input.addEventListener("input", update);
  input.addEventListener("focus", update);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await update();
    results.querySelector("a")?.click();
  });
  form.addEventListener("keydown", (event) => {
    const stops = [input, ...results.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.findIndex((stop) => stop === document.activeElement) + step]?.focus();
    } else if (event.key === "Escape") {
      input.value = "";
      input.focus();
      update();
    }
  });
  for (const type of ["click", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      if (target instanceof Node && !form.contains(target)) results.hidden = true;
    });
  }
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== input) {
      event.preventDefault();
      input.focus();
    }
  });
}

/**
 * @param {Element} claim
 * @param {boolean} isShown
 * @returns {void}
 */
function showVerdicts(claim, isShown) {
  claim.setAttribute("aria-expanded", String(isShown));
  const formula = claim.closest(".formula, .display");
  formula?.nextElementSibling?.toggleAttribute("hidden", !isShown);
}

/**
 * Flips a button, and returns whether it is now pressed.
 * @param {Element} button
 * @returns {boolean}
 */
function flip(button) {
  const isPressed = button.getAttribute("aria-pressed") !== "true";
  button.setAttribute("aria-pressed", String(isPressed));
  return isPressed;
}

/**
 * @param {Element} target
 * @returns {void}
 */
function activate(target) {
  const claim = target.closest(".claim");
  if (claim) {
    showVerdicts(claim, claim.getAttribute("aria-expanded") !== "true");
  } else if (target.matches("[data-shows]")) {
    const isShown = flip(target);
    const which = target.getAttribute("data-shows") === "undecided" ? ".claim.undecided" : ".claim:not(.undecided)";
    target.closest(".item")?.querySelectorAll(which).forEach((each) => showVerdicts(each, isShown));
  } else if (target.matches(".fold")) {
    const isFolded = flip(target);
    document.querySelectorAll("details.section").forEach((section) => section.toggleAttribute("open", !isFolded));
  } else if (target.matches(".theme")) {
    switchTheme();
  }
}

/**
 * Shows the step or fact that a reference names, next to the reference.
 * @param {Element} target
 * @returns {void}
 */
function preview(target) {
  document.querySelector(".preview")?.remove();
  const link = target.closest("a.ref[href^='#']");
  const cited = document.getElementById(link?.getAttribute("href")?.slice(1) ?? "");
  const column = link?.closest(".section")?.getBoundingClientRect();
  if (!link || !cited || !column || !matchMedia("(hover: hover)").matches) return;
  const box = Object.assign(document.createElement("div"), { className: "preview", inert: true });
  const copy = /** @type {Element} */ (cited.cloneNode(true));
  copy.removeAttribute("id");
  box.append(copy);
  Object.assign(box.style, { left: `${column.left + scrollX}px`, width: `${column.width}px` });
  document.body.append(box);
  const { top, bottom } = link.getBoundingClientRect();
  box.style.top = `${scrollY + (top > innerHeight / 2 ? top - box.offsetHeight - 8 : bottom + 8)}px`;
}

/**
 * Lights the arrows at a node of a flowchart.
 * @param {Element} target
 * @returns {void}
 */
function lightArrows(target) {
  document.querySelectorAll(".lit").forEach((edge) => edge.classList.remove("lit"));
  const node = target.closest("[data-node]")?.getAttribute("data-node");
  const edges = node ? target.closest("svg")?.querySelectorAll(`[data-from="${node}"], [data-to="${node}"]`) : [];
  edges?.forEach((edge) => edge.classList.add("lit"));
}

page.dataset.theme = storedTheme() ?? "";
document.addEventListener("click", ({ target }) => {
  document.querySelector(".preview")?.remove();
  if (target instanceof Element) activate(target);
});
document.addEventListener("keydown", (event) => {
  if (event.target instanceof Element && event.target.matches(".claim") && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    activate(event.target);
  }
});
for (const type of ["mouseover", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    if (target instanceof Element) [preview, lightArrows].forEach((show) => show(target));
  });
}
document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll("form").forEach(startSearch);
  document.querySelectorAll(".flowchart").forEach((figure) => {
    const first = figure.querySelector("[data-node]")?.getBoundingClientRect();
    figure.scrollLeft = first ? first.left + first.width / 2 - innerWidth / 2 : 0;
  });
  // Without a margin to stand in, the contents would push the text down.
  if (!matchMedia("(min-width: 78rem)").matches) document.querySelector(".contents details")?.removeAttribute("open");
});
