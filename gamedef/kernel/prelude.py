"""What every module of the kernel takes with `import *`: the subset's own types, primitives and constants."""

from typing import Annotated as Annotated

from gamedef.kernel.constants import *
from gamedef.kernel.lanes import *
from gamedef.kernel.layout_names import *
from gamedef.kernel.records import *
from gamedef.kernel.subset import *
