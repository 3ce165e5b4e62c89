"""The front end in Jupyter."""

from typing import Any

from snackzoo.envs.records import GameRecord
from snackzoo.play.defaults import HINT_SIMULATIONS
from snackzoo.play.desk import Desk
from snackzoo.play.front import asset
from snackzoo.play.lobby import SAVES, Lobby
from snackzoo.play.start import Start, load_agents
from snackzoo.support.errors import require_extra
from snackzoo.support.files import PathLike

require_extra("widget", "the widget", "anywidget")

import anywidget  # noqa: E402
import traitlets  # noqa: E402

_HOST = """
export default {
  render({ model, el }) {
    const app = mount(el, (command) => model.send(command));
    const show = () => app.show(model.get("state"));
    model.on("change:state", show);
    show();
    return () => model.off("change:state", show);
  },
};
"""


class GameWidget(anywidget.AnyWidget):
    _esm, _css = asset("app.js") + _HOST, asset("app.css")
    state = traitlets.Dict().tag(sync=True)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        desk.listen(lambda state: self.set_trait("state", state))
        self.on_msg(lambda _, command, buffers: desk.handle(command))

    @property
    def record(self) -> GameRecord:
        """The game so far."""
        return self._desk.sitting.record()


def widget(
    game: str | None = None,
    against: Any = None,
    num_players: int | None = None,
    seat: int | None = None,
    seed: int | None = None,
    *,
    offer: Any = None,
    resume: PathLike | None = None,
    saves: PathLike | None = None,
    **options: Any,
) -> GameWidget:
    """Play by clicking. `against` is an agent or a list, and `offer` has more for later games."""
    rivals, others = load_agents(against, offer)
    start = Start(game, rivals, others, num_players, seat, seed, options, resume)
    return GameWidget(Desk(Lobby(start, saves or SAVES), start.opening, HINT_SIMULATIONS))
