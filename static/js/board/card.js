// The card for whatever is selected: a token, a wall or a door, or a point that the game offers.

import { post } from "../link.js";
import { camera, toScreen } from "./camera.js";
import { $, board, button, element, isGm, local, send } from "./state.js";
import { markSelected, middleOf, pieceOf, tapOn } from "./tokens.js";

let selected = null; // {on: a token's id or a point, wall: a wall's id}
let shown = "";
let previewed = "";

// An unchanged preview is left alone, since something may be half typed in it.
function preview(html) {
  if (html !== previewed) $("#map-preview").innerHTML = previewed = html;
}

export function select(on, wall) {
  selected = on ? { on, wall } : null;
  preview("");
  if (on) {
    const [, y] = toScreen(Array.isArray(on) ? on : middleOf(on));
    $("#map-card").classList.toggle("above", y > camera.height / 2);
  }
  refresh();
}

// What the game offers is sent at once, or on a second tap if it has a preview.
export function tap(on) {
  const offer = tapOn(on);
  if (!offer || (offer.preview && String(selected?.on) !== String(on))) return select(on);
  local.page.link.send(offer.command);
  select(null);
}

function tokenActions(token) {
  const { size, hidden } = board.tokens[token];
  const change = (fields) => () => send("change_token", { token, ...fields });
  return [
    [hidden ? "Unhide" : "Hide", change({ hidden: !hidden })],
    size > 1 && ["Smaller", change({ size: size - 1 })],
    size < 6 && ["Larger", change({ size: size + 1 })],
    ["Remove", () => send("remove_token", { token })],
  ];
}

function wallActions({ kind, open, locked, hidden }, at) {
  const change = (fields) => () => send("change_wall", { at, locked, hidden, ...fields });
  return [
    kind === "door" && [open ? "Shut" : "Open", () => send("open_door", { at, open: !open })],
    kind === "door" && [locked ? "Unlock" : "Lock", change({ locked: !locked })],
    [hidden ? "Unhide" : "Hide", change({ hidden: !hidden })],
    ["Erase", () => send("erase_wall", { at })],
  ];
}

function contents({ on, wall: id }) {
  const [wall, piece, offer] = [board.walls[id], pieceOf(on), tapOn(on)];
  const flags = (states) => Object.keys(states).filter((text) => states[text]).map((text) => ({ text }));
  if (wall) {
    const chips = flags({ open: wall.open, locked: wall.locked, "hidden from players": wall.hidden });
    return { name: wall.kind === "door" ? "Door" : "Wall", chips, actions: wallActions(wall, on) };
  }
  if (!piece && !offer) return null;
  const hidden = piece?.hidden || board.tokens[on]?.hidden;
  return {
    name: piece?.avatar.name ?? offer.label,
    chips: [...flags({ "acts now": piece?.acts, "hidden from players": hidden }), ...(piece?.chips ?? [])],
    actions: [offer && [offer.label, () => tap(on), "primary"], ...(isGm && piece ? tokenActions(on) : [])],
    offer,
  };
}

export async function refresh() {
  const [card, mine] = [$("#map-card"), selected];
  const now = selected && contents(selected);
  if (!now) selected = null;
  card.hidden = !now;
  markSelected(selected?.on);
  if (!now) return;
  // Left alone if it is the same, since a finger may be on one of its buttons.
  const key = JSON.stringify([selected, now, board.tokens[selected.on]?.size]);
  if (shown !== key) {
    shown = key;
    const focused = [...$("#map-actions").children].indexOf(document.activeElement);
    card.querySelector("h2").textContent = now.name;
    const chips = now.chips.map(({ text, tone = "" }) => element("span", { className: `chip ${tone}` }, text));
    card.querySelector(".chips").replaceChildren(...chips);
    $("#map-actions").replaceChildren(...now.actions.filter(Boolean).map((action) => button(...action)));
    $("#map-actions").children[focused]?.focus();
  }
  if (!now.offer?.preview) return preview("");
  const response = await post(`${local.page.link.path}preview`, now.offer.command).catch(() => null);
  const html = response?.ok ? await response.text() : "";
  if (selected === mine) preview(html);
}
