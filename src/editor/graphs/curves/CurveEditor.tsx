/** One link's curve to edit, over those of the others that read the same source. */
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { change } from "../../document/draft";
import { pathId, samePath } from "../../document/paths";
import { roundWithin } from "../../widgets/numbers";
import { Bar, SideList } from "../Bar";
import { holdSource } from "../hold";
import { focusSelected } from "../plot/hooks";
import { pathThrough, Plot, type View } from "../plot/Plot";
import { extent, padded, type Pair } from "../plot/scale";
import { CurveTools } from "./CurveTools";
import { addPoint, indexFor, removePoint } from "./edits";
import { allLinks, type Link, type LinkPoint } from "./links";
import { LiveDot, LiveOutput, LiveSource } from "./Live";
import { Points, Thresholds } from "./Points";
import { handlesBetween, heightAt, outputLine, writtenLine } from "./shape";

interface Props {
    lead?: ComponentChildren;
    link: Link;
    /** Those in the list beside it. */
    links: readonly Link[];
    onPick: (link: Link) => void;
}

/** All that it gives, with 0 and 1; or, when zoomed, just the points in sight. */
function heights(link: Link, zoom: Pair | undefined): Pair {
    const inSight = link.points.filter(({ at: [x] }) => zoom && x >= zoom[0] && x <= zoom[1]);
    const [low, high] = extent(inSight.map(({ at }) => at[1]));
    if (inSight.length > 1 && high > low) return padded([low, high], 0.2);
    const handles = link.points.flatMap((to, i) => {
        const from = link.points[i - 1];
        if (!from || link.interpolation !== "bezier") return [];
        const between = handlesBetween(from, to);
        return [from.at[1] + between.out[1], to.at[1] + between.in[1]];
    });
    return padded(extent([0, 1, ...handles, ...link.points.map(({ at }) => at[1])]), 0.14);
}

/** On the line: halfway to the point after the selected one, or else in the widest gap. */
function placeForPoint(link: Link, selected: LinkPoint | undefined): Pair {
    const xs = [link.span[0], ...link.points.map(({ at }) => at[0]), link.span[1]];
    const gaps = xs.slice(1).map((to, i): Pair => [xs[i] ?? to, to]);
    const width = ([from, to]: Pair): number => to - from;
    const next = selected && gaps[link.points.indexOf(selected) + 1];
    const gap = next && width(next) > 0 ? next : gaps.reduce((a, b) => (width(b) > width(a) ? b : a));
    const x = roundWithin((gap[0] + gap[1]) / 2, width(gap));
    return [x, roundWithin(heightAt(writtenLine(link, link.span), x), 0.1)];
}

function noteOn(link: Link): string {
    const notes = [`from ${link.source}`, link.repeat > 1 && `${link.repeat} times`, link.wraps && "wrapped"];
    return notes.filter(Boolean).join(", ");
}

function Lines({ view, link }: { view: View; link: Link }): JSX.Element {
    const span = link.reach ?? link.span;
    const line = outputLine(link, span);
    return (
        <>
            <path class="curve-area" d={pathThrough(view, [[span[0], 0], ...line, [span[1], 0]])} />
            <path class="curve written" d={pathThrough(view, writtenLine(link, view.x.span))} />
            <path class="curve" d={pathThrough(view, line)} />
            <path class="reach-along" d={pathThrough(view, line)} />
        </>
    );
}

function Sibling({ view, link, onPick }: { view: View; link: Link; onPick: () => void }): JSX.Element {
    const line = pathThrough(view, outputLine(link, link.reach ?? link.span));
    return (
        <g class="sibling" onClick={(event) => event.detail === 1 && onPick()}>
            <title>{link.spot.name}</title>
            <path class="reach-along" d={line} />
            <path class="curve" d={line} />
        </g>
    );
}

export function CurveEditor({ lead, link, links, onPick }: Props): JSX.Element {
    const id = pathId(link.spot.path);
    const [chosen, setChosen] = useState({ id, index: -1 });
    const select = (index: number): void => setChosen({ id, index });
    const selected = link.points.find(({ index }) => chosen.id === id && index === chosen.index);
    const isThis = (other: Link): boolean => samePath(other.spot.path, link.spot.path);
    const siblings = allLinks.value.filter((other) => other.source === link.source && !isThis(other));
    const detail = extent(link.points.map(({ at }) => at[0]));

    const add = (place: Pair): void => {
        if (link.points.length === 0) return;
        change("Add a point", addPoint(link, place));
        select(indexFor(link, place[0]));
        focusSelected();
    };
    const addNext = (): void => add(placeForPoint(link, selected));
    const remove = (point: LinkPoint): void => {
        change("Delete a point", removePoint(link, point));
        select(Math.max(point.index - 1, 0));
    };
    return (
        <>
            <Bar lead={lead} title={link.spot.name} note={noteOn(link)}>
                <CurveTools {...{ link, selected }} onAdd={addNext} onDelete={remove} />
            </Bar>
            <div class="graph-body">
                <Plot
                    key={link.source}
                    label={`Curve of ${link.spot.name}`}
                    x={link.span}
                    y={(zoom) => heights(link, zoom)}
                    xTitle={link.source}
                    range={link.reach && link.range}
                    detail={link.points.length > 1 ? detail : undefined}
                    onScrub={link.controller === undefined ? undefined : (x) => holdSource(link, x)}
                    onDoubleClick={add}
                    onAdd={addNext}
                >
                    {(view) => (
                        <>
                            <svg width={1e5} height={view.y.pixels[0]}>
                                {siblings.map((other) => (
                                    <Sibling
                                        key={pathId(other.spot.path)}
                                        view={view}
                                        link={other}
                                        onPick={() => onPick(other)}
                                    />
                                ))}
                                <Lines {...{ view, link }} />
                            </svg>
                            <LiveSource {...{ view, link }} />
                            <Points
                                {...{ view, link, siblings, selected }}
                                onSelect={select}
                                onDelete={remove}
                            />
                            <Thresholds {...{ view, link, siblings }} />
                            <LiveDot {...{ view, link }} />
                        </>
                    )}
                </Plot>
            </div>
            <SideList
                label="Curves"
                rows={links.map((each) => ({ name: each.spot.name, detail: <LiveOutput link={each} /> }))}
                current={links.findIndex(isThis)}
                onPick={(index) => onPick(links[index] ?? link)}
            />
        </>
    );
}
