"""The test options that a folder of marks remembers, and the tester that they make."""

import hashlib
import shlex
from concurrent.futures import Future
from typing import Any, cast

import click
from click.core import ParameterSource

from webapp.cli.files import read_text
from webapp.cli.marks_folder import TestOptions
from webapp.cli.tester import Tester
from webapp.cli.testing import Options, tester_for
from webapp.formats.bad_input import BadInput, refusing
from webapp.formats.words import printable
from webapp.programs.scratch import scratch_folder
from webapp.simulations.gold.config import Config

_RULES = {"team_size", "rest_days", "pot_order", "crew"}


class GivenOptions:
    """The test options on this command line. It reads their config files."""

    def __init__(self, options: Options) -> None:
        source = click.get_current_context().get_parameter_source
        self._all = options
        self._given: dict[str, Any] = {
            name: value
            for name, value in options.items()
            if name not in ("seed", "config_files") and source(name) != ParameterSource.DEFAULT
        }
        self._configs = {}
        for name in filter(None, options["config_files"]):
            with refusing(name):
                self._configs[printable(name)] = read_text(name)

    def over(self, earlier: TestOptions | None) -> TestOptions:
        """The earlier options, with the given ones in their place. An empty value takes one back."""
        earlier = earlier or TestOptions()
        flags = {name: value for name, value in (earlier.flags | self._given).items() if value != ""}
        return TestOptions(flags=flags, configs=self._configs if self._all["config_files"] else earlier.configs)

    def tester(self, options: TestOptions, seed: int) -> Tester:
        """A tester reads its configs from files, so the remembered texts are written out for a moment."""
        flags = {name: value or None for name, value in self._given.items()} | options.flags
        with scratch_folder() as folder:
            paths = {name: folder / f"{number}.config" for number, name in enumerate(options.configs)}
            for name, path in paths.items():
                path.write_bytes(options.configs[name].encode())
            merged = cast(Options, {**self._all, **flags, "config_files": list(map(str, paths.values()))})
            try:
                tester = tester_for(merged, seed, for_a_mark=True)
            except BadInput as refusal:
                message = str(refusal)
                for name, path in paths.items():
                    message = message.replace(str(path), name)
                raise BadInput(message) from None
        if paths:
            named = Future[dict[str, Config]]()
            named.set_result(dict(zip(paths, tester.configs.values(), strict=True)))
            tester.drawing = named
        return tester


def digest_of_tests(tester: Tester, options: TestOptions) -> str:
    """It differs whenever a program could get another result, except for the time limit. Records store it."""
    configs = [config.model_dump(include={*_RULES, "dwarves", "pots"}) for config in tester.configs.values()]
    covered = {*_RULES, "build", "run", "any_order", "seconds"}
    others = sorted(item for item in options.flags.items() if item[0] not in covered)
    return hashlib.sha256(repr((configs, *tester.commands, tester.any_order, *others)).encode()).hexdigest()


def as_typed(options: TestOptions | None, seed: int) -> str:
    """The options as a command line has them."""
    options, words = options or TestOptions(), ["--seed", str(seed)]
    for name, value in sorted(options.flags.items()):
        words.append(f"--{name.replace('_', '-')}")
        if value is not True:
            words.append(f"{value:g}" if isinstance(value, float) else str(value))
    return printable(shlex.join([*words, *(word for name in options.configs for word in ("--config", name))]))
