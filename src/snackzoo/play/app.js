// The front end. A host calls `mount`, passes each state to `show`, and is sent the commands.
// Pictures are the games' own SVG. All other text goes in as text, never as markup.

const AUTOPLAY_MILLISECONDS = 700;
const MISTAKES_SHOWN = 3;
const MOVES_IN_A_THOUGHT = 8;
const BUSY = {
  opening: "Setting up. A game compiles the first time, which takes some seconds…",
  rivals: "The others are thinking…",
  hint: "Working out a hint…",
};

const SKELETON = `
<nav data-part="playing" aria-label="Game">
  <button data-part="hint" title="H">Hint</button>
  <button data-part="undo" title="U">Undo</button>
  <button data-part="showRules">Rules</button>
  <button data-part="save">Save</button>
  <button data-part="showForm">New game</button>
  <button data-part="rematch">Rematch</button>
  <button data-part="review" class="main">Review</button>
</nav>
<nav data-part="looking" aria-label="Replay">
  <button data-part="leave">Leave</button>
  <button data-part="first" title="Home">First</button>
  <button data-part="back" title="Left arrow">Back</button>
  <button data-part="play" title="Space">Play</button>
  <button data-part="next" title="Right arrow">Next</button>
  <button data-part="last" title="End">Last</button>
  <input data-part="slider" type="range" min="0" value="0" aria-label="Move">
  <output data-part="counter"></output>
  <label>View <select data-part="view"></select></label>
</nav>
<div class="stage">
  <div data-part="picture"></div>
  <div data-part="closeUp" aria-hidden="true"></div>
</div>
<aside>
  <p data-part="status" role="status"></p>
  <p data-part="notice" role="alert"></p>
  <button data-part="retry" class="main">Try again</button>
  <div data-part="placing" class="row">
    <button data-part="place" class="main">Confirm</button>
    <button data-part="turn" title="T">Turn</button>
    <button data-part="cancel" title="Escape">Cancel</button>
  </div>
  <div data-part="moves" role="group" aria-label="Your moves"></div>
  <table data-part="seats" aria-label="Scores"></table>
  <div data-part="story" role="log" aria-label="What happened" tabindex="0"></div>
  <div data-part="caption" aria-live="polite"></div>
  <div data-part="thoughts"></div>
  <div data-part="chart"></div>
  <div data-part="mistakes"></div>
  <p data-part="keys" class="quiet"></p>
</aside>
<dialog data-part="rules" aria-label="Rules">
  <form method="dialog"><button>Close</button></form>
  <div data-part="rulesText"></div>
</dialog>
<dialog data-part="form" aria-label="New game">
  <h2>New game</h2>
  <div data-part="fields"></div>
  <div class="row"><button data-part="start" class="main">Start</button><button data-part="closeForm">Cancel</button></div>
  <div data-part="saved"></div>
  <p class="quiet">The game in hand is lost unless you have saved it.</p>
</dialog>`;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const paragraphs = (lines) => lines.map((line) => element("p", {}, line));
const percent = (share) => `${(100 * share).toFixed(0)}%`;
const withError = (share, error) => `${(100 * share).toFixed(1)}% ± ${(100 * error).toFixed(1)}`;
const boxOf = (spot) => ["x", "y", "width", "height"].map((name) => Number(spot.getAttribute(name)));
const bar = (share) => `linear-gradient(90deg, #cfe6f5 ${100 * share}%, white 0)`;

function select(values, chosen, labelOf = String) {
  const options = values.map((value) => element("option", { value, selected: `${value}` === `${chosen}` }, labelOf(value)));
  return element("select", {}, ...options);
}

// The form for a new game. `read` gives what is chosen.
function newGameForm(form, fields) {
  const chosen = { game: Object.keys(form.games)[0], players: form.names.length, seat: form.seat };
  const rivals = form.names.filter((_, seat) => seat !== form.seat);
  let options = {};
  function field(label, input, keep, redraw = false) {
    input.onchange = () => {
      keep(input.value);
      if (redraw) draw(label);
    };
    return element("label", {}, element("span", {}, label), Object.assign(input, { name: label }));
  }
  function draw(focused) {
    const game = form.games[chosen.game];
    chosen.players = Math.max(game.players[0], Math.min(chosen.players, game.players.at(-1)));
    chosen.seat = Math.min(chosen.seat, chosen.players - 1);
    const seats = [...Array(chosen.players).keys()];
    const games = select(Object.keys(form.games), chosen.game, (id) => form.games[id].title);
    fields.replaceChildren(
      field("Game", games, (id) => ([chosen.game, options] = [id, {}]), true),
      field("Players", select(game.players, chosen.players), (count) => (chosen.players = +count), true),
      field("Your seat", select(seats, chosen.seat), (seat) => (chosen.seat = +seat), true),
      ...seats.filter((seat) => seat !== chosen.seat).map((seat, at) => {
        if (!form.agents.includes(rivals[at])) rivals[at] = "heuristic";
        return field(`Seat ${seat}`, select(form.agents, rivals[at]), (name) => (rivals[at] = name));
      }),
      ...Object.entries(game.options).map(([key, { value, among }]) => {
        options[key] ??= value;
        const typed = element("input", { value: options[key], placeholder: "as printed" });
        return field(key, among.length ? select(among, options[key]) : typed, (text) => (options[key] = text));
      }),
    );
    [...fields.querySelectorAll("select")].find((input) => input.name === focused)?.focus();
  }
  draw();
  return () => ({ ...chosen, against: rivals.slice(0, chosen.players - 1), options });
}

// Each seat's chance of winning after each of its moves. A ring marks a mistake.
function chanceChart(review, look, goTo) {
  const [width, height, left] = [320, 130, 34];
  const x = (move) => left + ((width - left - 6) * move) / Math.max(look.lastMove, 1);
  const y = (chance) => 8 + (height - 16) * (1 - chance);
  const chart = shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "Chance of winning" });
  for (const level of [0, 0.5, 1]) {
    chart.append(shape("path", { d: `M${left} ${y(level)}H${width}`, stroke: "#ddd4c2" }));
    chart.append(shape("text", { x: left - 4, y: y(level) + 4, "text-anchor": "end", "font-size": 10 }, percent(level)));
  }
  chart.append(shape("path", { d: `M${x(look.move)} 0V${height}`, stroke: "#6d6860", "stroke-dasharray": 3 }));
  look.colours.forEach((stroke, seat) => {
    const own = review.moves.filter((verdict) => verdict.seat === seat);
    const points = own.map((verdict) => `${x(verdict.move - 1)},${y(verdict.chance)}`).join(" ");
    chart.append(shape("polyline", { points, stroke, fill: "none", "stroke-width": 1.6 }));
    for (const { move, chance } of own.filter((verdict) => verdict.mistake)) {
      chart.append(shape("circle", { cx: x(move - 1), cy: y(chance), r: 3, stroke, fill: "white" }));
    }
  });
  chart.onclick = ({ clientX }) => {
    const box = chart.getBoundingClientRect();
    goTo(Math.round((((clientX - box.left) / box.width) * width - left) / (x(1) - left)));
  };
  return chart;
}

// `keyboard` is where keys are heard: a whole page, or by default the front end alone, as in a notebook.
function mount(parent, post, keyboard) {
  const root = element("div", { className: "snackzoo", innerHTML: SKELETON, tabIndex: -1 });
  const outer = element("div", { className: "snackzoo-frame" }, root);
  outer.dataset.lmSuppressShortcuts = true; // or JupyterLab takes the keys
  parent.append(outer);
  const parts = Object.fromEntries([...root.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]));
  let state = {};
  let path = []; // the spots that have been clicked towards a move
  let way = 0; // which of the moves that share that path is previewed
  let wanted = {}; // the move and view of a replay that were last asked for
  let [timer, readForm, formShown, moved] = [null, null, null, false];

  const send = (type, details) => post({ type, turn: state.turn, ...details });
  const choices = () => (state.look || state.busy === "opening" || moved ? [] : (state.game?.choices ?? []));
  const begun = () => choices().filter(({ spots }) => path.every((spot, at) => spots[at] === spot));
  const reached = () => (path.length ? begun().filter(({ spots }) => spots.length === path.length) : []);
  const previewed = () => reached()[way % reached().length];
  const showIf = (part, shown) => (part.hidden = !shown);
  // The second half of a double click would land on the next turn's cards.
  const once = (action) => (event) => event.detail > 1 || action();

  function play({ action }) {
    send("move", { action });
    [path, moved] = [[], true];
    draw(["targets"]);
  }

  function choose(spot) {
    const first = choices().some(({ spots }) => spots[0] === spot);
    if (path.at(-1) === spot && previewed()) way += 1;
    else [path, way] = [first ? [spot] : [...path, spot], 0];
    if (reached().length === 1 && !previewed().preview) play(previewed());
    else draw(["targets"]);
    if (!previewed()) return;
    parts.place.focus({ preventScroll: true });
    parts.place.scrollIntoView({ block: "nearest" });
  }

  function drawPicture() {
    parts.picture.innerHTML = (state.look ?? state.game)?.picture ?? "";
  }

  function drawTargets() {
    const picture = parts.picture.firstElementChild;
    const [next, hinted] = [new Map(), state.hint && begun().find(({ action }) => action === state.hint[0][0])];
    for (const { spots, text } of choices()) next.set(spots[0], spots.length > 1 || next.has(spots[0]) ? spots[0] : text);
    for (const { spots, text } of begun()) if (spots[path.length]) next.set(spots[path.length], next.get(spots[path.length]) ?? text);
    picture?.querySelector(".preview")?.remove();
    picture?.setAttribute("role", next.size ? "group" : "img");
    const lit = [];
    for (const spot of picture?.querySelectorAll("[data-spot]") ?? []) {
      const name = spot.dataset.spot.split(" ").find((each) => next.has(each));
      if (!name && !spot.dataset.name) continue;
      const looks = name ? ["lit", path.includes(name) && "chosen", hinted?.spots.includes(name) && "hinted"] : [];
      spot.setAttribute("class", looks.filter(Boolean).join(" "));
      for (const [key, value] of [["data-name", name], ["tabindex", 0], ["role", "button"]]) {
        if (name) spot.setAttribute(key, value);
        else spot.removeAttribute(key);
      }
      spot.replaceChildren(...(name ? [shape("title", {}, next.get(name))] : []));
      if (name) lit.push(spot);
      if (name && name === path.at(-1) && previewed()) {
        const [x, y, width, height] = boxOf(spot);
        const preview = shape("g", { class: "preview", transform: `translate(${x} ${y})scale(${width} ${height})` });
        spot.before(Object.assign(preview, { innerHTML: previewed().preview }));
      }
    }
    const later = lit.filter((spot) => !choices().some(({ spots }) => spots[0] === spot.dataset.name));
    drawCloseUp(picture, later.length ? later : lit);
    drawMoves(new Set(lit.map((spot) => spot.dataset.name)));
  }

  // On a phone the whole picture is too small to aim at, so the targets are shown again, larger.
  function drawCloseUp(picture, spots) {
    parts.closeUp.replaceChildren();
    if (!spots.length) return;
    const boxes = spots.map(boxOf);
    const [left, top] = [0, 1].map((axis) => Math.min(...boxes.map((box) => box[axis])) - 8);
    const [right, bottom] = [0, 1].map((axis) => Math.max(...boxes.map((box) => box[axis] + box[axis + 2])) + 8);
    const copy = picture.cloneNode(true);
    for (const spot of copy.querySelectorAll("[tabindex]")) spot.removeAttribute("tabindex");
    const frame = { viewBox: `${left} ${top} ${right - left} ${bottom - top}`, width: 1.5 * (right - left), height: 1.5 * (bottom - top) };
    for (const [name, value] of Object.entries(frame)) copy.setAttribute(name, value);
    parts.closeUp.append(copy);
  }

  function drawMoves(lit) {
    const hint = new Map(state.hint?.map(([action, ...figures]) => [action, figures]));
    const chance = ({ action }) => hint.get(action)?.[0] ?? 0;
    const listed = begun().toSorted((one, other) => chance(other) - chance(one));
    parts.moves.replaceChildren(
      ...listed.map((choice) => {
        const button = element("button", { onclick: once(() => play(choice)) }, choice.text);
        button.classList.toggle("main", choice === previewed());
        button.classList.toggle("brief", choice.text.length < 12 && !hint.size);
        button.classList.toggle("pictured", lit.has(choice.spots[0]));
        if (hint.size) button.prepend(element("b", {}, withError(...hint.get(choice.action))));
        if (hint.size && choice !== previewed()) button.style.background = bar(chance(choice));
        return button;
      }),
    );
    showIf(parts.placing, path.length);
    showIf(parts.place, previewed());
    showIf(parts.turn, reached().length > 1);
    const task = previewed() ? "Is that right?" : path.length ? "Now choose where." : "Your move.";
    const turn = hint.size ? `${task} Each shows your chance of winning, and its error.` : task;
    const title = state.look && (state.look.note ? `${state.look.title}: ${state.look.note}` : "Review");
    parts.status.textContent = title ?? BUSY[state.busy] ?? state.game?.ending ?? (choices().length ? turn : "…");
  }

  function drawSeats() {
    const screen = state.look ?? state.game;
    const rows = screen?.names.map((name, seat) => {
      const won = screen.winners.includes(seat);
      const cells = [`Seat ${seat}`, seat === state.game?.seat ? "you" : name, `${won ? "wins with " : ""}${screen.scores[seat]}`];
      const row = element("tr", { className: won ? "winner" : "" }, ...cells.map((cell) => element("td", {}, cell)));
      row.firstChild.style.color = screen.colours[seat];
      return row;
    });
    parts.seats.replaceChildren(...(rows ?? []));
  }

  function drawStory() {
    const lines = paragraphs(state.look ? [] : (state.game?.story ?? []));
    lines.slice(state.told).forEach((line) => line.classList.add("news"));
    parts.story.replaceChildren(element("div", {}, ...lines));
    showIf(parts.story, lines.length);
    parts.story.scrollTop = 0;
  }

  function drawLook() {
    const { look, thoughts } = state;
    parts.caption.replaceChildren(...paragraphs(look?.caption ?? []));
    parts.thoughts.replaceChildren();
    if (!look) return pause();
    parts.counter.textContent = `Move ${look.move} of ${look.lastMove}`;
    Object.assign(parts.slider, { max: look.lastMove, value: wanted.move });
    const views = ["Referee", ...look.names.map((name, seat) => (name ? `Seat ${seat}: ${name}` : `Seat ${seat}`))];
    if (views.join() !== [...parts.view].map((option) => option.text).join()) {
      parts.view.replaceChildren(...views.map((view) => element("option", {}, view)));
    }
    parts.view.selectedIndex = (look.viewer ?? -1) + 1;
    if (!thoughts) return;
    const value = thoughts.value === null ? "" : `: ${percent(thoughts.value)} to win`;
    parts.thoughts.append(element("h2", {}, `${thoughts.by} for seat ${thoughts.seat}${value}`));
    for (const [move, share] of thoughts.moves.slice(0, MOVES_IN_A_THOUGHT)) {
      const row = element("p", {}, element("b", {}, percent(share)), move);
      parts.thoughts.appendChild(row).style.background = bar(share);
    }
  }

  function drawReview() {
    const { look, review } = state;
    parts.chart.replaceChildren();
    parts.mistakes.replaceChildren();
    if (!look || !review) return;
    const left = look.lastMove - review.moves.length;
    const heading = left ? `Chance of winning: ${left} moves to go…` : `Chance of winning, by ${review.by}`;
    parts.chart.append(element("h2", {}, heading), chanceChart(review, look, jump));
    const seats = [...look.names.keys()].sort((one, other) => (other === state.game.seat) - (one === state.game.seat));
    for (const seat of seats.filter((seat) => review.moves.some((verdict) => verdict.seat === seat))) {
      const own = review.moves.filter((verdict) => verdict.seat === seat && verdict.mistake);
      const who = seat === state.game.seat ? "Your" : `Seat ${seat}'s`;
      parts.mistakes.append(element("h2", {}, `${who} clear mistakes: ${own.length || "none"}`));
      for (const verdict of own.sort((one, other) => other.loss - one.loss).slice(0, MISTAKES_SHOWN)) {
        const words = `Move ${verdict.move}: ${verdict.cost}`;
        parts.mistakes.append(element("button", { onclick: () => jump(verdict.move - 1, seat) }, words));
      }
    }
  }

  function drawControls() {
    const { game, look } = state;
    showIf(parts.playing, !look);
    showIf(parts.looking, look);
    showIf(parts.leave, game);
    for (const button of parts.playing.children) button.disabled = !game || state.busy === "opening";
    for (const part of [parts.rematch, parts.review]) showIf(part, game?.ending);
    showIf(parts.hint, !game?.ending);
    parts.undo.disabled ||= !game.canUndo;
    parts.hint.disabled ||= !game.choices.length;
    showIf(parts.retry, game && !game.ending && !game.choices.length && !state.busy);
    parts.notice.textContent = state.notice ?? "";
    parts.keys.textContent = look
      ? "← → step, Home and End jump, Space plays, a digit shows that seat's view and R the referee's."
      : "Tab or the arrows choose, Enter plays, T turns, Escape cancels, H hints, U undoes.";
  }

  const painters = {
    controls: drawControls,
    picture: drawPicture,
    targets: drawTargets,
    seats: drawSeats,
    story: drawStory,
    look: drawLook,
    review: drawReview,
  };

  function draw(names) {
    const hadFocus = root.contains(document.activeElement);
    for (const name of names) painters[name]();
    const focused = document.activeElement;
    if (hadFocus && (!root.contains(focused) || focused.disabled || !focused.checkVisibility())) root.focus({ preventScroll: true });
  }

  function show(next) {
    if (next.serial && next.serial === state.serial) return;
    const differs = (part) => JSON.stringify(next[part]) !== JSON.stringify(state[part]);
    const names = ["game", "look"].some(differs) ? Object.keys(painters) : ["controls", "targets", "review"];
    if (next.turn !== state.turn || (next.hint && differs("hint"))) [path, way] = [[], 0];
    if (next.look && !state.look) wanted = next.look;
    [state, moved] = [next, moved && next.turn === state.turn && !next.notice];
    root.classList.toggle("busy", Boolean(state.busy));
    draw(names);
  }

  function goTo(move, viewer = wanted.viewer) {
    wanted = { move: Math.max(0, Math.min(state.look.lastMove, move)), viewer };
    if (wanted.move === state.look.lastMove) pause();
    send("look", wanted);
  }

  function jump(...where) {
    pause();
    goTo(...where);
  }

  function pause() {
    timer = clearInterval(timer);
    parts.play.textContent = "Play";
  }

  function step(by) {
    const targets = [...parts.picture.querySelectorAll(".lit"), ...parts.moves.querySelectorAll(":not(.pictured):is(button)")];
    const at = targets.indexOf(document.activeElement);
    targets.at((at < 0 && by < 0 ? by : at + by) % targets.length)?.focus();
  }

  const buttons = {
    hint: () => send("hint"),
    undo: () => send("undo"),
    retry: () => send("retry"),
    save: () => send("save"),
    rematch: () => send("rematch"),
    review: () => send("look", { move: 0, viewer: state.game.seat }),
    leave: () => send("look"),
    place: () => play(previewed()),
    turn: () => reached().length > 1 && choose(path.at(-1)),
    cancel: () => ((path = []), draw(["targets"])),
    first: () => jump(0),
    back: () => jump(wanted.move - 1),
    next: () => jump(wanted.move + 1),
    last: () => jump(state.look.lastMove),
    play() {
      if (timer) return pause();
      if (wanted.move === state.look.lastMove) goTo(0);
      timer = setInterval(() => goTo(wanted.move + 1), AUTOPLAY_MILLISECONDS);
      parts.play.textContent = "Pause";
    },
    showRules() {
      parts.rulesText.replaceChildren(...paragraphs(state.game.rules.split("\n")));
      parts.rules.showModal();
    },
    showForm() {
      // After a refusal the choices are still there, to be mended.
      if (formShown !== (formShown = JSON.stringify(state.form))) readForm = newGameForm(state.form, parts.fields);
      const saves = Object.assign(select(state.form.saves), { ariaLabel: "Saved game" });
      const resume = () => (send("resume", { name: saves.value }), parts.form.close());
      const row = element("div", { className: "row" }, saves, element("button", { onclick: resume }, "Resume"));
      parts.saved.replaceChildren(...(saves.length ? [element("h2", {}, "Or a saved one"), row] : []));
      parts.form.showModal();
    },
    start: () => (send("new", { choices: readForm() }), parts.form.close()),
    closeForm: () => parts.form.close(),
  };
  for (const [name, action] of Object.entries(buttons)) parts[name].onclick = () => action();
  for (const name of ["place", "undo", "rematch", "review", "leave"]) parts[name].onclick = once(buttons[name]);
  parts.slider.oninput = () => jump(Number(parts.slider.value));
  parts.view.onchange = () => goTo(wanted.move, parts.view.selectedIndex ? parts.view.selectedIndex - 1 : null);
  root.querySelector(".stage").onclick = ({ target, detail }) => {
    const { name } = target.dataset;
    if (name && (detail < 2 || name === path.at(-1))) choose(name);
    else if (!name && detail < 2 && parts.picture.contains(target)) parts.picture.classList.toggle("large");
  };

  (keyboard ?? root).addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || target.closest("dialog")) return;
    const press = (part) => () => event.repeat || part.disabled || part.hidden || part.click();
    const spot = target.dataset.name && (() => event.repeat || choose(target.dataset.name));
    const views = state.look?.names.map((_, seat) => [seat, () => goTo(wanted.move, seat)]);
    const keys = state.look
      ? { ...Object.fromEntries(views), r: () => goTo(wanted.move, null), " ": buttons.play, home: buttons.first, end: buttons.last, arrowleft: buttons.back, arrowright: buttons.next }
      : { enter: spot, " ": spot, h: press(parts.hint), u: press(parts.undo), t: buttons.turn, escape: buttons.cancel, arrowleft: () => step(-1), arrowright: () => step(1) };
    if (!keys[key.toLowerCase()]) return;
    event.preventDefault();
    event.stopPropagation();
    keys[key.toLowerCase()]();
  });

  draw(Object.keys(painters));
  return { show };
}
