// A button with data-copy puts the field that it names on the clipboard.

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const input = document.getElementById(button.dataset.copy);
  input.select();
  // Only secure origins have navigator.clipboard.
  await navigator.clipboard?.writeText(input.value).catch(() => {});
  if (!navigator.clipboard) document.execCommand("copy");
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
});
