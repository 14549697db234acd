// The Notes tab. The server draws it, as it does any panel.

import { upload } from "./upload.js";

export function start(pane, page) {
  pane.addEventListener("change", async ({ target }) => {
    // An edit is saved on leaving its field, as well as by its button.
    if (target.closest(".handout form[data-keep]")) target.form.requestSubmit();
    if (!target.files?.[0]) return;
    await upload(target.files[0], "handout", pane, page);
    target.value = "";
  });
  return { wish: () => true };
}
