"""Conway's Life, an evolving desert, heat in 3D and your own equations: fast, and the same bits everywhere.

    >>> import cellarium
    >>> cellarium.Pattern("b2o$2o$bo!")[1103].population
    116
    >>> desert = cellarium.Desert(width=128, height=128, seed=7)
    >>> desert.advance(100).field("water").shape
    (128, 128)
"""
from ._core import version as __version__
from .censuses import census_each
from .display import Animation
from .errors import BudgetError, CellariumWarning, Error, LimitError, ReadError, SettingError
from .patterns import Identity, Match, Matches, Pattern, Rule, pattern, pattern_names
from .settings import Setting
from .soups import Census, search
from .sweeps import sweep
from .windows import WindowCopy, window
from .worlds import Desert, Equations, Heat, Life, World, open

__all__ = [
    "Animation", "BudgetError", "CellariumWarning", "Census", "Desert", "Equations", "Error", "Heat",
    "Identity", "Life", "LimitError", "Match", "Matches", "Pattern", "ReadError", "Rule", "Setting",
    "SettingError", "WindowCopy", "World", "__version__", "census_each", "open", "pattern", "pattern_names",
    "search", "sweep", "window",
]
