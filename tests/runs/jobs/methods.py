"""A method that misbehaves on request. Child processes import it by name."""

import os
import random
import time
from dataclasses import replace
from typing import Literal

import numpy

from decisionsite.core.errors import InputError
from decisionsite.core.method import Method
from decisionsite.core.options import Options, option
from decisionsite.core.records import Record
from decisionsite.core.report import DataTable, Report, Section
from decisionsite.core.tables import Input, Role


class DrawOptions(Options):
    act: Literal["draw", "hang", "die", "raise", "refuse", "hoard", "compile"] = option("draw", "Act")
    seconds: float = option(0.0, "Seconds to take", ge=0)


class Drawn(Record):
    names: list[str]
    process: int


def draw(names, options, seed, progress):
    progress(0.5, "Drawing")
    time.sleep(options.seconds)
    match options.act:
        case "hang":
            time.sleep(600)
        case "die":
            os._exit(1)
        case "raise":
            raise KeyError(names[0])
        case "refuse":
            raise InputError("Nobody fits. Add a name.")
        case "hoard":
            numpy.empty(5 * 2**30, "u1")
        case "compile":
            import numba

            numba.njit(lambda: 1)()
    print("Solvers print, too.", flush=True)
    return Drawn(names=random.Random(seed).sample(names, len(names)), process=os.getpid())


def report(result):
    table = DataTable("order", "Order", ["name"], [[name] for name in result.names])
    return Report(f"{result.names[0]} is first.", sections=[Section("Order", [table])])


QUICK = Method(
    key="quick-draw",
    title="Draw",
    inputs=[Input("names", "Names", "One a row.", [Role("name")])],
    options=DrawOptions,
    result=Drawn,
    examples=[],
    read=lambda inputs, options, findings: inputs.tables["names"].column("name").cells,
    preview=lambda names, options: Report("Ready."),
    run=draw,
    report=report,
    quick=True,
)
LONG = replace(QUICK, key="long-draw", quick=False)
