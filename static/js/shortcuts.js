// The GM's keys, which templates/tables/shortcuts.html lists. Each presses what a hand would.

const $ = (selector) => document.querySelector(selector);
const inView = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.getClientRects().length);
const tab = (name) => $(`.tabs [data-tab="${name}"]`).click();
const TYPED_IN = "textarea, select, input:not([type=checkbox], [type=radio])";
const STORED = "birg-shortcuts";
const enabled = $("#use-shortcuts");

function next() {
  // A form that is folded away is not the next step, and nor is a note's or a sheet's.
  const find = () =>
    inView(".current:not([data-pane=notes], [data-pane=sheet]) button:is(.next, .primary):enabled").find(
      (button) => !button.closest("details:not([open])"),
    );
  if (find()) return find().click();
  // Nothing is pressed unseen: the first tap only goes to it.
  tab("play");
  find()?.scrollIntoView({ block: "nearest" });
}

function callForRoll() {
  tab("play");
  const form = $("#p-call_form > *");
  if (form?.matches("details")) form.open = true;
  form?.scrollIntoView({ block: "nearest" });
  inView("#p-call_form :is(input, select)")[0]?.focus();
}

function message() {
  const box = $("#say").elements.text;
  if (!box.offsetParent) tab("log");
  box.focus();
}

function invite() {
  if (inView("#invite[open]").length) $("#invite").open = false;
  else $('[data-open="invite"]').click();
}

const KEYS = {
  n: next,
  u: () => $(".undo")?.click(),
  c: callForRoll,
  m: message,
  i: invite,
  p: () => ($("#pause button") ?? $('[data-open="pausing"]')).click(),
  t: () => $('[data-open="menu"]').click(),
  "?": () => $("#shortcuts").showModal(),
};

document.addEventListener("keydown", (event) => {
  const { key = "", target } = event; // a browser that fills in a form sends no key
  if (!enabled.checked || event.defaultPrevented || event.isComposing || $("dialog[open]")) return;
  if (target.matches(TYPED_IN)) {
    if (key === "Escape") target.blur();
    return;
  }
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = /^[1-9]$/.test(key) ? () => inView(".tabs [data-tab]")[key - 1]?.click() : KEYS[key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
});

try {
  enabled.checked = localStorage.getItem(STORED) !== "false";
  enabled.addEventListener("change", () => localStorage.setItem(STORED, enabled.checked));
} catch {
  // Storage is forbidden, so the choice lasts as long as the page.
}
