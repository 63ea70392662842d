// Where a village's data comes from. Each source answers `ask(part, query)`, as archive.py does.

// An excerpt that the file holds. Its days run from `first` to `last`, and those from `firstTold` have stories.
class PackedSource {
  static async from(base64) {
    const { stories, ...excerpt } = await unpack(base64).json();
    const told = new Map(stories.map((it) => [it.day, it]));
    const notes = [];
    const firstTold = stories[0]?.day ?? excerpt.first;
    if (firstTold > excerpt.first) {
      const [shown, all] = [firstTold, excerpt.first].map((it) => figure(excerpt.last - it + 1));
      notes.push(`To keep this file small, the map and the stories cover only the last ${shown} of ${all} days.`);
    }
    const bare = stories.findLast((it) => it.cost.calls > it.calls.length);
    if (bare)
      notes.push(`To keep this file small, the prompts and replies up to day ${figure(bare.day)} are left out.`);
    return Object.assign(new PackedSource(), excerpt, { told, firstTold, notes });
  }

  async ask(part, query) {
    if (part === "history") return { before: 0, rows: this.rows };
    if (part === "land") return this.land;
    if (this.told.has(query.number)) return this.told.get(query.number);
    throw new Error(`There is no day ${query.number} in this file.`);
  }
}

// A village of the server that served this page.
class LiveSource {
  constructor(server, name) {
    Object.assign(this, { server, name, first: 1, firstTold: 1, notes: [], isLive: true });
  }

  ask(part, query = {}) {
    return this.server.request(`api/data/${encodeURIComponent(this.name)}/${part}?${new URLSearchParams(query)}`);
  }
}
