// A village's rows, as history.py skimmed them, and the charts that are drawn from them.

class History {
  constructor() {
    this.byDay = new Map();
    this.rows = [];
    this.undone = new Set();
  }

  add(rows) {
    for (const row of rows) {
      this.byDay.set(row.day, row);
      for (const day of row.undid ?? []) this.undone.add(day);
    }
    this.rows = [...this.byDay.values()].sort((one, other) => one.day - other.day);
  }

  row(day) {
    return this.byDay.get(day);
  }

  get last() {
    return this.rows.at(-1)?.day ?? 0;
  }

  get isWhole() {
    return this.rows.length === this.last;
  }

  // The reading that tells what came of a day: its deaths and its flags are counted at the next dawn.
  after(day) {
    return this.row(day)?.final ?? this.row(day + 1) ?? {};
  }

  between(first, last) {
    return this.rows.filter(({ day }) => day >= first && day <= last);
  }

  // A figure at each dawn, and at the final reading if the last day has one.
  points(name, first, last) {
    const final = this.row(last)?.final;
    const readings = [...this.between(first, last), ...(final ? [{ ...final, day: last + 1 }] : [])];
    return readings.filter((it) => it[name] != null).map((it) => [it.day, it[name]]);
  }

  chart(name, title, style, first, last) {
    const points = this.points(name, first, last);
    const flagged = points.filter(([day]) => day <= last && this.after(day).flags?.length);
    const flags = { name: "Flagged day", style: "flag", look: "flags", points: flagged };
    const series = [{ name: title, style, points }, ...(flagged.length ? [flags] : [])];
    const end = this.row(last)?.final && last + 1;
    const isCount = name === "residents";
    return {
      kind: "lines",
      title: `${title} at each dawn`,
      x: "Day",
      y: title,
      series,
      end,
      isByDay: true,
      isWhole: isCount,
      isFromZero: isCount,
    };
  }
}
