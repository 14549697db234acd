// A double tap sends a form once. Twice would make two tables, or two characters.

const PATIENCE = 10000; // after which it may be tried again

addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if ("busy" in form.dataset) return event.preventDefault();
  form.dataset.busy = "";
  setTimeout(() => delete form.dataset.busy, PATIENCE);
});
// Back brings a page again as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const form of document.forms) delete form.dataset.busy;
});
