// Plays recorded searches side by side. Step n shows each search after its n-th expansion, and the
// step after its last shows its result. The picture and the counters both come from `replay`.
/* global LOOKS, ROW_HEIGHT, layOut, drawGraph, drawNode, drawText, wrapInSvg */
"use strict";

/**
 * @typedef {{state: number, parent: number | null, g: number, h: number, added: number[],
 *   removed: number[], limit: number | null, restart: boolean}} Step
 * @typedef {{name: string, hasHeuristic: boolean, steps: Step[], plan: number[], moves: string[],
 *   result: string, reason: string}} Search
 */

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** @type {{rules: string, sizes: number[], vessels: boolean[], states: State[], searches: Search[]}} */
const { rules, sizes, vessels, states, searches } = JSON.parse(byId("data").textContent || "");

const MILLISECONDS_A_STEP = 500;
const JUGS_HEIGHT = 80;
const lastStep = 1 + Math.max(...searches.map((search) => search.steps.length));

/** What a search knows at a step.
 * @param {Search} search @param {number} position */
function replay(search, position) {
  const looks = states.map(() => "unseen");
  /** @type {Map<number, number>} */
  const parents = new Map();
  const frontier = new Set(search.steps.slice(0, 1).map((step) => step.state));
  const taken = search.steps.slice(0, position);
  let iteration = 1;
  for (const step of taken) {
    for (const state of step.removed) {
      frontier.delete(state);
      if (looks[state] === "unseen") looks[state] = "dropped";
    }
    if (step.restart) {
      ++iteration;
      looks.fill("unseen");
      parents.clear();
    }
    frontier.delete(step.state);
    looks[step.state] = "expanded";
    if (step.parent !== null) parents.set(step.state, step.parent);
    for (const state of step.added) {
      frontier.add(state);
      if (looks[state] !== "expanded") parents.set(state, step.state);
    }
  }
  const hasEnded = position > search.steps.length;
  const now = hasEnded ? undefined : taken[position - 1];
  const plan = hasEnded ? search.plan : [];
  // No expansion follows the last, so the trace cannot tell what left the frontier after it.
  const isExhausted = hasEnded && !plan.length;
  for (const state of frontier) {
    if (!isExhausted) looks[state] = "frontier";
    else if (looks[state] === "unseen") looks[state] = "dropped";
  }
  if (now) looks[now.state] = "current";
  for (const state of plan) looks[state] = "plan";

  const waitsAgain = now !== undefined && frontier.has(now.state);
  const waiting = looks.filter((look) => look === "frontier").length + Number(waitsAgain);
  const lines = [`expanded ${taken.length}, frontier ${waiting}`];
  if (now)
    lines.push(`g = ${now.g}${search.hasHeuristic ? `, h = ${now.h}` : ""}${waitsAgain ? "; also waiting" : ""}`);
  if (now && now.limit !== null)
    lines.push(`iteration ${iteration}: ${search.hasHeuristic ? "g + h" : "depth"} limit ${now.limit}`);
  if (hasEnded) lines.push(search.result);
  const focus = now ? now.state : plan[plan.length - 1] || 0;
  return { looks, parents, plan, waitsAgain, lines, hasEnded, focus };
}

/** A vessel's walls are dashed, since it has no top.
 * @param {number[]} amounts */
function drawJugs(amounts) {
  const largest = Math.max(1, ...sizes);
  // Longer amounts would overprint. The graph shows them in any case.
  const hasLabels = largest < 1000;
  const pitch = hasLabels && largest >= 100 ? 28 : 22;
  const body = amounts.map((amount, jug) => {
    const [x, wall, water] = [2 + pitch * jug, 48 * sizes[jug] / largest, 48 * amount / largest];
    const label = (/** @type {number} */ y, /** @type {string} */ words) =>
      drawText(x + 8, y, words, 'text-anchor="middle" font-size="12"');
    return `<rect x="${x}" y="${62 - water}" width="16" height="${water}" fill="#56b4e9"/>
      <path d="M${x} ${62 - wall}V62h16V${62 - wall}" fill="none" stroke="#1b1f24" stroke-width="1.5"
        stroke-dasharray="${vessels[jug] ? "3 2" : "none"}"/>`
      + label(76, String.fromCharCode(65 + jug)) + (hasLabels ? label(59 - wall, String(amount)) : "");
  });
  return wrapInSvg(pitch * amounts.length, JUGS_HEIGHT, `Jugs holding ${amounts.join(", ")}`, body.join(""));
}

/** @param {string} tag @param {string} words */
function element(tag, words) {
  return Object.assign(document.createElement(tag), { textContent: words });
}

const panels = searches.map((search) => {
  const section = byId("panels").appendChild(document.createElement("section"));
  section.innerHTML = '<div class="status"><div></div><span></span></div><div class="graph"></div>'
    + '<div class="ending"></div>';
  const [counters, jugs, graph, ending] = [".status > div", "span", ".graph", ".ending"]
    .map((selector) => /** @type {HTMLElement} */ (section.querySelector(selector)));
  if (search.reason) ending.append(element("p", search.reason));
  if (search.moves.length)
    ending.appendChild(element("ol", "")).append(...search.moves.map((move) => element("li", move)));
  return { search, counters, jugs, graph, ending };
});

let layout = layOut(states, panels[0].graph.clientWidth);
let position = 0;
let playTimer = 0;
let addressTimer = 0;

/** Scrolls only if the state is near the edge of the view or beyond it.
 * @param {HTMLElement} view @param {Place} place */
function follow(view, { x, y }) {
  const margin = Math.min(70, view.clientHeight / 3);
  if (y < view.scrollTop + margin || y > view.scrollTop + view.clientHeight - margin)
    view.scrollTop = y - view.clientHeight / 2;
  view.scrollLeft = x - view.clientWidth / 2;
}

/** How far the page must scroll to bring a panel's current state back into view: 0 if it is there,
 * and NaN if there is none.
 * @param {{counters: HTMLElement, graph: HTMLElement}} panel */
function distanceToCurrent({ counters, graph }) {
  const box = graph.querySelector(".current")?.getBoundingClientRect();
  if (!box) return NaN;
  const top = byId("controls").offsetHeight + counters.offsetHeight;
  return box.top >= top && box.bottom <= window.innerHeight ? 0 : box.top - (top + window.innerHeight) / 2;
}

/** A solved search is shown whole, but without the long tail of rows that it never saw. That keeps
 * the plan's words near the plan.
 * @param {Scene} scene */
function heightOf({ looks, plan }) {
  if (!plan.length) return layout.height;
  const lastRow = Math.max(...layout.places.map(({ row }, state) => (looks[state] === "unseen" ? 0 : row)));
  const height = (lastRow + 2) * ROW_HEIGHT;
  return height + 4 * ROW_HEIGHT < layout.height ? height : layout.height;
}

/** @param {number} step */
function show(step) {
  position = Math.max(0, Math.min(lastStep, step));
  byId("slider").value = String(position);
  byId("position").value = `step ${position} of ${lastStep}`;
  // Where graphs do not scroll, the page follows a search, but only one that the reader is watching.
  const watched = panels.find((panel) => distanceToCurrent(panel) === 0);
  const focuses = panels.map(({ search, counters, jugs, graph, ending }) => {
    const scene = replay(search, position);
    counters.textContent = "";
    counters.append(element("h2", search.name), ...scene.lines.map((line) => element("p", line)));
    jugs.innerHTML = drawJugs(states[scene.focus].amounts);
    const height = heightOf(scene);
    graph.innerHTML = wrapInSvg(layout.width, height, search.name, drawGraph(layout, scene));
    if (height < layout.height) graph.append(element("small", "The search saw no state below these."));
    graph.classList.toggle("solved", scene.plan.length > 0);
    ending.hidden = !scene.hasEnded;
    return layout.places[scene.focus];
  });
  panels.forEach(({ graph }, index) => follow(graph, focuses[index]));
  if (watched && watched.graph.scrollHeight <= watched.graph.clientHeight)
    window.scrollBy(0, distanceToCurrent(watched) || 0);
  if (position === lastStep) play(false);
  // Browsers limit how often the address may change, and the slider would pass that.
  window.clearTimeout(addressTimer);
  addressTimer = window.setTimeout(() => window.history.replaceState(null, "", `#${position}`), 150);
}

/** @param {boolean} isOn */
function play(isOn) {
  window.clearInterval(playTimer);
  if (isOn && position === lastStep) show(0);
  playTimer = isOn ? window.setInterval(() => show(position + 1), MILLISECONDS_A_STEP) : 0;
  byId("play").textContent = isOn ? "Pause" : "Play";
}

/** @param {number} step */
function jump(step) {
  play(false);
  show(step);
}

const LEGEND_PITCH = 84;
const legend = Object.keys(LOOKS).map((name) => drawNode(LEGEND_PITCH / 2, 14, 76, name, name));

function save() {
  const [top, line] = [170 + JUGS_HEIGHT, 18];
  const wrap = (/** @type {string} */ words, /** @type {number} */ width) =>
    words.match(new RegExp(`\\S.{0,${Math.floor(width / 8)}}(?= |$)|\\S+`, "g")) || [];
  const write = (/** @type {string[]} */ lines, /** @type {number} */ y) =>
    lines.map((words, index) => drawText(8, y + line * index, words, "")).join("");
  const width = Math.max(legend.length * LEGEND_PITCH, searches.length * (layout.width + 10));
  const heading = wrap(`${document.title}, ${byId("position").value}. ${rules}`, width);
  let mostLines = 0;
  const columns = searches.map((search, index) => {
    const scene = replay(search, position);
    const moves = search.moves.map((move, number) => `${number + 1}. ${move}`);
    const ending = scene.hasEnded ? [...wrap(search.reason, layout.width), ...moves] : [];
    mostLines = Math.max(mostLines, ending.length);
    return `<g transform="translate(${index * (layout.width + 10)})">
      ${drawText(8, 80, search.name, 'font-size="20" font-weight="bold"')}${write(scene.lines, 104)}
      <g transform="translate(8 ${top - 24 - JUGS_HEIGHT})">${drawJugs(states[scene.focus].amounts)}</g>
      <g transform="translate(0 ${top - 20})">${drawGraph(layout, scene)}</g>
      ${write(ending, top + layout.height)}</g>`;
  });
  const keys = legend.map((key, index) => `<g transform="translate(${index * LEGEND_PITCH} 20)">${key}</g>`);
  const picture = wrapInSvg(width, top + layout.height + line * (mostLines + heading.length),
    document.title, `<rect width="100%" height="100%" fill="white"/>${write(heading, line)}
    <g transform="translate(0 ${line * heading.length - 10})">${[...keys, ...columns].join("")}</g>`);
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
  " ": () => play(playTimer === 0),
};

// The space bar always plays, so neither its press nor its release may click the focused button.
// Enter still does.
document.onkeydown = document.onkeyup = (event) => {
  if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (event.type === "keydown" && !(event.repeat && event.key === " ")) KEYS[event.key]();
};
byId("back").onclick = KEYS.ArrowLeft;
byId("forward").onclick = KEYS.ArrowRight;
byId("play").onclick = KEYS[" "];
byId("save").onclick = save;
byId("slider").max = String(lastStep);
byId("slider").oninput = () => jump(Number(byId("slider").value));
byId("rules").textContent = rules;
byId("legend").innerHTML = legend.map((key) => wrapInSvg(LEGEND_PITCH, 28, "Legend", key)).join("");

let fittedWidth = panels[0].graph.clientWidth;
/** The width changes with the window, and when the page gains a scroll bar. */
function fit() {
  document.body.style.setProperty("--controls-height", `${byId("controls").offsetHeight}px`);
  if (fittedWidth === panels[0].graph.clientWidth) return;
  fittedWidth = panels[0].graph.clientWidth;
  layout = layOut(states, fittedWidth);
  show(position);
}

const showAddress = () => jump(parseInt(window.location.hash.slice(1), 10) || 0);
window.onhashchange = showAddress;
showAddress();
fit();
new ResizeObserver(fit).observe(byId("panels"));
