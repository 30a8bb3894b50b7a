// Tells a browser that is too old for the client so, before the client can fail in it.
// It is a plain script in old syntax, so that any browser can run it.

// Of all that the client uses, these three were the last to reach one browser or another.
if (!("toSorted" in [] && CSS.supports("selector(:has(*))") && CSS.supports("selector(&)"))) {
  const notice = /** @type {HTMLTemplateElement} */ (document.getElementById("too-old"));
  document.body.textContent = "";
  document.body.appendChild(notice.content);
  // A stopped page runs none of its modules.
  window.stop();
}
