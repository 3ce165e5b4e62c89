"""A real Ray cluster of two CPUs, started with `ray start`, that stays on loopback."""

import contextlib
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import psutil

from snackzoo.envs.engine.cache import cache_folder

PATIENCE = 600
ATTEMPTS = 5


@contextlib.contextmanager
def ray_cluster():
    """Yields the address. Join from a new process: Ray reads the settings made here when it is imported."""
    # Not pytest's folder: the paths of Ray's sockets may only be about 100 characters long.
    with (
        tempfile.TemporaryDirectory(prefix="ray", dir="/tmp", ignore_cleanup_errors=True) as folder,
        mock.patch.dict(os.environ, _settings(folder)),
    ):
        # Without this file the head asks the cloud providers' metadata addresses, even with usage stats off.
        Path(folder, "ray_bootstrap_config.yaml").write_text("max_workers: 0\n")
        for attempt in range(ATTEMPTS):  # The port may be taken first, and Ray gives a node only 30 s.
            with _head(Path(folder), Path(folder, f"{attempt}.log")) as address:
                if address:
                    yield address
                    return
        raise RuntimeError(f"Ray did not start:\n{Path(folder, f'{attempt}.log').read_text()}")


def _settings(folder):
    return {
        "RAY_TMPDIR": folder,
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_USAGE_STATS_REPORT_URL": "nowhere",  # Or Ray reports to its makers that reports are off.
        # On any system, this makes Ray use 127.0.0.1 and look for no other address.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": secrets.token_hex(32),
        # A busy machine must not pass for a dead node or a full one.
        "RAY_memory_monitor_refresh_ms": "0",
        "RAY_health_check_failure_threshold": "1000",
        "RAY_raylet_start_wait_time_s": str(PATIENCE),
        "RAY_worker_register_timeout_seconds": str(PATIENCE),
        "RAY_agent_register_timeout_ms": str(PATIENCE * 1000),
        "RAY_gcs_server_request_timeout_seconds": str(PATIENCE),
    }


@contextlib.contextmanager
def _head(folder, log):
    with socket.socket() as one, socket.socket() as other:
        one.bind(("127.0.0.1", 0))
        other.bind(("127.0.0.1", 0))
        port, client_port = one.getsockname()[1], other.getsockname()[1]
    command = [
        *(sys.executable, "-m", "ray.scripts.scripts", "start", "--head", "--block"),
        *("--node-ip-address=127.0.0.1", f"--port={port}", f"--temp-dir={folder}"),
        *("--num-cpus=2", "--num-gpus=0", "--object-store-memory=80000000", f"--plasma-directory={folder}"),
        *("--include-dashboard=false", "--disable-usage-stats", "--no-monitor"),
        *("--min-worker-port=0", "--max-worker-port=0", "--dashboard-agent-listen-port=0"),
        f"--ray-client-server-port={client_port}",
    ]
    # Only Ray's own file is in this home, so the compile cache has to be pointed back at the real one.
    cache = str(cache_folder())
    environment = {**os.environ, "HOME": str(folder), "SNACKZOO_CACHE": cache, "PYTHONUNBUFFERED": "1"}
    with log.open("w") as output:
        head = psutil.Popen(command, env=environment, stdout=output, stderr=subprocess.STDOUT)
    try:
        deadline = time.monotonic() + PATIENCE
        while head.poll() is None and time.monotonic() < deadline and not _is_up(log):
            time.sleep(0.1)
        yield f"127.0.0.1:{port}" if _is_up(log) else None
    finally:
        # By process id: `ray stop` would end every cluster on the machine.
        with contextlib.suppress(psutil.NoSuchProcess):
            for process in [*head.children(recursive=True), head]:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
        head.wait()


def _is_up(log):
    return "Ray runtime started" in log.read_text()
