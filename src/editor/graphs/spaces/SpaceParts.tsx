/** What is drawn in a blend space. */
import type { JSX } from "preact";
import { member } from "../../document/values";
import { ruleOutline, ruleState } from "../../state/host";
import { placeLabels } from "../plot/labels";
import { Mark } from "../plot/Mark";
import { Playhead } from "../plot/Playhead";
import { pathThrough, pixelOf, type View } from "../plot/Plot";
import { extent, type Pair } from "../plot/scale";
import { shortened, textWidth } from "../plot/text";
import { deletePart, diagramsIn, selectRule } from "../rules";
import { stepInto } from "../StepIn";
import { holdAxis, moveSpacePoint, type Space, type SpacePoint } from "./space";

interface Props {
    view: View;
    space: Space;
}

/** The host's triangles, or the line between the points. */
export function Mesh({ view, space: { rule, points, y } }: Props): JSX.Element {
    const triangles = y ? (ruleOutline(rule.path)?.triangles ?? []) : [];
    const corners = (indices: readonly number[]): Pair[] =>
        indices.flatMap((i) => (points[i] ? [points[i].at] : []));
    const inOrder = points.map(({ at }) => at).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    if (triangles.length === 0) return <path class="space-line" d={pathThrough(view, inOrder)} />;
    return (
        <g class="space-mesh">
            {triangles.map((triangle, index) => (
                <path key={index} d={`${pathThrough(view, corners(triangle))}Z`} />
            ))}
        </g>
    );
}

export function Weights({ view, space }: Props): JSX.Element {
    const weights = ruleState(space.rule.path)?.space?.weights ?? [];
    return (
        <g class="space-weights" aria-hidden>
            {space.points.map(({ at, index }) => {
                const [x, y] = pixelOf(view, at);
                const weight = Math.min(weights[index] ?? 0, 1);
                return weight > 0 && <circle key={index} cx={x} cy={y} r={5 + 14 * Math.sqrt(weight)} />;
            })}
        </g>
    );
}

export function Position({ view, space }: Props): JSX.Element | null {
    const live = ruleState(space.rule.path)?.space;
    if (!live) return null;
    const canHold = (space.x.link?.controller ?? space.y?.link?.controller) !== undefined;
    const onScrub = canHold && !space.y ? (x: number) => holdAxis(space.x, x) : undefined;
    const [x, y] = pixelOf(view, [live.x, live.y]);
    return (
        <>
            <Playhead view={view} label="Live position" x={live.x} onScrub={onScrub} />
            {space.y && <line class="live-line" x2={view.x.pixels[1]} y1={y} y2={y} />}
            {space.y && canHold && (
                <Mark
                    class="position"
                    view={view}
                    label="Live position"
                    at={[live.x, live.y]}
                    onMove={(to) => (holdAxis(space.x, to[0]), holdAxis(space.y, to[1]))}
                >
                    <circle class="reach-around" r={15} />
                    <circle class="body" r={9} />
                </Mark>
            )}
            {space.y && !canHold && <circle class="live-dot" cx={x} cy={y} r={3.5} />}
        </>
    );
}

interface LabelProps {
    space: Space;
    point: SpacePoint;
    offset: Pair;
}

function Label({ space, point, offset: [x, y] }: LabelProps): JSX.Element {
    const weight = ruleState(space.rule.path)?.space?.weights[point.index] ?? 0;
    return (
        <text class={weight > 0.005 ? "shows" : ""} x={x} y={y + 4} text-anchor="middle">
            {shortened(point.name)}
        </text>
    );
}

interface PointsProps extends Props {
    selected: SpacePoint | undefined;
}

export function SpacePoints({ view, space, selected }: PointsProps): JSX.Element {
    const wanted = space.points.map(({ at, name }) => ({
        at: pixelOf(view, at),
        width: textWidth(shortened(name)),
    }));
    const offsets = placeLabels(wanted, view.x.pixels, extent(view.y.pixels), space.y ? 2 : 5);
    const snaps = {
        x: [...(space.x.reach ?? []), ...(space.y ? space.points.map(({ at }) => at[0]) : [])],
        y: [...(space.y?.reach ?? []), ...space.points.map(({ at }) => at[1])],
    };
    return (
        <>
            {space.points.map(({ at, index }) => {
                const [x, y] = pixelOf(view, at);
                const rise = offsets[index]?.[1] ?? 0;
                return (
                    Math.abs(rise) > 20 && (
                        <path key={index} class="leader" d={`M${x} ${y}v${rise - Math.sign(rise) * 7}`} />
                    )
                );
            })}
            {space.points.map((point) => (
                <Mark
                    key={`point ${point.index}`}
                    class={offsets[point.index] ? "point" : "point crowded"}
                    {...{ view, snaps }}
                    sideways={!space.y}
                    label={`Point ${point.name}`}
                    at={point.at}
                    selected={point === selected}
                    onSelect={() => selectRule(space.rule.path, point.spot.path)}
                    onMove={(to, gesture) => moveSpacePoint(space, point, to, gesture)}
                    onDelete={() => deletePart(point.spot.path)}
                    onOpen={() => stepInto(diagramsIn(member(point.spot, "rules"))[0])}
                >
                    <circle class="reach-around" r={6} />
                    <circle class="body" r={4.5} />
                    <Label {...{ space, point }} offset={offsets[point.index] ?? [0, -16]} />
                </Mark>
            ))}
        </>
    );
}
