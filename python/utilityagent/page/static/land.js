// The land from above, on any day.
//
// Only the last reading's blocks are stored. Earlier days are worked out by taking the journal's edits back, so
// whatever players, fire or growth changed is shown as it was at that reading.

const [OLD, NEW, IS_AGENTS] = [6, 7, 8]; // The places in an edit, after its box.
const SHADOW_REACH = 4;

class Land {
  static async from({ materials, box, cells }) {
    const bytes = cells && new Uint8Array(await unpack(cells).arrayBuffer());
    return Object.assign(new Land(), { materials, box, cells: bytes });
  }

  // The blocks that were read stop at the world's floor and ceiling, which the village's box may not.
  covers(box) {
    return Boolean(this.cells) && [0, 2, 3, 5].every((side) => this.box[side] === box[side]);
  }

  // As that day left it, or as it would leave it with the `planned` edits.
  on(day, villageBox, history, planned) {
    const isKnown = this.covers(villageBox);
    const blocks = new Blocks(isKnown ? this.box : villageBox, isKnown && this.cells);
    const rows = history.rows.filter((row) => row.edits);
    for (const row of rows.filter((it) => it.day >= day).reverse()) {
      for (const edit of [...row.edits].reverse()) blocks.fill(blocks.cells, edit, edit[OLD]);
    }
    const today = [...(history.row(day)?.edits ?? []), ...planned];
    for (const edit of today) blocks.fill(blocks.cells, edit, edit[NEW]);
    const own = new Uint8Array(blocks.cells.length);
    for (const row of rows.filter((it) => it.day <= day)) {
      for (const edit of row.edits) blocks.fill(own, edit, edit[IS_AGENTS] && edit[NEW]);
    }
    return Object.assign(blocks.fromAbove(own), { isKnown, materials: this.materials });
  }
}

// A material for each block of a box. Y varies fastest, then z.
class Blocks {
  constructor(box, cells) {
    this.box = box;
    [this.width, this.height, this.depth] = [0, 1, 2].map((axis) => box[axis + 3] - box[axis] + 1);
    this.cells = cells ? cells.slice() : new Uint8Array(this.width * this.height * this.depth);
  }

  fill(cells, edit, value) {
    const [low, high] = [Math.max(edit[1], this.box[1]), Math.min(edit[4], this.box[4])];
    for (const column of columnsOf(edit, this.box)) {
      const floor = column * this.height - this.box[1];
      if (low <= high) cells.fill(value, floor + low, floor + high + 1);
    }
  }

  fromAbove(own) {
    const { box, width, depth, height, cells } = this;
    const [tops, heights, built] = [new Uint8Array(width * depth), new Int16Array(width * depth), new Set()];
    for (let column = 0; column < tops.length; column++) {
      let y = height - 1;
      while (y > 0 && !cells[column * height + y]) y--;
      [tops[column], heights[column]] = [cells[column * height + y], y];
      if (own[column * height + y]) built.add(column);
    }
    return { box, width, depth, tops, heights, built };
  }
}

// The columns of the village's box that another box stands on. Z varies fastest.
function* columnsOf(part, box) {
  for (let x = Math.max(part[0], box[0]); x <= Math.min(part[3], box[3]); x++) {
    for (let z = Math.max(part[2], box[2]); z <= Math.min(part[5], box[5]); z++) {
      yield (x - box[0]) * (box[5] - box[2] + 1) + z - box[2];
    }
  }
}

// A pixel for each column, lit from the northwest, so that houses and cliffs stand out.
function paintLand(canvas, { width, depth, tops, heights, materials }) {
  const colors = materials.map(([, hex]) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)));
  const height = (x, z) => heights[Math.max(x, 0) * depth + Math.max(z, 0)];
  const image = new ImageData(width, depth);
  for (let x = 0; x < width; x++) {
    for (let z = 0; z < depth; z++) {
      const [top, here] = [tops[x * depth + z], height(x, z)];
      let light = 1 + 0.04 * clamp(2 * here - height(x - 1, z) - height(x, z - 1), -3, 3);
      for (let step = 1; step <= SHADOW_REACH; step++) {
        if (height(x - step, z - step) - here > 1.5 * step) light = Math.min(light, 0.76);
      }
      const grain = ((Math.imul(x * 374761 + z * 668265, x ^ (z * 1274126)) >>> 9) % 7) / 110;
      image.data.set([...colors[top].map((part) => part * (top ? light + grain - 0.03 : 1)), 255], 4 * (z * width + x));
    }
  }
  Object.assign(canvas, { width, height: depth }).getContext("2d").putImageData(image, 0, 0);
}
