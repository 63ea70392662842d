// The village from above: the land on a canvas, and all else in SVG over it. It is panned by scrolling or dragging.

const ZOOMS = [1, 2, 4];
const TAP_REACH = 16; // Pixels.
const MARK_NAMES = {
  villager: "villager",
  golem: "golem",
  animal: "animal",
  monster: "monster",
  hurt: "hurt",
  death: "died",
  summoned: "summoned",
  hazard: "hazard",
};
const AREA_NAMES = { dark: "dark ground", built: "built by the agent", today: "changed this day", planned: "planned" };

class VillageMap {
  constructor() {
    this.zoom = 0;
    this.canvas = html("canvas", { "aria-hidden": "true" });
    this.areas = svg("svg", { "aria-hidden": "true", preserveAspectRatio: "none" });
    this.pins = svg("svg", { role: "img", "aria-label": "The village from above. The day's story tells it in words." });
    this.layers = html("div", { class: "layers" }, this.canvas, this.areas, this.pins);
    this.window = html("div", { class: "window", tabindex: 0, role: "group", "aria-label": "Map" }, this.layers);
    this.tip = html("p", { class: "tip", hidden: true });
    this.legend = html("p", { class: "legend" });
    this.caption = html("p", { class: "soft" });
    const zoomer = (label, text, by) => html("button", { "aria-label": label, click: () => this.zoomBy(by) }, text);
    const zoomers = html("div", { class: "zoom" }, zoomer("Zoom out", "−", -1), zoomer("Zoom in", "+", 1));
    const frame = html("div", { class: "map" }, this.window, this.tip);
    this.element = html(
      "figure",
      { class: "card map-card" },
      frame,
      html("figcaption", {}, zoomers, this.legend, this.caption),
    );
    this.keys = Object.entries({ ...MARK_NAMES, ...AREA_NAMES }).map(([name, text]) => this.key(name, text));
    refill(this.legend, this.keys);
    this.listen();
  }

  // Each entry of the legend hides or shows its marks.
  key(name, text) {
    const square = (kind) => svg("path", { class: kind, d: "M-7-7H7V7H-7z" });
    const halo = ["today", "planned"].includes(name) && square(`${name} halo`);
    const sample = name in MARK_NAMES ? svg("use", { href: `#${name}` }) : [halo, square(name)];
    const click = () => key.setAttribute("aria-pressed", !this.layers.classList.toggle(`without-${name}`));
    const icon = svg("svg", { viewBox: "-12 -12 24 24", "aria-hidden": "true" }, sample);
    const key = html("button", { class: "key", "aria-pressed": "true", "data-key": name, click }, icon, text);
    return key;
  }

  listen() {
    this.layers.onpointermove = (event) => {
      if (event.pointerType !== "mouse") return;
      if (event.buttons) this.window.scrollBy(-event.movementX, -event.movementY);
      this.describe(event);
    };
    this.layers.onclick = (event) => this.describe(event);
    this.layers.onpointerleave = ({ pointerType }) => (this.tip.hidden ||= pointerType === "mouse");
  }

  zoomBy(step) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.window;
    const before = ZOOMS[this.zoom];
    this.zoom = clamp(this.zoom + step, 0, ZOOMS.length - 1);
    const growth = ZOOMS[this.zoom] / before;
    this.layers.style.setProperty("--zoom", ZOOMS[this.zoom]);
    this.window.scrollTo(
      (scrollLeft + clientWidth / 2) * growth - clientWidth / 2,
      (scrollTop + clientHeight / 2) * growth - clientHeight / 2,
    );
  }

  // `sight` is what was seen at dawn, if anything was. `changed` and `planned` are lists of boxes.
  show({ view, sight, marks, changed, planned }) {
    const { box, width, depth } = view;
    const columns = (boxes) => new Set(boxes.flatMap((it) => [...columnsOf(it, box)]));
    const dark = sight?.dark ?? [];
    Object.assign(this, { view, marks: [...(sight?.marks ?? []), ...marks], dark: darkColumns(dark, box) });
    const paths = {
      dark: squares(this.dark, depth),
      "dark vague": outline(columns(dark.filter((it) => !it.footprint).map((it) => it.box)), depth),
      built: outline(view.built, depth),
      "today halo": outline(columns(changed), depth),
      today: outline(columns(changed), depth),
      "planned halo": outline(columns(planned), depth),
      planned: outline(columns(planned), depth),
    };
    paintLand(this.canvas, view);
    this.window.style.aspectRatio = `${width} / ${depth}`;
    this.areas.setAttribute("viewBox", `0 0 ${width} ${depth}`);
    refill(
      this.areas,
      Object.entries(paths).map(([name, d]) => svg("path", { class: name, d })),
    );
    const pin = ([name, x, z, text]) => {
      const place = { x: `${(100 * (x - box[0])) / width}%`, y: `${(100 * (z - box[2])) / depth}%` };
      return svg("svg", { ...place, class: `pin ${name}`, "aria-label": text }, svg("use", { href: `#${name}` }));
    };
    refill(this.pins, this.marks.map(pin));
    const present = new Set([
      ...this.marks.map(([name]) => name),
      ...Object.keys(paths)
        .filter((it) => paths[it])
        .map((it) => it.split(" ")[0]),
    ]);
    for (const key of this.keys) key.hidden = !present.has(key.dataset.key);
    this.tip.hidden = true;
    this.caption.textContent = [
      `North is up. It spans x ${box[0]} to ${box[3]}, and z ${box[2]} to ${box[5]}.`,
      "Creatures and hazards are as at dawn, and blocks as the day left them.",
      view.isKnown ? "" : "The land is blank, because this folder has no baseline.json for this place.",
      paths["dark vague"] && "This journal tells only that dark ground lay somewhere within the dotted line.",
    ].join(" ");
  }

  // What is under the pointer or the finger: the marks that are close, or else the ground.
  describe({ clientX, clientY }) {
    if (!this.view) return;
    const { box, width, depth, tops, heights, materials } = this.view;
    const frame = this.layers.getBoundingClientRect();
    const perBlock = frame.width / width;
    const [across, down] = [(clientX - frame.left) / perBlock, (clientY - frame.top) / perBlock];
    const [east, south] = [clamp(Math.floor(across), 0, width - 1), clamp(Math.floor(down), 0, depth - 1)];
    const isClose = ([, x, z]) => Math.hypot(x - box[0] - across, z - box[2] - down) * perBlock < TAP_REACH;
    const close = this.marks
      .filter((it) => it[0] !== "hurt" && isClose(it))
      .map((it) => sentence(it[3]))
      .reverse();
    const tally = [...new Set(close)].map((text) => [text, close.filter((it) => it === text).length]);
    const column = east * depth + south;
    const ground = tops[column]
      ? `${sentence(materials[tops[column]][0])}${this.dark.has(column) ? ", dark," : ""}`
      : "Unknown land";
    const place = `${ground} at ${box[0] + east} ${tops[column] ? box[1] + heights[column] : "~"} ${box[2] + south}`;
    const lines = tally.slice(0, 6).map(([text, count]) => html("b", {}, text, count > 1 && ` ×${count}`));
    refill(this.tip, lines, tally.length > 6 && html("b", {}, "and others"), html("span", {}, place)).hidden = false;
  }
}

// A footprint is the lengths of runs, over the columns of its box: light, dark, and so on.
function darkColumns(patches, villageBox) {
  const dark = new Set();
  for (const { box, footprint } of patches.filter((it) => it.footprint)) {
    const columns = [...columnsOf(box, villageBox)];
    let at = 0;
    footprint
      .split(" ")
      .map(Number)
      .forEach((length, run) => {
        if (run % 2) for (const column of columns.slice(at, at + length)) dark.add(column);
        at += length;
      });
  }
  return dark;
}

function squares(columns, depth) {
  return [...columns].map((it) => `M${Math.floor(it / depth)} ${it % depth}h1v1h-1z`).join("");
}

// The edges between these columns and the rest.
function outline(columns, depth) {
  const has = (x, z) => z >= 0 && z < depth && columns.has(x * depth + z);
  let path = "";
  for (const column of columns) {
    const [x, z] = [Math.floor(column / depth), column % depth];
    if (!has(x, z - 1)) path += `M${x} ${z}h1`;
    if (!has(x, z + 1)) path += `M${x} ${z + 1}h1`;
    if (!has(x - 1, z)) path += `M${x} ${z}v1`;
    if (!has(x + 1, z)) path += `M${x + 1} ${z}v1`;
  }
  return path;
}
