/** The parts of the curve editor that follow the frames. */
import type { JSX } from "preact";
import { controllerState, linkState } from "../../state/host";
import { useLive } from "../../widgets/live";
import { clamp } from "../../widgets/numbers";
import { holdSource } from "../hold";
import { Playhead } from "../plot/Playhead";
import { pixelOf, type View } from "../plot/Plot";
import type { Pair } from "../plot/scale";
import type { Link } from "./links";
import { heightAt, outputLine } from "./shape";

/** The host lists only real links, and not yet one that has just been written. */
function liveValue(link: Link): Pair | undefined {
    const state = linkState(link.spot.path);
    if (state) return [state.source, state.output];
    const source = link.controller === undefined ? undefined : controllerState(link.controller)?.value;
    return source === undefined ? undefined : [source, heightAt(outputLine(link, link.span), source)];
}

function format(output: number): string {
    return (Math.abs(output) < 0.005 ? 0 : output).toFixed(Math.abs(output) < 100 ? 2 : 0);
}

export function LiveOutput({ link }: { link: Link }): JSX.Element {
    const text = useLive(link, () => {
        const value = liveValue(link);
        return value && format(value[1]);
    });
    return <span class="live-output">{text}</span>;
}

export function LiveSource({ link, view }: { link: Link; view: View }): JSX.Element | null {
    const source = useLive(link, () => liveValue(link)?.[0]);
    const onScrub = link.controller === undefined ? undefined : (x: number) => holdSource(link, x);
    return source !== undefined ? (
        <Playhead view={view} label={`Scrub ${link.source}`} x={source} onScrub={onScrub} />
    ) : null;
}

export function LiveDot({ link, view }: { link: Link; view: View }): JSX.Element | null {
    const source = useLive(link, () => liveValue(link)?.[0]);
    const output = useLive(link, () => liveValue(link)?.[1]);
    if (source === undefined || output === undefined) return null;
    const [x, y] = pixelOf(view, [source, output]);
    const isAtRight = x > view.x.pixels[1] - 56;
    return (
        <g class="live-dot" aria-hidden>
            <circle cx={x} cy={y} r={3.5} />
            <text
                x={x + (isAtRight ? -9 : 9)}
                y={clamp(y - 8, 12, view.y.pixels[0] - 4)}
                text-anchor={isAtRight ? "end" : "start"}
            >
                {format(output)}
            </text>
        </g>
    );
}
