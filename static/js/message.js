// The Message box keeps its draft and its listener, through pushes and reloads.

const form = document.getElementById("say");
let listener = "";

// A whisper must never turn public because its listener has gone. The server will refuse it.
export function restoreListener() {
  const select = form.elements.to;
  if (![...select.options].some((option) => option.value === listener)) {
    select.add(new Option("Whisper to someone who has left", listener));
  }
  select.value = listener;
}

export function start(path) {
  const key = `birg-draft:${path}`;
  form.addEventListener("change", () => (listener = form.elements.to.value));
  try {
    [form.elements.text.value, listener] = JSON.parse(sessionStorage.getItem(key)) ?? ["", ""];
    const save = () => sessionStorage.setItem(key, JSON.stringify([form.elements.text.value, listener]));
    addEventListener("pagehide", save);
    document.addEventListener("visibilitychange", save);
  } catch {
    // Storage is forbidden, so the draft lasts as long as the page.
  }
  restoreListener();
}
