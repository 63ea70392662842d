// The village from above: the land on a canvas, a pixel for each column, and all else in SVG over it.

const FIELDS = 4; // Of a column, as land.py packs it: its place, material, height, and whether it is the agent's.
const MARKS_ACROSS = 46;

function shape(name, attributes, tip) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  if (tip) element.appendChild(shape("title", {})).textContent = tip;
  return element;
}

class VillageMap {
  constructor(layers, land, frames) {
    this.land = land;
    this.frames = frames;
    this.canvas = Object.assign(layers.querySelector("canvas"), { width: land.width, height: land.depth });
    this.overlay = layers.querySelector("svg");
    this.overlay.setAttribute("viewBox", `0 0 ${land.width} ${land.depth}`);
    this.colors = land.colors.map((hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)));
  }

  show(index) {
    const columns = Int32Array.from(this.land.columns);
    for (const { land } of this.frames.slice(0, index + 1)) {
      for (let at = 0; at < land.length; at += FIELDS) columns.set(land.slice(at, at + FIELDS), land[at] * FIELDS);
    }
    const frame = this.frames[index];
    const today = this.outline(places(frame.land, () => true));
    this.paint(columns);
    this.overlay.replaceChildren(
      shape("path", { class: "built", d: this.outline(places(columns, (at) => columns[at + 3])) }),
      shape("path", { class: "halo", d: today }),
      shape("path", { class: "today", d: today }),
      ...frame.hazards.map(([x, z, tip]) => this.mark("hazard", x + 0.5, z + 0.5, tip)),
      ...frame.creatures.flatMap(([x, z, name, role, health]) => [
        ...(health < 100 && role !== "monster" ? [this.mark("hurt", x, z)] : []),
        this.mark(role, x, z, role === "summoned" ? `${name}, summoned today` : `${name}, ${health}% health`),
      ]),
    );
  }

  // Lit from the northwest, so that houses and cliffs stand out.
  paint(columns) {
    const { width, depth } = this.land;
    const image = new ImageData(width, depth);
    const height = (x, z) => columns[(Math.max(x, 0) * depth + Math.max(z, 0)) * FIELDS + 2];
    for (let x = 0; x < width; x++) {
      for (let z = 0; z < depth; z++) {
        const material = columns[(x * depth + z) * FIELDS + 1];
        const rise = material ? 2 * height(x, z) - height(x - 1, z) - height(x, z - 1) : 0;
        const light = 1 + 0.045 * Math.max(-6, Math.min(3, rise));
        image.data.set([...this.colors[material].map((part) => part * light), 255], 4 * (z * width + x));
      }
    }
    this.canvas.getContext("2d").putImageData(image, 0, 0);
  }

  // The edges between these columns and the rest, as a path.
  outline(chosen) {
    const { depth } = this.land;
    const has = (x, z) => z >= 0 && z < depth && chosen.has(x * depth + z);
    let path = "";
    for (const place of chosen) {
      const [x, z] = [Math.floor(place / depth), place % depth];
      if (!has(x, z - 1)) path += `M${x} ${z}h1`;
      if (!has(x, z + 1)) path += `M${x} ${z + 1}h1`;
      if (!has(x - 1, z)) path += `M${x} ${z}v1`;
      if (!has(x + 1, z)) path += `M${x + 1} ${z}v1`;
    }
    return path;
  }

  mark(symbol, x, z, tip) {
    const transform = `translate(${x - this.land.x} ${z - this.land.z}) scale(${this.land.width / MARKS_ACROSS})`;
    return shape("use", { href: `#${symbol}`, transform }, tip);
  }
}

function places(columns, isChosen) {
  const chosen = new Set();
  for (let at = 0; at < columns.length; at += FIELDS) if (isChosen(at)) chosen.add(columns[at]);
  return chosen;
}
