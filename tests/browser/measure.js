// What a reader could not read inside `root`: text that is under 11 px, or cut off.
(root) => {
  const faults = [];
  // Many texts share their ancestors, so each of those is measured once.
  const frames = new Map();
  const frameOf = (element) => {
    if (!frames.has(element)) {
      const clips = () => getComputedStyle(element).overflowX !== "visible";
      const isFrame = !(element instanceof SVGElement) && (element === root || "slot" in element.dataset || clips());
      frames.set(element, isFrame && element.getBoundingClientRect());
    }
    return frames.get(element);
  };
  const range = new Range(), screenWidth = innerWidth;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement: element, data } = walker.currentNode;
    if (!data.trim() || element.closest("style, option, i[aria-hidden]")) continue;
    range.selectNode(walker.currentNode);
    const box = range.getBoundingClientRect();
    if (!box.width) continue;
    let size = parseFloat(getComputedStyle(element).fontSize);
    if (element instanceof SVGElement) size *= element.getScreenCTM().a;
    if (size < 11) faults.push(`${size.toFixed(1)} px: ${data}`);
    for (let outer = element; root.contains(outer); outer = outer.parentElement) {
      if (!frameOf(outer)) continue;
      const { left, right, top, bottom } = frameOf(outer);
      const over = Math.max(left - box.left, box.right - right, top - box.top, box.bottom - bottom);
      if (over > 2) faults.push(`${over.toFixed(0)} px outside ${outer.className}: ${data}`);
    }
    if (box.right > screenWidth + 1) faults.push(`off the screen: ${data}`);
  }
  for (const { written = [], clientWidth } of root.querySelectorAll("canvas")) {
    for (const { text, size } of clientWidth ? written : []) {
      if (size < 11) faults.push(`${size.toFixed(1)} px: ${text}`);
    }
  }
  return faults;
};
