"""Where netrift keeps what it can make or fetch again."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    return Path(os.environ.get("NETRIFT_CACHE_DIR") or platformdirs.user_cache_dir("netrift"))
