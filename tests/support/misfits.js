// Lists the words on a page that are broken, off the screen, out of their box or on another word.
() => {
  const found = [];
  const placed = [];
  const shown = document.querySelector("dialog[open]") ?? document.body;
  const walker = document.createTreeWalker(shown, NodeFilter.SHOW_TEXT);
  const width = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth > width) found.push("the page scrolls sideways");
  while (walker.nextNode()) {
    const text = walker.currentNode;
    const parent = text.parentElement;
    if (!parent.checkVisibility({ visibilityProperty: true })) continue;
    if (parent.closest(".unseen, .die, select, .page, .hash, .cells")) continue;
    let box = parent;
    while (["inline", "contents"].includes(getComputedStyle(box).display)) box = box.parentElement;
    const edges = (parent.closest("svg") ?? box).getBoundingClientRect();
    for (const { 0: word, index } of text.data.matchAll(/[\p{L}\d.]+/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const [at, ...more] = range.getClientRects();
      if (!at) continue;
      const slack = at.height / 4;
      const hit = placed.find(
        ([, other]) =>
          Math.min(at.right, other.right) - Math.max(at.left, other.left) > 1 &&
          Math.min(at.bottom, other.bottom) - Math.max(at.top, other.top) > 1.5 * slack,
      );
      if (more.some(({ top }) => top > at.top + slack)) found.push(`${word} is broken`);
      else if (at.right > width && !parent.closest(".sideways")) found.push(`${word} is off screen`);
      else if (at.right > edges.right + 1 || at.left < edges.left - 1) found.push(`${word} is out`);
      else if (hit) found.push(`${word} is on ${hit[0]}`);
      placed.push([word, at]);
    }
  }
  return [...new Set(found)];
}
