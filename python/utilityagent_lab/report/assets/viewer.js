// Shows the overview, or the run and day that the address names: #run-3/day-12.
// The only HTML that is inserted is what the templates wrote, in which all text is escaped.

const MILLISECONDS_A_DAY = 500;

const byId = (id) => document.getElementById(id);
const overview = byId("overview");
const stage = byId("run");
const reportTitle = document.title;
const { onlyRun } = overview.dataset;
let viewer = null;
let overviewScroll = 0;

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

class RunViewer {
  constructor(id, page) {
    stage.innerHTML = page.html;
    this.id = id;
    this.frames = page.frames;
    this.map = new VillageMap(byId("layers"), page.land, page.frames);
    this.slider = Object.assign(byId("slider"), { max: page.frames.length - 1, value: 0 });
    this.slider.oninput = () => this.choose(this.index);
    byId("earlier").onclick = () => this.choose(this.index - 1);
    byId("later").onclick = () => this.choose(this.index + 1);
    byId("play").onclick = () => (this.timer ? this.pause() : this.play());
    byId("zoom").onclick = ({ target }) => {
      target.setAttribute("aria-pressed", byId("layers").classList.toggle("zoomed"));
    };
    for (const button of stage.querySelectorAll("[data-day]")) {
      button.onclick = () => this.goTo(this.nearest("day", button.dataset.day));
    }
    for (const chart of stage.querySelectorAll("[data-picks-day]")) {
      chart.onclick = ({ clientX }) => {
        const { left, width } = chart.getBoundingClientRect();
        this.goTo(this.nearest("at", (100 * (clientX - left)) / width));
      };
    }
    this.show(0);
  }

  get index() {
    return this.slider.valueAsNumber;
  }

  nearest(key, value) {
    const gaps = this.frames.map((frame) => Math.abs(frame[key] - value));
    return gaps.indexOf(Math.min(...gaps));
  }

  goTo(index) {
    this.choose(index);
    byId("days").scrollIntoView();
    this.slider.focus({ preventScroll: true });
  }

  choose(index) {
    this.pause();
    this.show(index);
    // Some browsers limit how often the address may change.
    clearTimeout(this.addressTimer);
    const address = `#${this.id}/day-${this.frames[this.index].day}`;
    this.addressTimer = setTimeout(() => history.replaceState(null, "", address), 200);
  }

  show(index) {
    this.slider.value = index;
    const frame = this.frames[this.index];
    const receipt = byId("receipt");
    const opened = [...receipt.querySelectorAll("[data-keeps][open]")].map((it) => it.dataset.keeps);
    receipt.innerHTML = frame.html;
    for (const it of receipt.querySelectorAll("[data-keeps]")) it.open = opened.includes(it.dataset.keeps);
    byId("day-name").value = frame.label;
    this.slider.setAttribute("aria-valuetext", frame.label);
    for (const cursor of stage.querySelectorAll(".cursor")) {
      for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${frame.at}%`);
    }
    this.map.show(this.index);
  }

  play() {
    const isAtEnd = () => this.index === this.frames.length - 1;
    if (isAtEnd()) this.show(0);
    this.timer = setInterval(() => (isAtEnd() ? this.pause() : this.show(this.index + 1)), MILLISECONDS_A_DAY);
    byId("play").setAttribute("aria-pressed", true);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    byId("play").setAttribute("aria-pressed", false);
  }

  close() {
    this.pause();
    clearTimeout(this.addressTimer);
  }
}

async function follow() {
  const address = location.hash;
  const [, id = onlyRun, day] = address.match(/^#(run-\d+)(?:\/day-(\d+))?$/) ?? [];
  const packed = byId(`page-${id}`);
  const page = packed && (await unpack(packed.textContent));
  if (address !== location.hash) return;
  if (!overview.hidden) overviewScroll = scrollY;
  viewer?.close();
  overview.hidden = Boolean(page);
  stage.hidden = !page;
  byId("back").hidden = !page || Boolean(onlyRun);
  document.title = page ? `${page.title} · UtilityAgent` : reportTitle;
  if (!page) return scrollTo(0, overviewScroll);
  viewer = new RunViewer(id, page);
  scrollTo(0, 0);
  if (day) viewer.goTo(viewer.nearest("day", day));
  else stage.querySelector("h1").focus({ preventScroll: true });
}

history.scrollRestoration = "manual";
addEventListener("hashchange", follow);
follow();
