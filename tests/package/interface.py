"""Holds the public headers to interface.txt, the list of what programs may rely on.

  interface.py CLANG            fails if a line of the list no longer holds, or the headers have more
  interface.py CLANG --extend   adds the new lines, and never removes one

Layouts are those of 64-bit systems, whatever the machine. The test package.exports ties the headers to the
libraries' symbols.
"""
import json
import pathlib
import re
import shutil
import subprocess
import sys

HERE = pathlib.Path(__file__).resolve().parent
INCLUDE = HERE.parent.parent / "include"
LIST = HERE / "interface.txt"
SKIPPED = 77
SOURCE = "".join(f"#include <sinew/{header.name}>\n" for header in sorted(INCLUDE.glob("sinew/*.h")))

# Programs only ever get a pointer to one of these, so they may grow at their ends.
MAY_GROW = re.compile(r"sinew_(\w+_info|morph_target|surface)")
# Macros that are not constants of the interface.
INCIDENTAL = re.compile(r"SINEW_(\w+_H|H|VERSION|API|LUA_API|LINKAGE)")


def compile_text(clang, text, *options):
    command = [clang, "--target=x86_64-linux-gnu", "-ffreestanding", "-std=c11", f"-I{INCLUDE}", *options]
    return subprocess.run([*command, "-x", "c", "-"], input=text, text=True, stdout=subprocess.PIPE,
                          check=True).stdout


def declarations(clang, text):
    return json.loads(compile_text(clang, text, "-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]


def members(declaration, kind):
    return [member for member in declaration.get("inner", []) if member["kind"] == kind]


def evaluate(clang, expressions):
    constants = ",".join(f"value_{i} = {expression}" for i, expression in enumerate(expressions))
    enum = declarations(clang, f"{SOURCE}enum {{{constants}}};")[-1]
    return [re.search(r'"value": "(-?\d+)"', json.dumps(constant))[1] for constant in enum["inner"]]


def type_of(declaration):
    return declaration["type"]["qualType"].replace("_Bool", "bool")


def describe(declaration):
    """Lines, in which `expression` stands for its value."""
    name = declaration.get("name", "")
    for constant in members(declaration, "EnumConstantDecl"):
        yield f"constant {constant['name']}: `{constant['name']}`"
    if not name.startswith("sinew_"):
        return
    if declaration["kind"] == "FunctionDecl":
        yield f"function {name}: {type_of(declaration)}"
    elif declaration["kind"] == "TypedefDecl":
        yield f"type {name}: {type_of(declaration)}"
    elif declaration.get("completeDefinition") and not MAY_GROW.fullmatch(name):
        yield f"size {name}: `sizeof(struct {name})`, aligned to `_Alignof(struct {name})`"
    for field in members(declaration, "FieldDecl"):
        if field["name"] != "reserved":  # new fields take its room
            yield f"field {name}.{field['name']}: at `offsetof(struct {name}, {field['name']})`, {type_of(field)}"


def current_lines(clang):
    text = "\n".join(line for declaration in declarations(clang, SOURCE) for line in describe(declaration))
    values = iter(evaluate(clang, re.findall("`(.*?)`", text)))
    lines = set(re.sub("`.*?`", lambda _: next(values), text).splitlines())
    for name, value in re.findall(r"#define (SINEW_\w+) (.*)", compile_text(clang, SOURCE, "-E", "-dM")):
        if not INCIDENTAL.fullmatch(name):
            lines.add(f"macro {name}: {value}")
    return lines


def main(clang, *options):
    if not shutil.which(clang):
        print(f"skipped: there is no {clang} to read the headers with")
        return SKIPPED
    promised = set(LIST.read_text().splitlines())
    current = current_lines(clang)
    for line in sorted(promised - current):
        print(f"broken: {line}")
    if "--extend" in options and promised <= current:
        LIST.write_text("".join(f"{line}\n" for line in sorted(current, key=lambda line: line.split()[1::-1])))
        return 0
    for line in sorted(current - promised):
        print(f"new, which ./run generate adds to {LIST.name}: {line}")
    return 0 if promised == current else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
