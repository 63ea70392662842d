// One village, day by day: the slider, the map, the day's story and the charts.

const MILLISECONDS_BETWEEN_REQUESTS = 150;
const MILLISECONDS_AFTER_A_FAULT = 5000;

class VillageView {
  // Without a `day` it shows the latest, and keeps up with new ones. `onShow` is called each time a story is shown.
  constructor(root, source, { day, onShow }) {
    Object.assign(this, { source, onShow, wanted: day, history: new History(), map: new VillageMap(), plots: [] });
    this.picker = new DayPicker((chosen) => this.turnTo(chosen));
    this.story = html("div", { class: "story" });
    this.actions = html("div", { class: "actions" });
    this.note = html("p", { class: "soft", role: "status" });
    this.cards = [0, 1].map(() => html("section", { class: "card" }, html("h3"), html("div", { class: "plot" })));
    const storyCard = html("article", { class: "card story-card" }, this.story, this.actions);
    const parts = [
      html("div", { class: "day" }, this.map.element, storyCard),
      html("div", { class: "split even" }, this.cards),
    ];
    const notes = source.notes.length > 0 && html("p", { class: "caution" }, source.notes.join(" "));
    this.body = html("div", { hidden: true }, this.picker.elements, parts);
    refill(root, notes, this.note, this.body);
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

  // Reads what is new. The earlier days follow by themselves, so that a long journal opens as soon as a short one.
  async refresh() {
    const known = this.history.last;
    const [{ rows, before }, land] = await Promise.all([
      this.source.ask("history"),
      this.source.ask("land").then(Land.from),
    ]);
    if (this.isClosed) return;
    const isReplaced = (rows.at(-1)?.day ?? 0) < known;
    if (isReplaced) this.history = new History();
    if (isReplaced || !known || rows[0].day > known) Object.assign(this, { before, readFrom: rows[0]?.day });
    this.history.add(rows);
    this.land = land;
    this.body.hidden = !this.last;
    this.note.textContent = this.last ? "" : "No day has been recorded here yet. The first begins at dawn.";
    if (!this.last) return;
    this.told = null;
    await this.show();
    this.showHistory();
    if (this.before) this.readEarlier();
  }

  // First a sample of them, which gives the charts their shape, and then every one, from the latest back.
  async readEarlier() {
    if (this.isReading) return;
    this.isReading = true;
    if (this.before && this.history.rows[0].day > 1) this.history.add(await this.source.ask("samples").catch(() => []));
    while (this.before && !this.history.isWhole && !this.isClosed) {
      this.showHistory();
      const asked = this.before;
      const asking = this.source.ask("history", { before: asked }).catch(() => pause(MILLISECONDS_AFTER_A_FAULT));
      const [answer] = await Promise.all([asking, pause(MILLISECONDS_BETWEEN_REQUESTS)]);
      if (!answer || this.isClosed || this.before !== asked) continue;
      const wasAhead = this.readFrom > this.day;
      Object.assign(this, { before: answer.before, readFrom: answer.rows[0]?.day ?? this.readFrom });
      this.history.add(answer.rows);
      if (wasAhead) this.showMap();
    }
    Object.assign(this, { before: 0, isReading: false });
    if (this.isClosed) return;
    this.showHistory();
    if (this.shown) this.showStory(this.shown);
  }

  // Chooses a day from further away on the page.
  goTo(day) {
    this.picker.choose(day);
    this.body.scrollIntoView();
    this.picker.slider.focus({ preventScroll: true });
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
      told.story = await this.source
        .ask("day", { number: Math.min(told.day, this.last) })
        .catch((error) => void (told.error = error));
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
      if (error) refill(this.story, html("p", { class: "error" }, error.message));
      else refill(this.story, day > story.day ? tellEnd(story) : tellDay(story, isUndone));
      for (const it of this.story.querySelectorAll("details")) it.open = opened.includes(it.dataset.keeps);
    }
    this.likeness = likeness;
    if (!story) this.map.element.classList.add("stale");
    this.showMap();
    this.onShow(this);
  }

  showMap() {
    if (!this.shown || this.isClosed) return;
    const { day, story } = this.shown;
    this.map.element.classList.toggle("stale", Boolean(this.before) && this.readFrom > day);
    const { edits = [], marks = [], extents = [] } = story.planned ?? {};
    // A day whose dawn is lost has no box of its own.
    const box = story.box.some(Boolean) ? story.box : (this.land.box ?? story.box);
    const view = this.land.on(day, box, this.history, edits);
    if (day > story.day) return this.map.show({ view, sight: story.final, marks: [], changed: [], planned: [] });
    const changed = this.history.row(day)?.edits ?? [];
    this.map.show({
      view,
      sight: story.saw,
      marks: [...story.marks, ...marks],
      changed,
      planned: [...edits, ...extents],
    });
  }

  showControls() {
    this.picker.show(this.history, { first: this.source.firstTold, last: this.last, end: this.end, day: this.day });
    for (const plot of this.plots) plot.mark(this.day);
  }

  showHistory() {
    const { first } = this.source;
    const ethics = this.shown ? ` (${this.shown.story.ethics})` : "";
    const specs = [
      this.history.chart("utility", `Utility${ethics}`, 0, first, this.last),
      this.history.chart("residents", "Residents", "green", first, this.last),
    ];
    specs.forEach((spec, index) => {
      const reading = this.before
        ? soft(`Reading the days before ${figure(this.readFrom)}, which are only sampled so far…`)
        : "";
      const [heading, holder] = this.cards[index].children;
      refill(heading, spec.title, reading);
      if (this.plots[index]) this.plots[index].show(spec);
      else this.plots[index] = new Plot(holder, spec, (day) => this.goTo(day));
    });
    this.showControls();
  }

  close() {
    this.isClosed = true;
    this.picker.close();
    for (const plot of this.plots) plot.close();
  }
}

// Keeps the address up to date. Some browsers limit how often it may change.
function setAddress(address) {
  const before = location.hash;
  clearTimeout(setAddress.timer);
  setAddress.timer = setTimeout(() => location.hash === before && history.replaceState(null, "", address), 300);
}
