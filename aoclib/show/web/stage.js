// One timeline on the screen: its board, its magnifier, and the words and chips beside them.

const MOTION = { duration: 280, easing: "ease-out" };

class Stage {
  constructor(element) {
    this.element = element;
    this.slots = [...element.querySelectorAll("[data-slot]")];
    this.pictures = [...element.querySelectorAll(".aoc-board, .aoc-magnifier")].map((area) => new Picture(area));
    [this.map, this.magnifier] = this.pictures;
  }

  load(timeline, drawing) {
    Object.assign(this, { timeline, drawing, step: undefined });
  }

  ownStep(step) {
    return Math.min(step, this.timeline.length - 1);
  }

  layer(kind) {
    return this.timeline.layers.find((layer) => layer.kind === kind);
  }

  markup(index, step) {
    const slot = this.timeline.slots[index];
    if (slot.changing) return changingShelfMarkup(slot.changing, heldAt(step, slot.changing));
    if (!slot.counters) return textAt(slot, step);
    return slot.counters.map(([name, values]) => `<span>${name} <b>${textAt(values, step)}</b></span>`).join(" ");
  }

  // The entries that have joined at a spot of the board.
  entriesAt([row, col]) {
    const { rows, cols, unit, since, reach } = this.layer("pointed") ?? { since: [] };
    const entries = [];
    for (let entry = 0; entry < since.length; entry++) {
      const across = col - cols[entry] / unit;
      const isHere = Math.abs(row - rows[entry] / unit) < 0.5 && across > -0.5 && across < reach + 0.5;
      if (isHere && since[entry] <= this.step) entries.push(entry);
    }
    return entries;
  }

  cellOf(entry) {
    const { rows, cols, unit } = this.layer("pointed");
    return [rows[entry] / unit, cols[entry] / unit];
  }

  drawWords(step, isAnimated) {
    const isOneOn = isAnimated && this.ownStep(step) === this.step + 1;
    this.step = this.ownStep(step);
    this.slots.forEach((slot, index) => {
      const before = isOneOn && slot.matches(".aoc-main") && chipsIn(slot);
      fill(slot, this.markup(index, this.step));
      if (before) moveChips(slot, before);
    });
  }

  // `chosen` gives, by kind, marks that no step shows: a quiz's picks, and what is pointed at.
  drawPictures(chosen, pointedCell) {
    const { timeline: board, drawing, step } = this;
    const shown = new Map();
    const marksOf = (layer) => {
      if (!shown.has(layer)) shown.set(layer, chosen[layer.kind] ?? marksAt(step, layer));
      return shown.get(layer);
    };
    const view = { ...board.extent, top: board.scroll?.[step] ?? board.extent.top };
    const { rows, cols, codes } = board.focus ?? {};
    const middle = pointedCell ?? (codes ? [rows[codes[step]], cols[codes[step]]] : [0, 0]);
    const frame = board.magnified && squareAround(middle, board.magnified, board.extent);
    const isMagnifierSeen = this.magnifier?.width > 0; // A slide may have no room for it.
    this.map.draw({ board, drawing, view, marksOf, frame: isMagnifierSeen && frame });
    this.magnifier?.draw({ board, drawing, view: frame, marksOf, isMagnified: true });
  }

  lightChips(entries) {
    this.timeline.slots.forEach(({ changing }, index) => {
      if (!changing) return;
      const held = entries.length ? heldAt(this.step, changing) : [];
      const unlit = new Set(entries.filter((entry) => held.includes(entry)));
      for (const chip of this.slots[index].querySelectorAll("[data-entry]")) {
        chip.classList.toggle("aoc-lit", unlit.delete(Number(chip.dataset.entry)));
      }
      this.slots[index].querySelector(".aoc-gap")?.classList.toggle("aoc-lit", unlit.size > 0);
    });
  }
}

const filledWith = new WeakMap();

function fill(element, markup) {
  if (filledWith.get(element) !== markup) filledWith.set(element, (element.innerHTML = markup));
}

function squareAround([row, col], side, extent) {
  const [rows, cols] = [Math.min(side, extent.rows), Math.min(side, extent.cols)];
  const start = (middle, count, first, all) => Math.max(first, Math.min(middle - (count >> 1), first + all - count));
  return { top: start(row, rows, extent.top, extent.rows), left: start(col, cols, extent.left, extent.cols), rows, cols };
}

function changingShelfMarkup({ name, front, empty, ends: [head, tail], labels, kinds, colours }, entries) {
  const chip = (entry) => {
    const colour = valueAt(colours, entry);
    const style = colour && ` style="background:var(--${colour})"`;
    return `<i class="aoc-${valueAt(kinds, entry)}" data-entry="${entry}"${style}>${textAt(labels, entry)}</i>`;
  };
  const gap = (text) => `<i class="aoc-gap">${text}</i>`;
  const between = entries.length - head - tail;
  const some = (...range) => entries.slice(...range).map(chip);
  const chips = between > 1 ? [...some(0, head), gap(`${NUMBER.format(between)} more`), ...some(-tail)] : some(0);
  const end = front && chips.length ? `<i class="aoc-end">${front}</i> ` : "";
  return `<b>${name}</b> ${end}${chips.join(" ") || gap(empty)}`;
}

function chipsIn(shelf) {
  const chips = [...shelf.querySelectorAll("[data-entry]")];
  return new Map(chips.map((chip) => [chip.dataset.entry, { chip, x: chip.offsetLeft, y: chip.offsetTop }]));
}

// The first chip is seen to leave, the others to move up, and new ones to join.
function moveChips(shelf, before) {
  const after = chipsIn(shelf);
  for (const [entry, { chip, x, y }] of after) {
    const old = before.get(entry);
    const from = old ? { translate: `${old.x - x}px ${old.y - y}px` } : { translate: "1.5em 0", opacity: 0 };
    chip.animate([{ ...from, offset: 0 }], MOTION);
  }
  const [first] = before.values();
  if (!first || after.has(first.chip.dataset.entry)) return;
  const { chip, x, y } = first;
  delete chip.dataset.entry;
  chip.ariaHidden = true;
  Object.assign(chip.style, { position: "absolute", left: `${x}px`, top: `${y}px` });
  shelf.append(chip);
  chip.animate({ translate: "-2em -1.2em", opacity: 0 }, MOTION).onfinish = () => chip.remove();
}
