// The server's page: its villages, and the one that the address names: #Oakvale/day-12.
// A single file has a snapshot in place of a server.

const MILLISECONDS_BETWEEN_POLLS = 2000;
const MILLISECONDS_WHEN_REFUSED = 10_000;

const snapshot = byId("snapshot") && JSON.parse(byId("snapshot").textContent);
const server = new Server();
const controls = new Controls(byId("controls"), send);
let live = { villages: snapshot?.villages ?? [], may: [] };
let open = null; // The village that is shown: its name, its view, and the version that the view has read.
let wake = () => {};

async function send(verb) {
  await server.request("api/verb", verb).catch(({ message }) => announce([{ tone: "bad", text: message }]));
  wake();
}

function addressed() {
  const [, written = "", day] = location.hash.match(/^#([^/]*)(?:\/day-(\d+))?$/) ?? [];
  const named = live.villages.find(({ name }) => [name, encodeURIComponent(name)].includes(written));
  return named ? [named, day && Number(day)] : [live.villages.find((it) => it.waiting) ?? live.villages[0]];
}

async function follow() {
  const [village, day] = addressed();
  open?.view?.close();
  const opening = (open = village && { name: village.name });
  if (!village) {
    refill(controls.header, html("h1", {}, "No village yet"));
    controls.waiting.hidden = true;
    return refill(byId("village"), html("p", {}, "Stand in a village and type ", html("code", {}, "/ua start"), "."));
  }
  const source = snapshot ? await PackedSource.from(village.packed) : new LiveSource(server, village.name);
  if (open !== opening) return;
  const onShow = (view) => {
    setAddress(`#${encodeURIComponent(village.name)}${view.isFollowing ? "" : `/day-${view.day}`}`);
    showState();
  };
  open.view = new VillageView(byId("village"), source, { day, onShow });
  document.title = `${village.name} · UtilityAgent`;
  await catchUp();
}

async function catchUp() {
  const [shown, village] = [open, live.villages.find(({ name }) => name === open?.name)];
  showState();
  if (!shown?.view || shown.isReading || (shown.version === village.version && shown.view.shown)) return;
  shown.isReading = true;
  try {
    await shown.view.refresh();
    shown.version = village.version;
  } catch ({ message }) {
    shown.view.note.textContent = message;
  }
  shown.isReading = false;
}

function showState() {
  const facts = live.villages.map(({ name, state, trend, waiting }) => [name, state, trend, Boolean(waiting)]);
  byId("villages").hidden = live.villages.length < 2;
  controls.draw(byId("villages"), [open?.name, facts], () => live.villages.map(tab));
  const village = live.villages.find(({ name }) => name === open?.name);
  if (village && open.view) controls.show(village, live.may, open.view);
}

function tab({ name, state, trend = [], waiting }) {
  const [low, high] = [Math.min(...trend), Math.max(...trend)];
  const points = trend.map(
    (it, index) => `${(60 * index) / (trend.length - 1)},${high > low ? (18 * (high - it)) / (high - low) : 9}`,
  );
  return html(
    "a",
    { href: `#${encodeURIComponent(name)}`, class: "card", "aria-current": name === open?.name && "page" },
    bold(name),
    waiting
      ? badge("waiting")
      : html("small", { class: `is-${state}` }, state ?? (trend.length > 0 && `utility ${figure(trend.at(-1))}`)),
    trend.length > 1 &&
      svg("svg", { viewBox: "-1 -1 62 20", "aria-hidden": "true" }, svg("polyline", { points: points.join(" ") })),
  );
}

function showPresence(error) {
  byId("trouble").hidden = !error;
  document.body.classList.toggle("is-shut", [401, 403].includes(error?.status));
  byId("trouble").textContent = error
    ? `${error.message}${[401, 403].includes(error.status) ? "" : " This page keeps trying."}`
    : "";
  refill(
    byId("presence"),
    html("i", { class: error ? "lamp" : "lamp is-lit" }),
    error ? "Not connected" : "Live",
    !error && live.you && ` · ${live.you}`,
  );
}

// Gives the time until the next.
async function poll() {
  try {
    live = await server.request(live.last == null ? "api/live" : `api/live?after=${live.last}`);
  } catch (error) {
    live.may = [];
    showPresence(error);
    showState();
    return { 401: Infinity, 403: MILLISECONDS_WHEN_REFUSED }[error.status] ?? MILLISECONDS_BETWEEN_POLLS;
  }
  showPresence();
  if (live.messages.length) announce(live.messages);
  if (live.villages.some(({ name }) => name === open?.name)) catchUp();
  else follow();
  return MILLISECONDS_BETWEEN_POLLS;
}

async function keepPolling() {
  document.addEventListener("visibilitychange", () => wake());
  for (;;) {
    const woken = new Promise((resolve) => (wake = resolve));
    const delay = document.hidden && open ? Infinity : await poll();
    await (delay === Infinity ? woken : Promise.race([woken, pause(delay)]));
  }
}

if (snapshot) {
  byId("presence").textContent =
    `As it was on ${new Date(1000 * snapshot.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`;
  addEventListener("hashchange", follow);
  follow();
} else {
  server.takeKey();
  addEventListener("hashchange", () => (server.takeKey() ? wake() : follow()));
  keepPolling();
}
