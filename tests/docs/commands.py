"""commands.py SOURCE BUILD: runs the manual's calls of `sinew`, and the shell lines of the programmer's tutorial.

They run in a scratch folder, where the mannequin stands in for the reader's own files.
"""
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile

SOURCE, BUILD = (pathlib.Path(path).resolve() for path in sys.argv[1:])
CALL = re.compile(r"^ *(?:build/)?sinew ((?:play|render|bake|info|check|explain|new|import|pack) .*)$", re.M)
# A block whose first line is a comment with a path is that file.
NAMED_FILE = re.compile(r"^```jsonc\n// (\S+\.json)\n(.*?)^```", re.M | re.S)
# The tests of the Drag[en]gine importer make their own data folders.
LEFT_OUT = re.compile(r"\.deanimator|out/hero")

STAND_INS = {
    "animators/mannequin.glb": ["hero.glb", "moves.glb", "models/hero.glb"],
    "tests/data/crane.fbx": ["hero.fbx", "skeleton.fbx", "walk.fbx", "run.fbx"],
    "tests/data/arm.bvh": ["dance.bvh"],
}
HERO = """{"model": "hero.glb", "sockets": {"camera": {"bone": "head"}},
 "controllers": {"speed": {"range": [0, 4]}, "reach": {}, "look_x": {"range": [-90, 90]}},
 "rules": [{"type": "animation", "clip": "Walk", "speed": "speed"},
           {"type": "animation", "clip": "Press", "weight": "reach", "time": "look_x"}]}"""


def furnish(folder, page):
    shutil.copytree(SOURCE / "animators", folder / "animators")
    (folder / "models").mkdir()
    (folder / "build").symlink_to(BUILD)
    for original, names in STAND_INS.items():
        for name in names:
            shutil.copy(SOURCE / original, folder / name)
    (folder / "hero.json").write_text(HERO)
    (folder / "steps.json").write_text('{"steps": [{"set": {"speed": 1}, "dt": 0.1, "repeat": 2}]}')
    for name, content in NAMED_FILE.findall(page):
        (folder / name).write_text(content)


def succeeds(path, page, line, more_files=()):
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        furnish(folder, page)
        for file, content in more_files:
            (folder / file).write_text(content)
        if " new " in line:  # which replaces no file
            (folder / "hero.json").unlink()
        result = subprocess.run(["sh", "-ec", line], cwd=folder, capture_output=True, text=True)
    if result.returncode != 0 and "built without assimp" not in result.stderr:
        print(f"{path.name}: {line}\n{result.stderr}")
        return False
    return True


def tutorial_program_runs():
    path = SOURCE / "docs/tutorial-programmer.md"
    page = path.read_text()
    program = re.search(r"^```c\n(.*?)^```", page, re.M | re.S)[1]
    lines = re.search(r"^```sh\n(cc .*?)^```", page, re.M | re.S)[1]
    return succeeds(path, page, f"ln -s '{SOURCE}/include'\n{lines}", [("game.c", program)])


def main():
    results = [tutorial_program_runs()] if (BUILD / "libsinew.a").exists() else []
    for path in [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]:
        page = path.read_text()
        calls = [call for call in CALL.findall(page) if not LEFT_OUT.search(call)]
        results += [succeeds(path, page, f"build/sinew {call}") for call in calls]
    print(f"{sum(results)} of {len(results)} examples ran")
    return 0 if results and all(results) else 1


sys.exit(main())
