// A digest of what a file says: the same as `edition_of` in aoclib/course/copies.py gives.
import { sha256 } from "./sha256.js";

export const joined = (lines) => (Array.isArray(lines) ? lines.join("") : lines);

// As Python's json.dumps writes a string, or lists of them.
function asPythonJson(value) {
  if (Array.isArray(value)) return `[${value.map(asPythonJson).join(", ")}]`;
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[^ -~]/g, escaped);
}

// With one character for each byte.
export function bytesOf({ format, content }) {
  if (format === "base64") return atob(content);
  const bytes = new TextEncoder().encode(format === "json" ? JSON.stringify(content) : content);
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
}

function linesOf(file) {
  const lines = bytesOf(file).replace(/^\xef\xbb\xbf/, "").split(/\r\n|\r|\n/);
  return lines.at(-1) ? lines : lines.slice(0, -1);
}

// An uploaded notebook is stored as base64, until it is first saved.
function notebookOf(file) {
  if (file.format === "json") return file.content;
  return JSON.parse(new TextDecoder().decode(Uint8Array.from(bytesOf(file), (byte) => byte.charCodeAt(0))));
}

function cellsOf(file) {
  try {
    const { cells } = notebookOf(file);
    const labelsOf = ({ tags, slideshow } = {}) => [...(tags ?? []), slideshow?.slide_type].filter(Boolean);
    const words = cells.map((cell) => [cell.cell_type, joined(cell.source), ...labelsOf(cell.metadata)]);
    return words.filter(([, source]) => source);
  } catch {
    return linesOf(file); // It is damaged, and perhaps being mended in the text editor.
  }
}

export function editionOf(path, file) {
  const words = path.endsWith(".ipynb") ? cellsOf(file) : linesOf(file);
  return sha256(asPythonJson(words)).slice(0, 16);
}
