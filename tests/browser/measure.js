// What a reader could not read inside `root`: text that is under 11 px, or cut off.
(root) => {
  const faults = [];
  const clips = (element) => getComputedStyle(element).overflowX !== "visible";
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement: element, data } = walker.currentNode;
    const range = new Range();
    range.selectNode(walker.currentNode);
    const box = range.getBoundingClientRect();
    if (!data.trim() || !box.width || element.closest("style, option")) continue;
    let size = parseFloat(getComputedStyle(element).fontSize);
    if (element instanceof SVGElement) size *= element.getScreenCTM().a;
    if (size < 11) faults.push(`${size.toFixed(1)} px: ${data}`);
    for (let outer = element; root.contains(outer); outer = outer.parentElement) {
      if (outer instanceof SVGElement || !(outer === root || clips(outer) || outer.dataset.slot === "text")) continue;
      const { left, right, top, bottom } = outer.getBoundingClientRect();
      const over = Math.max(left - box.left, box.right - right, top - box.top, box.bottom - bottom);
      if (over > 2) faults.push(`${over.toFixed(0)} px outside ${outer.className}: ${data}`);
    }
    if (box.right > innerWidth + 1) faults.push(`off the screen: ${data}`);
  }
  return faults;
};
