// Shows the overview, or the run and day that the address names: #run-3/day-12.
// The only HTML that is inserted is what the templates wrote, in which all text is escaped.

const MOST_DAYS_IN_AN_OPEN_TABLE = 40;
const LONGEST_PLAN = 140;

const overview = byId("overview");
const stage = byId("run");
const reportTitle = document.title;
const { onlyRun } = overview.dataset;
let open = null; // The run that is shown: its id, its view and its other charts.
let overviewPlots = null;
let departure = { scroll: 0, link: null };

function plotsIn(root, pickDay) {
  return [...root.querySelectorAll("[data-chart]")].map((holder) => {
    const spec = JSON.parse(holder.dataset.chart);
    return new Plot(holder, spec, spec.isByDay && pickDay);
  });
}

function dayTable(stories) {
  const row = ({ day, saw, outcome, after, plan, error }) => {
    const text = plan ?? error ?? "";
    return html(
      "tr",
      {},
      html("th", {}, html("button", { "data-day": day }, day)),
      html("td", {}, saw ? figure(saw.utility, 4) : "unread"),
      html("td", {}, badge(outcome), after?.flags.length > 0 && html("p", { class: "flag" }, "⚑ flagged")),
      html("td", {}, html("bdi", {}, text.slice(0, LONGEST_PLAN), text.length > LONGEST_PLAN && "…")),
    );
  };
  const headings = ["Day", "Utility", "Outcome", "Plan"].map((it) => html("th", {}, it));
  refill(
    byId("table").querySelector("table"),
    html("thead", {}, html("tr", {}, headings)),
    html("tbody", {}, stories.map(row)),
  );
  byId("table").open = stories.length <= MOST_DAYS_IN_AN_OPEN_TABLE;
}

async function showRun(id, source, day) {
  stage.innerHTML = source.html;
  dayTable([...source.told.values()]);
  const plots = plotsIn(stage, (picked) => view.goTo(picked));
  let isOpening = true;
  const onShow = () => {
    for (const plot of plots) plot.mark(view.day);
    if (!isOpening) setAddress(`#${id}/day-${view.day}`);
  };
  const view = new VillageView(byId("village"), source, { day: Number(day ?? 0), onShow });
  open = { id, view, plots };
  scrollTo(0, 0);
  await view.refresh();
  isOpening = false;
  if (day) view.goTo(view.day);
  else stage.querySelector("h1").focus({ preventScroll: true });
}

// The reader comes back to where they left, or else to the link of the run that they saw.
function showOverview(lastRun) {
  overviewPlots ??= [
    ...plotsIn(overview),
    ...[...overview.querySelectorAll(".contrast")].map((it) => new Contrast(it)),
  ];
  scrollTo(0, departure.scroll);
  if (departure.link) departure.link.focus({ preventScroll: true });
  else
    overview
      .querySelector(`.chips [href="#${lastRun}"], th [href="#${lastRun}"], .twins [href="#${lastRun}"]`)
      ?.focus();
}

async function follow() {
  const address = location.hash;
  const [, id = onlyRun, day] = address.match(/^#(run-\d+)(?:\/day-(\d+))?$/) ?? [];
  const packed = byId(`page-${id}`);
  const source = packed && (await PackedSource.from(packed.textContent));
  if (address !== location.hash) return;
  if (!overview.hidden) departure.scroll = scrollY;
  const left = open;
  for (const it of left ? [left.view, ...left.plots] : []) it.close();
  open = null;
  overview.hidden = Boolean(source);
  stage.hidden = !source;
  byId("back").hidden = !source || Boolean(onlyRun);
  document.title = source ? `${source.title} · UtilityAgent` : reportTitle;
  if (source) await showRun(id, source, day);
  else showOverview(left?.id);
}

async function copy(button) {
  const text = button.closest(".methods").querySelector("pre");
  getSelection().selectAllChildren(text);
  button.textContent = await Promise.resolve()
    .then(() => navigator.clipboard.writeText(text.textContent))
    .then(
      () => "Copied",
      () => "Selected",
    );
}

addEventListener("click", ({ target }) => {
  if (overview.contains(target)) departure.link = target.closest("a");
  if (target.dataset.day) open.view.goTo(Number(target.dataset.day));
  if (target.matches(".copy")) copy(target);
});
history.scrollRestoration = "manual";
addEventListener("hashchange", follow);
follow();
