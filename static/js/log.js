// The log: new entries, struck ones and earlier pages. Entries are known by id, so none repeats.

const scroller = document.getElementById("scroller");
const list = document.querySelector("#log > ol");
const earlier = document.getElementById("earlier");
const latest = document.getElementById("latest");
let following = true;

export function localTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    // By hand, since setting up Intl holds a slow phone's first load for a tenth of a second.
    const at = new Date(time.dateTime);
    time.textContent = `${at.getHours()}:${String(at.getMinutes()).padStart(2, "0")}`;
    time.onpointerenter = () => (time.title = at.toLocaleString());
  }
}

export function parse(html = "") {
  const template = document.createElement("template");
  template.innerHTML = html;
  localTimes(template.content);
  return [...template.content.children];
}

const isNew = (item) => !document.getElementById(item.id);

// A phone has no room for the log beside the scene, so its newest entry, the last two rolls and
// the player's own last roll are repeated there, newest first.
function showLatest() {
  const recent = [...list.children].slice(-12).reverse();
  const rolls = recent.filter((item) => item.querySelector(".card"));
  const me = document.querySelector("h1").textContent;
  const own = rolls.find((item) => item.querySelector("header b")?.textContent === me);
  const wanted = [recent[0], ...rolls.slice(0, 2), own];
  const copies = recent.filter((item) => wanted.includes(item)).map((item) => item.cloneNode(true));
  const shown = new Map([...latest.children].map((item) => [item.dataset.of, item]));
  latest.replaceChildren(
    ...copies.map((copy) => {
      copy.dataset.of = copy.id + copy.classList.contains("undone");
      copy.removeAttribute("id");
      shown.get(copy.dataset.of)?.classList.remove("fresh");
      return shown.get(copy.dataset.of) ?? copy;
    }),
  );
}

function follow() {
  if (following) scroller.scrollTop = scroller.scrollHeight;
}

function setEarlier(key) {
  earlier.dataset.before = key;
  earlier.hidden = !key;
}

export function cursor() {
  return list.lastElementChild?.id.slice(2) ?? "";
}

// Returns whether anyone has said something new.
export function apply(frame) {
  if (!(frame.log || frame.struck || frame.restart)) return false;
  if (frame.restart) {
    list.replaceChildren();
    setEarlier(frame.earlier);
  }
  const items = parse(frame.log).filter(isNew);
  if (items.length < 4) {
    for (const item of items) item.classList.add("fresh");
    setTimeout(() => document.querySelectorAll(".fresh").forEach((e) => e.classList.remove("fresh")), 500);
  }
  list.append(...items);
  for (const item of parse(frame.struck)) document.getElementById(item.id)?.replaceWith(item);
  follow();
  showLatest();
  return items.some((item) => item.querySelector(".chat"));
}

export function start(path, complain) {
  localTimes(list);
  showLatest();
  scroller.addEventListener("scroll", () => {
    if (scroller.clientHeight) {
      following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
    }
  });
  new ResizeObserver(follow).observe(scroller);
  earlier.addEventListener("click", async () => {
    try {
      const page = await (await fetch(`${path}log?before=${earlier.dataset.before}`)).json();
      const fromEnd = scroller.scrollHeight - scroller.scrollTop;
      list.prepend(...parse(page.log).filter(isNew));
      setEarlier(page.earlier);
      scroller.scrollTop = scroller.scrollHeight - fromEnd;
    } catch {
      complain("The earlier entries could not be fetched. Try again when you are connected.");
    }
  });
}
