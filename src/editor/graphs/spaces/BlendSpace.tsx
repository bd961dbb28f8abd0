import { Plus, Trash2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { samePath } from "../../document/paths";
import { member, type Spot } from "../../document/values";
import type { Path } from "../../link/protocol";
import { Button } from "../../widgets/Button";
import { openPicker } from "../../widgets/Picker";
import type { Anchor } from "../../widgets/popup";
import { Bar, BarField } from "../Bar";
import { focusedAnchor, focusSelected } from "../plot/hooks";
import { Plot } from "../plot/Plot";
import { extent, padded, type Pair } from "../plot/scale";
import { clipChoices, deletePart, diagramsIn, ruleName } from "../rules";
import { StepIn } from "../StepIn";
import {
    addSpacePoint,
    freePlace,
    holdAxis,
    moveSpacePoint,
    readSpace,
    type SpacePoint,
    spanOf,
} from "./space";
import { Mesh, Position, SpacePoints, Weights } from "./SpaceParts";
import "./spaces.css";

export interface DiagramProps {
    lead: ComponentChildren;
    rule: Spot;
    part: Path | undefined;
}

export function BlendSpace({ lead, rule, part }: DiagramProps): JSX.Element {
    const space = readSpace(rule);
    const selected = space.points.find(({ spot }) => part && samePath(spot.path, part));

    const add = (anchor: Anchor, place: Pair = freePlace(space)): void =>
        openPicker(anchor, {
            label: "Clip of the new point",
            choices: clipChoices(),
            onPick: (clip) => (addSpacePoint(space, place, clip), focusSelected()),
        });
    const scrub = (x: number, y?: number): void => {
        holdAxis(space.x, x);
        if (y !== undefined) holdAxis(space.y, y);
    };
    const field = (point: SpacePoint, axis: 0 | 1, name: string): JSX.Element => (
        <BarField
            short={name}
            label={`Point's ${name}`}
            value={point.at[axis]}
            onCommit={(to) => moveSpacePoint(space, point, axis ? [point.at[0], to] : [to, point.at[1]])}
        />
    );
    const hint = space.points.length < 2 ? "double-click to add a point" : undefined;
    return (
        <>
            <Bar lead={lead} title={ruleName(rule)} note={selected?.name ?? hint}>
                {selected && <StepIn rules={diagramsIn(member(selected.spot, "rules"))} />}
                {selected && field(selected, 0, "x")}
                {selected && space.y && field(selected, 1, "y")}
                <Button
                    bare
                    icon={Plus}
                    label="Add a point"
                    shortcut="A"
                    onClick={(event) => add(event.currentTarget as Element)}
                />
                <Button
                    bare
                    icon={Trash2}
                    label="Delete the point"
                    shortcut="Delete"
                    disabled={!selected}
                    onClick={() => selected && deletePart(selected.spot.path)}
                />
            </Bar>
            <div class="graph-body">
                <Plot
                    label={`Blend space ${ruleName(rule)}`}
                    x={spanOf(space, 0)}
                    y={space.y && (() => padded(spanOf(space, 1), 0.3))}
                    xTitle={space.x.title}
                    yTitle={space.y?.title}
                    range={space.x.reach}
                    detail={space.points.length > 1 ? extent(space.points.map(({ at }) => at[0])) : undefined}
                    onScrub={scrub}
                    onDoubleClick={(place, event) => add(event, place)}
                    onAdd={() => add(focusedAnchor())}
                >
                    {(view) => (
                        <>
                            <Mesh {...{ view, space }} />
                            <Weights {...{ view, space }} />
                            <Position {...{ view, space }} />
                            <SpacePoints {...{ view, space, selected }} />
                        </>
                    )}
                </Plot>
            </div>
        </>
    );
}
