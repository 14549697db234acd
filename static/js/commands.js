// Buttons and forms with data-command send it, with the form's fields.
//   name="who[]"   the field is a list        data-keep     not cleared after sending
//   data-repeat    quick taps all count       data-confirm  ask first
//   data-auto      send on every change       data-then     the tab to show next
//   data-with      another element's fields go too
//   data-preview   inside a form: filled with what the form would do

import { post } from "./link.js";

const sent = new Map(); // by command id: the element that sent it, and what its fields held

function controlsOf(form) {
  const shared = form.dataset.with ? document.querySelectorAll(`${form.dataset.with} [name]`) : [];
  return [...form.elements, ...shared].filter((control) => control.name && !control.disabled);
}

const isTicked = (control) => ["checkbox", "radio"].includes(control.type);
const valueOf = (control) => (isTicked(control) ? control.checked : control.value);

function commandOf(element, submitter) {
  const command = JSON.parse(element.dataset.command);
  for (const control of element.elements ? controlsOf(element) : []) {
    const { name, value } = control;
    if (control.tagName === "BUTTON" ? control !== submitter : valueOf(control) === false) continue;
    if (name.endsWith("[]")) (command[name.slice(0, -2)] ??= []).push(value || "0");
    else if (value !== "") command[name] = value;
  }
  return command;
}

function reset(control) {
  if (isTicked(control)) control.checked = control.defaultChecked;
  else if (control.options) for (const o of control.options) o.selected = o.defaultSelected;
  else if (control.tagName !== "BUTTON") control.value = control.defaultValue;
}

// Once a control has been touched, browsers stop it following its attributes. The server has the
// last word, so a pushed change sets it again.
function followServer() {
  new MutationObserver((changes) => {
    for (const { target, attributeName } of changes) {
      target[attributeName] = target.hasAttribute(attributeName);
    }
  }).observe(document.body, { subtree: true, attributeFilter: ["checked", "selected"] });
}

export function start(link, showTab, sending = () => {}) {
  followServer();
  let last = {};

  function send(element, submitter, event) {
    const command = commandOf(element, submitter);
    const source = submitter ?? element;
    const text = JSON.stringify(command);
    // The second half of a double tap can land on the button that the first half brought.
    const doubled = event.detail > 1 && command.type === last.type && event.timeStamp - last.at < 350;
    const repeated = doubled || [...sent.values()].at(-1)?.text === text;
    if (repeated && !source.closest("[data-repeat]")) return;
    // Where there is no room to say what Undo will undo, it asks.
    const unsaid = source.matches(".undo") && !source.lastElementChild.offsetParent && source.title;
    const question = source.dataset.confirm ?? unsaid;
    if (question && !confirm(question)) return;
    last = { type: command.type, at: event.timeStamp };
    sending(element);
    const controls = element.elements ? controlsOf(element) : [];
    const held = controls.filter((c) => !c.closest("[data-keep]")).map((c) => [c, valueOf(c)]);
    sent.set(link.send(command), { text, source, held });
    // The Message box is ready for the next line at once.
    if (element.id === "say") reset(element.elements.text);
    else source.dataset.busy = "";
    if (element.dataset.then) showTab(element.dataset.then);
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-command]");
    if (button) send(button, null, event);
  });
  document.addEventListener("submit", (event) => {
    if (!event.target.dataset.command) return;
    event.preventDefault();
    send(event.target, event.submitter, event);
  });
  document.addEventListener("change", (event) => {
    const form = event.target.closest("form[data-auto]");
    if (form) send(form, null, event);
  });
  document.addEventListener("input", () => refreshPreviews(link.path));
}

// Returns the words of a refused message if they could not go back in the box.
export function answered(command, refusal) {
  const { source, held = [] } = sent.get(command.id) ?? {};
  sent.delete(command.id);
  source?.removeAttribute("data-busy");
  if (command.type === "say") {
    const box = document.getElementById("say").elements.text;
    if (refusal && box.value) return command.text;
    if (refusal) box.value = command.text;
  } else if (!refusal || source?.closest("[data-auto]")) {
    // Whatever was typed since it was sent stays.
    for (const [control, value] of held) if (valueOf(control) === value) reset(control);
  }
}

let previewTimer;

export function refreshPreviews(path) {
  clearTimeout(previewTimer);
  previewTimer = setTimeout(() => {
    for (const output of document.querySelectorAll("[data-preview]")) {
      if (output.offsetParent) fillPreview(path, output);
    }
  }, 80);
}

async function fillPreview(path, output) {
  const request = post(`${path}preview`, commandOf(output.closest("form")));
  output.request = request;
  const text = (response) => (response.ok ? response.text() : "");
  const html = await request.then(text).catch(() => "");
  // An unchanged preview is left alone, since a finger may be on one of its buttons.
  if (output.request === request && output.shown !== html) output.innerHTML = output.shown = html;
}
