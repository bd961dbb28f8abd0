/** What is drawn on a clip's time line. */
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { listen } from "../../link/connection";
import { Mark } from "../plot/Mark";
import { pixelOf, type View } from "../plot/Plot";
import { toPixel, toValue } from "../plot/scale";
import { shortened, textWidth } from "../plot/text";
import { alone } from "./alone";
import { type Clip, type ClipEvent, moveCutEnd, moveEvent } from "./clip";

interface Props {
    view: View;
    clip: Clip;
}

const STRIP = 22;
const FLAG = 20;

function stripTop(view: View): number {
    return view.y.pixels[0] - STRIP - 24;
}

export function Strip({ view, clip }: Props): JSX.Element {
    const [[start], [end]] = [pixelOf(view, [0, 0]), pixelOf(view, [clip.duration, 0])];
    return (
        <rect
            class="strip"
            x={start}
            y={stripTop(view)}
            width={Math.max(end - start, 1)}
            height={STRIP}
            rx={4}
        />
    );
}

/** Lights up as the event fires, or as the clip passes it when it plays alone. */
function Flash({
    clip,
    event,
    ...box
}: {
    clip: string;
    event: ClipEvent;
    x: number;
    width: number;
}): JSX.Element {
    const ref = useRef<SVGRectElement>(null);
    useEffect(() => {
        const flash = (): void =>
            void ref.current?.animate({ opacity: [1, 0] }, { duration: 350, easing: "ease-in" });
        let before = Infinity;
        const endings = [
            listen("frame", ({ events }) => {
                if (!alone.peek() && events.some((fired) => fired.clip === clip && fired.name === event.name))
                    flash();
            }),
            alone.subscribe((now) => {
                const [isReached, isAhead] = [(now?.time ?? 0) >= event.time, before < event.time];
                if (
                    now?.isPlaying &&
                    (now.time < before ? isReached || isAhead : isReached && isAhead) &&
                    before < Infinity
                )
                    flash();
                before = now?.isPlaying ? now.time : Infinity;
            }),
        ];
        return () => endings.forEach((end) => end());
    }, [clip, event.name, event.time]);
    return <rect ref={ref} class="flash" {...box} height={FLAG} rx={3} />;
}

interface FlagsProps extends Props {
    selected: number;
    onSelect: (index: number) => void;
    onDelete: (index: number) => void;
    onRename: (index: number) => void;
}

export function Flags({ view, clip, selected, onSelect, onDelete, onRename }: FlagsProps): JSX.Element {
    const lanes = Math.max(Math.floor((stripTop(view) - (clip.cut ? 70 : 20)) / (FLAG + 4)), 1);
    const taken: { lane: number; left: number; right: number }[] = [];
    const flags = clip.events.map((event, index) => {
        const [x] = pixelOf(view, [event.time, 0]);
        const width = textWidth(shortened(event.name)) + 14;
        const shift = x + width > view.x.pixels[1] ? -width : 0;
        const [left, right] = [x + shift, x + shift + width];
        const isFree = (lane: number): boolean =>
            taken.every((other) => other.lane !== lane || other.right + 3 < left || other.left > right + 3);
        const lane = [...Array(lanes).keys()].find(isFree) ?? index % lanes;
        const rise = 14 + FLAG + lane * (FLAG + 4);
        taken.push({ lane, left, right });
        return (
            <Mark
                sideways
                key={index}
                class={clip.inherits ? "flag implicit" : "flag"}
                view={view}
                label={`Event ${event.name}`}
                at={[event.time, toValue(view.y, stripTop(view) - rise)]}
                selected={index === selected}
                snaps={{
                    x: [clip.duration, alone.peek()?.time ?? 0, ...clip.events.map(({ time }) => time)],
                }}
                onSelect={() => onSelect(index)}
                onMove={([time], gesture) => moveEvent(clip, index, time, gesture)}
                onDelete={() => onDelete(index)}
                onOpen={() => onRename(index)}
            >
                <path class="reach-along" d={`M0 0v${rise + STRIP}`} />
                <path class="mast" d={`M0 1v${rise + STRIP - 1}`} />
                <rect class="body" x={shift} width={width} height={FLAG} rx={3} />
                <Flash clip={clip.name} event={event} x={shift} width={width} />
                <text x={shift + 7} y={14}>
                    {shortened(event.name)}
                </text>
            </Mark>
        );
    });
    return <>{flags}</>;
}

/** The whole of a cut's source, on a scale of its own, with the two ends of the cut. */
export function Cut({ view: outer, clip }: Props): JSX.Element | null {
    if (!clip.cut) return null;
    const { from, range, whole } = clip.cut;
    const [left, right] = [outer.x.pixels[0] + 28, outer.x.pixels[1] - 40];
    const view: View = { ...outer, x: { span: [0, whole], pixels: [left, right] }, reveal: () => undefined };
    const [start, end] = [toPixel(view.x, range[0]), toPixel(view.x, range[1])];
    const top = 26;
    return (
        <g class="cut">
            <text x={left} y={top - 8}>
                Cut from {shortened(from, 40)}: {range[0]} to {range[1]} of {whole} s
            </text>
            <rect class="source" x={left} y={top} width={Math.max(right - left, 0)} height={14} rx={3} />
            <rect class="kept" x={start} y={top} width={Math.max(end - start, 0)} height={14} />
            {([0, 1] as const).map((side) => (
                <Mark
                    sideways
                    key={side}
                    class="point"
                    view={view}
                    label={side ? "End of the cut" : "Start of the cut"}
                    at={[range[side], toValue(view.y, top + 7)]}
                    snaps={{ x: [0, whole] }}
                    onMove={([time], gesture) => moveCutEnd(clip, side, time, gesture)}
                >
                    <rect class="reach-around" x={-8} y={-12} width={16} height={24} />
                    <rect class="body" x={-3} y={-10} width={6} height={20} rx={3} />
                </Mark>
            ))}
        </g>
    );
}
