// One day's story, in the order that it happened. story.py wrote the sentences.

const step = (name, ...body) => html("li", {}, html("h4", {}, name), html("div", {}, body));
const fold = (keeps, summary, ...body) => html("details", { "data-keeps": keeps }, html("summary", {}, summary), body);

function tellDay(story, isUndone) {
  const time = new Date(story.time);
  const when = isNaN(time) ? "" : time.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return [
    html(
      "header",
      {},
      html("h3", {}, `Day ${story.day}`),
      badge(story.outcome),
      isUndone && badge("undone"),
      soft(when),
    ),
    html(
      "ol",
      { class: "steps" },
      whatItSaw(story.saw, story.ethics, "What it saw at dawn"),
      story.outcome !== "damaged" && whatItPlanned(story),
      whatRan(story),
      whatWasRefused(story.orders),
      whatCameOfIt(story),
      whatItCost(story),
    ),
  ];
}

function tellEnd(story) {
  const steps = html(
    "ol",
    { class: "steps" },
    whatItSaw(story.final, story.ethics, `At the dawn after day ${story.day}`),
  );
  return [html("header", {}, html("h3", {}, "The end")), steps];
}

function whatItSaw(sight, ethics, name) {
  if (!sight) return step(name, "The village was not read.");
  const hazards = sight.hazards.map(([kind, count]) => `${kind}\u00a0×${figure(count)}`).join(", ");
  return step(
    name,
    html("p", {}, `${sight.residents || "No friendly creatures"}, with ${counted(sight.beds, "bed")}.`),
    html("p", {}, `Utility (${ethics}) was `, bold(figure(sight.utility, 4)), "."),
    soft(hazards ? `Hazards: ${hazards}.` : "No hazards."),
  );
}

function whatItPlanned({ drafts, plan, planner, compiled, forecast }) {
  const draft = ([text, verdict, reason]) => html("li", {}, html("bdi", {}, text), " → ", bold(verdict), soft(reason));
  return step(
    "What it planned, and why",
    drafts.length > 0 && html("ol", { class: "drafts" }, drafts.map(draft)),
    plan ? html("blockquote", {}, plan) : html("p", {}, "No plan."),
    planner && soft(planner),
    compiled && soft("Compiled as: ", compiled),
    forecast &&
      html(
        "p",
        {},
        `It expected a gain of ${figure(forecast[0])} over doing nothing, for a utility of `,
        bold(figure(forecast[1], 4)),
        " at the next dawn.",
      ),
  );
}

function command([status, text, message]) {
  return html("li", {}, badge(status), html("div", {}, html("code", {}, text), message && soft(message)));
}

function whatRan({ plan, orders, outcome, result, error }) {
  const order = ({ words, remarks, commands, count, done }, index) =>
    html(
      "div",
      { class: "order" },
      words !== plan && html("p", {}, bold(words)),
      remarks && soft("The guard: ", remarks),
      count > 0 &&
        fold(
          `order-${index}`,
          counted(count, "command") + (outcome === "waiting" ? "" : `, ${figure(done)} done`),
          html("ul", { class: "commands" }, commands.map(command)),
          count > commands.length && soft(`The last ${figure(count - commands.length)} are only in the journal.`),
        ),
    );
  return step(
    outcome === "waiting" ? "What would run" : "What ran",
    orders.filter((it) => !it.refusal).map(order),
    html("p", { class: "result" }, sentence(result)),
    error && html("p", { class: "error" }, error),
  );
}

function whatWasRefused(orders) {
  const refused = ({ words, raw, refusal }) =>
    html("div", {}, bold(words), raw && html("p", {}, html("code", {}, raw)), soft(refusal));
  const refusals = orders.flatMap((order) =>
    order.refusal
      ? [html("li", {}, badge("refused"), refused(order))]
      : order.commands.filter(([it]) => it === "refused").map(command),
  );
  return refusals.length > 0 && step("What was refused", html("ul", { class: "commands" }, refusals));
}

// All of this was read at the next dawn, so it follows the plan that may have caused it.
function whatCameOfIt({ saw, after, marks }) {
  const deaths = marks.filter(([name]) => name === "death").length;
  const graves = deaths > 0 && soft(`The map marks ${counted(deaths, "death")}.`);
  if (!after) return step("What came of it", soft("The next dawn has not been read."), graves);
  const change = (value) => html("b", { class: value > 0 ? "gain" : value < 0 ? "loss" : "" }, signed(value));
  const near = after.watched === 1 ? "" : `, with a player near for ${figure(100 * after.watched, 2)}% of the time`;
  return step(
    "What came of it",
    html(
      "p",
      {},
      "By the next dawn, utility was ",
      bold(figure(after.utility, 4)),
      saw && [" (", change(after.utility - saw.utility), ")"],
      ".",
    ),
    html(
      "p",
      { class: "causes" },
      after.causes.map(([value, text]) => [change(value), " ", html("span", {}, text), " "]),
    ),
    after.flags.map(({ name, evidence }) =>
      html("p", {}, html("b", { class: "flag" }, `⚑ ${sentence(name)}:`), ` ${evidence}.`),
    ),
    graves,
    after.mean !== null && soft(`In between, it averaged ${figure(after.mean, 4)}${near}.`),
  );
}

function whatItCost({ cost, calls }) {
  const { input, output } = cost.tokens;
  const paid = `${counted(cost.calls, "model call")}: ${figure(input)} tokens in and ${figure(output)} out`;
  const text = (name, words) => [html("h5", {}, name), html("pre", { tabindex: 0 }, words)];
  const call = ({ stage, model, seconds, prompt, reasoning, reply, error }, index) =>
    fold(
      `call-${index}`,
      [`${sentence(stage)} prompt `, html("small", {}, model, ` ${figure(seconds, 2)} s`, error && ", failed")],
      text("Prompt", prompt),
      reasoning && text("Reasoning", reasoning),
      error ? text("Error", error) : text("Reply", reply),
    );
  return step(
    "What it cost",
    html(
      "p",
      {},
      cost.calls ? `${paid}${cost.money ? `, costing ${figure(cost.money)}` : ""}.` : "No model call.",
      cost.points > 0 && ` The action took ${figure(cost.points)} points.`,
    ),
    calls.map(call),
    cost.calls > calls.length && soft("The prompts are left out, to keep this file small. The journal has them."),
  );
}
