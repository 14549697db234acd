// The quick reference: a dialog that opens at a rules term. Loaded on first use.

const dialog = document.getElementById("reference");
const search = dialog.querySelector("input");
const list = dialog.querySelector("dl");
const plain = (text) => text.toLowerCase().replaceAll("’", "'");

function filter() {
  const words = plain(search.value).split(/\s+/);
  for (const entry of list.children) {
    entry.hidden = !words.every((word) => plain(entry.textContent).includes(word));
  }
  dialog.querySelector("[role=status]").hidden = !!list.querySelector(":scope > :not([hidden])");
}

search.addEventListener("input", filter);

export async function show(term) {
  if (!list.children.length) {
    const response = await fetch(dialog.dataset.url);
    if (!response.ok) throw new Error(response.statusText);
    list.innerHTML = await response.text();
  }
  search.value = "";
  filter();
  if (!dialog.open) dialog.showModal();
  list.querySelector(".asked")?.classList.remove("asked");
  const entry = [...list.children].find((e) => e.dataset.terms.split(" ").includes(term));
  if (!entry) return search.focus();
  entry.classList.add("asked");
  entry.scrollIntoView({ block: "start" });
}
