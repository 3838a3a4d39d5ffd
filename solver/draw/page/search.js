// Plays recorded searches side by side. A step is one expansion; after its last, a search shows its
// plan. Looks differ in outline and weight as well as in colour.
"use strict";

/**
 * @typedef {{amounts: number[], depth: number, isGoal: boolean, next: number[]}} State
 * @typedef {{state: number, parent: number | null, g: number, h: number, frontier: number}} Step
 * @typedef {{name: string, steps: Step[], plan: number[], cost: number, optimal: boolean}} Search
 * @typedef {{fill: string, ink: string, line: string, width: number, dash: string}} Look
 * @typedef {{x: number, y: number}} Point
 */

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** @type {{sizes: number[], states: State[], searches: Search[]}} */
const { sizes, states, searches } = JSON.parse(byId("data").textContent || "");

const INK = "#1b1f24";
/** @type {Record<string, Look>} */
const LOOKS = {
  unseen: { fill: "white", ink: "#667079", line: "#c5ccd3", width: 1, dash: "none" },
  frontier: { fill: "#fff1c2", ink: INK, line: "#8a5a00", width: 2, dash: "5 3" },
  expanded: { fill: "#b9dcf5", ink: INK, line: "#0060a8", width: 1.5, dash: "none" },
  current: { fill: INK, ink: "white", line: INK, width: 3, dash: "none" },
  plan: { fill: "#ffd9bd", ink: INK, line: "#b03f00", width: 4, dash: "none" },
};
const NODE_HEIGHT = 26;
const ROW = 46;
const TOP = 104;
const JUG = 30;
const MILLISECONDS_A_STEP = 500;

const labels = states.map((state) => state.amounts.join(",") + (state.isGoal ? " \u2605" : ""));
const nodeWidth = 9 * Math.max(...labels.map((label) => label.length)) + 12;
const lastStep = Math.max(...searches.map((search) => search.steps.length));

/** @type {number[][]} */
const rows = [];
states.forEach((state, index) => (rows[state.depth] = rows[state.depth] || []).push(index));
const widestRow = Math.max(...rows.map((row) => row.length));
const width = Math.max(widestRow * (nodeWidth + 22) + 40, 200 + JUG * sizes.length);
const height = TOP + ROW * rows.length;

/** @type {Point[]} */
const places = states.map((state, index) => {
  const row = rows[state.depth];
  const x = width / 2 + (row.indexOf(index) - (row.length - 1) / 2) * (nodeWidth + 22);
  return { x, y: TOP + ROW * state.depth + NODE_HEIGHT / 2 };
});

/** @param {number} x @param {number} y @param {string} words @param {string} style */
function text(x, y, words, style) {
  return `<text x="${x}" y="${y}" ${style}>${words}</text>`;
}

/** @param {Point} place @param {number} size @param {string} label @param {string} name */
function node({ x, y }, size, label, name) {
  const look = LOOKS[name];
  return `<rect class="${name}" x="${x - size / 2}" y="${y - NODE_HEIGHT / 2}" width="${size}"
    height="${NODE_HEIGHT}" rx="7" fill="${look.fill}" stroke="${look.line}"
    stroke-width="${look.width}" stroke-dasharray="${look.dash}"/>`
    + text(x, y + 5, label, `text-anchor="middle" font-size="15" fill="${look.ink}"`);
}

/** A move that skips rows bends outward, round them.
 * @param {number} from @param {number} to @param {string} colour @param {number} weight */
function edge(from, to, colour, weight) {
  const [a, b] = [places[from], places[to]];
  const span = Math.abs(states[from].depth - states[to].depth);
  const bend = span > 1 ? (a.x + b.x < width ? -1 : 1) * Math.min(nodeWidth + 4 * span, width / 3) : 0;
  const middle = `${(a.x + b.x) / 2 + bend} ${(a.y + b.y) / 2 + (span === 0 ? ROW * 0.8 : 0)}`;
  return `<path d="M${a.x} ${a.y} Q${middle} ${b.x} ${b.y}" fill="none" stroke="${colour}"
    stroke-width="${weight}"/>`;
}

// Moves that lead far back would hide the rest, so they appear only when a search takes them.
const background = states.flatMap((state, from) => state.next
  .filter((to) => states[to].depth >= state.depth)
  .map((to) => edge(from, to, "#d5dae0", 1))).join("");

/** @param {number[]} amounts */
function jugs(amounts) {
  const scale = 60 / Math.max(1, ...sizes);
  return amounts.map((amount, jug) => {
    const x = width - JUG * (amounts.length - jug) - 4;
    const box = (/** @type {number} */ level, /** @type {string} */ style) =>
      `<rect x="${x}" y="${72 - level * scale}" width="${JUG - 6}" height="${level * scale}" ${style}/>`;
    return box(amount, 'fill="#56b4e9"') + box(sizes[jug], `fill="none" stroke="${INK}" stroke-width="2"`)
      + text(x + JUG / 2 - 3, 89, String(amount), 'text-anchor="middle" font-size="14"');
  }).join("");
}

/** What a search knows as it takes its next state. Deepening starts afresh at each root.
 * @param {Search} search @param {number} step */
function replay(search, step) {
  const looks = states.map(() => "unseen");
  /** @type {Map<number, number>} */
  const parents = new Map();
  search.steps.slice(0, step + 1).forEach(({ state, parent }, index) => {
    if (parent === null) {
      looks.fill("unseen");
      parents.clear();
    } else {
      parents.set(state, parent);
    }
    looks[state] = index === step ? "current" : "expanded";
    for (const next of index === step ? [] : states[state].next) {
      if (looks[next] === "unseen") looks[next] = "frontier";
    }
  });
  return { looks, parents };
}

/** @param {Search} search @param {number} step */
function panel(search, step) {
  const { looks, parents } = replay(search, step);
  const now = search.steps[step];
  const plan = now ? [] : search.plan;
  for (const state of plan) looks[state] = "plan";
  const ending = plan.length ? `cost ${search.cost}${search.optimal ? ", optimal" : ""}` : "no solution";
  const lines = now
    ? [`expanded ${step}, frontier ${now.frontier}`, `g = ${now.g}, h = ${now.h}`]
    : [`expanded ${search.steps.length}`, ending];
  return `<rect width="${width}" height="${height}" rx="8" fill="white" stroke="#c5ccd3"/>`
    + text(10, 30, search.name, 'font-size="24" font-weight="bold"')
    + lines.map((line, index) => text(10, 56 + 22 * index, line, 'font-size="15"')).join("")
    + jugs(states[now ? now.state : plan[plan.length - 1] || 0].amounts)
    + background
    + [...parents].map(([state, parent]) => edge(parent, state, LOOKS.expanded.line, 2)).join("")
    + plan.slice(1).map((state, index) => edge(plan[index], state, LOOKS.plan.line, 5)).join("")
    + states.map((_, index) => node(places[index], nodeWidth, labels[index], looks[index])).join("");
}

/** @param {number} wide @param {number} high @param {string} title @param {string} body */
function svg(wide, high, title, body) {
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${wide} ${high}" role="img"
    aria-label="${title}" font-family="sans-serif" fill="${INK}">${body}</svg>`;
}

const legend = Object.keys(LOOKS)
  .map((name, index) => node({ x: 48 + 94 * index, y: 18 }, 84, name, name)).join("")
  + text(480, 23, "\u2605 goal", 'font-size="15"');
const LEGEND_WIDTH = 540;

let position = 0;
let timer = 0;

/** @param {number} step */
function show(step) {
  position = Math.max(0, Math.min(lastStep, step));
  byId("slider").value = String(position);
  byId("position").value = `step ${position} of ${lastStep}`;
  byId("panels").innerHTML = searches
    .map((search) => svg(width, height, search.name, panel(search, position))).join("");
  if (position === lastStep) play(false);
}

/** @param {boolean} isOn */
function play(isOn) {
  window.clearInterval(timer);
  if (isOn && position === lastStep) show(0);
  timer = isOn ? window.setInterval(() => show(position + 1), MILLISECONDS_A_STEP) : 0;
  byId("play").textContent = isOn ? "Pause" : "Play";
}

/** @param {number} step */
function jump(step) {
  play(false);
  show(step);
}

function save() {
  const panels = searches.map((search, index) =>
    `<g transform="translate(${index * (width + 10)} 40)">${panel(search, position)}</g>`);
  const wide = Math.max(LEGEND_WIDTH, searches.length * (width + 10));
  const picture = svg(wide, height + 42, document.title, legend + panels.join(""));
  const link = document.createElement("a");
  link.href = `data:image/svg+xml,${encodeURIComponent(picture)}`;
  link.download = `step-${position}.svg`;
  link.click();
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: () => jump(position - 1),
  ArrowRight: () => jump(position + 1),
  Home: () => jump(0),
  End: () => jump(lastStep),
  " ": () => play(timer === 0),
};

document.addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  if (!KEYS[event.key] || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key]();
});
byId("back").onclick = KEYS.ArrowLeft;
byId("forward").onclick = KEYS.ArrowRight;
byId("play").onclick = KEYS[" "];
byId("save").onclick = save;
byId("slider").max = String(lastStep);
byId("slider").oninput = () => jump(Number(byId("slider").value));
byId("panels").style.setProperty("--panel", `${width}px`);
byId("legend").innerHTML = svg(LEGEND_WIDTH, 36, "Legend", legend);
byId("legend").style.maxWidth = `${LEGEND_WIDTH * 1.2}px`;
// A link may name its step, as in search.html#12.
show(parseInt(window.location.hash.slice(1), 10) || 0);
