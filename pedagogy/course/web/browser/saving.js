// From the disk, Chromium would show a notebook as text instead of saving it.
import { load } from "./dom.js";

export function wakeDownload(link) {
  if (link.protocol !== "file:") return;
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    const file = new Blob([await load(`${link.href}.js`)], { type: "application/x-ipynb+json" });
    const download = decodeURIComponent(link.pathname.split("/").pop());
    Object.assign(document.createElement("a"), {
      href: URL.createObjectURL(file),
      download,
    }).click();
  });
}
