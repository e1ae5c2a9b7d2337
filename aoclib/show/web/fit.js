// Room for the longest text of any step, which CSS cannot work out.

const TRIED = 6;
const SHORT_ANIMATION = 400;
const SAMPLED = 24;

// The steps whose texts are compared: all of them, or of a long animation an even spread and the last.
function sampledSteps(length) {
  const count = length > SHORT_ANIMATION ? SAMPLED : length;
  const spread = Array.from({ length: count }, (_, k) => Math.floor((k * length) / count));
  return [...spread, length - 1];
}

function firstOfEach(codes) {
  const firsts = [];
  for (let step = 0; step < codes.length; step++) firsts[codes[step]] ??= step;
  return Object.values(firsts);
}

// The longest few of `markups`, by the text that they show.
function longest(markups) {
  const byText = new Map([...new Set(markups)].map((m) => [m.replace(/<[^>]*>/g, "\0"), m]));
  const texts = [...byText.keys()].sort((a, b) => b.length - a.length);
  return texts.slice(0, TRIED).map((text) => byText.get(text));
}

// Give each element the height of the tallest of its candidates, so that no step moves anything.
function reserveHeights(candidates) {
  const elements = [...candidates.keys()];
  const contents = elements.map((element) => [...element.childNodes]);
  const tallest = elements.map(() => 0);
  const focused = document.activeElement;
  for (const element of elements) element.style.minHeight = "";
  for (let round = 0; round < TRIED; round++) {
    for (const [element, markups] of candidates) {
      if (round < markups.length) element.innerHTML = markups[round];
    }
    elements.forEach((element, index) => {
      tallest[index] = Math.max(tallest[index], element.getBoundingClientRect().height);
    });
  }
  elements.forEach((element, index) => {
    element.replaceChildren(...contents[index]);
    element.style.minHeight = `${tallest[index]}px`;
  });
  if (focused !== document.activeElement) focused.focus({ preventScroll: true });
}
