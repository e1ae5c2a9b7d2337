// Sizes that CSS cannot work out: room for the longest text of any step, and a floor under the
// text inside a picture that scales.

const SMALLEST_TEXT = 11.2; // In pixels.
const ROOMY_CELL = 22; // Under this, a badge's number would hide the cell's own.
const TRIED = 10;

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

function fitBoard(board, unit) {
  const scale = board.querySelector("svg")?.getScreenCTM()?.a;
  if (!scale) return;
  board.style.setProperty("--floor", SMALLEST_TEXT / scale);
  board.classList.toggle("aoc-cramped", scale * unit < ROOMY_CELL);
  board.classList.toggle("aoc-sparse", scale * unit < board.dataset.digits * 7 + 4);
}
