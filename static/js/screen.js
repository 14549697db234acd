// The shared screen. Nobody is there to tap or scroll, so it makes everything fit by itself.

import * as map from "./board/framing.js";
import * as exhibit from "./exhibit.js";
import { Link } from "./link.js";
import { localTimes, parse } from "./log.js";

const $ = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const STATES = { connecting: "Connecting", live: "Live", polling: "Live", offline: "No connection" };
const [ROLLS, LINES] = [4, 3]; // how many of the latest are kept
const SMALLEST = 0.6; // what won't fit at that scale is cut off

const list = $("#log > ol");
let cursor = list.lastElementChild?.id.slice(2) ?? "";
let board = null; // the map, once its markup has come

function fit() {
  exhibit.fit();
  for (const box of all("[data-fit]:not(#exhibit)")) {
    for (let scale = 1; scale > SMALLEST - 0.01; scale -= 0.05) {
      box.firstElementChild.style.zoom = scale;
      if (box.scrollHeight <= box.clientHeight + 1) break;
    }
  }
  const acting = $("#strip [aria-current]");
  if (acting) acting.parentElement.scrollLeft = acting.offsetLeft - acting.offsetWidth / 2;
  // An entry is shown whole or not at all, but for the newest roll.
  const { bottom } = $("#log").getBoundingClientRect();
  for (const item of list.children) {
    item.classList.toggle("cut", !item.matches(".lead") && item.getBoundingClientRect().bottom > bottom);
  }
}

function prune() {
  const items = [...list.children];
  const rolls = items.filter((item) => item.querySelector(".card"));
  const lines = items.filter((item) => !rolls.includes(item));
  for (const item of [...rolls.slice(0, -ROLLS), ...lines.slice(0, -LINES)]) item.remove();
  for (const item of rolls) item.classList.toggle("lead", item === rolls.at(-1));
}

function applyLog(frame) {
  if (frame.restart) list.replaceChildren();
  const items = parse(frame.log).filter((item) => !document.getElementById(item.id));
  for (const item of items.slice(-ROLLS)) item.classList.add("fresh");
  cursor = items.at(-1)?.id.slice(2) ?? cursor;
  list.append(...items);
  for (const item of parse(frame.struck)) document.getElementById(item.id)?.replaceWith(item);
  prune();
  return items;
}

// Play has moved on when any of this changes: the backdrop, whether there is a fight, or who acts in it.
const moment = () => [$("#p-backdrop").dataset.digest, Boolean($("#strip")), $("#strip [aria-current]")?.id].join();
let lastMoment = moment();

// The stage goes to whichever came last: a handout, or a map or another moment of play.
function giveStage(entries) {
  const shown = entries.flatMap((item) => [...item.querySelectorAll("[data-show]")]).at(-1);
  if (shown) exhibit.spotlight(shown.dataset.show.startsWith("handout"));
  else if (moment() !== lastMoment) exhibit.spotlight(false);
  lastMoment = moment();
}

const link = new Link(location.pathname, "screen", {
  hello() {
    const digests = all(".panel").map((panel) => [panel.id.slice(2), panel.dataset.digest]);
    return { after: cursor, panels: Object.fromEntries(digests) };
  },

  looking: () => ({ map: board?.wish() }),

  apply(frame) {
    const swaps = Object.entries(frame.panels ?? {}).map(([name, text]) => {
      const target = document.getElementById(`p-${name}`);
      return target && htmx.swap({ text, target, swap: "outerMorph", sourceElement: document.body });
    });
    const entries = applyLog(frame);
    board?.apply(frame);
    Promise.all(swaps).then(() => {
      giveStage(entries);
      fit();
    });
  },

  sent() {},
  answered() {},

  status(state) {
    if (state === "gone") return;
    $("#status").dataset.state = state;
    $("#status").textContent = STATES[state];
  },
});

async function startMap() {
  try {
    board = await map.start($("#map"), { link, complain() {} });
    link.look();
  } catch {
    setTimeout(startMap, 3000); // the server is out of reach
  }
}

// Only a secure origin may keep the display awake.
const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});

link.run();
startMap();
localTimes(list);
prune();
stayAwake();
exhibit.start(fit);
document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("load", fit, true); // of a picture
new ResizeObserver(fit).observe($("main"));
const covered = new ResizeObserver(() => {
  $("#stage").style.setProperty("--covered-top", `${$("#top").offsetHeight}px`);
  $("#stage").style.setProperty("--covered-foot", `${$("#company").offsetHeight}px`);
});
for (const part of all("#top, #company")) covered.observe(part);
