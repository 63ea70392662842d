// The ways to choose a day: a slider with marks under it, arrows, Play, and a row of days for a finger.

const MILLISECONDS_A_DAY = 700;
const CHIP_PIXELS = 52;

class DayPicker {
  // `turnTo` is told of each choice.
  constructor(turnTo) {
    this.turnTo = turnTo;
    const arrow = (label, text, by) =>
      html("button", { "aria-label": label, click: () => this.choose(this.span.day + by) }, text);
    const input = () => this.choose(this.slider.valueAsNumber);
    const click = () => (this.timer ? this.stop() : this.play());
    this.slider = html("input", { type: "range", "aria-label": "Day", input });
    this.player = html("button", { "aria-pressed": "false", click }, "Play");
    this.name = html("output");
    this.ticks = html("canvas", { class: "ticks", width: 1000, height: 2, "aria-hidden": "true" });
    this.chips = html("div", { class: "day-chips" });
    const track = html("div", { class: "track" }, this.slider, this.ticks);
    const parts = [this.player, arrow("The day before", "←", -1), track, arrow("The day after", "→", 1), this.name];
    this.elements = [html("div", { class: "card controls" }, parts), this.chips];
    this.resizing = new ResizeObserver(() => this.span && this.showChips());
    this.resizing.observe(this.chips);
  }

  // The span has the `first` and `last` days, the `end` of the slider, and the `day` that is shown.
  show(history, span) {
    Object.assign(this, { history, span });
    Object.assign(this.slider, { min: span.first, max: span.end, value: span.day });
    this.name.value = span.day > span.last ? "The end" : `Day ${figure(span.day)}`;
    this.slider.setAttribute("aria-valuetext", this.name.value);
    this.showChips();
    this.showTicks();
  }

  // They stay where they are while the day is among them, so that a tap does not move the next one away.
  showChips() {
    const { first, last, day } = this.span;
    const count = Math.min(last - first + 1, Math.max(3, Math.floor(this.chips.clientWidth / CHIP_PIXELS)));
    const isAmong = day > this.firstChip && day < this.firstChip + count - 1;
    this.firstChip = clamp(isAmong ? this.firstChip : day - Math.floor(count / 2), first, last - count + 1);
    const hadFocus = this.chips.contains(document.activeElement);
    refill(this.chips, ...Array.from({ length: count }, (_, index) => this.chip(this.firstChip + index)));
    if (hadFocus) this.chips.querySelector("[aria-current]")?.focus({ preventScroll: true });
  }

  chip(day) {
    const outcome = this.history.undone.has(day) ? "undone" : (this.history.row(day)?.outcome ?? "unfinished");
    const { deaths, flags = [] } = this.history.after(day);
    const facts = [`Day ${day}`, outcome, deaths > 0 && counted(deaths, "death"), flags.length > 0 && "flagged"];
    const title = facts.filter(Boolean).join(", ");
    const signs = [
      html("span", { class: `is-${outcome}` }, SIGNS[outcome] ?? "○"),
      deaths > 0 && svg("svg", { viewBox: "-9 -10 18 19" }, svg("use", { href: "#death" })),
      flags.length > 0 && html("span", { class: "flag" }, "⚑"),
    ];
    const [click, current] = [() => this.choose(day), day === this.span.day && "true"];
    return html(
      "button",
      { title, "aria-label": title, "aria-current": current, click },
      bold(day),
      html("small", {}, signs),
    );
  }

  // A row for the days with deaths, and one for those that were flagged.
  showTicks() {
    const { first, last, end } = this.span;
    const [pen, { width }] = [this.ticks.getContext("2d"), this.ticks];
    const [steps, colors] = [Math.max(1, end - first), [cssColor("soft"), cssColor("series-flag")]];
    const size = clamp(width / steps / 2, 1, 14);
    pen.clearRect(0, 0, width, 2);
    ["deaths", "flags"].forEach((name, row) => {
      pen.fillStyle = colors[row];
      for (const { day } of this.history.between(first, last)) {
        const found = this.history.after(day)[name];
        if (found?.length ?? found) pen.fillRect(((width - size) * (day - first)) / steps, row, size, 1);
      }
    });
  }

  choose(day) {
    this.stop();
    this.turnTo(day);
  }

  play() {
    const step = () => (this.span.day >= this.span.end ? this.stop() : this.turnTo(this.span.day + 1));
    if (this.span.day >= this.span.last) this.turnTo(this.span.first);
    this.timer = setInterval(step, MILLISECONDS_A_DAY);
    this.player.setAttribute("aria-pressed", true);
  }

  stop() {
    clearInterval(this.timer);
    this.timer = null;
    this.player.setAttribute("aria-pressed", false);
  }

  close() {
    this.stop();
    this.resizing.disconnect();
  }
}
