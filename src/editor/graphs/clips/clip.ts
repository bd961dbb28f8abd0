/** A clip's events and its cut, as the draft has them, and changes to them. */
import { change } from "../../document/draft";
import { type Edit, insertItem, removeValue, setValue } from "../../document/text-edits";
import { asNumber, asText, items, member, type Spot } from "../../document/values";
import { outline } from "../../state/host";
import { entryOf, type Field, fieldOf, fieldsOf, section } from "../../structure/fields";
import { put, remove } from "../../structure/writing";
import { clamp } from "../../widgets/numbers";
import { asPair, setNumber, setPair } from "../numbers";
import { exact, type Pair } from "../plot/scale";

export interface ClipEvent {
    name: string;
    time: number;
}

export interface Clip {
    name: string;
    duration: number;
    entry: Field;
    events: readonly ClipEvent[];
    /** The events are its source's, until one is changed. */
    inherits: boolean;
    cut?: { from: string; range: Pair; whole: number };
}

/** The host lets a time pass the end by more than this rounding does. */
function durationOf(name: string): number | undefined {
    const duration = outline.value?.clips.find((clip) => clip.name === name)?.duration;
    return duration === undefined ? undefined : Number(duration.toFixed(4));
}

function readEvent(event: Spot): ClipEvent {
    return {
        name: asText(member(event, "name").value) ?? "",
        time: asNumber(member(event, "time").value) ?? 0,
    };
}

/** `within` holds the cuts on the way here, as a broken file may cut a clip from itself. */
export function readClip(name: string, within: readonly string[] = []): Clip | undefined {
    const duration = durationOf(name);
    if (duration === undefined || within.includes(name)) return undefined;
    const entry = entryOf(section("clips"), name);
    const own = member(entry, "events");
    const clip = { name, duration, entry, events: items(own).map(readEvent), inherits: false };
    const from = asText(member(entry, "from").value);
    const source = from === undefined ? undefined : readClip(from, [...within, name]);
    if (!source) return clip;

    const [start, end] = asPair(member(entry, "range")) ?? [0, source.duration];
    const cut = { from: source.name, range: [start, end] as const, whole: source.duration };
    if (own.value !== undefined) return { ...clip, cut };
    const events = source.events
        .filter(({ time }) => time >= start && (time < end || end >= source.duration))
        .map((event) => ({ ...event, time: exact(event.time - start) }));
    return { ...clip, cut, events, inherits: true };
}

function writeEvents(clip: Clip, events: readonly ClipEvent[]): Edit {
    return put(
        fieldOf(clip.entry, "events"),
        events.map((event) => ({ ...event })),
    );
}

function eventSpot(clip: Clip, index: number): Spot | undefined {
    return clip.inherits ? undefined : items(member(clip.entry, "events"))[index];
}

export function moveEvent(clip: Clip, index: number, to: number, gesture?: object): void {
    const time = clamp(to, 0, clip.duration);
    const spot = eventSpot(clip, index);
    const moved = clip.events.map((event, i) => (i === index ? { ...event, time } : event));
    change(
        "Move an event",
        spot ? setNumber(member(spot, "time").path, time) : writeEvents(clip, moved),
        gesture,
    );
}

export function renameEvent(clip: Clip, index: number, name: string): void {
    const spot = eventSpot(clip, index);
    const renamed = clip.events.map((event, i) => (i === index ? { ...event, name } : event));
    change("Rename an event", spot ? setValue(member(spot, "name").path, name) : writeEvents(clip, renamed));
}

/** Returns its index. */
export function addEvent(clip: Clip, name: string, at: number): number {
    const event = { name, time: clamp(at, 0, clip.duration) };
    const index = clip.events.findLastIndex(({ time }) => time <= event.time) + 1;
    const list = member(clip.entry, "events");
    const all = clip.events.toSpliced(index, 0, event);
    change("Add an event", eventSpot(clip, 0) ? insertItem(list.path, index, event) : writeEvents(clip, all));
    return index;
}

/** A cut keeps an empty list, as without one it would have its source's events again. */
export function deleteEvent(clip: Clip, index: number): void {
    const field = fieldsOf(fieldOf(clip.entry, "events"))[index];
    const rest = clip.events.toSpliced(index, 1);
    change(
        "Delete an event",
        !field ? writeEvents(clip, rest) : clip.cut ? removeValue(field.path) : remove(field),
    );
}

/** A cut stays long enough for its own events. */
export function moveCutEnd(clip: Clip, end: 0 | 1, to: number, gesture?: object): void {
    if (!clip.cut) return;
    const { range, whole } = clip.cut;
    const least = Math.max(0.01, ...(clip.inherits ? [] : clip.events.map(({ time }) => time)));
    const moved: Pair = end
        ? [range[0], exact(clamp(to, range[0] + least, whole))]
        : [exact(Math.max(Math.min(to, range[1] - least), 0)), range[1]];
    change("Change a cut", setPair(member(clip.entry, "range").path, moved), gesture);
}
