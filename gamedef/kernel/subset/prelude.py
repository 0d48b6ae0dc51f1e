"""What every module of the kernel takes with `import *`: the subset's own types, primitives and constants."""

from typing import Annotated as Annotated

from gamedef.kernel.subset.constants import *
from gamedef.kernel.subset.game_constants import *
from gamedef.kernel.subset.lanes import *
from gamedef.kernel.subset.primitives import *
from gamedef.kernel.subset.records import *
