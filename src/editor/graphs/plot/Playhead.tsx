import type { JSX } from "preact";
import { clamp } from "../../widgets/numbers";
import { Mark } from "./Mark";
import { AXIS_HEIGHT, pixelOf, type View } from "./Plot";
import { rounded } from "./scale";

interface Props {
    view: View;
    label: string;
    x: number;
    onScrub?: (x: number) => void;
}

const WIDTH = 46;

/** The live value: a line across the plot, with its number on the axis. */
export function Playhead({ view, label, x, onScrub }: Props): JSX.Element {
    const [pixel] = pixelOf(view, [x, 0]);
    const [left, right] = view.x.pixels;
    const shift = clamp(pixel, left + WIDTH / 2, right - WIDTH / 2) - pixel;
    const shown = rounded(view.x, x);
    const tag = (
        <g transform={`translate(${shift})`}>
            <rect x={-WIDTH / 2} y={3} width={WIDTH} height={AXIS_HEIGHT - 6} rx={4} />
            <text y={15} text-anchor="middle">
                {shown}
            </text>
        </g>
    );
    return (
        <>
            <line class="live-line" x1={pixel} x2={pixel} y2={view.y.pixels[0] + 3} />
            {onScrub ? (
                <Mark
                    sideways
                    class="playhead"
                    {...{ view, label }}
                    at={[x, view.y.span[0]]}
                    onMove={([to]) => onScrub(rounded(view.x, to))}
                >
                    {tag}
                </Mark>
            ) : (
                <g class="playhead" transform={`translate(${pixel} ${view.y.pixels[0]})`}>
                    {tag}
                </g>
            )}
        </>
    );
}
