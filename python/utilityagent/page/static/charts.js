// Every chart, drawn by Chart.js from plain data, with a button that saves it as a picture.
//
// Each has a `kind`, a `title`, and `x`, the name of that axis.
//   lines      `y`, and `series`: a `name`, a `style`, `points`, and any `band` of [x, low, high], `look`,
//              or `labels` for its points.
//              If it `isByDay`, its `end` is where the reading after the last day is drawn.
//   intervals  `rows`: a `name`, a `style`, and any `mean`, `low`, `high` and `values`
//   bars       `rows`: a `name`, a `style` and a `value`
// On the screen, the page writes the names of rows beside the chart. A saved one has them on its axis.

const SHAPES = ["circle", "rect", "triangle", "rectRot", "triangle", "cross", "crossRot"];
const DASHES = [[], [9, 4], [10, 4, 2, 4], [5, 4]];
const ON_PAPER = { ink: "#18202b", soft: "#3c4655", rule: "#e1e5eb", axis: "#98a2b0", card: "#fff" };
const SCALE_HEIGHT = 24; // Under a chart of rows, as in the style sheet.
const DARK_SCHEME = matchMedia("(prefers-color-scheme: dark)");

const cssColor = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const xy = ([x, y]) => ({ x, y });

// A style is a number, or else the name of a color. None is the control's. No one of color, shape and dash is needed.
function styled(style) {
  const isNumber = typeof style === "number";
  const color = cssColor(`series-${isNumber ? style % SHAPES.length : (style ?? "control")}`);
  const shape = isNumber ? (style + Math.floor(style / SHAPES.length)) % SHAPES.length : 0;
  return {
    borderColor: color,
    backgroundColor: style === null ? "transparent" : color,
    borderDash: isNumber ? DASHES[style % DASHES.length] : style === null ? [2, 4] : [],
    borderWidth: 2,
    pointBorderWidth: 2,
    pointStyle: SHAPES[shape],
    pointRotation: shape === 4 ? 180 : 0,
  };
}

function lineDatasets({ series }) {
  return series.flatMap(({ name, style, points, labels, band = [], look }, index) => {
    const base = { ...styled(style), label: name, labels, data: points.map(xy) };
    const gap = Math.max(1, Math.floor(points.length / 5));
    // Each line has its marks on other days, so that lines which lie on one another can be told apart.
    const isMarked = ({ dataIndex }) => (points.length - 1 - dataIndex - index) % gap === 0;
    const isCompared = series.filter((it) => !it.look).length > 1;
    const looks = {
      dots: { showLine: false, pointRadius: 3.5, pointBorderWidth: 0, backgroundColor: `${base.borderColor}70` },
      flags: { showLine: false, pointRadius: 5, pointStyle: "triangle", pointRotation: 90, order: -1 },
      mean: { showLine: false, pointRadius: 6, pointHoverRadius: 7, order: -1 },
      interval: { pointRadius: 0, pointHoverRadius: 0, borderDash: [], borderColor: `${base.borderColor}90` },
      guide: { pointRadius: 0, pointStyle: "line", borderWidth: 1 },
    };
    const line = isCompared
      ? { pointRadius: (point) => (isMarked(point) ? 3.5 : 0) }
      : { pointRadius: points.length > 40 ? 0 : 2, borderWidth: points.length > 400 ? 1 : 2 };
    const edge = (side) => ({
      data: band.map((it) => xy([it[0], it[side]])),
      borderWidth: 0,
      pointRadius: 0,
      order: 1,
    });
    const shading = [edge(1), { ...edge(2), fill: "-1", backgroundColor: `${base.borderColor}29` }];
    return [{ ...base, ...(looks[look] ?? line) }, ...(band.length ? shading : [])];
  });
}

function intervalDatasets({ rows }) {
  return rows.flatMap(({ name, style, mean, low, high, values = [] }, y) => {
    if (mean == null) return [];
    const base = { ...styled(style), borderDash: [] };
    const dots = values.map((x, index) => ({ x, y: y + ((index * 23) % 57) / 100 - 0.28 }));
    return [
      { ...base, label: name, data: [{ x: mean, y }], pointRadius: 5 },
      { ...base, data: low == null ? [] : [low, high].map((x) => ({ x, y })), borderWidth: 3, pointRadius: 0 },
      { data: dots, showLine: false, pointRadius: 2.2, borderWidth: 0, backgroundColor: `${base.borderColor}60` },
    ];
  });
}

function barDatasets({ rows, x }) {
  const backgroundColor = rows.map((it) => styled(it.style).borderColor);
  return [{ label: x, data: rows.map((it) => it.value), backgroundColor, borderRadius: 3, maxBarThickness: 16 }];
}

// For an axis that reaches only a little past its values, and still has round ticks.
function hugging(slack) {
  let [low, high] = [0, 0];
  return {
    afterDataLimits: ({ min, max }) => ([low, high] = [min - slack * (max - min), max + slack * (max - min)]),
    afterBuildTicks(scale) {
      const ticks = scale.ticks.filter(({ value }) => value >= low && value <= high);
      if (ticks.length > 1) Object.assign(scale, { min: low, max: high, ticks });
    },
  };
}

function chartConfig(spec, isSaved) {
  const color = (name) => (isSaved ? ON_PAPER[name] : cssColor(name));
  const font = { size: isSaved ? 14 : 11, family: getComputedStyle(document.body).fontFamily };
  const axis = (name, isWhole) => ({
    type: "linear",
    title: { display: Boolean(name), text: name, color: color("soft"), font, padding: isSaved ? 6 : 0 },
    ticks: { color: color("soft"), font, maxRotation: 0, maxTicksLimit: 9, precision: isWhole ? 0 : undefined },
    grid: { color: ({ tick }) => color(tick?.value === 0 ? "axis" : "rule"), tickLength: 5, tickColor: "transparent" },
    border: { display: false },
  });
  const plugins = {
    title: { display: isSaved, text: spec.title, color: color("ink"), font: { ...font, size: 18 } },
    subtitle: {
      display: isSaved && Boolean(spec.note),
      text: spec.note,
      color: color("soft"),
      font,
      padding: { bottom: 8 },
    },
    legend: {
      display: spec.kind === "lines" && (isSaved || spec.series.filter((it) => !it.look || it.look === "mean").length > 1),
      align: isSaved ? "center" : "start",
      labels: { color: color("ink"), font, usePointStyle: true, boxHeight: 7, filter: (it) => it.text },
    },
    tooltip: { filter: (it) => it.dataset.label, usePointStyle: true, callbacks: {} },
  };
  const options = { animation: false, maintainAspectRatio: false, locale: "en-US", clip: false, plugins };
  if (spec.kind === "lines") {
    const x = { ...axis(isSaved || !spec.isSmall ? spec.x : "", spec.isByDay), ...(spec.isByDay && hugging(0)) };
    const y = { ...axis(isSaved || !spec.isByDay ? spec.y : "", spec.isWhole), beginAtZero: spec.isFromZero };
    if (spec.isByDay) x.grid.drawOnChartArea = false;
    if (spec.end) x.ticks.callback = (day) => (day === spec.end ? "end" : figure(day));
    plugins.tooltip.callbacks.title = ([it]) =>
      it?.dataset.labels?.[it.dataIndex] ??
      (it && (it.parsed.x === spec.end ? "The end" : `${spec.x} ${figure(it.parsed.x)}`));
    const interaction = { mode: "nearest", axis: spec.isByDay ? "x" : "xy", intersect: false };
    const layout = { padding: isSaved ? 16 : { top: 6, right: 8 } };
    return {
      type: "line",
      data: { datasets: lineDatasets(spec) },
      options: { ...options, parsing: false, interaction, layout, scales: { x, y } },
    };
  }
  const names = spec.rows.map((it) => it.name);
  const x = {
    ...axis(isSaved ? spec.x : ""),
    beginAtZero: spec.kind === "bars" || spec.isFromZero,
    ...hugging(spec.kind === "bars" ? 0 : 0.05),
  };
  const y = { display: isSaved, grid: { display: false }, ticks: { color: color("ink"), font, autoSkip: false } };
  if (!isSaved) x.afterFit = (scale) => Object.assign(scale, { height: SCALE_HEIGHT });
  Object.assign(options, {
    indexAxis: "y",
    layout: { autoPadding: false, padding: isSaved ? 16 : 0 },
    scales: { x, y },
  });
  if (spec.kind === "bars") return { type: "bar", data: { labels: names, datasets: barDatasets(spec) }, options };
  Object.assign(y, { type: "linear", reverse: true, min: -0.5, max: names.length - 0.5 });
  y.afterBuildTicks = (scale) => (scale.ticks = names.map((_, value) => ({ value })));
  y.ticks.callback = (value) => names[value];
  plugins.tooltip.callbacks.title = () => "";
  return { type: "line", data: { datasets: intervalDatasets(spec) }, options };
}

// On white, with its title, legend and axes, and sharp enough to print.
function saveChart(spec) {
  const height = spec.rows ? 170 + 44 * spec.rows.length : 520;
  const canvas = html("canvas", { width: 900, height });
  const config = chartConfig(spec, true);
  const paper = {
    beforeDraw({ ctx, width }) {
      ctx.fillStyle = ON_PAPER.card;
      ctx.fillRect(0, 0, width, height);
    },
  };
  Object.assign(config.options, { responsive: false, devicePixelRatio: 3 });
  const chart = new Chart(canvas, { ...config, plugins: [paper] });
  canvas.toBlob((picture) => {
    const name =
      spec.title
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu)
        ?.join("-") ?? "chart";
    const href = URL.createObjectURL(picture);
    html("a", { href, download: `${name.slice(0, 80)}.png` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    chart.destroy();
  });
}

class Plot {
  // With `pickDay`, a click on it chooses a day, and a line marks the day that is shown.
  constructor(holder, spec, pickDay) {
    this.canvas = html("canvas", { role: "img" });
    this.save = html("button", { class: "save", click: () => saveChart(this.spec) }, "Save");
    this.cursor = html("i", { class: "cursor", hidden: true });
    this.redraw = () => this.show(this.spec);
    refill(holder, html("div", {}, this.canvas, this.cursor), this.save);
    if (pickDay) {
      this.canvas.classList.add("picks-day");
      this.canvas.onclick = ({ offsetX }) => pickDay(Math.round(this.chart.scales.x.getValueForPixel(offsetX)));
    }
    DARK_SCHEME.addEventListener("change", this.redraw);
    this.show(spec);
  }

  show(spec) {
    this.spec = spec;
    const ends = (spec.series ?? []).filter((it) => !it.look && it.points.length);
    const gist = ends.map(
      ({ name, points }) => ` ${name}: from ${figure(points[0][1])} to ${figure(points.at(-1)[1])}.`,
    );
    this.canvas.setAttribute("aria-label", `${spec.title}.${gist.join("")}`);
    this.save.setAttribute("aria-label", `Save as a picture: ${spec.title}`);
    const config = chartConfig(spec, false);
    if (this.chart) Object.assign(this.chart, { data: config.data, options: config.options }).update();
    else this.chart = new Chart(this.canvas, { ...config, plugins: [{ afterRender: (it) => this.place(it) }] });
  }

  mark(day) {
    this.day = day;
    this.place(this.chart);
  }

  place({ scales, chartArea }) {
    this.cursor.hidden = !(this.spec.isByDay && chartArea && this.day >= scales.x.min && this.day <= scales.x.max);
    if (this.cursor.hidden) return;
    const left = scales.x.getPixelForValue(this.day);
    Object.assign(this.cursor.style, { left: `${left}px`, top: `${chartArea.top}px`, height: `${chartArea.height}px` });
  }

  close() {
    DARK_SCHEME.removeEventListener("change", this.redraw);
    this.chart.destroy();
  }
}
