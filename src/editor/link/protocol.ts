/** The messages between the page and `src/live`: one JSON object in each text frame of a WebSocket.
 *
 * Lengths are in the model's units, angles in degrees and times in seconds. Page and server ship together, so
 * nothing here is promised to other programs. */

/** Where a value stands in the animator file, with keys spelled as the file has them. */
export type Path = readonly (string | number)[];

export type Vector = readonly [x: number, y: number, z: number];
export type Quaternion = readonly [x: number, y: number, z: number, w: number];

/** Three rows of four, with the translation in the last column. */
export type Matrix = readonly number[];

/** Little-endian numbers, or a file's bytes, in base64. */
export type Packed = string;

// ---- What a file may hold

/** `sn_kind` of src/animator/description.h, in lower case. */
export type Kind =
    | "boolean"
    | "number"
    | "whole"
    | "range"
    | "span"
    | "point"
    | "vector"
    | "direction"
    | "rotation"
    | "text"
    | "file"
    | "animator"
    | "word"
    | "id"
    | "bone"
    | "morph"
    | "clip"
    | "controller"
    | "frame"
    | "vector_input"
    | "rotation_input"
    | "connection"
    | "fraction"
    | "quantity"
    | "bones"
    | "object"
    | "list"
    | "map"
    | "rule";

/** An `sn_key`. What is false, 0 or NULL there is left out. The members of a `rule` come from its type. */
export interface Key {
    name: string;
    kind: Kind;
    help: string;
    unit?: string;
    required?: boolean;
    /** What leaving it out means, where `defaults` or the first word does not say. */
    otherwise?: string;
    defaults?: readonly number[];
    bounds?: readonly [low: number, high: number];
    words?: readonly string[];
    members?: readonly Key[];
    shorthand?: boolean;
    item?: Key;
    /** What a map's names are: "text" for new ones. */
    names?: Kind;
    or_boolean?: boolean;
    or_downward?: boolean;
}

export interface RuleType {
    name: string;
    help: string;
    keys: readonly Key[];
}

export interface Tables {
    file: Key;
    link: Key;
    /** The keys that every rule has, but for `type`. */
    rule: readonly Key[];
    /** With the game's own. */
    types: readonly RuleType[];
}

// ---- The animator that is running

export interface Problem {
    severity: "error" | "warning";
    /** Absent for the animator file itself. */
    file?: string;
    /** From 1, with columns in Unicode characters; 0 where there is no place. */
    line: number;
    column: number;
    /** The cause, without the place. */
    message: string;
}

export interface Bone {
    name: string;
    /** -1 for a root. Parents come first. */
    parent: number;
}

export interface Surface {
    first_triangle: number;
    triangle_count: number;
    /** Linear RGBA. */
    color: readonly number[];
    /** Into the model's `images`. */
    image?: number;
}

/** A `sinew_mesh_info`. Arrays are of float32, but for `triangles` and `vertices` (uint32) and `joints` (uint16). */
export interface Mesh {
    bone: number;
    /** -1 for a rigid piece. */
    skin: number;
    triangles: Packed;
    positions: Packed;
    normals: Packed;
    uvs?: Packed;
    colors?: Packed;
    influence_count: number;
    joints?: Packed;
    weights?: Packed;
    first_morph: number;
    targets: readonly { vertices: Packed; positions: Packed; normals?: Packed }[];
    surfaces: readonly Surface[];
}

export interface Model {
    bones: readonly Bone[];
    /** A matrix for each bone, in model space. */
    rest: Packed;
    morphs: readonly string[];
    skins: readonly { joints: readonly number[]; inverse_binds: Packed }[];
    meshes: readonly Mesh[];
    /** PNG or JPEG files. */
    images: readonly Packed[];
}

export interface Controller {
    name: string;
    min: number;
    max: number;
    /** Its first value. */
    value: number;
    /** 3 with a vector, 4 with a rotation, else 0. */
    vector_size: number;
    feed?: string;
    wrap: boolean;
    frozen: boolean;
    trigger: boolean;
}

export interface Clip {
    name: string;
    duration: number;
}

/** A rule of the animator file itself, at any depth. The list is in the file's order. */
export interface RuleOutline {
    path: Path;
    type: string;
    /** Of a state machine: its handle, and its states in the order of their handles. */
    machine?: { handle: number; states: readonly string[] };
    /** Of a slot. */
    slot?: { handle: number; clips: readonly string[] };
    /** Of a blend space in two dimensions: indices into its `points`. */
    triangles?: readonly (readonly [number, number, number])[];
}

/** A link of the animator file itself: a named one, or one written in place. */
export interface LinkOutline {
    path: Path;
    /** Of its source, in that source's units. */
    range: readonly [min: number, max: number];
    /** Its output at evenly spaced values over `range`, ends included. */
    samples: Packed;
}

export interface Outline {
    /** Counts the loads that succeeded. */
    revision: number;
    controllers: readonly Controller[];
    clips: readonly Clip[];
    sockets: readonly { name: string; bone: number }[];
    rules: readonly RuleOutline[];
    links: readonly LinkOutline[];
}

// ---- One moment

export interface RuleState {
    /** Its own, as it is applied. */
    weight: number;
    /** The same, times the weights of the rules, states and points around it. */
    effective: number;
    /** A later rule replaces all that it does. */
    hidden?: boolean;
    /** The clip that it plays, or its heaviest. */
    playing?: { clip: string; time: number };
    /** `transition` is the index of the one that is fading, and `fade` how far that is, from 0 to 1. */
    machine?: { state: number; time: number; weights: readonly number[]; transition?: number; fade?: number };
    /** `weights` has one for each point. */
    space?: { x: number; y: number; weights: readonly number[] };
    /** Of an `ik` or a `track_to`. `frame` goes from the space that `goal` is written in to model space, as
     * the rule met it. `at` is the goal in model space, and `miss` how far the tip stays from it at full weight. */
    goal?: { frame: Matrix; at: Vector; miss: number; pole?: Vector };
}

export interface Frame {
    /** Counts the frames of this connection, from 1. */
    number: number;
    /** Of the outline that its lists follow. */
    revision: number;
    /** The `id` of the last request from this page that shows in it. */
    seen: number;
    /** Since the instance was first watched. */
    time: number;
    /** How far back a `rewind` can go. */
    history: number;
    /** How far back this frame is; 0 for the present. */
    behind: number;
    paused: boolean;
    /** From model space to the world. */
    place: Matrix;
    /** A matrix for each bone, in model space, as float32. */
    pose: Packed;
    morphs: readonly number[];
    sockets: readonly Matrix[];
    controllers: readonly { value: number; vector?: readonly number[]; overridden?: boolean }[];
    rules: readonly RuleState[];
    links: readonly { source: number; output: number }[];
    /** Those since the frame before. */
    events: readonly { name: string; clip: string; weight: number }[];
}

// ---- Why a bone is where it is

/** One of the numbers that are multiplied into a weight. */
export interface Factor {
    /** Such as `link "walking"`, `controller "reach"` or `constant`. */
    label: string;
    value: number;
    /** What the link read, such as `speed = 0.4`. */
    source?: string;
    /** Of the link, if the animator file itself has it. */
    path?: Path;
}

export interface Cause {
    /** Its name, or else its type and clip. */
    label: string;
    /** Of the rule, or of the `animator` rule that runs its file. */
    path: Path;
    depth: number;
    weight: number;
    factors: readonly Factor[];
    /** Its weight is 1 less the product of the factors. Then none holds it. */
    inverted?: boolean;
    /** The index of the lowest factor, if that is under 1. */
    held_by?: number;
    /** What the rule did to the bone in model space, and how much of the turn is the bone's own. */
    moved: number;
    turned: number;
    turned_locally: number;
    /** The most that it has, in the final pose, of the bone or of one above it, from 0 to 1. */
    shown?: number;
    /** Why it does nothing to the bone, such as `outside its mask`. */
    note?: string;
}

// ---- Messages

export interface Instance {
    id: number;
    name: string;
}

/** The file as it was last read. `text` is null while there is none. */
export interface Disk {
    /** Changes whenever the bytes do. */
    stamp: string;
    text: string | null;
}

export interface Wish {
    speed: number;
    direction: number;
    look_x: number;
    look_y: number;
    stance: number;
}

/** On connecting a page gets `hello`, `instances`, and what there is of `model`, `outline` and `loaded`. */
export type Notice =
    /** `draft` is the text that is running: the disk's, unless there are unsaved edits, which were begun on
     * the disk of the stamp `base`. */
    | {
          type: "hello";
          file: string;
          is_game: boolean;
          tables: Tables;
          disk: Disk;
          draft: string;
          base: string;
      }
    | { type: "instances"; instances: readonly Instance[]; picked: number | null }
    /** Sent before an outline whose model is not the last one's. It is also sent for a broken file whose
     * model does load. */
    | ({ type: "model" } & Model)
    | ({ type: "outline" } & Outline)
    /** After every load of the draft. With an error the last good animator goes on. `id` is the edit's, or 0. */
    | { type: "loaded"; id: number; problems: readonly Problem[] }
    /** Another page has edited. */
    | { type: "draft"; text: string; base: string }
    /** The file has changed, other than by this page's `save`. A draft without edits has followed it. */
    | ({ type: "disk" } & Disk)
    | ({ type: "frame" } & Frame)
    | { type: "explanation"; bone: string; causes: readonly Cause[] }
    | { type: "saved"; id: number; stamp: string }
    | { type: "kept"; id: number; file: string }
    | { type: "script"; id: number; text: string }
    | { type: "swept"; id: number; problems: readonly Problem[] }
    | { type: "refused"; id: number; message: string };

/** Says that the page is done with the frames up to this `number`. The host keeps at most two frames ahead of
 * that, or four with those that answer requests. */
export interface Receipt {
    taken: number;
}

/** Each is sent with an `id`, counted from 1. Any may be answered by `refused`. */
export type Request =
    /** Replaces the draft. `preview`, if given, is run in its place, as for solo. Of edits that wait, only the
     * last is loaded. */
    | { type: "edit"; text: string; base: string; preview?: string }
    /** Writes the file in the encoding that it had. Refused unless the disk still has the stamp `over`. */
    | { type: "save"; text: string; over: string }
    /** Writes a text to a new file beside the animator, whose name the server chooses. */
    | { type: "keep"; text: string }
    | { type: "pick"; instance: number }
    /** Holds a controller at a value, a vector or both, whatever the host sets, until `release`. A trigger
     * fires once. */
    | { type: "override"; controller: string; value?: number; vector?: readonly number[] }
    /** Without a name, all. */
    | { type: "release"; controller?: string }
    | { type: "pause"; paused: boolean }
    /** One update of a paused instance. */
    | { type: "step"; dt: number }
    /** A factor on the instance's time. */
    | { type: "pace"; factor: number }
    | { type: "reset" }
    | { type: "set_state"; machine: number; state: number }
    | { type: "play"; slot: number; clip: string }
    /** Walks the instance through the locomotion helper; null ends that. Not for a game. */
    | { type: "drive"; wish: Wish | null }
    /** Has this page's frames show one clip alone, at a time; a null `clip` ends that. */
    | { type: "show_clip"; clip: string | null; time: number }
    /** Holds the history still, and shows this page the moment so many seconds back; null goes on. */
    | { type: "rewind"; behind: number | null }
    /** Asks for the history as a script for `sinew play`. */
    | { type: "script" }
    /** Has explanations follow the frames, at most ten a second; null ends that. */
    | { type: "explain"; bone: string | null }
    | { type: "sweep" };
