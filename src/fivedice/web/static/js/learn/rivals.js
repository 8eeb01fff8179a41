// The Advisor's list of rivals. Each is a final score or a card.

import { byId } from "../shared/dom.js";
import { ngettext } from "../shared/messages.js";
import { boxesFilledIn, cardIn, mountCard } from "./card-to-fill.js";

/** An empty card is a rival who has yet to start. An empty score is nobody. */
export const rivals = () =>
  [...document.querySelectorAll("#rivals > li")].flatMap((row) => {
    const score = row.querySelector("input")?.value;
    return score === undefined ? [cardIn(row)] : score ? [score] : [];
  });

/** @type {(list: HTMLElement, adders: HTMLButtonElement[]) => void} */
function refresh(list, adders) {
  for (const adder of adders) adder.disabled = list.children.length >= Number(list.dataset.most);
  for (const card of list.querySelectorAll("details")) {
    const count = boxesFilledIn(card);
    const words = ngettext("%(count)s box filled", "%(count)s boxes filled", count);
    card.querySelector("summary > .aside")?.replaceChildren(words);
  }
}

/** @param {() => void} onChange */
export function mountRivals(onChange) {
  const list = byId("rivals");
  const adders = [...byId("add-rival").querySelectorAll("button")];

  function changed() {
    refresh(list, adders);
    onChange();
  }

  for (const adder of adders) {
    adder.addEventListener("click", () => {
      list.append(/** @type {HTMLTemplateElement} */ (byId(adder.value)).content.cloneNode(true));
      const row = /** @type {HTMLElement} */ (list.lastElementChild);
      row.querySelector("details")?.setAttribute("open", "");
      if (row.querySelector("details")) mountCard(row, changed);
      /** @type {HTMLElement} */ (row.querySelector("input, summary")).focus();
      changed();
    });
  }
  list.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement) target.value = target.value.replace(/\D/g, "");
    changed();
  });
  list.addEventListener("click", ({ target }) => {
    const remove = /** @type {Element} */ (target).closest("[data-remove]");
    if (!remove) return;
    remove.parentElement?.remove();
    changed();
    adders[0].focus();
  });
  for (const card of list.querySelectorAll("details")) mountCard(card, changed);
  refresh(list, adders);
}
