"""Running a local Ray instance that sends nothing to other hosts."""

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
    """Set the environment variables for a private Ray instance, including a temporary home folder.

    Even with usage statistics off, Ray queries the cloud providers' metadata addresses to find out who hosts it, unless
    the home folder holds a cluster configuration. The temporary home folder holds one.
    """
    with TemporaryDirectory(prefix="anaphor-ray-") as home:
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n", encoding="utf-8")
        wanted = {
            "HOME": home,
            "USERPROFILE": home,
            "PYTHONUSERBASE": site.getuserbase(),  # The workers must still find packages in the real home.
            "ANAPHOR_CACHE": str(cache_folder()),
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # On any system, this keeps Ray on the loopback interface.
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
    """Start Ray on the loopback interface, and stop it afterwards.

    `options` are passed to `ray.init`, and the context that it returns is yielded.
    """
    with private_environment():
        import ray
        from ray._private import ray_constants

        # Ray may have been imported already, and it reads its loopback variable only once, so set the constant too.
        was_open, ray_constants.ENABLE_RAY_CLUSTER = ray_constants.ENABLE_RAY_CLUSTER, False
        try:
            # On a machine with TPUs, Ray would ask the metadata address for their type, unless told there are none.
            with ray.init("local", **{"include_dashboard": False, "resources": {"TPU": 0}, **options}) as context:
                yield context
        finally:
            ray_constants.ENABLE_RAY_CLUSTER = was_open
