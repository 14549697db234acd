// A fight is played on the Map tab: go there when one begins, and shut what has been used.

const inFight = () => Boolean(document.querySelector("#p-turn [data-fight]"));
let was = inFight();

new MutationObserver(() => {
  const begun = inFight() && !was;
  was = inFight();
  if (!begun) return;
  document.getElementById("invite")?.removeAttribute("open");
  if (!document.activeElement.matches("input, textarea")) document.querySelector('.tabs [data-tab="map"]').click();
}).observe(document.getElementById("p-turn"), { childList: true, subtree: true, attributes: true });

document.addEventListener("submit", ({ target }) => target.closest("dialog.brief")?.close());

// A stat or a skill on the sheet fills in the form that rolls it.
document.addEventListener("click", ({ target }) => {
  const what = target.closest("[data-what]")?.dataset.what;
  if (!what) return;
  const select = document.querySelector("#p-sheet [name=what]");
  select.value = what;
  select.dispatchEvent(new Event("input", { bubbles: true }));
  select.form.querySelector(".roll").scrollIntoView({ block: "nearest" });
});
