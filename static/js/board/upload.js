// Sends a file, with a progress bar in its pane. Resolves with the server's answer.

import { csrfToken } from "../link.js";

const HEAD_BYTES = 256 * 1024;

// fetch() can't say how much it has sent.
function put(url, body, onprogress = null) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.setRequestHeader("X-CSRFToken", csrfToken());
    request.responseType = "json";
    request.upload.onprogress = onprogress;
    request.onloadend = () => {
      const causes = { 0: "the connection was lost", 413: "the server, or a proxy before it, found it too large" };
      const cause = causes[request.status] ?? `the server answered ${request.status}`;
      resolve(request.response ?? { refused: `That file was not added: ${cause}.` });
    };
    request.send(body);
  });
}

export async function upload(file, purpose, pane, page) {
  const row = pane.querySelector(".uploading");
  const [words, bar] = row.children;
  const url = `${page.link.path}upload?${new URLSearchParams({ as: purpose, name: file.name })}`;
  page.complain("");
  words.textContent = "Sending…";
  bar.value = 0;
  row.hidden = false;
  // Its size and its first bytes are enough for most refusals, which then take no waiting.
  let answer = await put(`${url}&size=${file.size}`, file.slice(0, HEAD_BYTES));
  if (!answer.refused) {
    answer = await put(url, file, ({ loaded, total }) => {
      bar.value = loaded / total;
      if (loaded < total) return;
      words.textContent = "Preparing the picture…";
      bar.removeAttribute("value");
    });
  }
  row.hidden = true;
  if (answer.refused) page.complain(answer.refused);
  return answer;
}
