/** The points that `ik` and `track_to` rules reach for, and moving them. */
import { Matrix4, Vector3 } from "three";
import { hold, held } from "../controls/overrides";
import { at, change } from "../document/draft";
import { pathId } from "../document/paths";
import { setValue } from "../document/text-edits";
import { asNumber, asText, items, member, type Spot } from "../document/values";
import type { Path, RuleOutline, RuleState, Vector } from "../link/protocol";
import { outline, ruleState } from "../state/host";
import { roundWithin } from "../widgets/numbers";
import { matrixAt } from "./matrices";
import { modelSize } from "./view-state";

export interface Goal {
    id: string;
    kind: "goal" | "pole";
    /** Its controller's, or else its rule's. */
    name: string;
    rule: Path;
    /** Where the file has it, or could. */
    path: Path;
    controller?: string;
    /** From the space that it is written in to model space. */
    frame: Matrix4;
    /** In model space. */
    at: Vector3;
    /** The bone that a line to it starts from. */
    from?: string;
    /** 0 if it is reached. */
    miss: number;
    weight: number;
}

/** In parts of the model's size. Less than this is the solver's rounding. */
const LEAST_MISS = 0.002;

/** What the artist last asked for, which the host's answer trails. */
function askedFor(spot: Spot): Vector3 | undefined {
    const controller = asText(spot.value);
    const numbers =
        controller === undefined
            ? items(spot).flatMap(({ value }) => asNumber(value) ?? [])
            : held.value.get(controller)?.vector;
    return numbers?.length === 3 ? new Vector3().fromArray(numbers) : undefined;
}

function goalsOf({ path, type }: RuleOutline, { goal, effective }: RuleState): Goal[] {
    const rule = at(path);
    if (!goal) return [];
    const frame = matrixAt(goal.frame);
    const make = (kind: Goal["kind"], point: Vector, from: string, miss: number): Goal => {
        const spot = member(rule, kind);
        const controller = asText(spot.value);
        return {
            id: pathId(spot.path),
            kind,
            name: controller ?? asText(member(rule, "name").value) ?? type,
            rule: path,
            path: spot.path,
            controller,
            frame,
            at: askedFor(spot)?.applyMatrix4(frame) ?? new Vector3(...point),
            from: asText(member(rule, from).value),
            miss: miss > LEAST_MISS * modelSize.value ? miss : 0,
            weight: effective,
        };
    };
    return [
        make("goal", goal.at, "tip", goal.miss),
        ...(goal.pole ? [make("pole", goal.pole, "root", 0)] : []),
    ];
}

/** Rules that reach for one controller in one place share a goal, which tells of the heaviest of them. */
export function findGoals(): Goal[] {
    const found: Goal[] = [];
    for (const rule of outline.value?.rules ?? []) {
        const state = ruleState(rule.path);
        for (const goal of state?.goal ? goalsOf(rule, state) : []) {
            const twin = found.find(
                ({ controller, frame }) =>
                    controller !== undefined && controller === goal.controller && frame.equals(goal.frame),
            );
            if (!twin) found.push(goal);
            else if (goal.weight > twin.weight) Object.assign(twin, goal, { id: twin.id });
        }
    }
    return found;
}

/** `to` is in model space. */
export function moveGoal(goal: Goal, to: Vector3, gesture: unknown): void {
    if (goal.frame.determinant() === 0) return;
    const span = modelSize.peek() / goal.frame.getMaxScaleOnAxis() / 2;
    const local = to.clone().applyMatrix4(new Matrix4().copy(goal.frame).invert());
    const vector = local.toArray().map((value) => roundWithin(value, span));
    if (goal.controller !== undefined) hold(goal.controller, { vector });
    else change(`Move a ${goal.kind}`, setValue(goal.path, vector), gesture);
}
