"""The manual and the man pages against `--help`, which is made from the settings tables."""
import functools
import os
import re
import subprocess
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
SHARED_PAGES = ["experiments.md"]
PAGES = {"life": ["life.md", "rules.md", "hashlife.md"],
         "desert": ["desert.md", "desert-evolution.md", "desert-land.md"],
         "heat": ["heat.md"], "equations": ["equations.md"]}


@functools.cache
def help_of(*command):
    return subprocess.run([os.environ["CELLARIUM_CLI"], *command, "--help"], check=True, capture_output=True,
                          text=True).stdout


def flags_in(text):
    """Each flag's description, on one line."""
    entries = re.findall(r"^  (?:-\w,)?--([\w-]+)(.*(?:\n {20,}.*)*)", text, re.MULTILINE)
    return {name: " ".join(description.split()) for name, description in entries}


def settings_of(world):
    return flags_in(help_of(world).split("\nSettings (", 1)[1])


def options_of(world):
    return flags_in(help_of(world).split("\nSettings (", 1)[0])


def manual_of(world):
    return "\n".join((DOCS / page).read_text() for page in PAGES[world] + SHARED_PAGES)


def value(text):
    """A number however it is written, or else a word."""
    text = text.strip(" `").replace("−", "-").replace("2³² - 1", str(2**32 - 1))
    try:
        return float(text.replace(",", ""))
    except ValueError:
        return text


def default_in(description):
    return value(re.search(r"Default: (\S+)\.$", description)[1])


def allowed_in(description):
    """The two ends of a range, or the choices."""
    takes = re.search(r"Takes (?:.*from )?(.*?)\. Default", description)[1]
    return [value(word) for word in re.split(r" to |, | or ", takes)]


def table_rows(text):
    """The names, default and range of each row of the tables that have a column Default."""
    for heading, body in re.findall(r"^(\| \w+ \| Default \|.*)\n\|-.*\n((?:\|.*\n)+)", text, re.MULTILINE):
        for row in body.splitlines():
            names, default, allowed = (cell.strip() for cell in row.split("|")[1:4])
            names = re.findall(r"`([\w-]+)`", names)
            stem = names[0].rpartition("-")[0]
            names = [stem + name if name[0] == "-" else name for name in names]
            yield names, default, allowed if "Range" in heading else ""


def test_the_pages_cover_every_world():
    listed = set(re.findall(r"^  (\w+) ", help_of(), re.MULTILINE))
    assert {command for command in listed if "\nSettings (" in help_of(command)} == set(PAGES)


@pytest.mark.parametrize("world", PAGES)
def test_every_setting_and_choice_is_named(world):
    named = set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", manual_of(world)))))
    named |= {name.lstrip("-") for name in named}
    named |= {name for names, _, _ in table_rows(manual_of(world)) for name in names}
    for name, description in settings_of(world).items():
        # The rows for the grounds' properties are told as a pattern: a ground, and then a property.
        assert name in named or set(name.split("-")) <= named, name
        if "Takes" in description and " from " not in description.split("Takes")[1]:
            assert set(allowed_in(description)) <= named, name


def test_tables_give_the_true_defaults_and_ranges():
    checked = 0
    for world in PAGES:
        settings = settings_of(world)
        for names, default, allowed in table_rows(manual_of(world)):
            for name in names:
                assert name in settings
                if default not in ("", "all", "as above"):
                    assert value(default) == default_in(settings[name]), name
                    checked += 1
                if allowed:
                    told = [value(word) for word in re.split(" to |, ", allowed)]
                    assert told == allowed_in(settings[name]), name
    assert checked > 40


@pytest.mark.parametrize("world", PAGES)
def test_defaults_in_brackets_are_true(world):
    settings = settings_of(world)
    for name, default in re.findall(r"`([\w-]+)` \(([\d.]+)\)", manual_of(world)):
        assert value(default) == default_in(settings[name]), name


def test_the_man_page_has_the_commands_options_and_endings():
    page = re.sub(r"\\f\w", " ", (DOCS / "man/cellarium-cli.1").read_text()).replace("\\-", "-")
    flags = set(re.findall(r"--([\w-]+)", page))
    commands = re.findall(r"^  (\w+) ", help_of(), re.MULTILINE)
    assert set(commands) <= set(re.findall(r"\w+", page.split(".SH DESCRIPTION")[0]))
    assert flags <= set(flags_in("".join([help_of(), *map(help_of, commands)])))
    for world in PAGES:
        assert set(options_of(world)) <= flags
        assert set(re.findall(r"(\.\w+) \(", options_of(world)["out"])) <= set(page.split())
