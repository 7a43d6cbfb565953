"""A Ray on this machine that sends nothing off it."""

import os
import site
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from anaphor.models.cache import cache_folder


@contextmanager
def private_environment() -> Iterator[None]:
    """The environment variables for such a Ray, with a temporary home folder.

    Even with usage statistics off, Ray asks the cloud providers' metadata addresses who hosts it, unless the home
    folder holds a cluster's configuration.
    """
    with TemporaryDirectory(prefix="anaphor-ray-") as home:
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n", encoding="utf-8")
        wanted = {
            "HOME": home,
            "USERPROFILE": home,
            "PYTHONUSERBASE": site.getuserbase(),  # The workers must still find packages in the real home.
            "ANAPHOR_CACHE": str(cache_folder()),
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # On any system, this keeps Ray on the loopback.
        }
        before = {name: os.environ.get(name) for name in wanted}
        os.environ.update(wanted)
        try:
            yield
        finally:
            for name, value in before.items():
                if value is None:
                    del os.environ[name]
                else:
                    os.environ[name] = value


@contextmanager
def private_ray(**options: Any) -> Iterator[Any]:
    """Start a Ray on the loopback, and stop it afterwards. `options` go to `ray.init`, whose context is given."""
    with private_environment():
        import ray
        from ray._private import ray_constants

        # Ray reads its variable for the loopback only once, and may have been imported before.
        was_open, ray_constants.ENABLE_RAY_CLUSTER = ray_constants.ENABLE_RAY_CLUSTER, False
        try:
            # On a machine with TPUs, Ray would ask the metadata address for their type unless it is told of none.
            with ray.init("local", **{"include_dashboard": False, "resources": {"TPU": 0}, **options}) as context:
                yield context
        finally:
            ray_constants.ENABLE_RAY_CLUSTER = was_open
