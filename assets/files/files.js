// Buttons for files that the server makes on request.
import { button, download, el } from "../shared/dom.js";

/** @typedef {{label: string, name: string, token: string | null}} File */

/**
 * The file, or why there is none. The server answers 202 while it is still at work.
 * @param {string} url
 * @returns {Promise<Blob | string>}
 */
async function fetchFile(url) {
  try {
    let reply;
    do reply = await fetch(url);
    while (reply.status === 202);
    if (reply.status >= 500) return "The server could not make this file.";
    return await (reply.ok ? reply.blob() : reply.text());
  } catch {
    return "The file did not arrive. Check the connection, and try again.";
  }
}

/**
 * @param {HTMLElement} root
 * @param {File[]} files
 * @param {import("../shared/dom.js").Host} host
 */
export function mount(root, files, host) {
  const status = el("p", { role: "status" });
  const buttons = files.map(({ label, name, token }) => {
    const save = async () => {
      if (pressed.ariaBusy) return;
      pressed.ariaBusy = "true";
      status.textContent = `Preparing ${name}…`;
      const file = await fetchFile(`${host.urls?.file}?token=${token}`);
      pressed.ariaBusy = null;
      status.textContent = typeof file === "string" ? file : "";
      if (typeof file === "string") return;
      download(name, file);
    };
    const pressed = button(label, save, { disabled: !token });
    return pressed;
  });
  root.append(el("div", { class: "cc-files" }, ...buttons, status));
}
