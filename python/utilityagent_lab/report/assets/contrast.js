// Compares the two conditions that the reader picks. contrasts.py has worked out every interval.

class Contrast {
  constructor(section) {
    this.section = section;
    Object.assign(this, JSON.parse(section.dataset.contrasts));
    section.addEventListener("change", () => this.show());
    this.show();
  }

  show() {
    const [one, other, chosen] = [...this.section.querySelectorAll("select")].map((it) => it.selectedIndex);
    const rows = one === other ? [] : this.measures.map((it) => this.row(it, one, other));
    refill(
      this.section.querySelector("tbody"),
      one === other ? html("tr", {}, html("td", { colspan: 5 }, "Pick two different conditions.")) : rows,
    );
    const chart = this.chart(this.measures[chosen], one, other);
    if (this.plot) this.plot.show(chart);
    else this.plot = new Plot(this.section.querySelector(".plot"), chart);
  }

  // The seeds that both have finished.
  pairs({ values }, one, other) {
    return this.seeds
      .map((seed, index) => ({ seed, a: values[one][index], b: values[other][index] }))
      .filter(({ a, b }) => a !== null && b !== null);
  }

  row(measure, one, other) {
    const heading = html("th", {}, measure.title);
    const gap = measure.gaps[`${Math.min(one, other)} ${Math.max(one, other)}`];
    if (!gap) return html("tr", {}, heading, html("td", { colspan: 4, class: "soft" }, "No seed in common"));
    const [sign, mean, ...ends] = gap.map((it) => (one < other ? it : -it));
    const interval = ends.sort((a, b) => a - b).map((it) => figure(it));
    const pairs = this.pairs(measure, one, other);
    const otherwise = pairs.length < this.fewest ? "no interval" : "no spread";
    const level = (side) => figure(pairs.reduce((sum, it) => sum + it[side], 0) / pairs.length);
    const tally = [1, 0, -1].map((side) => pairs.filter(({ a, b }) => Math.sign(a - b) === side).length);
    const cell = (name, ...children) => html("td", { "data-name": name }, children);
    return html(
      "tr",
      {},
      heading,
      cell("A", level("a")),
      cell("B", level("b")),
      cell(
        "A less B",
        sign ? bold(sign > 0 ? "↑ " : "↓ ", signed(mean)) : signed(mean),
        html("span", { class: "soft" }, ` (${interval.join(" to ") || otherwise})`),
      ),
      cell("Seeds with A higher, level, lower", tally.join(" · ")),
    );
  }

  chart(measure, one, other) {
    const [a, b] = [this.conditions[one], this.conditions[other]];
    const pairs = this.pairs(measure, one, other);
    const every = pairs.flatMap((it) => [it.a, it.b]).sort((x, y) => x - y);
    const diagonal = every.length ? [every[0], every.at(-1)].map((it) => [it, it]) : [];
    const points = pairs.map((it) => [it.b, it.a]);
    return {
      kind: "lines",
      title: `${measure.title}, seed by seed`,
      x: `B: ${b.name}`,
      y: `A: ${a.name}`,
      series: [
        { name: "Seeds", style: a.style ?? b.style, points, labels: pairs.map((it) => it.seed), look: "dots" },
        { name: "No difference", style: null, points: diagonal, look: "guide" },
      ],
    };
  }
}
