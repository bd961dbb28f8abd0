import { ChartSpline, Plus, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { change } from "../../document/draft";
import { Button } from "../../widgets/Button";
import { type Action, Menu } from "../../widgets/Menu";
import { BarField } from "../Bar";
import { keyStep, type Pair } from "../plot/scale";
import { movePoint, presets, setInterpolation } from "./edits";
import type { Link, LinkPoint } from "./links";
import { moveThreshold, THRESHOLDS } from "./Points";

interface Props {
    link: Link;
    selected: LinkPoint | undefined;
    onAdd: () => void;
    onDelete: (point: LinkPoint) => void;
}

const JOINS = [
    ["linear", "Straight"],
    ["step", "Steps"],
    ["bezier", "Bézier"],
] as const;

function shapeActions(link: Link): Action[] {
    return [
        ...JOINS.map(([interpolation, label]) => ({
            label,
            checked: link.points.length > 0 && link.interpolation === interpolation,
            disabled: link.points.length === 0,
            run: () => change("Change how points are joined", setInterpolation(link, interpolation)),
        })),
        ...presets(link).map(({ name, edits }, index) => ({
            label: name,
            separated: index === 0,
            run: () => change("Reshape a link", edits()),
        })),
    ];
}

export function CurveTools({ link, selected, onAdd, onDelete }: Props): JSX.Element {
    const step = keyStep({ span: link.span, pixels: [0, 1] });
    const place = (point: LinkPoint, to: Pair): boolean => change("Move a point", movePoint(link, point, to));
    return (
        <>
            {selected && (
                <>
                    <BarField
                        short="x"
                        label="Point's x"
                        value={selected.at[0]}
                        step={step}
                        onCommit={(x) => place(selected, [x, selected.at[1]])}
                    />
                    <BarField
                        short="y"
                        label="Point's y"
                        value={selected.at[1]}
                        step={0.01}
                        onCommit={(y) => place(selected, [selected.at[0], y])}
                    />
                </>
            )}
            {THRESHOLDS.filter((key) => link[key] !== undefined).map((key) => (
                <BarField
                    key={key}
                    short={key}
                    label={`On ${key}`}
                    value={link[key] ?? 0}
                    step={step}
                    onCommit={(to) => moveThreshold(link, key, to)}
                />
            ))}
            <Button
                bare
                icon={Plus}
                label="Add a point"
                shortcut="A"
                disabled={link.points.length === 0}
                onClick={onAdd}
            />
            <Button
                bare
                icon={Trash2}
                label="Delete the point"
                shortcut="Delete"
                disabled={!selected}
                onClick={() => selected && onDelete(selected)}
            />
            <Menu label="Shape" text="Shape" icon={ChartSpline} actions={() => shapeActions(link)} />
        </>
    );
}
