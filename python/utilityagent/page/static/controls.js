// The live page's link to its server, and the verbs. The server decides who may do what, and sends the receipts.

const KEY_NAME = `utilityagent-key ${location.pathname}`;
const MILLISECONDS_TO_READ_A_CHANGE = 1500;
const MILLISECONDS_A_TOAST = 12_000;
const TONES = ["bad", "warning", "good"];
const MOST_TOASTS = 2;
const MOST_MESSAGES = 200;

class Server {
  // A link's key is taken out of the address, so that a screenshot or a copied address does not give it away.
  takeKey() {
    const [, key] = location.hash.match(/^#key=([\w.~-]+)$/) ?? [];
    if (key) history.replaceState(null, "", location.pathname);
    try {
      if (key) localStorage.setItem(KEY_NAME, key);
      this.key = localStorage.getItem(KEY_NAME);
    } catch {
      this.key = key ?? this.key; // This browser stores nothing, so the link works until the page is closed.
    }
    return Boolean(key);
  }

  // An error has the answer's `status`, if there was an answer.
  async request(path, body) {
    const headers = {
      ...(this.key && { Authorization: `Bearer ${this.key}` }),
      ...(body && { "Content-Type": "application/json" }),
    };
    const options = {
      headers,
      cache: "no-store",
      signal: AbortSignal.timeout(30_000),
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    };
    const response = await fetch(path, options).catch(() => null);
    const answer = await response?.json().catch(() => null);
    if (response?.ok && answer) return answer;
    throw Object.assign(new Error(answer?.error ?? "The server does not answer."), { status: response?.status });
  }
}

// Messages that come together share a toast, in the tone of the gravest. The log keeps them.
function announce(messages) {
  const tone = TONES.find((it) => messages.some((message) => message.tone === it)) ?? "plain";
  const lines = messages.map(({ text }) => html("p", {}, text));
  const toast = html("div", { class: `toast tone-${tone}`, click: () => toast.remove() }, lines);
  const [toasts, log] = [byId("toasts"), byId("log").querySelector("ul")];
  const entry = (it) =>
    html(
      "li",
      { class: `tone-${it.tone}` },
      html("small", {}, new Date().toLocaleTimeString()),
      " ",
      html("bdi", {}, it.text),
    );
  refill(toasts, [...toasts.children, toast].slice(-MOST_TOASTS));
  refill(log, [...messages.map(entry), ...log.children].slice(0, MOST_MESSAGES));
  byId("log").hidden = false;
  setTimeout(() => toast.remove(), MILLISECONDS_A_TOAST);
}

function confirmed(question, detail, yes) {
  const answer = (text, value, kind) => html("button", { class: kind, click: () => dialog.close(value) }, text);
  const buttons = html("div", { class: "actions" }, answer("Keep it", ""), answer(yes, "yes", "danger"));
  const dialog = html("dialog", { class: "card" }, html("h3", {}, question), html("p", {}, detail), buttons);
  document.body.appendChild(dialog).showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}

// A village's name and state, its waiting plan, and the buttons. `send` is given a verb.
class Controls {
  constructor(root, send) {
    this.send = send;
    this.header = html("header");
    this.waiting = html("section", { class: "card waiting", hidden: true });
    this.drawn = new WeakMap();
    refill(root, this.header, this.waiting);
  }

  // A part is drawn again only if it has changed, so that a button stays under the finger, and keeps the focus.
  draw(element, facts, children) {
    if (this.drawn.get(element) === JSON.stringify(facts)) return;
    const hadFocus = element.contains(document.activeElement);
    this.drawn.set(element, JSON.stringify(facts));
    refill(element, children());
    if (hadFocus && element === this.header) element.querySelector("button")?.focus();
  }

  button(text, verb, kind, mayGoOn = async () => true) {
    const click = async () => {
      if (this.isSending || !(await mayGoOn())) return;
      this.isSending = true;
      await this.send(verb);
      this.isSending = false;
    };
    return html("button", { class: kind, click }, text);
  }

  show({ name, state, says, waiting, undoable }, may, view) {
    const verb = { running: "pause", paused: "resume" }[state];
    this.draw(this.header, [name, state, says, may], () => [
      html("div", {}, html("h1", {}, name), says && soft(says)),
      may.includes(verb) && this.button(sentence(verb), { verb, village: name }),
    ]);
    this.showWaiting(name, waiting, may, view);
    const { day, story, isUndone } = view.shown ?? {};
    const canUndo =
      may.includes("undo") &&
      story?.day === day &&
      story?.outcome === "acted" &&
      !isUndone &&
      (undoable?.includes(day) ?? true);
    const detail =
      "Its blocks and creatures are put back as they were. Whatever someone has changed since is left alone.";
    const ask = () => confirmed(`Undo day ${day} in ${name}?`, detail, "Undo it");
    this.draw(
      view.actions,
      [day, canUndo],
      () => canUndo && this.button(`Undo day ${day}`, { verb: "undo", village: name, day }, "", ask),
    );
  }

  showWaiting(village, waiting, may, view) {
    this.waiting.hidden = !waiting;
    const isNew = waiting && this.seal && this.seal !== `${village} ${waiting.seal}`;
    if (!waiting) return;
    const { day, seal, lines } = waiting;
    const isOnMap = view.shown?.day === day;
    this.seal = `${village} ${seal}`;
    this.draw(this.waiting, [village, waiting, may, isOnMap], () => [
      html(
        "div",
        {},
        html("h2", {}, `Day ${day} waits for approval`),
        lines.map((it) => html("p", {}, it)),
      ),
      html(
        "div",
        { class: "actions" },
        !isOnMap && html("button", { click: () => view.picker.choose(day) }, "Show it on the map"),
        may.includes("reject") && this.button("Reject", { verb: "reject", village, day, seal }),
        may.includes("approve") && this.button("Approve", { verb: "approve", village, day, seal }, "primary"),
      ),
    ]);
    if (!isNew) return;
    // A click that was meant for the plan before must not land on this one.
    this.waiting.inert = true;
    setTimeout(() => (this.waiting.inert = false), MILLISECONDS_TO_READ_A_CHANGE);
  }
}
