
// The two hosts of a page: a replay that it holds, or the server that sent it.

function hostReplay({ first, scores, winners, views, lines }) {
  // A frame is stored as line numbers, and slices of the frame before.
  const frames = views.map((view) => {
    let frame = [];
    return view.frames.map((edits) => (frame = edits.flatMap((at) => (at.length ? frame.slice(...at) : at))));
  });
  function show({ move, viewer }) {
    const view = (viewer ?? -1) + 1;
    const picture = frames[view][move].map((line) => lines[line]).join("");
    const standing = { scores: scores[move], winners: move === first.lastMove ? winners : [] };
    app.show({ look: { ...first, ...standing, move, viewer, picture, caption: views[view].captions[move] } });
  }
  const app = mount(document.body, show, document);
  show(first);
}

async function hostServer() {
  const headers = { "Content-Type": "application/json" };
  const send = (command) => fetch("/command", { method: "POST", headers, body: JSON.stringify(command) });
  const app = mount(document.body, (command) => send(command).catch(() => {}), document);
  for (let state = { serial: "" }; ; app.show(state)) {
    try {
      state = await (await fetch(`/state?after=${state.serial}`)).json();
    } catch {
      state = { ...state, serial: "", notice: "The server does not answer. Trying again…" };
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

const replay = JSON.parse(document.getElementById("replay").textContent);
if (replay) hostReplay(replay);
else hostServer();
