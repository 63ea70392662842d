// Small helpers. Every element is made here, and text only ever enters the page as a text node.

const SIGNS = { acted: "✓", done: "✓", failed: "✕", error: "✕", refused: "⊘", waiting: "…", undone: "↺" };

const byId = (id) => document.getElementById(id);
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

// An attribute that is a function is a listener. One that is false or missing is left out, and so is such a child.
function furnished(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return refill(element, ...children);
}

function refill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((it) => it || it === 0));
  return element;
}

const html = (name, attributes = {}, ...children) => furnished(document.createElement(name), attributes, children);
const svg = (name, attributes = {}, ...children) =>
  furnished(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

const soft = (...text) => html("p", { class: "soft" }, text);
const bold = (...text) => html("b", {}, text);

function badge(status) {
  return html("span", { class: `badge is-${status}` }, `${SIGNS[status] ?? "○"} ${status.replace("-", " ")}`);
}

// To about so many significant digits, but never rounding a whole number.
function figure(value, digits = 3) {
  const places = value ? clamp(digits - 1 - Math.floor(Math.log10(Math.abs(value))), 0, 4) : 0;
  const text = Math.abs(value).toLocaleString("en-US", { maximumFractionDigits: places });
  return value < 0 && text !== "0" ? `−${text}` : text;
}

function signed(value) {
  return value > 0 && figure(value) !== "0" ? `+${figure(value)}` : figure(value);
}

// What `packed` in land.py wrote, as a Response.
function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}
