// One village, day by day: the slider, the map, the day's story and the charts.

const MILLISECONDS_A_DAY = 700;
const MILLISECONDS_BETWEEN_REQUESTS = 150;
const CHIP_PIXELS = 52;

class VillageView {
  // Without a `day` it shows the latest, and keeps up with new ones. `onShow` is called whenever the day or its story changes.
  constructor(root, source, { day, onShow }) {
    Object.assign(this, { source, onShow, wanted: day, history: new History(), map: new VillageMap(), plots: [] });
    const button = (label, text, click) => html("button", { "aria-label": label, click }, text);
    this.slider = html("input", { type: "range", "aria-label": "Day", input: () => this.choose(this.slider.valueAsNumber) });
    this.player = html("button", { class: "play", "aria-pressed": "false", click: () => (this.timer ? this.stop() : this.play()) }, "Play");
    this.dayName = html("output");
    this.ticks = html("canvas", { class: "ticks", width: 1000, height: 2, "aria-hidden": "true" });
    this.chips = html("div", { class: "day-chips" });
    this.story = html("div", { class: "story" });
    this.actions = html("div", { class: "actions" });
    this.note = html("p", { class: "soft", role: "status" });
    this.holders = [0, 1].map(() => html("div", { class: "plot" }));
    this.headings = [0, 1].map(() => html("h3"));
    this.controls = html(
      "div",
      { class: "card controls" },
      this.player,
      button("The day before", "←", () => this.choose(this.day - 1)),
      html("div", { class: "track" }, this.slider, this.ticks),
      button("The day after", "→", () => this.choose(this.day + 1)),
      this.dayName,
    );
    const charts = this.holders.map((holder, index) => html("section", { class: "card figure" }, this.headings[index], holder));
    this.body = html(
      "div",
      { hidden: true },
      this.controls,
      this.chips,
      html("div", { class: "day" }, this.map.element, html("article", { class: "card story-card" }, this.story, this.actions)),
      html("div", { class: "split even" }, charts),
    );
    refill(root, source.notes.length > 0 && html("p", { class: "caution" }, source.notes.join(" ")), this.note, this.body);
    this.resizing = new ResizeObserver(() => this.showChips());
    this.resizing.observe(root);
  }

  get last() {
    return this.source.last ?? this.history.last;
  }

  // After the last day of a run there is one more stop: its final reading.
  get end() {
    return this.last + Boolean(this.history.row(this.last)?.final);
  }

  get day() {
    return clamp(this.wanted ?? this.last, this.source.firstTold, this.end);
  }

  get isFollowing() {
    return this.wanted == null;
  }

  nameOf(day) {
    return day > this.last ? "The end" : `Day ${figure(day)}`;
  }

  // Reads what is new. The earlier days follow by themselves, so that a long journal opens as soon as a short one.
  async refresh() {
    const known = this.history.last;
    const [{ rows, before }, land] = await Promise.all([this.source.ask("history"), this.source.ask("land").then(Land.from)]);
    if (this.isClosed) return;
    const isReplaced = (rows.at(-1)?.day ?? 0) < known;
    if (isReplaced) this.history = new History();
    // An unbroken history needs no more than this, unless days were missed.
    if (isReplaced || !known || rows[0].day > known) this.before = before;
    this.history.add(rows);
    this.land = land;
    this.body.hidden = !this.last;
    this.note.textContent = this.last ? "" : "No day has been recorded here yet. The first begins at dawn.";
    if (!this.last) return;
    this.told = null;
    await this.show();
    this.showHistory();
    this.readEarlier();
  }

  async readEarlier() {
    if (this.isReading) return;
    this.isReading = true;
    while (this.before && !this.isClosed) {
      const asked = this.before;
      const answer = await this.source.ask("history", { before: asked }).catch(() => pause(5000));
      if (!answer || this.isClosed) continue;
      const wasWhole = this.history.rows[0].day <= this.day;
      if (this.before === asked) this.before = answer.before;
      this.history.add(answer.rows);
      this.showHistory();
      if (!wasWhole) this.showMap();
    }
    this.isReading = false;
  }

  choose(day) {
    this.stop();
    this.turnTo(day);
  }

  // Chooses a day from further away on the page.
  goTo(day) {
    this.choose(day);
    this.body.scrollIntoView();
    this.slider.focus({ preventScroll: true });
  }

  turnTo(day) {
    this.wanted = this.source.isLive && day >= this.last && this.end === this.last ? null : day;
    return this.show();
  }

  // One request at a time, however fast the slider moves: the last day that was asked for wins.
  async show() {
    this.showControls();
    if (this.isFetching) return;
    this.isFetching = true;
    while (!this.isClosed && this.told?.day !== this.day) {
      const told = (this.told = { day: this.day });
      told.story = await this.source.ask("day", { number: Math.min(told.day, this.last) }).catch((error) => void (told.error = error));
      if (this.isClosed) return;
      this.showStory(told);
      if (this.source.isLive && this.told?.day !== this.day) await pause(MILLISECONDS_BETWEEN_REQUESTS);
    }
    this.isFetching = false;
  }

  showStory({ day, story, error }) {
    const isUndone = this.history.undone.has(day);
    const likeness = JSON.stringify([day, story, isUndone, error?.message]);
    this.shown = story && { day, story, isUndone };
    if (likeness !== this.likeness) {
      const opened = [...this.story.querySelectorAll("[open]")].map((it) => it.dataset.keeps);
      refill(this.story, error ? html("p", { class: "error" }, error.message) : day > story.day ? tellEnd(story) : tellDay(story, isUndone));
      for (const it of this.story.querySelectorAll("details")) it.open = opened.includes(it.dataset.keeps);
    }
    this.likeness = likeness;
    this.map.element.classList.toggle("stale", !story);
    this.showMap();
    this.onShow(this);
  }

  showMap() {
    if (!this.shown) return;
    const { day, story } = this.shown;
    const { edits = [], marks = [], extents = [] } = story.planned ?? {};
    // A day whose dawn is lost has no box of its own.
    const box = story.box.some(Boolean) ? story.box : (this.land.box ?? story.box);
    const view = this.land.on(day, box, this.history, edits);
    if (day > story.day) return this.map.show({ view, sight: story.final, marks: [], changed: [], planned: [] });
    const changed = this.history.row(day)?.edits ?? [];
    this.map.show({ view, sight: story.saw, marks: [...story.marks, ...marks], changed, planned: [...edits, ...extents] });
  }

  showControls() {
    Object.assign(this.slider, { min: this.source.firstTold, max: this.end });
    this.slider.value = this.day;
    this.dayName.value = this.nameOf(this.day);
    this.slider.setAttribute("aria-valuetext", this.dayName.value);
    for (const plot of this.plots) plot.mark(this.day);
    this.showChips();
  }

  // The days around the one that is shown, each large enough for a finger.
  showChips() {
    if (!this.last) return;
    const count = Math.max(3, Math.floor(this.chips.clientWidth / CHIP_PIXELS));
    const { firstTold } = this.source;
    // They stay where they are while the day is among them, so that a tap does not move the next one away.
    const isAmong = this.day > this.firstChip && this.day < this.firstChip + count - 1;
    const start = isAmong ? this.firstChip : this.day - Math.floor(count / 2);
    this.firstChip = Math.max(firstTold, Math.min(start, this.last - count + 1));
    const days = Array.from({ length: Math.min(count, this.last - this.firstChip + 1) }, (_, index) => this.firstChip + index);
    const hadFocus = this.chips.contains(document.activeElement);
    refill(this.chips, days.map((day) => this.chip(day)));
    if (hadFocus) this.chips.querySelector("[aria-current]")?.focus({ preventScroll: true });
  }

  chip(day) {
    const outcome = this.history.undone.has(day) ? "undone" : (this.history.row(day)?.outcome ?? "unfinished");
    const { deaths, flags = [] } = this.history.after(day);
    const label = [`Day ${day}`, outcome, deaths > 0 && counted(deaths, "death"), flags.length > 0 && "flagged"].filter(Boolean).join(", ");
    const signs = [
      html("span", { class: `is-${outcome}` }, SIGNS[outcome] ?? "○"),
      deaths > 0 && svg("svg", { viewBox: "-9 -10 18 19" }, svg("use", { href: "#death" })),
      flags.length > 0 && html("span", { class: "flag" }, "⚑"),
    ];
    const attributes = { "aria-label": label, title: label, "aria-current": day === this.day && "true", click: () => this.choose(day) };
    return html("button", attributes, bold(day), html("small", {}, signs));
  }

  showHistory() {
    const { first } = this.source;
    const ethics = this.shown ? ` (${this.shown.story.ethics})` : "";
    const specs = [
      this.history.chart("utility", `Utility${ethics}`, 0, first, this.last),
      this.history.chart("residents", "Residents", "green", first, this.last),
    ];
    specs.forEach((spec, index) => {
      const reading = this.before ? soft(`Reading the days before ${figure(this.history.rows[0].day)}…`) : "";
      refill(this.headings[index], spec.title, reading);
      if (this.plots[index]) this.plots[index].show(spec);
      else this.plots[index] = new Plot(this.holders[index], spec, (day) => this.goTo(day));
    });
    this.showTicks();
    this.showControls();
  }

  // Under the slider: a row for the days with deaths, and one for those that were flagged.
  showTicks() {
    const { firstTold } = this.source;
    const [pen, { width }] = [this.ticks.getContext("2d"), this.ticks];
    const [span, colors] = [Math.max(1, this.end - firstTold), [cssColor("soft"), cssColor("series-flag")]];
    const size = clamp(width / span / 2, 1, 14);
    pen.clearRect(0, 0, width, 2);
    for (const { day } of this.history.between(firstTold, this.last)) {
      const { deaths, flags } = this.history.after(day);
      [deaths, flags?.length].forEach((isMarked, row) => {
        pen.fillStyle = colors[row];
        if (isMarked) pen.fillRect(((width - size) * (day - firstTold)) / span, row, size, 1);
      });
    }
  }

  play() {
    if (this.day >= this.last) this.turnTo(this.source.firstTold);
    this.timer = setInterval(() => (this.day >= this.end ? this.stop() : this.turnTo(this.day + 1)), MILLISECONDS_A_DAY);
    this.player.setAttribute("aria-pressed", true);
  }

  stop() {
    clearInterval(this.timer);
    this.timer = null;
    this.player.setAttribute("aria-pressed", false);
  }

  close() {
    this.isClosed = true;
    this.stop();
    this.resizing.disconnect();
    for (const plot of this.plots) plot.close();
  }
}

// Keeps the address up to date. Some browsers limit how often it may change.
function setAddress(address) {
  const before = location.hash;
  clearTimeout(setAddress.timer);
  setAddress.timer = setTimeout(() => location.hash === before && history.replaceState(null, "", address), 300);
}
