// Lays a state graph out for a given width, and draws it as SVG. Text always has one size: a layer
// that is too wide wraps into several rows. Looks differ in outline as well as in colour.
/* exported LOOKS, ROW_HEIGHT, layOut, drawGraph, drawNode, drawText, wrapInSvg */
"use strict";

/**
 * @typedef {{amounts: number[], depth: number, isGoal: boolean, next: number[]}} State
 * @typedef {{fill: string, ink: string, line: string, width: number, dash: string}} Look
 * @typedef {{x: number, y: number, row: number}} Place
 * @typedef {{states: State[], places: Place[], gaps: number[][], nodeWidth: number, width: number,
 *   height: number, background: string}} Layout `gaps` has the x of each row's ways between states.
 * @typedef {{looks: string[], parents: Map<number, number>, plan: number[], waitsAgain: boolean}} Scene
 *   `waitsAgain` says that the current state is also in the frontier, by another way.
 */

const INK = "#1b1f24";
/** @type {Record<string, Look>} */
const LOOKS = {
  unseen: { fill: "white", ink: "#667079", line: "#c5ccd3", width: 1, dash: "none" },
  frontier: { fill: "#fff1c2", ink: INK, line: "#8a5a00", width: 2, dash: "5 3" },
  current: { fill: INK, ink: "white", line: INK, width: 2, dash: "none" },
  expanded: { fill: "#b9dcf5", ink: INK, line: "#0060a8", width: 1.5, dash: "none" },
  dropped: { fill: "#e1e5e9", ink: INK, line: "#57606a", width: 1.5, dash: "1 3" },
  plan: { fill: "#ffd9bd", ink: INK, line: "#b03f00", width: 3, dash: "none" },
};
const FONT_SIZE = 13;
const NODE_HEIGHT = 22;
const ROW_HEIGHT = 48;
const GAP = 16;
const MARGIN = 18;
const ARROW_LENGTH = 8;

/** @param {string} words */
function asXml(words) {
  return words.replace(/[&<"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

/** @param {number} x @param {number} y @param {string} words @param {string} style */
function drawText(x, y, words, style) {
  return `<text x="${x}" y="${y}" ${style}>${asXml(words)}</text>`;
}

/** @param {number} width @param {number} height @param {string} title @param {string} body */
function wrapInSvg(width, height, title, body) {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"
    viewBox="0 0 ${width} ${height}" role="img" aria-label="${asXml(title)}" font-family="sans-serif"
    font-size="${FONT_SIZE}" fill="${INK}">${body}</svg>`;
}

/** @param {number} x @param {number} y @param {number} width @param {string} label @param {string} name */
function drawNode(x, y, width, label, name) {
  const look = LOOKS[name];
  return `<g class="${name}"><rect x="${x - width / 2}" y="${y - NODE_HEIGHT / 2}" width="${width}"
    height="${NODE_HEIGHT}" rx="6" fill="${look.fill}" stroke="${look.line}"
    stroke-width="${look.width}" stroke-dasharray="${look.dash}"/>${
  drawText(x, y + 4.5, label, `text-anchor="middle" fill="${look.ink}"`)}</g>`;
}

/** @param {State[]} states @param {number} available The width. @returns {Layout} */
function layOut(states, available) {
  const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  ruler.font = `${FONT_SIZE}px sans-serif`;
  const labelWidths = states.map(({ amounts }) => ruler.measureText(amounts.join(",")).width);
  const nodeWidth = Math.ceil(Math.max(24, ...labelWidths)) + 12;
  const width = Math.max(available, MARGIN + nodeWidth + 2 * GAP);
  const columns = Math.floor((width - MARGIN - GAP) / (nodeWidth + GAP));

  /** @type {number[][]} */
  const layers = [];
  states.forEach(({ depth }, state) => (layers[depth] = layers[depth] || []).push(state));
  const widest = Math.min(columns, Math.max(...layers.map((layer) => layer.length)));
  const pitch = Math.min(nodeWidth + 2.5 * GAP, (width - MARGIN - GAP) / widest);
  /** @type {Layout} */
  const layout = { states, places: [], gaps: [], nodeWidth, width, height: 0, background: "" };
  layers.forEach((layer, depth) => {
    for (let first = 0; first < layer.length; first += columns) {
      const row = layer.slice(first, first + columns);
      const left = (width + MARGIN - row.length * pitch) / 2;
      row.forEach((state, column) => {
        const [x, y] = [left + (column + 0.5) * pitch, layout.height + ROW_HEIGHT / 2];
        layout.places[state] = { x, y, row: layout.gaps.length };
      });
      layout.gaps.push([left, ...row.map((_, column) => left + (column + 1) * pitch)]);
      layout.background += `<rect y="${layout.height}" width="${width}" height="${ROW_HEIGHT}"
        fill="${depth % 2 ? "#f6f8fa" : "white"}"/>`
        + drawText(2, layout.height + ROW_HEIGHT / 2 + 4, String(depth), 'font-size="12" fill="#667079"');
      layout.height += ROW_HEIGHT;
    }
  });
  layout.height += ARROW_LENGTH; // A move within the last row dips below it.
  // Among wrapped rows all the moves would hide the search, so only those that it takes are drawn.
  if (layout.gaps.length === layers.length) {
    layout.background += states.flatMap((state, from) => state.next
      .filter((to) => states[to].depth > state.depth)
      .map((to) => `<path d="${route(layout, from, to, 0).path}" fill="none" stroke="#d5dae0"/>`)).join("");
  }
  return layout;
}

/** A line that passes behind no state: it crosses each row by a gap, and bends only between rows.
 * It stops `short` of the point (x, y), which it reaches going down if `down` is 1 and up if -1.
 * @param {Layout} layout @param {number} from @param {number} to @param {number} short */
function route({ places, gaps }, from, to, short) {
  const [source, target] = [places[from], places[to]];
  const down = target.row > source.row ? 1 : -1;
  const isLevel = target.row === source.row;
  // Lines that go up keep to one side, clear of those that go down.
  const aside = down > 0 ? 0 : 10;
  let [x, y] = [source.x + (isLevel ? 0 : aside), source.y + (isLevel ? 1 : down) * NODE_HEIGHT / 2];
  let path = `M${x} ${y}`;
  const bendTo = (/** @type {number} */ nextX, /** @type {number} */ nextY) => {
    const middle = isLevel ? y + 18 : (y + nextY) / 2;
    path += `C${x} ${middle} ${nextX} ${middle} ${nextX} ${nextY}`;
    [x, y] = [nextX, nextY];
  };
  for (let row = source.row + down; !isLevel && row !== target.row; row += down) {
    const wanted = x + (target.x - x) / (Math.abs(target.row - row) + 1);
    const gap = gaps[row].reduce((a, b) => (Math.abs(a - wanted) <= Math.abs(b - wanted) ? a : b));
    const isClear = wanted < gaps[row][0] || wanted > gaps[row][gaps[row].length - 1];
    bendTo(isClear ? wanted : gap - 2.5 * down, (row + 0.5) * ROW_HEIGHT - down * (NODE_HEIGHT / 2 + 2));
    y += down * (NODE_HEIGHT + 4);
    path += `V${y}`;
  }
  const end = { x: target.x + aside, y: target.y - down * NODE_HEIGHT / 2 };
  bendTo(end.x, end.y - down * short);
  return { path, ...end, down };
}

/** @param {Layout} layout @param {number} from @param {number} to */
function drawArrow(layout, from, to) {
  const { path, x, y, down } = route(layout, from, to, ARROW_LENGTH);
  const colour = LOOKS.plan.line;
  return `<path class="move" d="${path}" fill="none" stroke="${colour}" stroke-width="2.5"/>
    <path class="arrowhead" d="M${x} ${y}l-5 ${-down * (ARROW_LENGTH + 1)}h10z" fill="${colour}"/>`;
}

/** @param {Layout} layout @param {Scene} scene */
function drawGraph(layout, { looks, parents, plan, waitsAgain }) {
  const tree = [...parents].filter(([state]) => looks[state] !== "plan").map(([state, parent]) => {
    const look = LOOKS[looks[state]];
    const isCurrent = looks[state] === "current" || looks[parent] === "current";
    const opacity = isCurrent ? 1 : plan.length || looks[state] !== "expanded" ? 0.25 : 0.7;
    return `<path d="${route(layout, parent, state, 0).path}" fill="none" stroke="${look.line}"
      stroke-width="${look.width}" stroke-dasharray="${look.dash}" opacity="${opacity}"/>`;
  });
  const halo = 'text-anchor="middle" stroke="white" stroke-width="3" paint-order="stroke"';
  const nodes = layout.states.map(({ amounts, isGoal }, state) => {
    const { x, y } = layout.places[state];
    const corner = layout.nodeWidth / 2 - 3;
    const move = plan.indexOf(state);
    const label = amounts.join(",");
    // The frontier's outline shows on each side of the current state.
    return (waitsAgain && looks[state] === "current" ? drawNode(x, y, layout.nodeWidth + 12, label, "frontier") : "")
      + drawNode(x, y, layout.nodeWidth, label, looks[state])
      + (isGoal ? drawText(x + corner, y - 6, "\u2605", `font-size="16" fill="#1a7f37" ${halo}`) : "")
      + (move > 0 ? drawText(x - corner, y - 13, String(move),
        `font-size="12" font-weight="bold" fill="${LOOKS.plan.line}" ${halo}`) : "");
  });
  const arrows = plan.slice(1).map((state, index) => drawArrow(layout, plan[index], state));
  return layout.background + [...tree, ...arrows, ...nodes].join("");
}
