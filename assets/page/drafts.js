// Text that is still being typed reaches the server only when its box is left. Until then the tab keeps it.
import { keep, recall } from "../shared/memory.js";

const PATIENCE_MS = 5000;

addEventListener("input", ({ target }) => target instanceof HTMLTextAreaElement && keep("draft", target.value));
addEventListener("focusout", ({ target }) => {
  // A box also loses the focus as it is taken off the page, and then Streamlit is not told its text.
  if (target instanceof HTMLTextAreaElement) setTimeout(() => target.isConnected && keep("draft", null));
});

/** Type a kept draft into the page's text area again, and leave it. The box may be drawn a little later. */
export function restoreDraft(deadline = performance.now() + PATIENCE_MS) {
  const [draft, box] = [recall("draft"), document.querySelector("textarea")];
  if (draft === null || (box && box === document.activeElement)) return;
  if (!box) return void (performance.now() < deadline && setTimeout(restoreDraft, 100, deadline));
  box.focus();
  box.select();
  document.execCommand("insertText", false, draft);
  setTimeout(() => box.blur());
}
