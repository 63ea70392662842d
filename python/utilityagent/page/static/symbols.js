// The marks of the map, in pixels around their middle. Each differs in shape or pattern, and not only in color.

const INKS = {
  s: "#c8946c",
  n: "#96603f",
  k: "#2b1d14",
  w: "#ffffff",
  g: "#1c9a4b", // A villager's.
  i: "#e2ddd5",
  j: "#aaa39a",
  r: "#c4232b", // A golem's.
  z: "#5d9b4a",
  y: "#35602c", // A monster's.
  b: "#6d4a2d",
  p: "#f0b3b0", // An animal's.
};
const FACES = {
  villager: [2, "nnnnnn ssssss kkkkkk wgssgw ssnnss ssnnss ssnnss"],
  golem: [2, "iiiiiii iiiiiii jjjjjjj krijirk iiijiii iiijiii iiijiii"],
  monster: [2, "yyyyyy zzzzzz rrzzrr zzzzzz zkkkkz zkzzkz"],
  animal: [2, "bbwbb kbwbk bbbbb bpppb"],
};

function face(id, [size, picture]) {
  const rows = picture.split(" ");
  const [left, top] = [(-size * rows[0].length) / 2, (-size * rows.length) / 2];
  const pixel = (ink, x, y) =>
    svg("rect", { x: left + x * size, y: top + y * size, width: size, height: size, fill: INKS[ink] });
  const frame = { x: left, y: top, width: -2 * left, height: -2 * top };
  return svg(
    "g",
    { id, "shape-rendering": "crispEdges" },
    svg("rect", { ...frame, stroke: id === "monster" ? "#1b1b1b" : "#fff", "stroke-width": 2.5 }),
    rows.map((row, y) => [...row].map((ink, x) => pixel(ink, x, y))),
  );
}

function addSymbols() {
  const path = (d, fill, stroke, width = 1.5) =>
    svg("path", { d, fill, stroke, "stroke-width": width, "stroke-linejoin": "round" });
  const symbols = [
    svg("path", { id: "house", d: "M8 1 .5 8H2.5v7h4v-4.5h3V15h4V8h2z" }),
    Object.entries(FACES).map(([id, picture]) => face(id, picture)),
    svg("circle", { id: "hurt", r: 11, fill: "#e5202e55", stroke: "#e5202e", "stroke-width": 2 }),
    svg("g", { id: "summoned" }, path("M0-9 2.4-2.4 9 0 2.4 2.4 0 9-2.4 2.4-9 0-2.4-2.4z", "#8a2be2", "#fff")),
    svg("g", { id: "hazard" }, path("M0-8 8.5 6.5h-17z", "#ffd23f", "#111"), path("M0-3v5m0 1.4v1.6", "none", "#111")),
    svg(
      "g",
      { id: "death" },
      path("M-7 8V-2a7 7 0 0 1 14 0V8z", "#2d323b", "#fff"),
      path("M-3.5-3.5h7M-3.5 0h7M-3.5 3.5h4", "none", "#fff", 1.3),
    ),
  ];
  document.body.prepend(svg("svg", { class: "symbols", "aria-hidden": "true" }, svg("defs", {}, symbols)));
}

addSymbols();
