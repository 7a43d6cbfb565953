"use strict";
// The data come from `html.py`. The user's text is never inserted as HTML.

const FIRST_ROWS = 50;
const [aside, list, search, picker, help, panel, why, position] = [
  "aside", "nav ol", "[type=search]", "select", ".help", ".panel", ".why", "output",
].map((selector) => document.querySelector(selector));
const sections = [...document.querySelectorAll("section")];
const books = new Map();
let active; // The section whose entities are in the list.
let current; // The mention, or the name of a speaker, that the panel explains.
let origin; // The row of the list from which the keyboard came to the text.
let lit = [];

function element(tag, className, ...children) {
  const own = Object.assign(document.createElement(tag), { className });
  own.append(...children);
  return own;
}

const isBeside = () => aside.offsetLeft > 0; // On a phone, the list is below the text instead.
const counted = (number) => number.toLocaleString("en");
const signed = (tenths) => (tenths < 0 ? "−" : "+") + (Math.abs(tenths) / 10).toFixed(1);
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// Return the data and the elements of a document. They are read when they are first needed.
function book(section = active) {
  if (!books.has(section)) {
    const data = JSON.parse(section.querySelector("script").textContent);
    const [spans, labels] = ["article span", "article b"].map((selector) => [...section.querySelectorAll(selector)]);
    const [members, speeches] = [spans, labels].map((own) => Map.groupBy(own, (one) => one.dataset.e));
    const names = new Map(data.entities.map((entity) => [entity.id, entity.name]));
    books.set(section, { ...data, spans, labels, members, speeches, names });
  }
  return books.get(section);
}

// The list of entities

function row({ id, name, type, parts, colour, count }) {
  const kind = [type, parts.length && `= ${parts.join(" + ")}`].filter(Boolean).join(", ");
  const button = element("button", `c${colour}`, element("b", "", id), element("span", "", name));
  button.append(element("small", "type", kind), element("small", "", `×${counted(count)}`));
  Object.assign(button, { title: name, tabIndex: -1 }).dataset.e = id;
  return element("li", "", button);
}

function fillList(most = FIRST_ROWS) {
  const words = folded(search.value).split(/\s+/);
  const found = book().entities.filter((own) => {
    const known = folded(`${own.name} ${own.names}`);
    return words.every((word) => known.includes(word) || word === String(own.id) || word === own.type);
  });
  // An entity that has the words only among its other names may have them through a wrong link, and so comes later.
  const isNamed = (own) => words.every((word) => folded(own.name).includes(word));
  found.sort((one, other) => isNamed(other) - isNamed(one));
  list.replaceChildren(...found.slice(0, most).map(row));
  if (!found.length) list.append(element("li", "", search.value ? "No entity matches." : "No entities."));
  if (found.length > most) {
    const more = Object.assign(element("button", "more", `Show ${counted(found.length - most)} more`), { tabIndex: -1 });
    list.append(element("li", "", more));
  }
  list.querySelector("button")?.setAttribute("tabindex", 0);
  light(current);
}

function activate(section) {
  if (section === active) return;
  if (current) close();
  active = section;
  picker.selectedIndex = sections.indexOf(section);
  const placeholder = isBeside() ? `Search ${counted(book().entities.length)} entities` : "Search";
  Object.assign(search, { value: "", placeholder });
  fillList();
  list.scrollTo(0, 0);
}

// Light the entity of a mention, a speaker's name or a row, and no other in any document.
function light(own) {
  const [id, section] = [own?.dataset.e, own?.closest("section") ?? active];
  const { members, speeches } = book(section);
  const rows = section === active ? list.querySelectorAll(`[data-e="${id}"]`) : [];
  const wanted = new Set(id ? [...(members.get(id) ?? []), ...(speeches.get(id) ?? []), ...rows] : []);
  for (const one of lit) if (!wanted.has(one)) one.classList.remove("lit");
  for (const one of wanted) one.classList.toggle("lit", true);
  lit = wanted;
}

// The reasons

function called(who, phrase) {
  if (who === "new") return "Something new";
  return who === null ? `“${phrase}”` : `${book().names.get(who)} (${who})`;
}

function choice([who, percent, phrase, score, ...numbers], place) {
  const { table } = book();
  const terms = numbers.flatMap((own, k) => (k % 2 ? [] : [[...table[own], numbers[k + 1]]]));
  const title = element("h3", "", element("span", "", called(who, table[phrase])));
  if (percent !== null) title.append(element("span", "percent", `${percent}%`));
  const box = element("div", place ? "choice" : "choice chosen", title);
  if (table[phrase] && who !== null) box.append(element("p", "", `Through “${table[phrase]}”.`));
  for (const [opening, sign] of [["By rule", 0], ["For", 1], ["Against", -1]]) {
    const said = terms.filter(([, words, amount]) => words && Math.sign(amount) === sign).map(([, words]) => words);
    if (said.length) box.append(element("p", "", `${opening}: ${said.join("; ")}.`));
  }
  if (terms.some(([label]) => label)) {
    const rest = terms.reduce((sum, [, , amount]) => sum - amount, score);
    const lines = [...terms, ["all other terms", "", rest], ["score", "", score]];
    const cells = ([label, , amount]) => element("tr", "", element("td", "", label), element("td", "", signed(amount)));
    box.append(element("table", "", ...lines.map(cells)));
  }
  return box;
}

function speech([speaker, addressee]) {
  const { names } = book();
  return `${names.get(speaker) ?? "Someone unknown"} speaks${addressee === null ? "" : ` to ${names.get(addressee)}`}`;
}

function explainMention(mention) {
  const { mentions, spans, quotations, names, table } = book();
  const [quotation, note, choices, removed] = mentions[spans.indexOf(mention)];
  const words = mention.textContent.replace(/\s+/g, " ").replace(/(?<=^.{60}).{2,}/u, "…");
  const parts = [element("h2", "", `“${words}” is ${names.get(Number(mention.dataset.e))}`)];
  if (quotation >= 0) parts.push(element("p", "", `${speech(quotations[quotation])}.`));
  parts.push(element("p", "note", table[note]), ...choices.map(choice));
  if (removed.length) parts.push(element("h3", "", "Ruled out"));
  const line = ([who, phrase, reason]) => element("p", "removed", `${called(who, table[phrase])}: ${table[reason]}.`);
  return [...parts, ...removed.map(line)];
}

function explainQuotation(label) {
  const own = book().quotations[label.dataset.q];
  const line = own[0] === null ? "The speaker was not found." : `The speaker is ${own[2]}% likely to be right.`;
  return [element("h2", "", speech(own)), element("p", "", line)];
}

// Moving about

// The mentions of the same entity as this one, or the quotations of the same speaker.
const peers = (own) => book()[own.dataset.q ? "speeches" : "members"].get(own.dataset.e);
const step = (among, from, by) => among.at((among.indexOf(from) + by) % among.length);

// Tab stops once in each text, at the latest mention, and once in the list. The arrow keys go on from there.
function moveFocus(own, options) {
  own.closest("article, ol").querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
  own.tabIndex = 0;
  own.focus(options);
}

// Scroll the current mention into the part of the window that nothing covers. A block of text gets its true height
// only once it is in view, and so the position is checked again for some frames.
function reveal(frames = 10) {
  if (!current) return;
  const [box, bottom] = [current.getClientRects()[0], isBeside() ? innerHeight : aside.offsetTop];
  if (box.top < 8 || box.bottom > bottom - 8) scrollBy(0, box.top - bottom / 2);
  if (frames) requestAnimationFrame(() => reveal(frames - 1));
}

function select(own, takesFocus = true) {
  if (!own) return;
  activate(own.closest("section"));
  current?.removeAttribute("aria-current");
  (current = own).setAttribute("aria-current", "true");
  why.replaceChildren(...(own.dataset.q ? explainQuotation : explainMention)(own));
  position.value = `${counted(peers(own).indexOf(own) + 1)} of ${counted(peers(own).length)}`;
  [panel.hidden, help.hidden, why.scrollTop] = [false, true, 0];
  if (takesFocus) moveFocus(own, { preventScroll: true });
  own.closest("div").style.contentVisibility = "visible";
  light(own);
  reveal();
}

function close() {
  current?.removeAttribute("aria-current");
  if (current && panel.contains(document.activeElement)) moveFocus(current, { preventScroll: true });
  [current, panel.hidden, help.hidden] = [undefined, true, false];
  light();
}

function onClick({ target, detail }) {
  const [own, button] = [target.closest("article :is(span, b)"), target.closest("button")];
  if (own) {
    origin = undefined;
    select(own);
  } else if (button?.dataset.e) {
    const among = book().members.get(button.dataset.e);
    origin = detail ? undefined : button; // A click that a key made has a `detail` of 0.
    if (among) select(step(among, current, 1));
  } else if (button?.dataset.by) {
    select(step(peers(current), current, Number(button.dataset.by)), false);
  } else if (button?.matches(".more")) {
    fillList(Infinity);
    moveFocus(list.children[FIRST_ROWS].firstChild);
  } else if (button?.matches(".close")) {
    close();
  } else if (target.closest("section")) {
    activate(target.closest("section"));
  }
}

// Obey a key, and return whether it meant anything.
function onKey({ key, target }) {
  const by = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[key];
  const from = target.closest("article :is(span, b)") ?? (by && panel.contains(target) ? current : undefined);
  const rows = [...list.querySelectorAll("button")];
  if (key === "/" && target !== search) {
    search.focus();
    search.select();
  } else if (key === "Escape" && current && target !== search) {
    close();
    if (origin?.isConnected) moveFocus(origin);
  } else if (target === search && rows.length && (key === "ArrowDown" || key === "Enter")) {
    if (key === "Enter") rows[0].click();
    else moveFocus(rows.find((own) => !search.value && own.dataset.e === current?.dataset.e) ?? rows[0]);
  } else if (by && rows.includes(target)) {
    if (target === rows[0] && by < 0) search.focus();
    else moveFocus(step(rows, target, by));
  } else if (from && (key === "Enter" || key === " ")) {
    select(from);
  } else if (from && by) {
    activate(from.closest("section"));
    const all = [...active.querySelectorAll("article :is(span, b)")];
    select(step(/Up|Down/.test(key) ? peers(from) : all, from, by));
  } else {
    return false;
  }
  return true;
}

// The list follows the reader to another document once the one that it shows has left the window.
function onScroll() {
  const isInView = (section, box = section.getBoundingClientRect()) => box.bottom > 0 && box.top < innerHeight;
  if (!isInView(active)) activate(sections.find((own) => isInView(own)) ?? active);
}

if (sections.length) {
  for (const [place, section] of sections.entries()) {
    const stops = section.querySelectorAll("article :is(span, b)");
    for (const own of stops) own.role = "button";
    stops[0]?.setAttribute("tabindex", 0);
    picker.add(new Option(section.querySelector("h1")?.textContent ?? `Text ${place + 1}`));
  }
  [aside.hidden, picker.hidden] = [false, sections.length < 2];
  activate(sections[0]);
  for (const type of ["mouseover", "focusin"]) {
    addEventListener(type, ({ target }) => light(target.closest?.("[data-e]") ?? current));
  }
  addEventListener("click", onClick);
  addEventListener("keydown", (event) => {
    if (!event.altKey && !event.ctrlKey && !event.metaKey && onKey(event)) event.preventDefault();
  });
  addEventListener("scroll", onScroll);
  search.addEventListener("input", () => {
    fillList();
    list.scrollTo(0, 0);
  });
  picker.addEventListener("change", () => {
    activate(sections[picker.selectedIndex]);
    active.scrollIntoView();
  });
}
