"""The schema takes every animator of the repository and the manual, and refuses bad ones."""

import json
import re
import sys
import unittest
from pathlib import Path

try:
    from jsonschema import Draft7Validator
except ImportError:
    print("skipped: there is no python3-jsonschema")
    sys.exit(77)

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((ROOT / "animators/animator.schema.json").read_text("utf-8"))
VALIDATOR = Draft7Validator(SCHEMA)


def parse(text):
    """Reads JSON with comments and trailing commas."""
    for extra in (r"//[^\n]*|/\*.*?\*/", r",(?=\s*[]}])"):
        text = re.sub(r'("(?:\\.|[^"\\])*")|' + extra, lambda match: match[1] or "", text, flags=re.S)
    return json.loads(text)


def documents():
    for folder in ("animators", "examples", "tests"):
        for path in sorted((ROOT / folder).rglob("*.json")):
            yield path, path.read_text("utf-8-sig")
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for block in re.findall(r"^```jsonc?\n(.*?)^```", page.read_text("utf-8"), flags=re.S | re.M):
            yield page, block


def rule(**keys):
    return {"rules": [{"type": "animation", "clip": "Walk", **keys}]}


def ik(**keys):
    return {"rules": [{"type": "ik", "root": "a", "tip": "b", **keys}]}


def nested(**keys):
    return {"rules": [{"type": "blend", "rules": [{"type": "blend", **rule(**keys)}]}]}


# Each good file, then the bad ones that differ from it in one place.
CASES = [
    ({"version": 1, "$schema": "x", "comment": 1}, {"version": 2}, {"modle": "x"}, []),
    ({"precision": 0}, {"precision": -1}, {"precision": "fine"}),
    ({"libraries": ["a", {"file": "b", "prefix": "c"}]}, {"libraries": [{"prefix": "c"}]}),
    ({"libraries": "a"}, {"libraries": 1}),
    ({"libraries": {"file": "b"}}, {"libraries": {"prefix": "c"}}),
    ({"fine_bones": {"a/": 3}}, {"fine_bones": {"a/": 4}}),
    ({"masks": {"m": ["a"], "n": "m"}}, {"masks": {"m": [1]}}, {"masks": {"m": {"a": 2}}}),
    ({"controllers": {"c": {"range": [0, 2]}}}, {"controllers": {"c": {"range": [0]}}}),
    ({"controllers": {"c": {"feed": "time"}}}, {"controllers": {"c": {"feed": "tme"}}}),
    ({"sockets": {"s": {"bone": "a", "rotation": [0, 0, 0]}}}, {"sockets": {"s": {"bone": "a", "rotation": [0, 0]}}}),
    ({"links": {"l": {"controller": "c"}}}, {"links": {"l": {}}}, {"links": {"l": {"controller": "c", "curve": [0]}}}),
    (rule(extras={}), {"rules": [{"clip": "Walk"}]}, {"rules": [{"type": "animation"}]}, rule(type="animate")),
    (rule(loop=False), rule(loop=0), rule(lop=False), rule(goal=[0, 0, 0])),
    (rule(mode="overlay", detail=1), rule(mode="add"), rule(detail=1.5), rule(detail=-1)),
    (rule(weight=["l", 0.5, {"controller": "c"}]), rule(weight=[[1]]), rule(weight=True), rule(weight=[{}])),
    (rule(bones={"a/": 0.5}, channels="scale"), rule(bones={"a": 2}), rule(bones=1), rule(channels=["size"])),
    (ik(goal="c", limits={"a": {"x": [0, 9]}}), ik(goal=1), ik(limits={"a": {"w": [0, 9]}})),
    (nested(weight=2), nested(wieght=2), nested(clip=3)),
]


class Schema(unittest.TestCase):
    def assert_valid(self, animator):
        self.assertEqual([f"{list(e.path)}: {e.message}" for e in VALIDATOR.iter_errors(animator)], [])

    def test_is_draft_7(self):
        Draft7Validator.check_schema(SCHEMA)

    def test_takes_every_animator(self):
        animators = [(path, parse(text)) for path, text in documents() if '"rules"' in text]
        animators = [(path, animator) for path, animator in animators if "rules" in animator]
        self.assertLessEqual({"flashlight.json", "keypad.json", "reference.md"}, {p.name for p, _ in animators})
        for path, animator in animators:
            with self.subTest(path):
                self.assert_valid(animator)

    def test_tells_bad_from_good(self):
        for good, *bad in CASES:
            with self.subTest(good):
                self.assert_valid(good)
                self.assertEqual([one for one in bad if VALIDATOR.is_valid(one)], [])


unittest.main(argv=sys.argv[:1])
