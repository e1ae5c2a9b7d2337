// What the pointer is on in a player, and the stroke that it is painting.

const HANDLE = 8; // Pixels from its middle, within which it can be taken hold of.

class Pointer {
  target; // A stage, with a spot of its board or the entry of one of its chips.
  stroke;

  constructor(player) {
    this.player = player;
    const { root } = player;
    root.onpointerdown = (event) => this.onPress(event);
    root.onpointermove = (event) => (this.stroke ? this.onDrag(event) : this.onPoint(event));
    root.onpointerup = root.onpointercancel = (event) => this.onRelease(event);
    root.onpointerleave = (event) => event.pointerType === "mouse" && this.onPoint(event);
  }

  mapUnder({ target }) {
    return this.player.stages?.find(({ map, timeline }) => timeline.isMap && map.area.contains(target));
  }

  onPoint(event) {
    const stage = this.player.stages?.find(({ element }) => element.contains(event.target));
    const { entry } = event.target.dataset;
    let target = entry && { stage, entry: Number(entry) };
    if (stage?.map.area.contains(event.target) && stage.map.area.placement) {
      const spot = stage.map.spotOf(event);
      target = { stage, spot: stage.timeline.isMap ? spot.map(Math.round) : spot };
    }
    const where = (one) => String([this.player.stages?.indexOf(one?.stage), one?.spot, one?.entry]);
    if (where(target) === where(this.target)) return;
    this.target = target;
    this.player.root.classList.toggle("aoc-on-a-handle", Boolean(target?.spot && this.handleUnder(event, stage)));
    this.player.drawPictures();
  }

  // On a large map a handle is drawn over several cells.
  handleUnder(event, { map }) {
    const [row, col] = map.spotOf(event);
    const reach = Math.max(0.5, HANDLE / map.area.placement.cell);
    return this.player.animation.handles?.find(([y, x]) => Math.abs(y - row) < reach && Math.abs(x - col) < reach);
  }

  onPress(event) {
    this.onPoint(event);
    const stage = this.mapUnder(event);
    if (!stage || !this.player.animation.handles?.length || event.shiftKey || event.button) return;
    // Nothing is sent yet, since a finger may be about to scroll the page.
    const cell = this.handleUnder(event, stage) ?? stage.map.spotOf(event).map(Math.round);
    this.stroke = { stage, last: cell, hasBegun: false };
    stage.map.area.setPointerCapture(event.pointerId);
  }

  onDrag(event) {
    const [row, col] = this.stroke.last;
    const to = this.stroke.stage.map.spotOf(event).map(Math.round);
    // A quick pointer jumps over cells, and would leave gaps in a wall.
    const length = Math.max(Math.abs(to[0] - row), Math.abs(to[1] - col));
    const along = (share) => [row + share * (to[0] - row), col + share * (to[1] - col)].map(Math.round);
    if (length) this.paint(Array.from({ length }, (_, k) => along((k + 1) / length)), true);
    this.target = { stage: this.stroke.stage, spot: to };
  }

  onRelease({ type }) {
    if (!this.stroke) return;
    if (type === "pointerup" || this.stroke.hasBegun) this.paint([], false);
    this.stroke = undefined;
    this.player.fit();
  }

  paint(cells, goesOn) {
    const { last, hasBegun } = this.stroke;
    this.player.kernel.ask({ stroke: hasBegun ? cells : [last, ...cells], begins: !hasBegun, goesOn });
    Object.assign(this.stroke, { last: cells.at(-1), hasBegun: true });
  }
}
