// Follows the server's state, and keeps drawing the last shader that worked.

import { byID, element, list } from "./dom.js";
import { Uniforms } from "./uniforms.js";
import * as webgl from "./webgl.js";
import * as webgpu from "./webgpu.js";

// In order of preference.
const apis = [
  { id: "webgpu", name: "WebGPU", target: "wgsl", open: webgpu.open },
  { id: "webgl", name: "WebGL 2", target: "essl300", open: webgl.open },
];

// The address holds the user's choices: shader, api, target, srgb, and v.Field for each variant.
const choices = new URLSearchParams(location.search);
const stage = byID("stage");
const clock = { time: 0, delta: 0, frame: 0, paused: false };
const mouse = { x: 0.5, y: 0.5, down: false }; // as fractions of the picture

let state;    // what the server said last
let builds;   // promises of what it has compiled since, by shader, target and variant
let shown;    // { api, program, plan, uniforms, variants }
let updates = 0;
let isStale = true; // the picture needs drawing even if the clock is paused

function choose(name, value) {
  choices.set(name, value);
  history.replaceState(null, "", "?" + choices);
}

function setStatus(status, error = "") {
  byID("status").textContent = document.body.dataset.state = status;
  Object.assign(byID("error"), { textContent: error, hidden: !error });
}

const fail = message => setStatus("error", message);

function build(id, target) {
  const query = String(new URLSearchParams([["id", id], ["target", target], ...[...choices].filter(([name]) => name.startsWith("v."))]));
  if (!builds.has(query)) {
    builds.set(query, fetch("shader?" + query).then(async r => r.ok ? r.json() : { error: await r.text() }, e => ({ error: e.message })));
  }
  return builds.get(query);
}

// openAPI returns the chosen API if the browser has it, and else the first that it has.
async function openAPI() {
  for (const api of [...apis.filter(api => api.id === choices.get("api")), ...apis]) {
    api.canvas ??= element("canvas");
    api.renderer ??= api.open(api.canvas, message => shown && shown.api !== api || fail(message)).catch(() => null);
    if (await api.renderer) return api;
    api.option.disabled = true;
  }
  throw new Error("This browser has neither WebGPU nor WebGL 2.");
}

function chosenShader() {
  const name = choices.get("shader");
  return state.shaders.find(s => s.id === name || s.name.endsWith("." + name)) ?? state.shaders[0];
}

async function showCode() {
  const { id } = chosenShader(), mine = builds;
  const chosen = () => [choices.get("target"), shown?.api.target, ...state.targets].find(t => state.targets.includes(t));
  const target = chosen();
  byID("targets").replaceChildren(...state.targets.map(t => element("button", {
    ariaPressed: t === target, onclick() { choose("target", t); showCode(); },
  }, t)));
  const { code, error } = await build(id, target);
  if (mine === builds && id === chosenShader().id && target === chosen()) list(byID("code"), id + target, code || error.replace(/^/gm, "// "));
}

// showControls puts the variants first. Another variant may use other fields, so choosing one makes all anew.
function showControls() {
  const menus = (shown.variants ?? []).map(({ name, values, chosen }) => element("div", { className: "field" },
    element("div", { className: "row" }, name, element("select", {
      name, ariaLabel: name, onchange(e) { choose("v." + name, e.target.value); update(); },
    }, ...values.map(value => new Option(value, value, false, value === chosen))))));
  byID("controls").replaceChildren(...menus, ...shown.uniforms.controls(shown.plan));
}

// update loads the chosen shader. If that fails, the last one stays.
async function update(keepControls) {
  const turn = ++updates, shader = chosenShader();
  byID("shader").replaceChildren(...state.shaders.map(s => new Option(s.name, s.id, false, s === shader)));
  if (state.error) return fail(state.error);
  setStatus("compiling");
  document.title = shader.name + " · shadergen";
  try {
    const api = await openAPI(), { source, code, plan, variants, error } = await build(shader.id, api.target);
    if (turn !== updates) return;
    api.option.selected = true;
    if (source?.text) {
      byID("file").textContent = source.name;
      list(byID("source"), shader.id, source.text, source.first, source.last);
    }
    if (error) throw new Error(error);
    const uniforms = keepControls ? shown.uniforms : new Uniforms(shader.id);
    const program = await (await api.renderer).load(plan, code, uniforms);
    if (turn !== updates) return program.destroy();
    shown?.program.destroy();
    if (shown?.api !== api) stage.querySelector("canvas").replaceWith(api.canvas);
    shown = { api, program, plan, uniforms, variants };
    if (!keepControls) showControls();
    await draw();
    if (turn === updates) setStatus("live");
  } catch (e) {
    if (turn === updates) fail(e.message);
  }
  if (turn === updates) showCode();
}

async function draw() {
  const { api: { canvas }, program, plan, uniforms } = shown;
  const [width, height] = [stage.clientWidth, stage.clientHeight].map(n => Math.min(Math.max(Math.round(n * devicePixelRatio), 1), 4096));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const supplied = {
    time: [clock.time], deltatime: [clock.delta], frame: [clock.frame],
    resolution: [width, height, 1], mouse: [mouse.x * width, mouse.y * height, Number(mouse.down), 0],
  };
  isStale = false;
  uniforms.report(supplied);
  byID("clock").textContent = `${width}×${height}  ${clock.time.toFixed(1)} s`;
  await program.draw((plan.buffers ?? []).map(buffer => uniforms.bytes(buffer, supplied)), byID("srgb").checked);
}

// animate draws only when the picture can have changed, and never while the last frame is unfinished.
async function animate() {
  for (let last = performance.now(); ;) {
    const now = await new Promise(requestAnimationFrame);
    const moves = !clock.paused && shown?.plan.buffers?.some(b => b.fields?.some(f => ["time", "deltatime", "frame"].includes(f.role)));
    clock.delta = moves ? Math.min(Math.max(now - last, 0) / 1000, 0.25) : 0; // a hidden tab does not skip ahead
    clock.time += clock.delta;
    clock.frame += moves ? 1 : 0;
    last = now;
    if (shown && (moves || isStale)) await draw().catch(e => fail(e.message));
  }
}

function point(e) {
  const box = stage.getBoundingClientRect();
  Object.assign(mouse, { x: (e.clientX - box.left) / box.width, y: (e.clientY - box.top) / box.height, down: Boolean(e.buttons & 1) });
  isStale ||= shown?.plan.buffers?.some(b => b.fields?.some(f => f.role === "mouse"));
}

const redraw = () => { isStale = true; };

for (const type of ["pointermove", "pointerdown", "pointerup", "pointerleave"]) stage.addEventListener(type, point);
new ResizeObserver(redraw).observe(stage);
byID("api").append(...apis.map(api => api.option = new Option(api.name, api.id)));
for (const name of ["shader", "api"]) {
  byID(name).onchange = e => { choose(name, e.target.value); if (state) update(); };
}
byID("srgb").checked = choices.get("srgb") === "true";
byID("srgb").onchange = e => { choose("srgb", e.target.checked); redraw(); };
byID("pause").onclick = e => { e.target.textContent = (clock.paused = !clock.paused) ? "Play" : "Pause"; };
byID("restart").onclick = () => { clock.time = clock.frame = 0; redraw(); };
byID("reset").onclick = () => {
  if (!shown) return;
  shown.uniforms.reset();
  showControls();
  redraw();
  update();
};
byID("controls").oninput = redraw;
byID("controls").onchange = e => { if (e.target.closest(".spec") && document.body.dataset.state === "live") update(true); };

const events = new EventSource("events");
events.onmessage = e => {
  state = JSON.parse(e.data);
  builds = new Map();
  update();
};
events.onerror = () => setStatus("disconnected", "shadergen preview is not running. This page goes on when it is back at the same port.");
animate();
