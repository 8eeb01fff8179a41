// Says so when the browser is too old, or a script fails. It is no module, and keeps to old
// syntax, so that it runs where the others cannot.

(() => {
  /** @param {string} message */
  function tell(message) {
    const line = document.getElementById("browser-problem");
    if (line) line.textContent = line.textContent || message;
    else document.addEventListener("DOMContentLoaded", () => tell(message));
  }

  /** @param {unknown} cause */
  function tellOfFault(cause) {
    tell(`A script on this page has failed (${cause}). Your saved games are safe. Try reloading.`);
  }

  const recentEnough =
    "HTMLDialogElement" in window &&
    "showModal" in HTMLDialogElement.prototype &&
    "at" in Array.prototype &&
    "ListFormat" in Intl &&
    CSS.supports("height", "1dvh") &&
    CSS.supports("selector(:has(a))");
  if (!recentEnough) {
    tell(
      "This browser is too old for fivedice. It needs Safari or iOS 15.4, Chrome or Edge 108, or Firefox 121.",
    );
  }
  // Errors from extensions have no file of ours, and neither have notes such as ResizeObserver's.
  addEventListener("error", (event) => {
    if (event.error && event.filename.startsWith(location.origin)) tellOfFault(event.message);
  });
  addEventListener("unhandledrejection", (event) => tellOfFault(event.reason));
})();
