// Reads an animation, which animation.py makes: its arrays, its texts, and what is there at any step.

// Each {slice: [start, end]} becomes that part of the animation's one array of numbers.
async function unpack({ animation, numbers, count }) {
  const bytes = new Uint8Array(4 * count);
  await inflate(atob(numbers), bytes);
  const all = new Int32Array(count);
  for (let k = 0, number = 0; k < count; k++) {
    const zigzag = bytes[k] | (bytes[count + k] << 8) | (bytes[2 * count + k] << 16) | (bytes[3 * count + k] << 24);
    all[k] = number += (zigzag >>> 1) ^ -(zigzag & 1);
  }
  const restore = (value) => {
    if (!value || typeof value !== "object") return value;
    if (!Array.isArray(value) && value.slice) return all.subarray(...value.slice);
    for (const key of Object.keys(value)) value[key] = restore(value[key]);
    return value;
  };
  return restore(animation);
}

// A Response would do this in one line, but keeps the picture waiting for a frame or two.
async function inflate(text, into) {
  const bytes = new Uint8Array(text.length);
  for (let k = 0; k < text.length; k++) bytes[k] = text.charCodeAt(k);
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  writer.write(bytes);
  writer.close();
  const reader = readable.getReader();
  for (let filled = 0; filled < into.length; ) {
    const { value: part } = await reader.read();
    into.set(part, filled);
    filled += part.length;
  }
}

const valueAt = ({ table, codes }, index) => table[codes[index]];
const NUMBER = new Intl.NumberFormat("en");

// Safe markup. A text that never changes has only one.
function textAt({ templates, codes, numbers, named, names }, wanted) {
  const index = Math.min(wanted, codes.length - 1);
  const template = templates[codes[index]];
  if (!numbers) return template;
  return template.replace(/\{\{|\}\}|\{(\w+)\}/g, (braces, key) => {
    if (!key) return braces[0];
    return key in numbers ? NUMBER.format(numbers[key][index]) : textAt(names, named[key][index]);
  });
}

// The marks of a layer, from one up to the root of their tree.
function chainFrom(tip, { parents }) {
  const chain = [];
  for (let mark = tip; parents[mark] >= 0; mark = parents[mark]) chain.push(mark);
  return chain;
}

function marksAt(step, layer) {
  if (layer.tips) return chainFrom(layer.tips[step], layer);
  const { since, until } = layer;
  const marks = [];
  for (let mark = 0; mark < since.length; mark++) {
    if (since[mark] <= step && step < until[mark]) marks.push(mark);
  }
  return marks;
}

// The entries of a queue, a stack or a set, from left to right.
function heldAt(step, { order, since, until }) {
  const held = [];
  for (let k = 0; k < order.length; k++) {
    if (since[order[k]] <= step && step < until[order[k]]) held.push(order[k]);
  }
  return held;
}
