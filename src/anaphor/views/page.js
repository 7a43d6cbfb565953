"use strict";

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

// Build an explanation's elements from the data that `html.py` wrote. The user's text is never inserted as HTML.
function explanation(mention, [confidence, candidates, removed]) {
  const parts = [element("h2", `“${mention.textContent}”, entity ${mention.dataset.e}, confidence ${confidence}`)];
  for (const [text, probability, score, chosen, terms] of candidates) {
    const name = text === null ? "a new entity" : `“${text}”`;
    const line = `${chosen ? "→ " : ""}${name}: ${Math.round(100 * probability)}%, score ${score}`;
    const table = element("table", "");
    for (const [term, value] of terms) {
      table.insertRow().append(element("td", term), element("td", (value > 0 ? "+" : "") + value.toFixed(1)));
    }
    parts.push(element("p", line, chosen ? "chosen" : ""), table);
  }
  return [...parts, ...removed.map(([text, constraint]) => element("p", `× “${text}”: ruled out by ${constraint}`))];
}

for (const section of document.querySelectorAll("section")) {
  const why = section.querySelector(".why");
  const mentions = [...section.querySelectorAll("[data-m]")];
  const members = new Map();
  for (const own of section.querySelectorAll("[data-e]")) {
    if (!members.has(own.dataset.e)) members.set(own.dataset.e, []);
    members.get(own.dataset.e).push(own);
  }
  let reasons, lit, current;

  const light = (entity) => {
    if (entity === lit) return;
    for (const own of members.get(lit) ?? []) own.classList.remove("lit");
    for (const own of members.get((lit = entity)) ?? []) own.classList.add("lit");
  };
  const select = (mention) => {
    current?.removeAttribute("aria-current");
    current = mention;
    why.hidden = !mention;
    light(mention?.dataset.e);
    if (!mention) return;
    reasons ??= JSON.parse(section.querySelector("script").textContent);
    mention.setAttribute("aria-current", "true");
    why.replaceChildren(...explanation(mention, reasons[mention.dataset.m]));
    mention.focus();
  };
  const step = (from, entity, by) => {
    const among = entity === undefined ? mentions : members.get(entity).filter((own) => own.dataset.m);
    return among[(among.indexOf(from) + by + among.length) % among.length];
  };

  for (const type of ["mouseover", "focusin"]) {
    section.addEventListener(type, (event) => light((event.target.closest("[data-e]") ?? current)?.dataset.e));
  }
  section.addEventListener("click", (event) => {
    const own = event.target.closest("[data-e]");
    if (own) select(own.dataset.m ? own : step(current, own.dataset.e, 1));
  });
  section.addEventListener("keydown", (event) => {
    if (event.key === "Escape") select(undefined);
    const from = event.target.closest("[data-m]");
    const by = { Enter: 0, " ": 0, ArrowRight: 1, ArrowLeft: -1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!from || by === undefined || event.altKey) return;
    event.preventDefault();
    select(step(from, /Up|Down/.test(event.key) ? from.dataset.e : undefined, by));
  });
}
