// Which part of the picture is in view, and the fingers, wheel and keys that move it.

import { $, apart, board } from "./state.js";

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SLOP = 6; // pixels that a tap may wander
const LONG_PRESS = 550;

// The picture's corner is at (x, y) in the view, and one of its pixels is `zoom` wide. `free` is the part of the view
// that nothing covers. moved() has the ground painted again, or a box of it. slid() shows the rest as it now is.
export const camera = {
  x: 0,
  y: 0,
  zoom: 1,
  width: 0,
  height: 0,
  free: { left: 0, top: 0, width: 0, height: 0 },
  buttons: 0, // the height of a phone's row of them, which lies over the top of `free`
  fitted: false,
  held: false, // by a finger
  moved() {},
  slid() {},
};

export const squareSize = () => board.head.square * camera.zoom;
const origin = () => [camera.x + board.head.left * camera.zoom, camera.y + board.head.top * camera.zoom];
export const toScreen = (point) => origin().map((start, i) => start + point[i] * squareSize());
const toBoard = (spot) => origin().map((start, i) => (spot[i] - start) / squareSize());
const middle = ({ left, top, width, height } = camera.free) => [left + width / 2, top + height / 2];
export const centre = () => toBoard(middle());
const fitted = () => Math.min(camera.free.width / board.head.width, camera.free.height / board.head.height);

function pan(dx, dy) {
  const { left, top, width, height } = camera.free;
  // Some of the map always stays in view.
  const kept = (at, size, start, room) => start + Math.min(room - 60, Math.max(60 - size * camera.zoom, at - start));
  camera.fitted = false;
  camera.x = kept(camera.x + dx, board.head.width, left, width);
  camera.y = kept(camera.y + dy, board.head.height, top, height);
  camera.slid();
}

export function zoomBy(factor, [x, y] = middle()) {
  const most = Math.max(2, fitted(), 240 / board.head.square);
  const by = Math.min(most, Math.max(fitted() / 2, camera.zoom * factor)) / camera.zoom;
  camera.zoom *= by;
  pan((x - camera.x) * (1 - by), (y - camera.y) * (1 - by));
}

export function fit() {
  const [x, y] = middle();
  camera.fitted = true;
  camera.zoom = fitted();
  camera.x = x - (board.head.width * camera.zoom) / 2;
  camera.y = y - (board.head.height * camera.zoom) / 2;
  camera.slid();
}

// Whether a fitted map is still uncovered, and nearly as large as it could be.
export function fitsWell() {
  const { width, height } = board.head;
  const corners = [
    [camera.x, camera.y],
    [camera.x + width * camera.zoom, camera.y + height * camera.zoom],
  ];
  return corners.every((corner) => isFree(corner, -1)) && camera.zoom > fitted() * 0.88;
}

export function centreOn(point) {
  const [[x, y], [toX, toY]] = [toScreen(point), middle()];
  pan(toX - x, toY - y);
}

// Leave no empty margin on one side while some of the map is out of view on the other.
export function fillView() {
  const { left, top, width, height } = camera.free;
  const settled = (at, spare) => (spare > 0 ? spare / 2 : Math.min(0, Math.max(spare, at)));
  camera.x = left + settled(camera.x - left, width - board.head.width * camera.zoom);
  camera.y = top + settled(camera.y - top, height - board.head.height * camera.zoom);
  camera.slid();
}

function isFree([x, y], margin) {
  const { left, top, width, height } = camera.free;
  return Math.min(x - left, y - top, left + width - x, top + height - y) >= margin;
}

export function isInView(point) {
  const [[x, y], margin] = [toScreen(point), Math.min(20, squareSize() / 2 - 1)];
  return isFree([x, y], margin) && y - margin >= camera.free.top + camera.buttons;
}

export function bringIntoView(point) {
  if (isInView(point)) return;
  centreOn(point);
  pan(0, camera.buttons / 2);
  fillView();
}

// `begin(point)` gives what one finger does there: any of drag(point), drop(point), tap(point),
// hold(point) and cancel(). Without drag, it moves the map, as two fingers always do.
export function listen(begin) {
  const view = $("#map-view");
  const fingers = new Map();
  let press = null;

  function spotOf({ clientX, clientY }) {
    const { left, top } = view.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  function abandon() {
    press?.gesture.cancel?.();
    press = null;
  }

  view.addEventListener("pointerdown", (event) => {
    view.setPointerCapture(event.pointerId);
    const start = spotOf(event);
    fingers.set(event.pointerId, start);
    camera.held = true;
    abandon();
    if (fingers.size > 1 || event.button) return;
    const mine = { start, gesture: begin(toBoard(start)) };
    press = mine;
    setTimeout(() => {
      if (press !== mine || press.dragged || !press.gesture.hold) return;
      press.gesture.hold(toBoard(start));
      abandon();
    }, LONG_PRESS);
  });

  view.addEventListener("pointermove", (event) => {
    const [last, now] = [fingers.get(event.pointerId), spotOf(event)];
    if (!last || (press && !press.dragged && apart(press.start, now) < SLOP)) return;
    fingers.set(event.pointerId, now);
    if (press) press.dragged = true;
    if (press?.gesture.drag) return press.gesture.drag(toBoard(now));
    const other = [...fingers.values()].find((finger) => finger !== now);
    if (other)
      zoomBy(
        apart(other, now) / (apart(other, last) || 1),
        [0, 1].map((i) => (other[i] + last[i]) / 2),
      );
    pan((now[0] - last[0]) / fingers.size, (now[1] - last[1]) / fingers.size);
  });

  function lift({ pointerId }) {
    const wasDown = fingers.delete(pointerId);
    camera.held = fingers.size > 0;
    camera.slid();
    return wasDown;
  }

  view.addEventListener("pointerup", (event) => {
    if (!lift(event)) return;
    press?.gesture[press.dragged ? "drop" : "tap"]?.(toBoard(spotOf(event)));
    press = null;
  });
  view.addEventListener("pointercancel", (event) => lift(event) && abandon());
  // The click that follows a touch would land on whatever that touch had just opened. And Chrome takes a
  // quick drag for a fling, which it uses the next tap to stop.
  for (const name of ["touchmove", "touchend"]) {
    view.addEventListener(name, (event) => {
      if (event.cancelable) event.preventDefault();
    });
  }
  view.addEventListener("contextmenu", (event) => event.preventDefault());
  view.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    zoomBy(Math.exp(-pixels / (event.ctrlKey ? 120 : 500)), spotOf(event));
  });

  view.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Escape") abandon();
    else if ("+=-".includes(key)) zoomBy(key === "-" ? 2 / 3 : 1.5);
    else if (target === view && ARROWS[key]) pan(...ARROWS[key].map((step) => -step * 48));
    else if (target === view && key === "Enter") begin(centre()).tap?.(centre());
    else return;
    event.preventDefault();
  });
}
