// Sizes that CSS cannot work out: room for the longest text of any step, and a floor under the
// text inside a picture that scales.

const SMALLEST_TEXT = 11.2; // In pixels. A slide asks for more.
const ROOMY_CELL = 1.96; // Times the smallest text. Under this, a badge's number would hide the cell's own.
const TRIED = 10;
const DIGIT_WIDTH = 0.62; // Of its height.
const LARGEST_NAME = 0.4; // Of a cell. Any larger, and the names in a tree would run together.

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

// The style sheet gives the smallest legible text as the font size of the picture.
function fitBoard(board, unit) {
  const picture = board.querySelector("svg");
  const scale = picture?.getScreenCTM()?.a;
  if (!scale) return;
  const cell = scale * unit;
  let smallest = parseFloat(getComputedStyle(picture).fontSize);
  if (board.closest(".aoc-aside")) smallest = Math.min(smallest, Math.max(LARGEST_NAME * cell, SMALLEST_TEXT));
  board.style.setProperty("--floor", smallest / scale);
  board.classList.toggle("aoc-cramped", cell < ROOMY_CELL * smallest);
  board.classList.toggle("aoc-sparse", cell < board.dataset.digits * DIGIT_WIDTH * smallest + 4);
}
