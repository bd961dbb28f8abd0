/** What can be dragged on a curve: its points and their handles, or its thresholds. */
import { Fragment, type JSX } from "preact";
import { change } from "../../document/draft";
import { member } from "../../document/values";
import { setNumber } from "../numbers";
import { focusSelected } from "../plot/hooks";
import { Mark } from "../plot/Mark";
import { pathThrough, pixelOf, type View } from "../plot/Plot";
import { type Pair, rounded } from "../plot/scale";
import { moveHandle, movePoint, removeThreshold, resetHandle } from "./edits";
import type { Link, LinkPoint } from "./links";
import { handlesBetween, type Side } from "./shape";

export const THRESHOLDS = ["above", "below"] as const;

interface Props {
    view: View;
    link: Link;
    siblings: readonly Link[];
}

function snapsOf({ link, siblings }: Props): { x: number[]; y: number[] } {
    const places = [link, ...siblings].flatMap(({ points }) => points.map(({ at }) => at));
    const thresholds = siblings.flatMap((sibling) => THRESHOLDS.flatMap((key) => sibling[key] ?? []));
    return {
        x: [0, ...link.range, ...thresholds, ...places.map(([x]) => x)],
        y: [0, 1, ...places.map(([, y]) => y)],
    };
}

function Handle({ view, link, point, side }: Props & { point: LinkPoint; side: Side }): JSX.Element | null {
    const rank = link.points.indexOf(point);
    const other = link.points[rank + (side === "in" ? -1 : 1)];
    if (!other || other.at[0] === point.at[0]) return null;
    const [dx, dy] = (side === "in" ? handlesBetween(other, point) : handlesBetween(point, other))[side];
    const tip: Pair = [point.at[0] + (point[side] ? dx : rounded(view.x, dx)), point.at[1] + dy];
    return (
        <>
            <path class="handle-arm" d={pathThrough(view, [point.at, tip])} />
            <Mark
                class="handle"
                view={view}
                label={`Handle ${side === "in" ? "before" : "after"} point ${rank + 1}`}
                at={tip}
                snaps={{ x: [point.at[0]], y: [point.at[1]] }}
                onMove={(to, gesture) => change("Move a handle", moveHandle(point, side, to), gesture)}
                onDelete={() => change("Reset a handle", resetHandle(point, side))}
            >
                <circle class="reach-around" r={9} />
                <rect class="body" x={-3} y={-3} width={6} height={6} transform="rotate(45)" />
            </Mark>
        </>
    );
}

interface PointsProps extends Props {
    selected: LinkPoint | undefined;
    onSelect: (index: number) => void;
    onDelete: (point: LinkPoint) => void;
}

export function Points(props: PointsProps): JSX.Element {
    const { view, link, selected } = props;
    const snaps = snapsOf(props);
    const hasHandles = link.interpolation === "bezier";
    return (
        <>
            {link.points.map((point, rank) => (
                <Fragment key={point.index}>
                    <Mark
                        class={link.isImplicit ? "point implicit" : "point"}
                        {...{ view, snaps }}
                        label={`Point ${rank + 1}`}
                        at={point.at}
                        selected={point === selected}
                        onSelect={() => props.onSelect(point.index)}
                        onMove={(to, gesture) => change("Move a point", movePoint(link, point, to), gesture)}
                        onDelete={() => (props.onDelete(point), focusSelected())}
                    >
                        <circle class="reach-around" r={9} />
                        <circle class="body" r={4.5} />
                    </Mark>
                    {hasHandles && <Handle {...props} point={point} side="in" />}
                    {hasHandles && <Handle {...props} point={point} side="out" />}
                </Fragment>
            ))}
        </>
    );
}

export function moveThreshold(link: Link, key: "above" | "below", to: number, gesture?: object): void {
    change("Move a threshold", setNumber(member(link.spot, key).path, to), gesture);
}

export function Thresholds(props: Props): JSX.Element {
    const { view, link } = props;
    const half = (pixelOf(view, [0, 0])[1] - pixelOf(view, [0, 1])[1]) / 2;
    return (
        <>
            {THRESHOLDS.filter((key) => link[key] !== undefined).map((key) => (
                <Mark
                    sideways
                    key={key}
                    class="point"
                    view={view}
                    label={`Threshold ${key}`}
                    at={[link[key] ?? 0, 0.5]}
                    snaps={snapsOf(props)}
                    onMove={([x], gesture) => moveThreshold(link, key, x, gesture)}
                    onDelete={() => (
                        change("Delete a threshold", removeThreshold(link, key)),
                        focusSelected()
                    )}
                >
                    <rect class="reach-around" x={-6} y={-half} width={12} height={Math.abs(half * 2)} />
                    <rect class="body" x={-4} y={-12} width={8} height={24} rx={4} />
                    <text
                        x={key === "above" ? 10 : -10}
                        y={4}
                        text-anchor={key === "above" ? "start" : "end"}
                    >
                        {key} {link[key]}
                    </text>
                </Mark>
            ))}
        </>
    );
}
