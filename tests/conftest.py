import os

# Set before Numba and the maths libraries load, and inherited by every process that a test starts.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
for library in ("OMP", "OPENBLAS", "MKL"):
    os.environ.setdefault(f"{library}_NUM_THREADS", "1")

import pytest  # noqa: E402
from hypothesis import HealthCheck, settings  # noqa: E402

from snackzoo.envs import registry  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_registry(monkeypatch):
    """A game that one test registers is gone in the next."""
    monkeypatch.setattr(registry, "_GAMES", dict(registry._GAMES))
