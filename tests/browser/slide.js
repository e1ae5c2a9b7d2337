// What the back row could not read on a slide, beyond what measure.js finds on any page.
(slide) => {
  const faults = [];
  const shown = (selector) => [...slide.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  const fontSize = (part) => parseFloat(getComputedStyle(part).fontSize) * (part.getScreenCTM?.().a ?? 1);
  const atLeast = (size, selector) => {
    for (const part of shown(selector)) {
      if (fontSize(part) < size) faults.push(`${fontSize(part).toFixed(1)} px: ${part.textContent}`);
    }
  };
  atLeast(16, ".aoc-board text, .aoc-legend, .aoc-counters, .aoc-shelf, .aoc-choices button");
  atLeast(18, ".aoc-source div, code, pre, .aoc-sentence, .aoc-ask");
  if (slide.offsetHeight > innerHeight) faults.push(`the slide is ${slide.offsetHeight} px high`);

  // One element may hold a whole row of letters, each in a cell of its own.
  function labelsIn(text) {
    const matrix = text.getScreenCTM();
    const isRow = text.x.baseVal.length > 1;
    const boxes = isRow ? [...text.textContent].map((_, k) => text.getExtentOfChar(k)) : [text.getBBox()];
    return boxes.map(({ x, y, width, height }) => ({
      text: text.textContent,
      middle: new DOMPoint(x + width / 2, y + height / 2).matrixTransform(matrix),
      width: width * matrix.a,
      height: 0.75 * fontSize(text), // That of a capital or a digit.
    }));
  }
  const overlap = (a, b) =>
    Math.abs(a.middle.x - b.middle.x) < (a.width + b.width) / 2 &&
    Math.abs(a.middle.y - b.middle.y) < (a.height + b.height) / 2;

  for (const picture of shown(".aoc-board > svg")) {
    // Two pictures side by side on a 4:3 screen run out of width before they are half as high as it.
    const share = innerWidth / innerHeight > 1.5 ? 0.5 : 0.35;
    const height = picture.viewBox.baseVal.height * picture.getScreenCTM().a;
    if (height < share * innerHeight) faults.push(`a picture is ${height.toFixed(0)} px high`);
    const labels = shown(".aoc-board text").filter((text) => picture.contains(text)).flatMap(labelsIn);
    labels.forEach((label, k) => {
      const other = labels.slice(0, k).find((earlier) => overlap(earlier, label));
      if (other) faults.push(`${label.text} runs into ${other.text}`);
    });
  }
  return faults;
};
