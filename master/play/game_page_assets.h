// The style sheet and the script of a game's page.
#pragma once

namespace sprouts {

// The page fills the window and only the list scrolls, so the picture is always in sight.
inline constexpr const char* kGameStyle = R"(
* { box-sizing: border-box; }
body { display: flex; flex-direction: column; height: 100vh; height: 100dvh; min-height: 420px;
  margin: 0 auto; padding: 8px 16px; max-width: 1400px; background: #f5f6f8; color: #1c2430;
  font: 14px/1.4 system-ui, sans-serif; }
h1 { margin: 0; font-size: 22px; max-height: 2.8em; overflow-y: auto; flex: none; }
p { margin: 4px 0; color: #5a6575; }
h1, p { overflow-wrap: anywhere; }
main { display: flex; flex: 1; gap: 8px; min-height: 0; }
section { min-width: 0; min-height: 0; padding: 8px; background: #fff; border: 1px solid #e0e4ea;
  border-radius: 8px; }
#board { display: flex; flex: 2 1 0; flex-direction: column; }
#pictures { flex: 1; min-height: 0; touch-action: none; cursor: grab; user-select: none; }
#pictures div, #pictures svg { width: 100%; height: 100%; }
#pictures svg { display: block; }
#moves { flex: 1 1 0; overflow-y: auto; position: relative; }
nav { display: flex; flex-wrap: wrap; gap: 4px; margin-bottom: 4px; }
nav input { flex: 1; min-width: 60px; }
button { padding: 4px 10px; font: inherit; }
button[aria-pressed=true] { background: #fdebc8; }
#verdict { color: inherit; font-weight: 600; }
#words { flex: none; height: 4.8em; overflow-y: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th { color: #5a6575; font-size: 12px; font-weight: 500; text-align: left; }
td, th { padding: 3px 8px; border-bottom: 1px solid #e0e4ea; vertical-align: top; }
td:last-child { white-space: nowrap; }
small { display: block; color: #5a6575; }
td i { display: block; overflow-wrap: anywhere; }
tbody tr { cursor: pointer; }
tr[aria-current=true] { background: #fdebc8; }
.mistake small, .mistake td:last-child { color: #c4122f; font-weight: 600; }
.later { display: none; }
@media (max-width: 760px) and (orientation: portrait) {
  body { padding: 4px; }
  h1 { font-size: 16px; }
  #facts { display: none; }
  main { flex-direction: column; }
  #board { flex: 3 1 0; }
  button { padding: 4px 6px; } }
@media print { body, #words { height: auto; } main { display: block; } nav { display: none; } }
)";

inline constexpr const char* kGameScript = R"(
const byId = (id) => document.getElementById(id);
const rows = [...document.querySelectorAll("#moves tbody tr")];
const slider = byId("step");
const pictures = byId("pictures");

// Each picture has its own view: a scale in pixels, and the point that is in the middle.
const views = new Map();
const shownPicture = () => pictures.querySelector("div:not([hidden]) svg");
const sizeOf = (svg) => ["width", "height"].map((name) => +svg.getAttribute(name));
function fittingScale(svg) {
  const [width, height] = sizeOf(svg);
  return Math.min(pictures.clientWidth / width, pictures.clientHeight / height);
}
function look(change) {
  const svg = shownPicture();
  const [width, height] = sizeOf(svg);
  // At first its numbers are legible, even if it then does not fit.
  const legible = 0.75;
  const view = views.get(svg) ?? {scale: legible, x: width / 2, y: height / 2};
  views.set(svg, view);
  view.scale = Math.max(view.scale, fittingScale(svg));
  change?.(view);
  view.scale = Math.max(Math.min(view.scale, 6), fittingScale(svg));
  const [across, down] = [pictures.clientWidth / view.scale, pictures.clientHeight / view.scale];
  const within = (middle, seen, all) =>
      seen >= all ? all / 2 : Math.max(seen / 2, Math.min(all - seen / 2, middle));
  view.x = within(view.x, across, width);
  view.y = within(view.y, down, height);
  svg.setAttribute("viewBox", [view.x - across / 2, view.y - down / 2, across, down].join(" "));
}
function zoom(factor, at) {
  const frame = pictures.getBoundingClientRect();
  look((view) => {
    const scale = Math.min(view.scale * factor, Math.max(view.scale, 6));
    const shift = at ? 1 / view.scale - 1 / scale : 0;
    view.x += shift * ((at?.clientX ?? 0) - frame.left - frame.width / 2);
    view.y += shift * ((at?.clientY ?? 0) - frame.top - frame.height / 2);
    view.scale = scale;
  });
}
function keepLastMoveInSight() {
  const spot = shownPicture().querySelector(".spot.last circle");
  look((view) => {
    if (!spot) return;
    const [x, y] = ["cx", "cy"].map((name) => +spot.getAttribute(name));
    if (Math.abs(x - view.x) * view.scale > 0.4 * pictures.clientWidth) view.x = x;
    if (Math.abs(y - view.y) * view.scale > 0.4 * pictures.clientHeight) view.y = y;
  });
}
const fingers = new Map();
const gap = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
pictures.addEventListener("pointerdown", (event) => fingers.set(event.pointerId, event));
for (const name of ["pointerup", "pointercancel"])
  addEventListener(name, (event) => fingers.delete(event.pointerId));
addEventListener("pointermove", (event) => {
  const before = fingers.get(event.pointerId);
  if (!before) return;
  const other = [...fingers.values()].find((finger) => finger !== before);
  fingers.set(event.pointerId, event);
  if (other) return zoom(gap(event, other) / Math.max(gap(before, other), 1), other);
  look((view) => {
    view.x -= (event.clientX - before.clientX) / view.scale;
    view.y -= (event.clientY - before.clientY) / view.scale;
  });
});
pictures.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2, event);
}, {passive: false});
for (const button of document.querySelectorAll("[data-zoom]"))
  button.addEventListener("click", () => zoom(+button.dataset.zoom));
addEventListener("resize", () => look());

const mistakes = rows.flatMap((row, index) => row.classList.contains("mistake") ? [index] : []);
function show(wanted, {better = false, scrolls = true} = {}) {
  const step = Math.max(0, Math.min(rows.length - 1, wanted));
  slider.value = step;
  for (const part of document.querySelectorAll("#played [data-made]")) {
    const {made, died} = part.dataset;
    part.classList.toggle("later", +made > step);
    part.classList.toggle("last", step > 0 && +made === step);
    if (died) part.classList.toggle("live", +died > step);
  }
  const other = byId("better-" + step);
  for (const picture of pictures.children) picture.hidden = picture !== (better ? other : byId("played"));
  byId("better").disabled = !other;
  byId("better").setAttribute("aria-pressed", better);
  byId("mistake").disabled = mistakes.length === 0;
  byId("mistake").textContent =
      step >= mistakes[0] && step < mistakes.at(-1) ? "Next mistake" : "First mistake";
  rows.forEach((row, index) => row.setAttribute("aria-current", index === step));
  const words = (better ? other : rows[step]).dataset;
  byId("verdict").textContent = words.verdict;
  byId("position").textContent = words.position;
  keepLastMoveInSight();
  // A list that moved under the pointer would give the next click to another move.
  if (scrolls) rows[step].scrollIntoView({block: "nearest"});
  return step;
}
function go(wanted, how) {
  const step = show(wanted, how);
  try {
    history.replaceState(null, "", "#" + step);
  } catch {}  // Browsers limit how often the address may change.
}
const jump = (steps) => go(+slider.value + +steps);
rows.forEach((row, index) => row.addEventListener("click", () => go(index, {scrolls: false})));
slider.addEventListener("input", () => jump(0));
for (const button of document.querySelectorAll("nav button[value]"))
  button.addEventListener("click", () => jump(button.value));
byId("mistake").addEventListener("click",
    () => go(mistakes.find((step) => step > +slider.value) ?? mistakes[0]));
byId("better").addEventListener("click",
    () => show(+slider.value, {better: byId("better").getAttribute("aria-pressed") !== "true"}));
addEventListener("keydown", (event) => {
  const steps = {ArrowLeft: -1, ArrowRight: 1, Home: -rows.length, End: rows.length}[event.key];
  if (!steps || event.altKey || event.metaKey) return;
  event.preventDefault();
  jump(steps);
});
const follow = () => show(/^#\d+$/.test(location.hash) ? +location.hash.slice(1) : rows.length);
addEventListener("hashchange", follow);
follow();
)";

}  // namespace sprouts
