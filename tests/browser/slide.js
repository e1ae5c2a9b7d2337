// What the back row could not read on a slide, beyond what measure.js finds on any page.
(slide) => {
  const faults = [];
  const shown = (selector) => [...slide.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  const fontSize = (part) => parseFloat(getComputedStyle(part).fontSize);
  const atLeast = (size, selector) => {
    for (const part of shown(selector)) {
      if (fontSize(part) < size) faults.push(`${fontSize(part).toFixed(1)} px: ${part.textContent}`);
    }
  };
  atLeast(16, ".aoc-choices kbd, .aoc-legend, .aoc-counters, .aoc-shelf, .aoc-choices button");
  atLeast(18, ".aoc-source div, code, pre, .aoc-sentence, .aoc-ask");
  if (slide.offsetHeight > innerHeight) faults.push(`the slide is ${slide.offsetHeight} px high`);

  // A capital or a digit is three quarters as high as its font's size.
  const overlap = (a, b) =>
    Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (0.75 * (a.size + b.size)) / 2;

  for (const { placement, firstChild: canvas } of shown(".aoc-board")) {
    // A wide grid runs out of width before it is half as high as the screen.
    const share = innerWidth / innerHeight > 1.5 ? 0.42 : 0.28;
    if (placement.height < share * innerHeight) faults.push(`a picture is ${placement.height.toFixed(0)} px high`);
    canvas.written.forEach((label, k) => {
      if (label.size < 16) faults.push(`${label.size.toFixed(1)} px: ${label.text}`);
      const other = canvas.written.slice(0, k).find((earlier) => overlap(earlier, label));
      if (other) faults.push(`${label.text} runs into ${other.text}`);
    });
  }
  return faults;
};
