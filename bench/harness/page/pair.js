// Compares the two strategies that the reader chooses, on the puzzles that both ran on.
"use strict";

/**
 * @typedef {"time" | "expanded" | "memory" | "cost"} MeasureName
 * @typedef {{strategy: string, failure: string} & Record<MeasureName | "planCost", number | null>} Result
 * @typedef {{job: string, name: string, flags: string, answer: string, results: Result[],
 *   unsupported: string[]}} Puzzle
 * @typedef {{title: string, tie: number, least: number, write: (value: number) => string}} Measure
 *   Values within the factor `tie` of each other are a tie. The axes begin at `least`.
 * @typedef {{puzzle: Puzzle, values: number[], texts: string[], costs: (number | null)[], ratio: number,
 *   winner: number}} Match Giving up has the value Infinity. `winner` is 0 or 1, or -1 for a tie.
 */

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLSelectElement} */ (document.getElementById(id));
}

/** @type {{puzzles: Puzzle[], colours: [string, string][]}} */
const data = JSON.parse(byId("data").textContent || "");
const colours = new Map(data.colours);
const CHOICES = ["job", "first", "second", "measure"];
const GREY = "#8b949e";
const MOST_NAMED_POINTS = 8;
// How many pixels from a dot a finger may land.
const REACH = 24;

/** @param {number} value @param {[number, string][]} units The largest first. */
function inUnits(value, units) {
  const [size, unit] = units.find(([least]) => value >= least * 0.9995) || units[units.length - 1];
  return `${Number((value / size).toPrecision(3))}${unit}`;
}

/** @param {number} value */
function count(value) {
  return value < 1e4 ? String(value) : inUnits(value, [[1e9, "G"], [1e6, "M"], [1e3, "k"]]);
}

/** @type {Record<MeasureName, Measure>} */
const MEASURES = {
  time: { title: "time", tie: 1.1, least: 1e-9,
    write: (value) => inUnits(value, [[1, " s"], [1e-3, " ms"], [1e-6, " \u00b5s"]]) },
  expanded: { title: "states expanded", tie: 1, least: 1, write: count },
  memory: { title: "memory", tie: 1, least: 2 ** -20,
    write: (value) => `${value.toLocaleString("en", { maximumSignificantDigits: 3 })} MiB` },
  cost: { title: "plan cost / bound", tie: 1, least: 1,
    write: (value) => String(Number(value.toPrecision(4))) },
};

/** @param {string[]} names */
function distinct(names) {
  return [...new Set(names)];
}

/** Names are users' text.
 * @param {string} text */
function escaped(text) {
  return text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

/** @param {string} job @param {string[]} names @param {MeasureName} measureName */
function findMatches(job, names, measureName) {
  const measure = MEASURES[measureName];
  /** @type {Match[]} */
  const matches = [];
  let shared = 0;
  let unanswered = 0;
  for (const puzzle of data.puzzles.filter((other) => other.job === job)) {
    const results = names.flatMap((name) => puzzle.results.filter((one) => one.strategy === name));
    if (results.length < 2) continue;
    ++shared;
    const values = results.map((result) => (result.failure ? Infinity : result[measureName] ?? NaN));
    if (results.every((result) => result.failure)) {
      ++unanswered;
    } else if (!values.some(Number.isNaN)) {
      const [low, high] = [Math.min(...values), Math.max(...values)];
      const ratio = low === high ? 1 : high / Math.max(low, measure.least);
      const texts = results.map((result, side) => result.failure || measure.write(values[side]));
      const winner = high > low * measure.tie ? values.indexOf(low) : -1;
      matches.push({ puzzle, values, texts, costs: results.map(({ planCost }) => planCost), ratio, winner });
    }
  }
  matches.sort((a, b) => (a.ratio === b.ratio ? 0 : b.ratio - a.ratio));
  return { matches, shared, unanswered };
}

/** Round values for a logarithmic axis.
 * @param {number} low @param {number} high */
function ticksBetween(low, high) {
  const decades = Math.log10(high / low);
  const steps = decades > 2 ? [1] : decades > 0.6 ? [1, 2, 5] : [1, 1.1, 1.25, 1.5, 2, 3, 4, 6, 8];
  const ticks = [];
  for (let power = Math.floor(Math.log10(low)); 10 ** power <= high; power += Math.ceil(decades / 5))
    ticks.push(...steps.map((step) => Number((step * 10 ** power).toPrecision(3))));
  return ticks.filter((tick) => tick >= low && tick <= high);
}

/** @param {Match[]} matches @param {string[]} names @param {Measure} measure */
function scatter(matches, names, measure) {
  if (!matches.length) return "";
  const size = Math.max(260, byId("plot").clientWidth);
  const [left, bottom, span] = [72, size - 72, size - 112];
  const finite = matches.flatMap((match) => match.values).filter(Number.isFinite)
    .map((value) => Math.max(value, measure.least));
  const low = finite.reduce((a, b) => Math.min(a, b)) / 1.05;
  const high = finite.reduce((a, b) => Math.max(a, b)) * 1.05;
  const offset = (/** @type {number} */ value) => (value === Infinity ? span + 22
    : 6 + (span - 18) * Math.log(Math.max(value, measure.least) / low) / Math.log(high / low));
  const [right, top] = [left + offset(Infinity), bottom - offset(Infinity)];
  const axes = [...ticksBetween(low, high), Infinity].map((tick) => {
    const [x, y] = [left + offset(tick), bottom - offset(tick)];
    const label = tick === Infinity ? "gave up" : measure.write(tick);
    const style = tick === Infinity ? `stroke="${GREY}" stroke-dasharray="2 3"` : 'stroke="#e8ebee"';
    return `<path d="M${x} ${bottom}V${top}M${left} ${y}H${right}" ${style}/>
      <text transform="translate(${x + 6} ${bottom + 12}) rotate(-35)" text-anchor="end">${label}</text>
      <text x="${left - 5}" y="${y + 4}" text-anchor="end">${label}</text>`;
  });
  const titles = names.map((name) => `${escaped(name)}: ${measure.title}`);
  const places = matches.map(({ values }) => [left + offset(values[0]), bottom - offset(values[1])]);
  const points = matches.map((match, index) =>
    `<circle data-match="${index}" cx="${places[index][0]}" cy="${places[index][1]}" r="4.5"
      fill="${colours.get(names[match.winner]) || GREY}" fill-opacity=".7" stroke-width="10"
      aria-label="${escaped(match.puzzle.name)}"/>`);
  return `<svg width="${size}" height="${size}" role="img" aria-label="${titles.join(" against ")}">
    ${axes.join("")}
    <path d="M${left} ${top}V${bottom}H${right}M${left} ${bottom}L${right} ${top}" fill="none"
      stroke="${GREY}"/>
    <g font-weight="bold" text-anchor="middle">
      <text x="${(left + right) / 2}" y="${size - 14}">${titles[0]}</text>
      <text transform="translate(11 ${(top + bottom) / 2}) rotate(-90)">${titles[1]}</text></g>
    <g fill="#57606a" font-style="italic">
      <text x="${left + 6}" y="${top + 24}">${escaped(names[0])} is better</text>
      <text x="${right - 10}" y="${bottom - 8}" text-anchor="end">${escaped(names[1])} is better</text></g>
    ${points.join("")}${pointNames(matches, places, size)}</svg>`;
}

/** Names the clearest wins that have room. Every point is named when the reader points at it.
 * @param {Match[]} matches @param {number[][]} places @param {number} size */
function pointNames(matches, places, size) {
  /** @type {number[][]} */
  const named = [];
  return matches.map(({ puzzle, winner }, index) => {
    const width = 7 * puzzle.name.length;
    const y = places[index][1];
    const x = winner === 0 ? places[index][0] - 8 - width : places[index][0] + 8;
    const covers = (/** @type {number[]} */ [otherX, otherY, otherWidth = 0]) =>
      Math.abs(otherY - y) < (otherWidth ? 14 : 10) && otherX < x + width + 3
      && otherX + otherWidth > x - 3;
    if (named.length === MOST_NAMED_POINTS || x < 72 || x + width > size - 20 || y < 56
      || named.some(covers) || places.some(covers)) return "";
    named.push([x, y, width]);
    return `<text x="${winner === 0 ? x + width : x}" y="${y + 4}" pointer-events="none"
      text-anchor="${winner === 0 ? "end" : "start"}">${escaped(puzzle.name)}</text>`;
  }).join("");
}

/** One side's measure, and the cost of its own plan if it has one.
 * @param {Match} match @param {number} side */
function outcome({ texts, costs }, side) {
  const cost = costs[side];
  return cost === null ? [texts[side]] : [texts[side], `cost ${cost.toLocaleString("en")}`];
}

/** @param {string} title @param {Match[]} matches @param {string[]} names @param {number} winner */
function list(title, matches, names, winner) {
  const rows = matches.flatMap((match, index) => {
    if (match.winner !== winner) return [];
    const ratio = Number.isFinite(match.ratio) ? `${Number(match.ratio.toPrecision(3))}\u00d7` : "";
    const sides = names.map((_, side) => outcome(match, side))
      .map(([text, cost = ""]) => `${escaped(text)}<small>${cost}</small>`);
    const cells = [...sides, ratio, escaped(match.puzzle.flags)].join("<td>");
    return [`<tr data-match="${index}"><th><span>${escaped(match.puzzle.name)}</span><td>${cells}`];
  });
  const header = ["puzzle", ...names, "ratio", ""].map(escaped).join("<th>");
  return `<section><h3>${escaped(title)}: ${rows.length}</h3>${rows.length
    ? `<div class="scroll"><table><tr><th>${header}${rows.join("")}</table></div>` : ""}</section>`;
}

/** How many puzzles one side wins, and how many of those wins are not like for like.
 * @param {Match[]} matches @param {string[]} names @param {number} side */
function describeWins(matches, names, side) {
  const wins = matches.filter(({ winner }) => winner === side);
  const unopposed = wins.filter(({ values }) => values[1 - side] === Infinity).length;
  const costlier = wins.filter(({ costs }) => (costs[side] ?? 0) > (costs[1 - side] ?? Infinity)).length;
  const notes = [unopposed ? `${unopposed} because ${names[1 - side]} gave up` : "",
    costlier ? `${costlier} with a costlier plan` : ""].filter(Boolean);
  return `${names[side]} wins ${wins.length}${notes.length ? ` (${notes.join(", ")})` : ""}`;
}

/** The matches whose dots are nearest to the pointer, nearest first. Dots may lie on one another, so
 * neither the topmost nor the nearest alone would do.
 * @param {MouseEvent} event */
function matchesAt({ clientX, clientY }) {
  const dots = Array.from(document.querySelectorAll("circle"), (dot, index) => {
    const { x, y, width, height } = dot.getBoundingClientRect();
    return { index, distance: Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY) };
  }).filter(({ distance }) => distance <= REACH).sort((a, b) => a.distance - b.distance);
  return dots.filter(({ distance }) => distance < dots[0].distance + 1).map(({ index }) => index);
}

/** Describes the first of these matches, and names the others.
 * @param {number[]} indexes @param {Match[]} matches @param {string[]} names */
function pointAt(indexes, matches, names) {
  if (!indexes.length) return;
  const [match, ...others] = indexes.map((index) => matches[index]);
  const sides = names.map((name, side) => `${name}: ${outcome(match, side).join(", ")}`);
  const lines = [`<b>${escaped(match.puzzle.name)}</b> (best answer: ${escaped(match.puzzle.answer)})`,
    ...sides.map(escaped), `<code>${escaped(match.puzzle.flags)}</code>`];
  if (others.length) lines.push(`Also here: ${escaped(others.map(({ puzzle }) => puzzle.name).join(", "))}`);
  byId("chosen").innerHTML = lines.join(" <br>");
  document.querySelectorAll("circle").forEach((dot, index) =>
    dot.setAttribute("stroke", index === indexes[0] ? "#e69f0099" : "none"));
}

function show() {
  const [job, first, second, chosen] = CHOICES.map((id) => byId(id).value);
  const measureName = /** @type {MeasureName} */ (chosen);
  const [names, measure] = [[first, second], MEASURES[measureName]];
  const { matches, shared, unanswered } = findMatches(job, names, measureName);
  const ties = matches.filter(({ winner }) => winner < 0).length;
  const unknown = shared - unanswered - matches.length;
  const leftOut = distinct(names).map((name) => {
    const { length } = data.puzzles.filter((puzzle) => puzzle.job === job && puzzle.unsupported.includes(name));
    return length ? ` ${name} does not apply to ${length} more.` : "";
  });
  byId("verdict").textContent = `Both ran on ${shared} ${shared === 1 ? "puzzle" : "puzzles"}. `
    + `By ${measure.title}, ${describeWins(matches, names, 0)}, ${describeWins(matches, names, 1)}, `
    + `and they tie on ${ties}${measure.tie > 1 ? ", within 10%" : ""}.`
    + (unanswered ? ` Both gave up on ${unanswered}.` : "")
    + (unknown ? ` The measure is not known for ${unknown}.` : "") + leftOut.join("");
  byId("scatter").innerHTML = scatter(matches, names, measure);
  byId("lists").innerHTML = list(`${first} beats ${second}`, matches, names, 0)
    + list(`${first} loses to ${second}`, matches, names, 1) + list("Ties", matches, names, -1);
  byId("chosen").textContent = matches.length ? "Point at a dot, or tap it, to see its puzzle." : "";
  byId("scatter").onpointermove = byId("scatter").onpointerdown = (event) =>
    pointAt(matchesAt(event), matches, names);
  byId("lists").onpointerover = (event) => {
    const row = /** @type {Element} */ (event.target).closest("[data-match]");
    if (row) pointAt([Number(row.getAttribute("data-match"))], matches, names);
  };
}

/** Fills a menu, and selects the first of `wanted` that it has.
 * @param {string} id @param {string[][]} options Each a value, and a text if that differs.
 * @param {(string | null)[]} wanted */
function offer(id, options, wanted) {
  byId(id).innerHTML = "";
  for (const [value, text = value] of options) byId(id).add(new Option(text, value));
  byId(id).value = wanted.find((name) => options.some(([value]) => value === name)) ?? options[0][0];
}

/** @param {URLSearchParams} asked */
function choose(asked) {
  offer("job", distinct(data.puzzles.map(({ job }) => job)).map((job) => [job]), [asked.get("job")]);
  const puzzles = data.puzzles.filter(({ job }) => job === byId("job").value);
  const names = distinct(puzzles.flatMap(({ results }) => results.map(({ strategy }) => strategy)));
  const strategies = names.map((name) => [name]);
  offer("first", strategies, [asked.get("first"), "astar", "auto"]);
  const others = ["bfs", ...names].filter((name) => name !== byId("first").value);
  offer("second", strategies, [asked.get("second"), ...others]);
  for (const name of distinct(puzzles.flatMap(({ unsupported }) => unsupported))) {
    for (const id of names.includes(name) ? [] : ["first", "second"])
      byId(id).add(Object.assign(new Option(`${name} (does not apply)`), { disabled: true }));
  }
  offer("measure", Object.entries(MEASURES).map(([name, { title }]) => [name, title])
    .filter(([name]) => name !== "cost" || byId("job").value === "solve"), [asked.get("measure")]);
  for (const { link, section } of links) link.hash = `${chosenAddress()}&section=${section}`;
  show();
}

// The address keeps the choices, so that a comparison can be linked to. A link within the page
// must keep them too, so it names its section as one more field.
const chosenAddress = () => new URLSearchParams(CHOICES.map((id) => [id, byId(id).value]));
const links = Array.from(document.links, (link) => ({ link, section: link.hash.slice(1) }));

function followAddress() {
  const asked = new URLSearchParams(window.location.hash.slice(1));
  choose(asked);
  document.getElementById(asked.get("section") || "")?.scrollIntoView();
}

byId("choices").onchange = () => {
  choose(chosenAddress());
  window.history.pushState(null, "", `#${chosenAddress()}`);
};
// A link to the present address changes nothing, and must still scroll.
for (const { link } of links) link.onclick = () => { if (link.hash === window.location.hash) followAddress(); };
window.onhashchange = followAddress;
followAddress();
// A phone's address bar changes the height at every scroll, which must not reset the lists.
let shownWidth = window.innerWidth;
window.onresize = () => {
  if (shownWidth !== window.innerWidth) show();
  shownWidth = window.innerWidth;
};
