// A sheet's fields, which save as they are typed in, and its portrait.
// Each save names the value that it replaces. Unsaved text outlives a push, a reload and a
// lost connection; if someone else got there first, both values are shown.

import { csrfToken, post } from "./link.js";

const PAUSE = 400;
const RETRY = 2000;

const fields = new Map();
const announce = () => document.dispatchEvent(new Event("sheet-saved"));

class Field {
  base; // what the server holds, as far as we know
  text; // what the control holds
  sending = null; // sent again as it is until answered, since it may have landed
  theirs = null; // during a clash
  replaced = new Set(); // values that we have saved over, which a late push may still bring
  #timer;
  #saving = null;

  constructor(key, { url, field, value }) {
    Object.assign(this, { key, url, path: JSON.parse(field), base: value, text: value });
    try {
      Object.assign(this, JSON.parse(localStorage.getItem(key)));
    } catch {
      // Storage is forbidden. Drafts still wait in memory.
    }
  }

  get dirty() {
    return this.text !== this.base || this.sending !== null;
  }

  // `element` is new on the page, or a push may have changed its value.
  show(element) {
    if (element !== this.element) {
      this.element = element;
      this.control = element.querySelector("textarea, select, input");
      this.#write(this.text);
      this.#showClash();
      if (this.dirty) this.save();
    }
    const { value } = element.dataset;
    if (this.dirty || (value !== this.base && this.replaced.has(value))) return;
    this.replaced.clear();
    this.base = this.text = value;
    this.#write(value);
  }

  typed() {
    const { type, checked, value } = this.control;
    this.text = type === "checkbox" ? String(checked) : value;
    this.#keep();
    if (this.theirs !== null) return;
    this.#say("saving…");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), PAUSE);
  }

  settle(how) {
    const had = new Set(this.theirs.split("\n"));
    const added = this.text.split("\n").filter((line) => !had.has(line));
    const text = { mine: this.text, theirs: this.theirs, both: [this.theirs, ...added].join("\n") };
    this.replaced.add(this.base);
    [this.base, this.text, this.theirs] = [this.theirs, text[how], null];
    this.#write(this.text);
    this.#showClash();
    this.save();
  }

  save() {
    clearTimeout(this.#timer);
    return (this.#saving ??= this.#send().finally(() => (this.#saving = null)));
  }

  async #send() {
    while (this.dirty && this.theirs === null) {
      const value = (this.sending ??= this.text);
      this.#keep();
      const answer = await ask(() => post(this.url, { path: this.path, was: this.base, value }));
      if (!answer) {
        this.#timer = setTimeout(() => this.save(), RETRY);
        return this.#say("offline: kept on this device", "accent");
      }
      this.sending = null;
      if (answer.refused) {
        if (this.text === value) return this.#say(`not saved. ${answer.refused}`, "bad");
      } else if ("theirs" in answer) this.theirs = answer.theirs;
      else {
        this.replaced.add(this.base);
        this.base = value;
      }
    }
    this.#keep();
    this.#showClash();
    if (this.theirs !== null) return;
    this.#say("saved", "good");
    this.show(this.element);
    announce();
  }

  // Replaces only the part that differs, so that the caret stays where it was.
  #write(text) {
    const { control } = this;
    const old = control.value;
    if (control.type === "checkbox") control.checked = text === "true";
    else if (old === text) return;
    else if (control !== document.activeElement || control.selectionStart == null) {
      control.value = text;
    } else {
      const most = Math.min(old.length, text.length);
      let [start, end] = [0, 0];
      while (start < most && old[start] === text[start]) start += 1;
      while (end < most - start && old.at(-1 - end) === text.at(-1 - end)) end += 1;
      control.setRangeText(text.slice(start, text.length - end), start, old.length - end);
    }
  }

  #keep() {
    const { base, text, sending } = this;
    try {
      if (this.dirty) localStorage.setItem(this.key, JSON.stringify({ base, text, sending }));
      else localStorage.removeItem(this.key);
    } catch {
      // As above.
    }
  }

  #showClash() {
    this.element.querySelector("[data-clash]").hidden = this.theirs === null;
    this.element.querySelector("[data-theirs]").textContent = this.theirs || "(nothing)";
    if (this.theirs !== null) this.#say("not saved yet", "accent");
  }

  #say(words, tone) {
    say(this.element, words, tone);
  }
}

function say(element, textContent, className = "dim") {
  Object.assign(element.querySelector("[role=status]"), { textContent, className });
}

// The server's answer, or null if it is worth asking again.
export async function ask(request) {
  try {
    const response = await request();
    if (response.status === 413) return { refused: "That is too large." };
    if (response.status >= 400 && response.status <= 500) {
      const lost = "This sheet is no longer open to you. Reload the page.";
      return { refused: response.status === 500 ? "The server could not do that." : lost };
    }
    return await response.json();
  } catch {
    return null;
  }
}

export function saveAll() {
  return Promise.all([...fields.values()].map((field) => field.dirty && field.save()));
}

function fieldAt(target) {
  const element = target.closest("[data-field]");
  if (!element) return null;
  const key = `birg:draft:${element.dataset.url}${element.dataset.field}`;
  if (!fields.has(key)) fields.set(key, new Field(key, element.dataset));
  return fields.get(key);
}

function showAll() {
  for (const element of document.querySelectorAll("[data-field]")) fieldAt(element).show(element);
}

async function sendPortrait(element, picture) {
  const body = new FormData();
  if (picture) body.append("picture", picture);
  body.append("csrfmiddlewaretoken", csrfToken());
  say(element, "saving…");
  const answer = await ask(() => fetch(element.dataset.portrait, { method: "POST", body }));
  const problem = answer ? answer.refused : "No connection. Try again.";
  say(element, problem ?? "saved", problem ? "bad" : "good");
  announce();
}

document.addEventListener("input", ({ target }) => fieldAt(target)?.typed());
document.addEventListener("change", ({ target }) => {
  const portrait = target.closest("[data-portrait]");
  if (!portrait || !target.files.length) return;
  sendPortrait(portrait, target.files[0]);
  target.value = "";
});
document.addEventListener("click", ({ target }) => {
  if (target.dataset.settle) fieldAt(target).settle(target.dataset.settle);
  if (target.matches("[data-portrait] button")) sendPortrait(target.parentElement);
});
document.addEventListener("focusout", ({ target }) => {
  const field = fieldAt(target);
  if (field?.dirty) field.save();
});
document.addEventListener("visibilitychange", saveAll);
addEventListener("online", saveAll);

const watched = { subtree: true, childList: true, attributeFilter: ["data-value"] };
new MutationObserver(showAll).observe(document.body, watched);
showAll();
