"""Compiles the solver and the bot, and finds the packages. The rest is in pyproject.toml."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

# A module is compiled if it has a .pxd file, which gives its C types. Training the bot
# gives the same weights everywhere only if no compiler fuses a multiplication with an addition.
flags = ["-O3", "-g0", "-ffp-contract=off"] if os.name == "posix" else []
sources = [types.with_suffix("") for types in sorted(Path("game").glob("*/*.pxd"))]
extensions = cythonize(
    [Extension(".".join(each.parts), [f"{each}.py"], extra_compile_args=flags) for each in sources],
    build_dir="build",
    quiet=True,
    compiler_directives={
        "language_level": 3,
        "annotation_typing": False,
        "infer_types": True,
        "boundscheck": False,
        "wraparound": False,
        "initializedcheck": False,
        "cdivision": True,
        "show_performance_hints": False,
    },
)
for extension in extensions:
    # Without a C compiler the install goes on, and Python runs the same files.
    extension.optional = True

setup(
    ext_modules=extensions,
    options={"build_ext": {"parallel": os.cpu_count()}},
    # The top-level templates folder is installed inside acesup_site.
    packages=[
        *find_packages(include=["acesup_site*", "game*", "leaderboard*"]),
        "acesup_site.templates",
    ],
    package_dir={"acesup_site.templates": "templates"},
)
