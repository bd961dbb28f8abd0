"""Inputs whose size is in step with n. The first file of each is the one to load. Where a name has an x, both
of its axes grow with n."""
import math

from files import Model

PLAY = {"type": "animation", "clip": "c0", "weight": 0.5}


def rig(model=None, files=None, **members):
    animator = {"model": "m.gltf", "controllers": {"k": {"value": 0.5, "feed": "time", "wrap": True}}, "rules": [PLAY]}
    return {"a.json": {**animator, **members}, "m.gltf": model or Model().clips(), **(files or {})}


def names(prefix, n):
    return [f"{prefix}{i}" for i in range(n)]


def each(n, make):
    return [make(i) for i in range(n)]


def named(prefix, n, make):
    return {f"{prefix}{i}": make(i) for i in range(n)}


def events(n, name="e"):
    return each(n, lambda i: {"name": f"{name}{i}", "time": i / n})


def machine(n, transitions=(), rules=(PLAY,)):
    return {"type": "state_machine", "name": "m", "states": named("s", n, lambda i: rules), "transitions": transitions}


def space(places, **more):
    axes = {"x": "k", "y": "k"} if isinstance(places[0], list) else {"x": "k"}
    return {"type": "blend_space", **axes, "points": [{"at": at, "clip": "c0"} for at in places], **more}


def morphed(meshes, morphs):
    model = Model(max(meshes, 8)).clips(1, [0])
    mesh = model.mesh(model.accessor("VEC3", [1, 2, 3] * 3), morphs=morphs)
    for node in model.nodes[:meshes]:
        node["mesh"] = mesh
    return model


def walking(model, clips=1, keys=3, bone=0):
    sampler = model.moves(keys)
    for _ in range(clips):
        model.clip([sampler], [bone], "translation")
    return model


def renamed(model, name):
    for i, node in enumerate(model.nodes):
        node["name"] = name(i)
    return model


def meshes(n, count, primitives, users):
    model = Model(n).clips(1, [0])
    positions = model.accessor("VEC3", [1, 2, 3] * 3 * n)
    for _ in range(count):
        model.mesh(positions, primitives)
    for i in range(users):
        model.nodes[i]["mesh"] = i % count
    return rig(model)


def skins(n, count, joints):
    model = Model(n).clips(1, [0])
    binds = model.accessor("MAT4", [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] * n)
    model.json["skins"] = each(count, lambda i: {"joints": list(range(n - joints, n)), "inverseBindMatrices": binds})
    return rig(model)


def own_times(n, **more):
    model = Model(n)
    return rig(model.clip(each(n, lambda i: model.turns(4, 70000, i, **more)), range(n)))


def sparse(n):
    model = Model().clips()
    patch = {"count": 1, "indices": {"bufferView": model.view([0], "I"), "componentType": 5125},
             "values": {"bufferView": model.view([1, 1, 1])}}
    zeros = model.add("accessors", {"type": "VEC3", "componentType": 5126, "count": 100 * n, "sparse": patch})
    model.nodes[0]["mesh"] = model.mesh(zeros, morphs=names("m", n))
    return rig(model)


def colliding(n):
    """Names with one 32-bit FNV-1a hash: at each of 16 places either of two blocks leads to the same state."""
    if not hasattr(colliding, "pairs"):
        colliding.pairs, state = [], 2166136261
        for _ in range(16):
            seen = {}
            for number in range(1 << 30):
                block, after = "%08x" % (number * 2654435761 & 0xFFFFFFFF), state
                for byte in block.encode():
                    after = (after ^ byte) * 16777619 & 0xFFFFFFFF
                if seen.setdefault(after, block) != block:
                    colliding.pairs.append((seen[after], block))
                    state = after
                    break
    return each(n, lambda i: "".join(pair[i >> at & 1] for at, pair in enumerate(colliding.pairs)))


def equal_clips(n):
    model = Model().clips(n)
    for clip in model.json["animations"]:
        clip["name"] = "c0"
    return rig(model)


def with_warnings(n):
    model = Model().clips()
    model.json["animations"][0]["channels"] *= n // 8
    return rig(model)


def libraries(n, **more):
    return rig(libraries=each(n, lambda i: {"file": "l.gltf", "prefix": f"p{i}", **more}), files={"l.gltf": Model().clips()})


def inner(n, outer_model=None, **members):
    return rig(outer_model, rules=[{"type": "animator", "file": "i.json"}] * n, files={"i.json": {"rules": [PLAY], **members}})


def bvh(joints, frames, is_chain):
    joint = "JOINT j%d\n{\nOFFSET 0 1 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n"
    end = "End Site\n{\nOFFSET 0 1 0\n}\n"
    body = "".join(joint % i + ("" if is_chain else end + "}\n") for i in range(joints)) + (end + "}\n" * joints) * is_chain
    rows = "".join(f"{i % 90} " * (3 * joints + 3) + "\n" for i in range(frames))
    return {"a.bvh": "HIERARCHY\nROOT r\n{\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\n"
                     f"{body}}}\nMOTION\nFrames: {frames}\nFrame Time: 0.03\n{rows}"}


def dragengine(body, bones=2, is_chain=False):
    bone = "<bone name='b%d'><parent>b%d</parent><position x='0' y='1' z='0'/></bone>\n"
    tree = "".join(bone % (i, i - 1 if is_chain else 0) for i in range(1, bones))
    return {"a.deanimator": f"<animator><rig>r.derig</rig><controller><name>k</name></controller>\n{body}</animator>",
            "r.derig": f"<rig><bone name='b0'/>{tree}</rig>"}


def lines(n, text):
    return "".join(text.replace("@", str(i)) + "\n" for i in range(n))


def bone_rules(rule, fan=2):
    return lambda n: rig(Model(n, fan).clips(1, [0]), rules=each(n, lambda i: rule(f"b{max(i, 8)}", max(i, 8))))


def one_rule(rule):
    return lambda n: rig(Model(n, 1).clips(), rules=[PLAY, rule(f"b{n - 1}")])


SHAPES = {
    # Models
    "bones": lambda n: rig(Model(n).clips()),
    "chain": lambda n: rig(Model(n, 1).clips()),
    "clips": lambda n: rig(Model().clips(n)),
    "keys": lambda n: rig(Model().clips(keys=10 * n)),
    "bones_x_clips": lambda n: rig(Model(n).clips(n, [1])),
    "channels_x_shared_keys": lambda n: rig(Model(n).clips(keys=n // 10)),
    "clips_x_shared_keys": lambda n: rig(Model().clips(n, [1], n // 10)),
    "long_sparse_clip": own_times,
    "long_cubic_clip": lambda n: own_times(n, interpolation="CUBICSPLINE"),
    "meshes_x_shared_vertices": lambda n: meshes(n, n // 10, 1, n // 10),
    "primitives_x_shared_vertices": lambda n: meshes(n, 1, n // 10, 1),
    "nodes_x_shared_mesh": lambda n: meshes(n, 1, 1, n),
    "skins_x_bones": lambda n: skins(n, n, 1),
    "sparse_accessors": sparse,
    "morphs": lambda n: rig(morphed(1, names("m", n)), rules=[{"type": "morph", "values": named("m", n, lambda i: "k")}]),
    "morphs_x_rules": lambda n: rig(morphed(1, names("m", n)), rules=each(n, lambda i: {"type": "morph", "values": {f"m{i}": "k"}})),
    "equal_bone_names": lambda n: rig(renamed(Model(n).clips(), lambda i: "same")),
    "equal_clip_names": equal_clips,
    "equal_morph_names": lambda n: rig(morphed(n, ["m"]), rules=[{**PLAY, "morphs": ["m"] * n}]),
    "colliding_names": lambda n: rig(controllers={name: {} for name in colliding(n)}),
    "warnings_x_model_size": with_warnings,
    # Clips of an animator
    "libraries": libraries,
    "library_x_bones": lambda n: rig(Model(n).clips(1, [0]), libraries=["l.gltf"], files={"l.gltf": Model(n).clips(n, [1])}),
    "library_files_x_bones": lambda n: rig(Model(n).clips(1, [0]), libraries=each(n // 10, lambda i: {"file": f"l{i}.gltf", "prefix": f"p{i}"}),
                                           files={f"l{i}.gltf": Model().clips() for i in range(n // 10)}),
    "retargeted_chain": lambda n: rig(Model(n, 1).clips(1, [0]), files={"l.gltf": Model(n, 1).clips()},
                                      libraries=[{"file": "l.gltf", "prefix": "p", "retarget": named("b", n, lambda i: f"b{i}")}]),
    "retargeted_bones_x_clips": lambda n: rig(Model(n).clips(1, [0]), files={"l.gltf": Model(n).clips(n // 10, [1])},
                                              libraries=[{"file": "l.gltf", "prefix": "p", "retarget": {"b0": "b0", "b1": "b1"}}]),
    "events": lambda n: rig(clips={"c0": {"events": events(n)}}),
    "events_x_rules": lambda n: rig(clips={"c0": {"events": events(n)}}, rules=[PLAY] * n),
    "cuts": lambda n: rig(clips=named("cut", n, lambda i: {"from": "c0", "range": [0, 0.5]})),
    "cuts_of_cuts": lambda n: rig(clips=named("d", n, lambda i: {"from": f"d{i + 1}" if i + 1 < n else "c0", "range": [0, 1]})),
    "cuts_x_keys": lambda n: rig(Model().clips(keys=n), precision=0, clips=named("cut", n, lambda i: {"from": "c0", "range": [i / n, (i + 1) / n]})),
    "cuts_x_events": lambda n: rig(clips={"c0": {"events": events(n)}, **named("cut", n, lambda i: {"from": "c0", "range": [i / n, (i + 1) / n]})}),
    "root_motion_keys": lambda n: rig(walking(Model(), keys=n), root_motion={"bone": "b0"}),
    "root_motion_bones_x_clips": lambda n: rig(walking(Model(n), n), root_motion={"bone": "b0"}),
    "root_motion_chain": lambda n: rig(Model(n, 1).clips(), root_motion={"bone": f"b{n - 1}"}),
    "root_motion_cuts_x_keys": lambda n: rig(walking(Model(), keys=n), root_motion={"bone": "b0"},
                                             clips=named("cut", n, lambda i: {"from": "c0", "range": [i / n, (i + 1) / n]})),
    # Rules
    "rules": lambda n: rig(rules=[PLAY] * n),
    "named_rules": lambda n: rig(rules=each(n, lambda i: {**PLAY, "name": f"r{i}"})),
    "controllers": lambda n: rig(controllers=named("k", n, lambda i: {"smooth": 0.1})),
    "links": lambda n: rig(links=named("l", n, lambda i: {"controller": "k"}), rules=[{**PLAY, "weight": names("l", n)}]),
    "curve_x_rules": lambda n: rig(links={"l": {"controller": "k", "curve": each(n, lambda i: [i / n, i % 2])}},
                                   clips={"c0": {"events": events(1)}}, rules=[{**PLAY, "time": "l"}] * n),
    "bone_links": lambda n: rig(Model(n).clips(1, [0]), links=named("l", n, lambda i: {"bone": f"b{i}", "component": "position_x"}),
                                rules=[{**PLAY, "weight": names("l", n)}]),
    "sockets_x_chain": lambda n: rig(Model(n, 1).clips(), sockets=named("s", n, lambda i: {"bone": f"b{i}"})),
    "masks_x_bones": lambda n: rig(Model(n).clips(1, [0]), masks=named("m", n, lambda i: [f"b{i}"])),
    "runtime_masks": lambda n: rig(masks=named("m", n, lambda i: ["b1"]), runtime_masks=names("m", n)),
    "mask_x_rules": lambda n: rig(Model(n).clips(), masks={"m": named("b", n, lambda i: 0.5)}, rules=[{**PLAY, "bones": "m"}] * n),
    "bones_x_whole_rules": lambda n: rig(Model(n).clips(), rules=[PLAY] * n),
    "bones_x_rules_x_clips": lambda n: rig(Model(n).clips(n, [1]), rules=each(n, lambda i: {**PLAY, "clip": f"c{i}"})),
    "bones_x_animation": bone_rules(lambda bone, i: {**PLAY, "bones": [bone]}),
    "bones_x_rotator": bone_rules(lambda bone, i: {"type": "bone_rotator", "bones": [bone], "axis": [0, 1, 0], "angle": [0, 9], "amount": "k"}),
    "bones_x_ik": bone_rules(lambda bone, i: {"type": "ik", "root": f"b{((i - 1) // 2 - 1) // 2}", "tip": bone, "goal": [0, 1, 0]}),
    "bones_x_copy": bone_rules(lambda bone, i: {"type": "copy", "bones": [bone], "source": "b1"}),
    "bones_x_spring": bone_rules(lambda bone, i: {"type": "spring", "bones": [bone]}),
    "bones_x_group": lambda n: rig(Model(n).clips(1, [0]), rules=[{"type": "group", "weight": 0.5, "rules": each(n, lambda i: {**PLAY, "bones": [f"b{i}"]})}]),
    "chain_ik": one_rule(lambda tip: {"type": "ik", "root": "b0", "tip": tip, "goal": [0, 1, 0]}),
    "chain_rotator": one_rule(lambda tip: {"type": "bone_rotator", "axis": [0, 1, 0], "angle": [0, 9], "amount": "k"}),
    "chain_transform": one_rule(lambda tip: {"type": "bone_transform", "bones": ["b0/"], "position": {"to": [0, 1, 0]}, "relative_to": "model"}),
    "chain_copy": one_rule(lambda tip: {"type": "copy", "source": tip, "space": "model"}),
    "chain_limit": one_rule(lambda tip: {"type": "limit", "min_position": {"y": 5}, "relative_to": "model"}),
    "chain_track_to": one_rule(lambda tip: {"type": "track_to", "bones": ["b0/"], "goal": [0, 1, 1]}),
    "chain_spring": one_rule(lambda tip: {"type": "spring", "bones": ["b1/"]}),
    "chain_mirror": one_rule(lambda tip: {"type": "mirror"}),
    "chain_model_space": one_rule(lambda tip: {**PLAY, "space": "model", "bones": ["b1/"]}),
    "chain_fine_bones": lambda n: rig(Model(n, 1).clips(), fine_bones={"b4/": 1}),
    "mirror_bones": lambda n: rig(renamed(Model(n, n).clips(), lambda i: f"b{i // 2}.{'LR'[i % 2]}"), rules=[PLAY, {"type": "mirror"}]),
    "mirror_patterns_x_bones": lambda n: rig(Model(n).clips(), rules=[{"type": "mirror", "patterns": each(n, lambda i: {"left": f"*.L{i}", "right": f"*.R{i}"})}]),
    "legs": lambda n: rig(Model(n).clips(), rules=[{"type": "feet", "hips": "b0", "legs": [
        {"root": f"b{i}", "tip": f"b{4 * i + 3}", "ground": 0.1} for i in range(n // 8, n // 4 - 1)]}]),
    "blend": lambda n: rig(rules=[{"type": "blend", "rules": [PLAY] * n}]),
    "select": lambda n: rig(Model().clips(n), rules=[{"type": "select", "clips": names("c", n), "choice": "k"}]),
    "snapshots": lambda n: rig(rules=each(n, lambda i: {"type": "snapshot", "id": i})),
    "slots_x_clips": lambda n: rig(Model().clips(n), rules=each(n, lambda i: {"type": "slot", "name": f"s{i}"})),
    "states": lambda n: rig(rules=[machine(n, each(n, lambda i: {"from": f"s{i}", "to": f"s{(i + 1) % n}", "when": "k"}))]),
    "machines": lambda n: rig(rules=each(n // 2, lambda i: {**machine(2, [{"from": "s0", "to": "s1", "fade": "inertial"}]), "name": f"m{i}"})),
    "wildcards_x_states": lambda n: rig(rules=[machine(n, each(n, lambda i: {"from": "*", "to": f"s{i}", "when": "k"}))]),
    "patterns_x_states": lambda n: rig(rules=[machine(n, each(n, lambda i: {"from": f"*s{i}", "to": "s0", "when": "k", "reenter": True}))]),
    "state_links": lambda n: rig(links=named("l", n, lambda i: {"state": f"m/s{i}"}), rules=[machine(n), {**PLAY, "weight": names("l", n)}]),
    "points_1d": lambda n: rig(rules=[space(list(range(n)))]),
    "points_scattered": lambda n: rig(rules=[space(each(n, lambda i: [i * 0.7548776662 % 1, i * 0.5698402910 % 1]))]),
    "points_collinear": lambda n: rig(rules=[space(each(n, lambda i: [i, 2 * i]))]),
    "points_cocircular": lambda n: rig(rules=[space(each(n, lambda i: [math.cos(i / n * math.tau), math.sin(i / n * math.tau)]))]),
    "points_on_parabola": lambda n: rig(rules=[space(each(n, lambda i: [i / n, (i / n) ** 2]))]),
    "points_on_two_lines": lambda n: rig(rules=[space(each(n, lambda i: [i + 1, 0] if i % 2 else [0, i + 1]))]),
    "points_x_sync_events": lambda n: rig(clips={"c0": {"events": events(n)}}, rules=[space(list(range(n)), sync=names("e", n))]),
    "uses": inner,
    "uses_x_clips": lambda n: inner(n, Model().clips(n)),
    "uses_x_masks": lambda n: inner(n // 10, masks=named("m", n, lambda i: ["b1"])),
    "uses_x_curve": lambda n: inner(n // 10, controllers={"k": {}}, links={"l": {"controller": "k", "curve": each(n, lambda i: [i, 0])}}),
    "uses_x_inner_clips": lambda n: inner(n // 10, Model().clips(n), model="m.gltf"),
    "uses_x_inner_cuts": lambda n: inner(n // 10, clips={"c0": {"events": events(n)}}),
    "inner_files": lambda n: rig(rules=each(n // 10, lambda i: {"type": "animator", "file": f"i{i}.json"}),
                                 files={f"i{i}.json": {"rules": [PLAY]} for i in range(n // 10)}),
    # Faults
    "wrong_names_x_names": lambda n: rig(Model(n).clips(n, [0]), rules=each(n, lambda i: {**PLAY, "clip": f"x{i}", "bones": [f"y{i}"]})),
    "wrong_keys": lambda n: rig(rules=each(n, lambda i: {**PLAY, f"wrong{i}": 1})),
    "wrong_states_x_states": lambda n: rig(rules=[machine(n, each(n, lambda i: {"from": f"x{i}", "to": f"y{i}"}))]),
    "repeated_keys": lambda n: {"a.json": '{"controllers": {' + '"k": {}, ' * n + "}}"},
    "deep_json": lambda n: {"a.json": '{"extras": ' + "[" * n + "]" * n + "}"},
    "wide_extras": lambda n: rig(extras=named("k", 10 * n, lambda i: [i])),
    # Imports
    "bvh_joints": lambda n: bvh(n, 2, False),
    "bvh_chain": lambda n: bvh(n, 2, True),
    "bvh_frames": lambda n: bvh(4, 10 * n, False),
    "xml_bones": lambda n: dragengine("", n),
    "xml_chain": lambda n: dragengine("<ruleLimit/>", n, True),
    "xml_controllers": lambda n: dragengine(lines(n, "<controller><name>k</name></controller><link><controller>@</controller></link>")),
    "xml_rules_x_bones": lambda n: dragengine(lines(n, "<ruleBoneTransformator><bone>b@</bone></ruleBoneTransformator>"), n),
    "xml_mask_x_rules": lambda n: dragengine(lines(n, "<bone>b@</bone>") + lines(n, "<ruleBoneTransformator/>"), n),
    "xml_targets": lambda n: dragengine(lines(n, "<link><controller>0</controller></link>") + "<ruleLimit><target name='blendFactor'>"
                                        + lines(n, "<link>@</link>") + "</target></ruleLimit>"),
    "xml_wrong_tags": lambda n: dragengine(lines(n, "<wrong@/>")),
}
