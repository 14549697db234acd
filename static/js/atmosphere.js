// What arrives on the stage, and whether this device has its sound on. For a seat and for the shared screen.

import * as storage from "./storage.js";

const $ = (selector) => document.querySelector(selector);
const [FOES_STAY, HANDOUT_STAYS] = [5000, 15000]; // ms
const MOST_FACES = 4;
const isScreen = document.body.matches(".screen");
const role = isScreen ? "screen" : "gm" in document.body.dataset ? "gm" : "player";
const key = storage.prefixOf("sound") + role;
const [arrival, on, volume] = [$("#arrival"), $("#sound-on"), $("#volume")];
let leaving;
let sound = null; // its module, once the sound has been on

function present(card, ms) {
  clearTimeout(leaving);
  arrival.replaceChildren(...(card ? [card] : []));
  if (card) leaving = setTimeout(present, ms);
}

const element = (tag, className, ...children) => {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
};

function foes() {
  const seen = [...document.querySelectorAll("#cast [data-foe]:not(.unseen)")];
  return new Map(seen.map((face) => [face.dataset.piece, face]));
}

let known = foes();

function greetFoes() {
  const before = known;
  known = foes();
  const faces = [...known].filter(([id]) => !before.has(id)).map(([, face]) => face);
  if ([...before.keys()].some((id) => !known.has(id)) && $("#arrival .foes")) present();
  if (!faces.length) return;
  const first = faces.slice(0, MOST_FACES);
  const names = first.map((face) => face.querySelector(".who").textContent.trim()).join(", ");
  const more = faces.length > first.length ? ` and ${faces.length - first.length} more` : "";
  const avatars = element("p", "row", ...first.map((face) => face.querySelector(".avatar").cloneNode(true)));
  const words = [element("p", "eyebrow", "Enter"), element("p", "name", names + more)];
  present(element("div", "arrival foes", avatars, ...words), FOES_STAY);
}

// The shared screen has a card of its own for a handout, with all of its text.
function greetHandout({ show, title, pictured }) {
  if (isScreen) return;
  const card = $("#handout-card").content.firstElementChild.cloneNode(true);
  card.querySelector(".name").textContent = title;
  card.querySelector("button").dataset.show = show;
  const picture = card.querySelector("img");
  if (pictured) picture.src = show.replace("-", "/");
  else picture.remove();
  present(card, HANDOUT_STAYS);
}

function hearLog(changes) {
  const fresh = changes.flatMap((change) => [...change.addedNodes]).filter((item) => item.matches?.(".fresh"));
  // Of several that a scene shows at once, the first, as on the shared screen.
  const handout = fresh.map((item) => item.querySelector("[data-title]")).findLast(Boolean);
  if (handout) greetHandout(handout.dataset);
  const dice = fresh.flatMap((item) => [...item.querySelectorAll(".die")]).length;
  if (dice) sound?.rattle(dice);
}

async function switchSound() {
  volume.disabled = !on.checked;
  try {
    if (on.checked) sound ??= await import($("#speaker").dataset.script);
  } catch {
    const textContent = "The sound could not be fetched. Reload the page when you are connected.";
    Object.assign($("#sound-fault"), { textContent, hidden: false });
  }
  sound?.set(on.checked, volume.value / 100);
}

if (isScreen) $(".bar").append($("#speaker")); // where no handout covers it
const kept = storage.read(key);
on.checked = kept?.on ?? role !== "player";
volume.value = kept?.volume ?? volume.value;
for (const control of [on, volume]) {
  control.addEventListener("input", () => {
    storage.write(key, { on: on.checked, volume: volume.value });
    switchSound();
  });
}
switchSound();

new MutationObserver(greetFoes).observe($("#p-cast"), { attributes: true, childList: true, subtree: true });
new MutationObserver(hearLog).observe($("#log > ol"), { childList: true });
// A card never stands in the way of play: any tap on the stage sends it off.
$("#stage").addEventListener("pointerdown", ({ target }) => target.closest("#arrival") || present());
arrival.addEventListener("click", () => setTimeout(present));
