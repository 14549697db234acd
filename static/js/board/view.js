// Drawing the board and keeping it in view: what a seat's map and the TV's have in common.

import { camera } from "./camera.js";
import * as features from "./features.js";
import * as ground from "./ground.js";
import * as signals from "./signals.js";
import * as sketch from "./sketch.js";
import { $, board, caption, local, take } from "./state.js";
import * as tokens from "./tokens.js";
import * as traces from "./traces.js";

const SMALLEST = 96; // pixels of the view that count as free, however much of it is covered
const OVER_THE_GROUND = ["scenes", "apart", "props", "tokens", "pieces", "markers", "signals", "undo"];
let isDue = false;

// A pan shifts one layer that is already painted, however many tokens it has.
function draw() {
  isDue = false;
  if (!camera.width || !board.head.id) return;
  ground.refresh();
  sketch.refresh();
  tokens.followZoom();
  $("#map-world").style.transform = `translate(${Math.round(camera.x)}px, ${Math.round(camera.y)}px)`;
}

camera.slid = () => {
  if (!isDue) requestAnimationFrame(draw);
  isDue = true;
};

camera.moved = (box) => {
  ground.spoil(box);
  camera.slid();
};

export function measure() {
  const [view, free] = [$("#map-view"), $("#map-free")].map((box) => box.getBoundingClientRect());
  Object.assign(camera, { width: view.width, height: view.height });
  if (!view.width) return;
  camera.free = {
    left: free.left - view.left,
    top: free.top - view.top,
    width: Math.max(SMALLEST, free.width),
    height: Math.max(SMALLEST, free.height),
  };
  camera.buttons = Number.parseFloat(getComputedStyle($("#map-free")).paddingTop);
}

// Returns the board as it was, and the keys that have changed, by section.
export function apply(frame) {
  const before = { ...board };
  const changed = take(frame.board);
  $("#map").toggleAttribute("data-scene", Boolean(board.head.id));
  // One name can change another's label.
  const touched = changed.guide || changed.pieces || changed.head ? Object.keys(board.tokens) : [];
  const ids = [touched, changed.tokens ?? [], changed.pieces ?? [], changed.markers ?? []].flat();
  for (const id of new Set(ids)) tokens.update(id);
  const renamed = changed.head || changed.scenes || changed.props ? Object.keys(board.features) : [];
  for (const id of new Set([...renamed, ...(changed.features ?? [])])) features.update(id);
  // Those that were made before this page had the map, or while it was cut off, are stale.
  if (before.head.id === board.head.id && !frame.hello) {
    for (const id of changed.signals ?? []) if (!before.signals[id]) signals.show(board.signals[id]);
  }
  if (board.vision.on && !local.patchTile) import("./patches.js").then(() => camera.moved(), reportError);
  if (!local.draft) caption();
  if (Object.keys(changed).some((name) => !OVER_THE_GROUND.includes(name))) camera.moved();
  camera.slid();
  return { before, changed };
}

export const hear = ({ trace }) => trace && traces.hear(trace);

// `resized` is called when the view, or the part of it that is free, has a new size.
export async function start(pane, page, resized) {
  const response = await fetch(`${page.link.path}map`);
  if (!response.ok) throw new Error(response.statusText);
  pane.insertAdjacentHTML("beforeend", await response.text());
  local.page = page;
  const sizes = new ResizeObserver(() => {
    resized();
    camera.slid();
  });
  sizes.observe($("#map-view"));
  sizes.observe($("#map-free"));
}
