"""Compares Blender's reading of FBX, BVH and baked files with what the command prints.

usage: blender --background --python blender.py -- SINEW HAS_ASSIMP
Lengths are in metres, and in Blender's space.
"""
import builtins
import json
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import bpy
import numpy
from mathutils import Matrix, Quaternion, Vector, kdtree

SINEW, HAS_ASSIMP = sys.argv[sys.argv.index("--") + 1:]
ROOT = Path(__file__).resolve().parents[2]
SHARED = Path(os.environ.get("SINEW_SHARED_DIR") or ROOT.parent / "shared")
BOUND = 0.0001
failures = []

# Blender 3.4's importers were written for an older Python and NumPy than Debian gives them.
numpy.bool = bool
plain_open = builtins.open
builtins.open = lambda file, mode="r", *rest, **named: plain_open(file, mode.replace("U", ""), *rest, **named)


def sinew(*words):
    return subprocess.run([SINEW, *map(str, words)], check=True, stdout=subprocess.PIPE, text=True).stdout


def play(*words):
    return [json.loads(line) for line in sinew("play", *words, "--json").splitlines()]


def sample(model, clip, times):
    return play(model, "--clip", clip, "--precision", 0, "--time", ",".join(map(str, times)))


def z_up(numbers):
    return Vector((numbers[0], -numbers[2], numbers[1]))


def judge(label, worst):
    print(f"{label}: {worst[1]} is off by {worst[0] * 1000:.4f} mm")
    if not worst[0] <= BOUND:
        failures.append(label)


def clear(fps=30):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = fps


def go_to(frame):
    bpy.context.scene.frame_set(math.floor(frame), subframe=frame % 1)


def joints_at(frame):
    """Blender makes the top bone of some skeletons the armature itself, so objects with children count too."""
    go_to(frame)
    joints = {item.name: item.matrix_world.translation.copy()
              for item in bpy.data.objects if item.type == "ARMATURE" or item.type == "EMPTY" and item.children}
    for item in bpy.data.objects:
        for bone in item.pose.bones if item.pose else []:
            joints[bone.name] = item.matrix_world @ bone.head
    return joints


def vertices_at(frame):
    go_to(frame)
    graph = bpy.context.evaluated_depsgraph_get()
    return [item.matrix_world @ vertex.co for item in bpy.data.objects if item.type == "MESH"
            for vertex in item.evaluated_get(graph).data.vertices]


def joint_error(theirs, ours, least, places=None):
    """The greatest distance, and where it is."""
    worst = (0, "")
    assert len(theirs) == len(ours) > 1
    for index, (joints, line) in enumerate(zip(theirs, ours)):
        names = joints.keys() & line["bones"].keys()
        assert len(names) >= least, names
        place = places[index] if places else Matrix()
        worst = max(worst, *(((joints[name] - place @ z_up(line["bones"][name])).length, name) for name in names))
    return worst


def cloud_error(first, second):
    """The furthest that a point of either is from the other."""
    worst = 0
    for points, others in ((first, second), (second, first)):
        tree = kdtree.KDTree(len(others))
        for index, point in enumerate(others):
            tree.insert(point, index)
        tree.balance()
        worst = max(worst, *(tree.find(point)[2] for point in points))
    return worst, "a vertex"


def open_glb(path, fps=30):
    clear(fps)
    bpy.ops.import_scene.gltf(filepath=str(path))


def open_fbx(path):
    """Returns the frames of its take."""
    clear()
    bpy.ops.import_scene.fbx(filepath=str(path), anim_offset=0, use_custom_props=False)
    ranges = [action.frame_range for action in bpy.data.actions]
    return range(round(min(first for first, _ in ranges)), round(max(last for _, last in ranges)) + 1)


def check_bake(animator, script, least, has_mesh=True):
    """Steps take 1/30 s, so the first key is at frame 1."""
    Path("steps.json").write_text(json.dumps({"steps": [{"dt": 1 / 30, **step} for step in script]}))
    ours = play(animator, "--script", "steps.json")
    sinew("bake", animator, "--script", "steps.json", "-o", "baked.glb")
    places = [Matrix()]
    for line in ours:
        motion = line["root_motion"]
        places.append(places[-1] @ Matrix.Translation(z_up(motion)) @ Matrix.Rotation(math.radians(motion[3]), 4, "Z"))
    open_glb("baked.glb")
    assert bool(vertices_at(1)) == has_mesh
    theirs = [joints_at(frame + 1) for frame in range(len(ours))]
    judge(f"baked {Path(animator).name}, which travels {places[-1].translation.length:.2f} m",
          joint_error(theirs, ours, least, places[1:]))


def check_bakes():
    for name in ("flashlight", "shooter"):
        controllers = json.loads(sinew("info", ROOT / f"animators/{name}.json", "--json"))["controllers"]
        steps = [{"set": {item["name"]: item["range"][0] * (1 - share) + item["range"][1] * share
                          for item in controllers}, "repeat": 10} for share in (0.2, 0.55, 0.8)]
        check_bake(ROOT / f"animators/{name}.json", steps, 20)


def check_mocap(folder):
    sinew("import", *(folder / f"{name}.fbx" for name in ("skeleton", "walk", "jog", "run")), "-o", "joined.glb")
    for name in ("walk", "jog", "run"):
        frames = open_fbx(folder / f"{name}.fbx")
        times = [(frame - frames[0]) / bpy.context.scene.render.fps for frame in frames]
        theirs = [joints_at(frame) for frame in frames]
        sinew("import", folder / f"{name}.fbx", "-o", "alone.glb")
        judge(f"{name}.fbx", joint_error(theirs, sample("alone.glb", "#0", times), 50))
        judge(f"{name}.fbx on skeleton.fbx", joint_error(theirs, sample("joined.glb", name, times), 50))

    open_fbx(folder / "skeleton.fbx")
    theirs, surface = joints_at(0), vertices_at(0)
    sinew("import", folder / "skeleton.fbx", "-o", "alone.glb")
    judge("skeleton.fbx", joint_error([theirs] * 2, sample("alone.glb", "#0", [0, 1]), 50))
    open_glb("alone.glb")
    judge("skeleton.fbx's mesh", cloud_error(surface, vertices_at(0)))

    dance = folder / "cmu_05_20_dance.bvh"
    clear()
    bpy.ops.import_anim.bvh(filepath=str(dance), global_scale=0.056)
    frames = range(721)
    sinew("import", dance, "--unit", 0.056, "-o", "dance.glb")
    theirs = [{name: at for name, at in joints_at(frame + 1).items() if name != dance.stem} for frame in frames]
    judge(dance.name, joint_error(theirs, sample("dance.glb", "#0", [frame * 0.0083333 for frame in frames]), 31))

    Path("travel.json").write_text(json.dumps({"model": "dance.glb", "root_motion": {"bone": "Hips"},
                                               "rules": [{"type": "animation", "clip": "#0"}]}))
    check_bake("travel.json", [{"repeat": 150}], 31, has_mesh=False)


def build_tentacle():
    """Three bones, a skinned tube with a morph, and a rigid piece, all under a turned and shifted empty."""
    clear()
    bpy.ops.object.empty_add(location=(0.3, -0.2, 0.1), rotation=(0.2, 0, 0.5))
    stand = bpy.context.object
    bpy.ops.object.armature_add(location=(0, 0.1, 0.2), enter_editmode=True)
    rig = bpy.context.object
    rig.parent = stand
    bone = rig.data.edit_bones[0]
    for index in (1, 2):
        child = rig.data.edit_bones.new(f"Link {index}")
        child.parent, child.head, child.tail = bone, bone.tail, bone.tail + Vector((0.1 * index, 0, 1))
        bone = child
    bpy.ops.object.mode_set(mode="OBJECT")

    bpy.ops.mesh.primitive_uv_sphere_add(segments=8, ring_count=6, location=(0.05, 0, 1.5))
    tube = bpy.context.object
    tube.scale, tube.parent = (0.3, 0.3, 1.5), rig
    tube.modifiers.new("skin", "ARMATURE").object = rig
    for index, bone in enumerate(rig.data.bones):
        group = tube.vertex_groups.new(name=bone.name)
        for vertex in tube.data.vertices:
            group.add([vertex.index], max(0, 1 - abs(vertex.co.z + 1 - index)), "REPLACE")
    for name in ("red", "green"):
        tube.data.materials.append(bpy.data.materials.new(name))
    for face in tube.data.polygons:
        face.material_index = face.index % 2
    tube.shape_key_add(name="Basis")
    swell = tube.shape_key_add(name="swell.L")
    for point in swell.data:
        point.co.x *= 2

    bpy.ops.mesh.primitive_cube_add(size=0.2, location=(0.2, 0, 0))
    cube = bpy.context.object
    cube.parent, cube.parent_type, cube.parent_bone = rig, "BONE", "Link 2"

    for frame, amount in ((5, 0), (15, 1), (25, -0.5)):
        swell.value = abs(amount)
        swell.keyframe_insert("value", frame=frame)
        for index, bone in enumerate(rig.pose.bones):
            bone.rotation_quaternion = Quaternion((1, index, 0.5), amount)
            bone.location = (0.2 * amount * (index == 0), 0, 0)
            bone.keyframe_insert("rotation_quaternion", frame=frame)
            bone.keyframe_insert("location", frame=frame)
    bpy.context.scene.frame_start, bpy.context.scene.frame_end = 5, 25
    go_to(5)


def check_exports():
    settings = {
        "its defaults": {},
        "Z up": {"axis_up": "Z", "axis_forward": "Y"},
        "X up": {"axis_up": "X", "axis_forward": "-Y"},
        "-Y up": {"axis_up": "-Y", "axis_forward": "X"},
        "metres": {"apply_scale_options": "FBX_SCALE_ALL"},
        "other bone axes": {"primary_bone_axis": "X", "secondary_bone_axis": "-Y", "add_leaf_bones": False},
    }
    for label, options in settings.items():
        build_tentacle()
        if "primary_bone_axis" in options:  # Blender cannot read such a piece back into its place either
            bpy.data.objects.remove(bpy.data.objects["Cube"])
        frames = range(5, 26)
        theirs = [joints_at(frame) for frame in frames]
        surfaces = [vertices_at(frame) for frame in frames]
        go_to(5)
        bpy.ops.export_scene.fbx(filepath="tentacle.fbx", bake_anim_simplify_factor=0, bake_anim_use_all_actions=False,
                                 bake_anim_use_nla_strips=False, **options)
        sinew("import", "tentacle.fbx", "-o", "tentacle.glb")
        ours = sample("tentacle.glb", "tentacle", [(frame - 5) / 30 for frame in frames])
        judge(f"Blender's FBX with {label}", joint_error(theirs, ours, 5))
        open_glb("tentacle.glb")
        assert "swell.L" in bpy.data.shape_keys[0].key_blocks
        judge("  its meshes", max(cloud_error(surface, vertices_at(frame)) for frame, surface in enumerate(surfaces)))


def check_takes_and_images():
    for embeds in (False, True):
        build_tentacle()
        action = bpy.data.objects["Armature"].animation_data.action
        action.name = "Sway"
        action.copy().name = "Sway again"
        image = bpy.data.images.new("skin", 4, 2)
        image.filepath_raw = os.path.abspath("skin.png")
        image.save()
        material = bpy.data.materials["red"]
        material.use_nodes = True
        texture = material.node_tree.nodes.new("ShaderNodeTexImage")
        texture.image = bpy.data.images.load(image.filepath_raw)
        material.node_tree.links.new(texture.outputs["Color"],
                                     material.node_tree.nodes["Principled BSDF"].inputs["Base Color"])
        bpy.ops.export_scene.fbx(filepath=os.path.abspath("tentacle.fbx"), embed_textures=embeds,
                                 path_mode="COPY" if embeds else "STRIP", bake_anim_use_nla_strips=False)
        if embeds:
            os.remove("skin.png")
        sinew("import", "tentacle.fbx", "-o", "tentacle.glb")
        clips = [clip["name"] for clip in json.loads(sinew("info", "tentacle.glb", "--json"))["clips"]]
        assert {"Sway", "Sway again"} <= set(clips), clips
        open_glb("tentacle.glb")
        assert [tuple(image.size) for image in bpy.data.images] == [(4, 2)]


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    check_bakes()
    if HAS_ASSIMP != "1":
        print("skipped: FBX and BVH, as the command was built without assimp")
    else:
        check_exports()
        check_takes_and_images()
        if SHARED.exists():
            check_mocap(SHARED / "assets/mocap")
        else:
            print("skipped: the shared files are absent")
    os.chdir(ROOT)
assert not failures, failures
