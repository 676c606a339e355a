"""Compiles the solver and finds the packages. The rest is in pyproject.toml."""

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

extensions = cythonize(
    [Extension("game.solver._diagram", ["game/solver/_diagram.py"])],
    build_dir="build",
    compiler_directives={
        "language_level": 3,
        "boundscheck": False,
        "wraparound": False,
        "initializedcheck": False,
        "cdivision": True,
    },
)
for extension in extensions:
    # Without a C compiler the install goes on, and Python runs the same file.
    extension.optional = True

setup(
    ext_modules=extensions,
    # The top-level templates folder is installed inside acesup_site.
    packages=[
        *find_packages(include=["acesup_site*", "game*", "leaderboard*"]),
        "acesup_site.templates",
    ],
    package_dir={"acesup_site.templates": "templates"},
)
