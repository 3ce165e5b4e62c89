"use strict";

const AUTOPLAY_MILLISECONDS = 700;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const lastMove = data.scores.length - 1;
const frames = data.views.map((view) => unpack(view.frames));
let move = 0;
let timer = null;

// A frame is stored as line numbers, and slices of the frame before.
function unpack(packed) {
  let frame = [];
  return packed.map((edits) => {
    frame = edits.flatMap((edit) => (Array.isArray(edit) ? frame.slice(...edit) : edit));
    return frame;
  });
}

// Names come from the record, so they only ever go in as text.
function withText(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function seatRow(name, seat) {
  const won = move === lastMove && data.winners.includes(seat);
  const row = document.createElement("tr");
  const score = (won ? "wins with " : "") + data.scores[move][seat];
  row.append(withText("td", `Seat ${seat}`), withText("td", name), withText("td", score));
  row.firstChild.style.color = data.colours[seat];
  row.classList.toggle("winner", won);
  return row;
}

function show() {
  const view = byId("view").selectedIndex;
  const unfinished = move === lastMove && !data.winners.length;
  const caption = [...data.views[view].captions[move], ...(unfinished ? ["The record stops here."] : [])];
  byId("picture").innerHTML = frames[view][move].map((line) => data.lines[line]).join("");
  byId("caption").replaceChildren(...caption.map((line) => withText("p", line)));
  byId("seats").replaceChildren(...data.names.map(seatRow));
  byId("counter").textContent = `Move ${move} of ${lastMove}`;
  byId("slider").value = move;
}

function goTo(wanted) {
  move = Math.max(0, Math.min(lastMove, wanted));
  if (move === lastMove) pause();
  show();
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (timer !== null) return pause();
  if (move === lastMove) goTo(0);
  timer = setInterval(() => goTo(move + 1), AUTOPLAY_MILLISECONDS);
  byId("play").textContent = "Pause";
}

function jump(wanted) {
  pause();
  goTo(wanted);
}

function lookFrom(view) {
  byId("view").selectedIndex = view;
  show();
}

const buttons = {
  first: () => jump(0),
  back: () => jump(move - 1),
  play: playOrPause,
  next: () => jump(move + 1),
  last: () => jump(lastMove),
};
const keys = {
  Home: buttons.first,
  ArrowLeft: buttons.back,
  " ": buttons.play,
  ArrowRight: buttons.next,
  End: buttons.last,
  r: () => lookFrom(0),
  R: () => lookFrom(0),
};

data.names.forEach((name, seat) => {
  byId("view").append(withText("option", name ? `Seat ${seat}: ${name}` : `Seat ${seat}`));
  keys[seat] = () => lookFrom(seat + 1);
});
for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
byId("view").addEventListener("change", show);
byId("slider").max = lastMove;
byId("slider").addEventListener("input", (event) => jump(Number(event.target.value)));
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key]();
});
lookFrom(data.firstView);
