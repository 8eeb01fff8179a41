// The page of scorecards to print. The address holds its settings, and the server draws it.

import { byId } from "./dom.js";
import { dayInWords } from "./formats.js";

const form = document.querySelector("form");

// Without a reload, which would swallow a tap on Print that ends the typing of names.
form?.addEventListener("change", () => redraw(form));
form?.addEventListener("submit", (event) => event.preventDefault());

let drawn = Promise.resolve();

/** @param {HTMLFormElement} settings */
function redraw(settings) {
  const fields = [...new FormData(settings)].map(([name, value]) => [name, String(value)]);
  const address = `?${new URLSearchParams(fields)}`;
  drawn = drawn.then(async () => {
    const answer = await fetch(address).catch(() => null);
    // The server's own page says what is wrong, or what it is waiting for.
    if (!answer?.ok) return location.assign(address);
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    history.replaceState(null, "", address);
    for (const id of ["pages", "count-field"]) {
      const [old, fresh] = [byId(id), page.getElementById(id)];
      if (fresh && !old.contains(document.activeElement)) old.replaceWith(fresh);
    }
  });
}

byId("print").addEventListener("click", () => drawn.then(() => print()));

for (const time of document.querySelectorAll("time")) {
  time.textContent = dayInWords(time.dateTime, { dateStyle: "long" });
}
