"""Writes manual pages from --help: manual_pages.py VERSION FOLDER SPROUTS CHECKER SUBMIT"""

import re
import subprocess
import sys
from pathlib import Path

HEADING = re.compile(r"([A-Z][A-Za-z ]*):\s*")
USAGE = re.compile(r"(?:Usage: *)?(\S*sprouts\S* .*\[.*)", re.IGNORECASE)
ITEM = re.compile(r" {2,10}(\S.*?)(?: {2,}(.*))?")
OPTION = re.compile(r" {2,10}(-\S+(?: +-\S+)*(?: [A-Z/]+\b)?)(?: +(.*))?")
PROSE = ("DESCRIPTION", "EXAMPLE", "EXAMPLES")


def escape(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq")


def sections_of(help_text: str) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {"SYNOPSIS": [], "DESCRIPTION": []}
    name = "DESCRIPTION"
    for line in help_text.splitlines():
        if heading := HEADING.fullmatch(line):
            name = heading[1].upper()
        elif name == "DESCRIPTION" and (usage := USAGE.fullmatch(line)):
            sections["SYNOPSIS"].append(re.sub(r"^/.*/(?=sprouts)", "", usage[1]))
        else:
            sections.setdefault(name, []).append(line.rstrip())
    return sections


def typeset(name: str, lines: list[str]) -> list[str]:
    out = [f'.SH "{name}"']
    for line in lines:
        item = OPTION.fullmatch(line) or (None if name in PROSE else ITEM.fullmatch(line))
        if not line:
            out.append(".PP")
        elif item:
            out += [".TP", f"\\fB{escape(' '.join(item[1].split()))}\\fR", escape(item[2] or "")]
        elif name in PROSE and line.startswith(" "):
            out += [".nf", escape(line), ".fi"]
        else:
            out.append(escape(line.strip()))
    return out


def write_pages(version: str, folder: Path, title: str, command: list[str]) -> None:
    """Writes the page of a command, and of each subcommand that has a help of its own."""
    help_text = subprocess.check_output([*command, "--help"], text=True)
    sections = sections_of(help_text)
    items = (ITEM.fullmatch(line) for line in sections.get("SUBCOMMANDS", []))
    children = [item[1] for item in items if item and title != "sprouts-submit"]
    summary = next(line for line in sections["DESCRIPTION"] if line).split(". ")[0].rstrip(".")
    page = [f'.TH {title.upper()} 1 "" "sprouts {version}"', ".SH NAME",
            f"{title} \\- {escape(summary)}"]
    for name, lines in sections.items():
        page += typeset(name, lines)
    related = [f"{title}-{child}" for child in children]
    related += [name for name in ("sprouts", "sprouts-check", "sprouts-submit") if name != title]
    page += [".SH SEE ALSO", ".na", ".nh", escape(", ".join(f"{name}(1)" for name in related))]
    (folder / f"{title}.1").write_text("\n".join(page) + "\n")
    for child in children:
        write_pages(version, folder, f"{title}-{child}", [*command, child])


def main() -> None:
    version, folder, *programs = sys.argv[1:]
    Path(folder).mkdir(parents=True, exist_ok=True)
    for title, program in zip(("sprouts", "sprouts-check", "sprouts-submit"), programs):
        write_pages(version, Path(folder), title, [program])


if __name__ == "__main__":
    main()
