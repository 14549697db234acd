// What one finger does with each tool. Each takes the point at which it came down.

import { camera, squareSize } from "./camera.js";
import * as card from "./card.js";
import { apart, board, caption, chosen, closest, local, measure, nearestOn, send, shifted, squaresAreTaps } from "./state.js";
import { dragging, mayMove, middleOf, putDown, tapOn, tokenAt } from "./tokens.js";

const MAX_POINTS = 500;
const finger = () => 22 / squareSize();
const ping = (point) => send("point_out", { points: [point] });

function show(draft) {
  local.draft = draft;
  camera.moved();
}

// A gesture that shapes a draft. What `finish` sends stays in view until it is answered.
export function drafting(draft, extend, finish) {
  const cancel = () => (show(null), caption());
  return {
    drag(point) {
      extend(draft.points, point);
      show(draft);
    },
    drop(point) {
      extend(draft.points, point);
      const command = finish(draft.points);
      if (command) local.unanswered.set(command, draft);
      cancel();
    },
    cancel,
  };
}

export const straight = (snap) => (points, point) => (points[1] = snap(point));

function freehand(points, point) {
  if (apart(points.at(-1), point) * squareSize() < 3) return;
  if (points.length >= MAX_POINTS) points.splice(0, MAX_POINTS, ...points.filter((_, i) => i % 2 === 0));
  points.push(point.map((n) => +n.toFixed(3)));
}

function wallAt(point, wanted = () => true) {
  const walls = Object.entries(board.walls).filter(([, wall]) => wanted(wall));
  const [id, wall] = closest(walls, ([, { ends }]) => apart(nearestOn(ends, point), point), finger()) ?? [];
  // Its middle names it best: at an end it meets others.
  return wall && { id, wall, at: [0, 1].map((i) => (wall.ends[0][i] + wall.ends[1][i]) / 2) };
}

// In order: a token right under the finger, a point that the game offers, a door, a square that
// the game offers, and a token near by.
function tapMap(point) {
  const { taps = [], squares = [], mover } = board.guide;
  const id = tokenAt(point);
  if (id && apart(middleOf(id), point) < board.tokens[id].size / 2 - 0.08) return card.tap(id);
  const spots = taps.map((tap) => tap.on).filter(Array.isArray);
  const spot = closest(spots, (on) => apart(on, point), squaresAreTaps() ? Math.SQRT1_2 : Math.min(0.35, finger()));
  if (spot) return card.tap(spot);
  const under = (square) => String(square) === String(point.map(Math.floor));
  const square = mover && !under(board.tokens[mover].at) && squares.find(under);
  const door = wallAt(point, (wall) => wall.kind === "door");
  if (door && apart(nearestOn(door.wall.ends, point), point) < (square ? 0.2 : 0.45)) {
    send("open_door", { at: door.at, open: !door.wall.open });
  } else if (square) putDown(mover, square);
  else if (id) return card.tap(id);
  card.select(null);
}

function wallEnd(point) {
  const ends = Object.values(board.walls).flatMap((wall) => wall.ends);
  const corner = point.map(Math.round);
  const snapped = board.head.grid && apart(corner, point) < 0.35 ? corner : point;
  return closest(ends, (end) => apart(end, point), Math.min(0.3, finger() / 2)) ?? snapped;
}

// An eraser takes whatever it taps or passes over.
function erasing(find, erase) {
  const gone = new Set();
  const rub = (point) => {
    const found = find(point);
    if (found && !gone.has(found.id)) erase(found);
    gone.add(found?.id);
  };
  return { tap: rub, drag: rub };
}

function markAt(point) {
  const own = Object.entries(board.marks).filter(([, mark]) => board.head.secrets || mark.seat === board.guide.seat);
  const gap = ([, { points }]) => Math.min(...points.map((p, i) => apart(nearestOn([p, points[i + 1] ?? p], point), point)));
  const [key] = closest(own, gap, finger()) ?? [];
  return key && { id: key.split(".")[0] }; // a player gets a mark in as many parts as the fog leaves
}

export const tools = {
  move(start) {
    const id = tokenAt(start);
    return { ...(mayMove(id) ? dragging(id, start) : { hold: !tapOn(id) && ping }), tap: tapMap };
  },

  ping: () => ({ tap: ping }),

  ruler(start) {
    const snap = (point) => (board.head.grid ? shifted(point.map(Math.floor), 0.5) : point);
    const extend = (points, point) => caption(measure(points[0], straight(snap)(points, point)));
    return drafting({ shape: "ruler", points: [snap(start)] }, extend, (points) => send("point_out", { points }));
  },

  draw(start) {
    if (chosen("pen") === "erase") return erasing(markAt, ({ id }) => send("erase_marks", { mark: id }));
    return drafting({ points: [start] }, freehand, (points) => send("draw_mark", { points }));
  },

  fog(start) {
    const [shape, reveal] = [chosen("shape"), chosen("fog") === "reveal"];
    const radius = Math.min(20, Math.max(0.1, 24 / squareSize()));
    const paint = (points) => send("paint_fog", { shape, reveal, points, radius });
    const tap = (point) => paint([point]);
    if (shape === "room") return { tap };
    if (shape === "brush") return { ...drafting({ shape, radius, points: [start] }, freehand, paint), tap };
    // On a grid a box takes in every square that it touches.
    const extend = (points, point) => {
      const [least, most] = [Math.min, Math.max].map((pick) => [0, 1].map((i) => pick(start[i], point[i])));
      points.splice(0, 2, ...(board.head.grid ? [least.map(Math.floor), most.map(Math.ceil)] : [least, most]));
    };
    const box = drafting({ shape, points: [] }, extend, paint);
    return { ...box, tap: box.drop };
  },

  walls(start) {
    const mode = chosen("wall");
    if (mode === "erase") return erasing(wallAt, ({ at }) => send("erase_wall", { at }));
    const fields = { kind: mode === "wall" ? "wall" : "door", hidden: mode === "secret" };
    const build = (ends) => send("draw_wall", { ends, ...fields });
    const tap = (point) => card.select(wallAt(point)?.at, wallAt(point)?.id);
    return { ...drafting({ points: [wallEnd(start)] }, straight(wallEnd), build), tap };
  },
};
