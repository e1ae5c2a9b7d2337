// Draws a window of a board on a canvas. How each mark looks comes with the animation.

const SMALLEST_TEXT = 11.2; // In pixels. A slide's style sheet asks for more.
const DIGIT_WIDTH = 0.61; // Of its height.
const OVERHANG = 7; // Pixels by which a bold mark may stick out of a large map.

class Picture {
  constructor(area) {
    this.area = area;
    this.canvas = area.querySelector("canvas");
    this.pen = this.canvas.getContext("2d");
    this.cellColours = document.createElement("canvas"); // One pixel for each cell.
  }

  // After a change of size.
  fit() {
    const { clientWidth: width, clientHeight: height } = this.area;
    Object.assign(this, { width, height, density: devicePixelRatio });
    Object.assign(this.canvas, { width: width * this.density, height: height * this.density });
    this.restyle();
  }

  // After a change of theme, during which JupyterLab hides the page, so that nothing has a size.
  restyle() {
    Object.assign(this, { style: getComputedStyle(this.canvas), colours: new Map(), sized: new WeakMap() });
    this.legible = parseFloat(this.style.fontSize);
  }

  // The value of one of the style sheet's variables.
  named(name) {
    if (!this.colours.has(name)) this.colours.set(name, this.style.getPropertyValue(`--${name}`));
    return this.colours.get(name);
  }

  // `marksOf(layer)` gives the marks to draw. `frame` is a window to outline.
  draw({ board, drawing, view, marksOf, frame, isMagnified }) {
    if (!this.width || !this.height) return;
    const { pen, density } = this;
    this.drawing = drawing;
    this.place(board, view);
    const { x, y, cell } = this.area.placement;
    const distance = board.magnified && !isMagnified && cell < drawing.near ? "far" : "near";
    const visible = board.layers.filter((layer) => layer[distance].some((shapes) => shapes.length));
    const layers = visible.map((layer) => [layer, this.within(view, layer, marksOf(layer))]);

    pen.setTransform(density, 0, 0, density, 0, 0);
    pen.clearRect(0, 0, this.width, this.height);
    Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center" });
    const boxOf = ({ top, left, rows, cols }) => [x + (left - 0.5) * cell, y + (top - 0.5) * cell, cols * cell, rows * cell];
    const [left, top, width, height] = boxOf(view);
    if (board.hasRulers) this.drawRulers(board, view, left, top);
    if (board.isMap) this.fillCells(view, layers, distance, boxOf(view));
    const edge = distance === "far" ? OVERHANG : isMagnified ? 0 : cell / 10;
    pen.save();
    pen.beginPath();
    pen.rect(left - edge, top - edge, width + 2 * edge, height + 2 * edge);
    pen.clip();
    for (const [layer, marks] of layers) this.drawMarks(layer, marks, distance);
    pen.restore();
    if (!frame) return;
    Object.assign(pen, { strokeStyle: this.named("ink"), lineWidth: 1.5 });
    pen.strokeRect(...boxOf(frame));
  }

  // The area's `placement` is the middle of cell (0, 0) and the size of a cell, in pixels.
  place({ extent, hasRulers, isMap, scroll }, { top, left, rows, cols }) {
    const digits = String(Math.max(extent.rows, (scroll?.at(-1) ?? 0) + rows) - 1).length;
    const beside = hasRulers ? (Math.max(digits, 2) * DIGIT_WIDTH + 0.6) * this.legible : 0;
    const above = hasRulers && isMap ? 1.5 * this.legible : 2;
    const cell = Math.min((this.width - beside - OVERHANG) / cols, (this.height - above - 4) / rows);
    const x = (this.width + beside - OVERHANG - cols * cell) / 2 + (0.5 - left) * cell;
    const y = (this.height + above - 4 - rows * cell) / 2 + (0.5 - top) * cell;
    this.area.placement = { x, y, cell, width: cols * cell, height: rows * cell };
  }

  spotOf({ clientX, clientY }) {
    const { x, y, cell } = this.area.placement;
    const { left, top } = this.area.getBoundingClientRect();
    return [(clientY - top - y) / cell, (clientX - left - x) / cell];
  }

  within({ top, left, rows, cols }, layer, marks) {
    const { unit } = layer;
    const isNear = (position, first, count) =>
      position > (first - 1 - layer.reach) * unit && position < (first + count + layer.reach) * unit;
    return marks.filter((mark) => isNear(layer.rows[mark], top, rows) && isNear(layer.cols[mark], left, cols));
  }

  drawRulers({ isMap }, { top, left, rows, cols }, edgeX, edgeY) {
    const { pen, legible } = this;
    const { x, y, cell } = this.area.placement;
    const isCrowded = cell < 1.3 * legible;
    const every = (room) => [1, 2, 5, 10, 20, 50].find((n) => n * cell >= room) ?? 100;
    const across = every((String(left + cols - 1).length * DIGIT_WIDTH + (isCrowded ? 1.5 : 0.4)) * legible);
    const down = isCrowded ? across : 1;
    Object.assign(pen, { font: `${legible}px ${this.named("mono")}`, fillStyle: this.named("muted") });
    for (let col = left; isMap && col < left + cols; col++) {
      const fits = x + col * cell + (String(col).length * DIGIT_WIDTH * legible) / 2 <= this.width;
      if (col % across === 0 && fits) pen.fillText(col, x + col * cell, edgeY - 0.45 * legible);
    }
    for (let row = top; row < top + rows; row++) {
      const middle = edgeX - ((String(row).length * DIGIT_WIDTH) / 2 + 0.5) * legible;
      if (row % down === 0) pen.fillText(row, middle, y + row * cell + 0.35 * legible);
    }
  }

  fillCells({ top, left, rows, cols }, layers, distance, box) {
    const image = new ImageData(cols, rows);
    const pixels = new Uint32Array(image.data.buffer);
    for (const [layer, marks] of layers) {
      if (!layer[distance][0][0]?.cell) continue;
      const { unit } = layer;
      const colours = layer[distance].map(([{ cell }]) => asPixel(this.named(cell)));
      for (const mark of marks) {
        pixels[(layer.rows[mark] / unit - top) * cols + layer.cols[mark] / unit - left] = colours[layer.which[mark]];
      }
    }
    Object.assign(this.cellColours, { width: cols, height: rows });
    this.cellColours.getContext("2d").putImageData(image, 0, 0);
    this.pen.imageSmoothingEnabled = false;
    this.pen.drawImage(this.cellColours, ...box);
  }

  // All outlines of a trail come before all its middles, or its joints would show.
  drawMarks(layer, marks, distance) {
    const { pen, density } = this;
    const { x, y, cell } = this.area.placement;
    const scale = cell / layer.unit;
    if (!this.sized.has(layer)) this.sized.set(layer, []);
    const stamps = this.sized.get(layer);
    const depths = layer[distance][0].filter((shape) => !shape.cell).length;
    for (let depth = 0; depth < depths; depth++) {
      let previous;
      for (const mark of marks) {
        const which = layer.which[mark];
        const shape = (stamps[which] ??= this.atThisSize(layer[distance][which]))[depth];
        if (!shape) continue;
        if (shape !== previous) Object.assign(pen, shape.look).setLineDash(shape.dashes ?? []);
        previous = shape;
        pen.setTransform(density, 0, 0, density, (x + layer.cols[mark] * scale) * density, (y + layer.rows[mark] * scale) * density);
        if (shape.textAt) pen.fillText(valueAt(layer.labels, mark), ...shape.textAt);
        if (shape.isFilled) pen.fill(shape.path);
        if (shape.isStroked) pen.stroke(shape.path);
      }
    }
  }

  // A stamp in pixels. If its label would be too small to read, it grows about that label.
  atThisSize(shapes) {
    const { cell } = this.area.placement;
    const label = shapes.find((shape) => shape.label)?.label;
    let toPixels = new DOMMatrix().scale(cell / this.drawing.unit);
    let size = label && Math.max(label.size * cell, Math.min(this.legible, label.most * cell));
    const isLeftOut = label?.is_optional && size < SMALLEST_TEXT;
    if (label && !isLeftOut) {
      size = Math.max(size, SMALLEST_TEXT);
      const growth = size / (label.size * cell);
      toPixels = new DOMMatrix().scale(growth, growth, 1, label.x * cell, label.y * cell).multiply(toPixels);
    }
    return shapes.map(({ path: outline, fill, opacity, stroke, width, dashed }) => {
      if (outline === undefined) {
        const look = { font: `600 ${size}px ${this.named("mono")}`, fillStyle: this.named(label.colour) };
        return !isLeftOut && { look, textAt: [label.x * cell, label.y * cell + 0.35 * size] };
      }
      const path = new Path2D();
      path.addPath(new Path2D(outline), toPixels);
      const look = { lineWidth: width * cell };
      if (fill) look.fillStyle = this.named(fill) + Math.round(255 * opacity).toString(16).padStart(2, "0");
      if (stroke) look.strokeStyle = this.named(stroke);
      const dashes = dashed ? this.drawing.dashes.map((length) => length * cell) : [];
      return { look, path, dashes, isFilled: Boolean(fill), isStroked: Boolean(stroke) };
    });
  }
}

// From "#rrggbb". A pixel has its bytes the other way round.
function asPixel(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return (255 << 24) | (blue << 16) | (green << 8) | red;
}
