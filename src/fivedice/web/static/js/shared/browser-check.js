// Says so when the browser is too old, or a script fails. It is no module, and keeps to old
// syntax, so that it runs where the others cannot.

(() => {
  const messages = document.getElementById("messages");
  const catalogue = messages ? JSON.parse(messages.textContent || "{}") : {};

  /**
   * As in messages.js, which this script cannot import.
   * @param {string} key
   * @param {Record<string, unknown>} values
   */
  function gettext(key, values = {}) {
    /** @type {string} */
    const wording = (catalogue[key] || [key])[0];
    return wording.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));
  }

  /** @param {string} message */
  function tell(message) {
    const line = document.getElementById("browser-problem");
    if (line) line.textContent = line.textContent || message;
    else document.addEventListener("DOMContentLoaded", () => tell(message));
  }

  /** @param {unknown} cause */
  function tellOfFault(cause) {
    tell(
      gettext(
        "A script on this page has failed (%(cause)s). Your saved games are safe. Try reloading.",
        { cause },
      ),
    );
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
      gettext(
        "This browser is too old for fivedice. It needs Safari or iOS 15.4, Chrome or Edge 108, or Firefox 121.",
      ),
    );
  }
  // Errors from extensions have no file of ours, and neither have notes such as ResizeObserver's.
  addEventListener("error", (event) => {
    if (event.error && event.filename.startsWith(location.origin)) tellOfFault(event.message);
  });
  addEventListener("unhandledrejection", (event) => tellOfFault(event.reason));
})();
