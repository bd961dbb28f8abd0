/** The small things at the right of a row. Those that are live read the frame by themselves. */
import { CircleAlert, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { pathId } from "../document/paths";
import { problemsWithin } from "../document/problems";
import { unpackFloats } from "../link/packed";
import type { Packed, Path } from "../link/protocol";
import { linkOutline, linkState, ruleOutline, ruleState } from "../state/host";
import { type Field, lineOf, ruleOf } from "../structure/fields";
import { useLive } from "../widgets/live";
import { clamp } from "../widgets/numbers";

export function ProblemMark({ path }: { path: Path }): JSX.Element | null {
    const found = problemsWithin(path);
    const worst = found.find(({ severity }) => severity === "error") ?? found[0];
    if (!worst) return null;
    const Icon = worst.severity === "error" ? CircleAlert : TriangleAlert;
    return (
        <span
            class={`mark ${worst.severity}`}
            role="img"
            aria-label={`${worst.severity}: ${worst.message}`}
            title={worst.message}
        >
            <Icon size={13} aria-hidden />
        </span>
    );
}

/** Of a rule, or of one of its states, points or clips. */
function weightOf(field: Field): { own: number; effective: number; mood: string } {
    const { path } = ruleOf(field) ?? field;
    const state = ruleState(path);
    const mood = lineOf(field).some((outer) => ruleState(outer.path)?.hidden) ? "hidden" : "";
    if (!state || field.key.kind === "rule")
        return { own: state?.weight ?? 0, effective: state?.effective ?? 0, mood };
    const index = ruleOutline(path)?.machine?.states.indexOf(field.name ?? "") ?? Number(field.path.at(-1));
    const own = (state.machine ?? state.space)?.weights[index] ?? Number(state.playing?.clip === field.value);
    return { own, effective: own * state.effective, mood: state.machine?.state === index ? "active" : mood };
}

/** The pale bar is its own weight, and the bright one what is left of that within the rules around it. */
export function WeightBar({ field }: { field: Field }): JSX.Element {
    const [own = "0", effective = "0", mood = ""] = useLive(
        JSON.stringify([field.path, field.key.kind === "clip" && field.value]),
        () => {
            const weight = weightOf(field);
            return `${weight.own.toFixed(2)} ${weight.effective.toFixed(2)} ${weight.mood}`;
        },
    ).split(" ");
    const note = { hidden: ", covered by a later rule", active: ", the present state" }[mood] ?? "";
    const text = `${own}, in effect ${effective}${note}`;
    return (
        <span
            class={`weight ${mood}`}
            role="meter"
            aria-label="Weight"
            aria-valuemin={0}
            aria-valuemax={1}
            aria-valuenow={Number(effective)}
            aria-valuetext={text}
            title={`Weight ${text}`}
        >
            <i style={{ scale: `${clamp(Number(own), 0, 1)} 1` }} />
            <b style={{ scale: `${clamp(Number(effective), 0, 1)} 1` }} />
        </span>
    );
}

export function LiveNumber({ id, read }: { id: string; read: () => number | undefined }): JSX.Element {
    const text = useLive(id, () => {
        const value = read();
        return value?.toFixed(Math.abs(value) < 100 ? 2 : 0).replace(/^-(?=0\.00)/, "");
    });
    return <span class="live-number">{text}</span>;
}

export function LinkOutput({ path }: { path: Path }): JSX.Element {
    return <LiveNumber id={pathId(path)} read={() => linkState(path)?.output} />;
}

const [TINY_WIDTH, TINY_HEIGHT] = [44, 14];

/** Every fourth sample is still more than one for each pixel. */
function tinyPoints(packed: Packed): string {
    const samples = unpackFloats(packed).filter((_, i) => i % 4 === 0);
    const low = Math.min(0, ...samples);
    const span = Math.max(...samples) - low || 1;
    const pointOf = (y: number, i: number): string =>
        `${((i * TINY_WIDTH) / (samples.length - 1)).toFixed(1)},${(TINY_HEIGHT * (1 - (y - low) / span)).toFixed(2)}`;
    return Array.from(samples, pointOf).join(" ");
}

export function TinyCurve({ path }: { path: Path }): JSX.Element {
    const samples = useLive(pathId(path), () => linkOutline(path)?.samples ?? "");
    return (
        <svg class="tiny-curve" width={TINY_WIDTH} height={TINY_HEIGHT} aria-hidden>
            <polyline points={useMemo(() => tinyPoints(samples), [samples])} />
        </svg>
    );
}
