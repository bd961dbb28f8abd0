"""Writes glTF files and animators for shapes.py."""
import json
import math
from array import array

WIDTHS = {"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}


class Model:
    """Bones b0, b1 ... in a tree with `fan` children each, so 1 is a chain."""

    def __init__(self, bones=8, fan=2):
        self.data = bytearray()
        self.nodes = [{"name": f"b{i}", "translation": [0.01, 0.1, 0]} for i in range(bones)]
        for i in range(1, bones):
            self.nodes[(i - 1) // fan].setdefault("children", []).append(i)
        self.json = {"asset": {"version": "2.0"}, "nodes": self.nodes}

    def add(self, key, item):
        self.json.setdefault(key, []).append(item)
        return len(self.json[key]) - 1

    def view(self, numbers, code="f"):
        data = array(code, numbers).tobytes()
        self.data += data
        return self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.data) - len(data), "byteLength": len(data)})

    def accessor(self, kind, numbers):
        return self.add("accessors", {"bufferView": self.view(numbers), "type": kind, "componentType": 5126,
                                      "count": len(numbers) // WIDTHS[kind]})

    def turns(self, keys, seconds=1, start=0, **more):
        """A sampler of rotations."""
        values = [x for i in range(keys) for a in [0.3 * math.sin(i * 0.2 + 1)] for x in (math.sin(a), 0, 0, math.cos(a))]
        if more.get("interpolation") == "CUBICSPLINE":
            values = [x for i in range(keys) for x in [1, 0, 0, 0] + values[4 * i:4 * i + 4] + [1, 0, 0, 0]]
        return {"input": self.times(keys, seconds, start), "output": self.accessor("VEC4", values), **more}

    def moves(self, keys, seconds=1):
        return {"input": self.times(keys, seconds), "output": self.accessor("VEC3", [x for i in range(keys) for x in (0, 0, i)])}

    def times(self, keys, seconds=1, start=0):
        return self.accessor("SCALAR", [start + seconds * i / (keys - 1) for i in range(keys)])

    def clip(self, samplers, bones, path="rotation", name=None):
        """The bones take the samplers in turn."""
        channels = [{"sampler": i % len(samplers), "target": {"node": bone, "path": path}} for i, bone in enumerate(bones)]
        name = name or f"c{len(self.json.get('animations', []))}"
        self.add("animations", {"name": name, "samplers": samplers, "channels": channels})
        return self

    def clips(self, count=1, bones=None, keys=3):
        sampler = self.turns(keys)
        for _ in range(count):
            self.clip([sampler], range(len(self.nodes)) if bones is None else bones)
        return self

    def mesh(self, positions, primitives=1, morphs=()):
        primitive = {"attributes": {"POSITION": positions}, "targets": [{"POSITION": positions} for _ in morphs]}
        return self.add("meshes", {"primitives": [primitive] * primitives, "extras": {"targetNames": list(morphs)}})

    def write(self, path):
        path.with_suffix(".bin").write_bytes(self.data + b"\0")
        self.json.setdefault("buffers", [{"uri": path.stem + ".bin", "byteLength": len(self.data) + 1}])
        path.write_text(json.dumps(self.json, separators=(",", ":")))


def write(folder, files):
    """`files` maps names to models, JSON, text or bytes."""
    for name, content in files.items():
        if isinstance(content, Model):
            content.write(folder / name)
        elif isinstance(content, bytes):
            (folder / name).write_bytes(content)
        else:
            (folder / name).write_text(content if isinstance(content, str) else json.dumps(content))
