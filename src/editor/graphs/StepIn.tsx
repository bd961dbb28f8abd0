import { CornerDownRight } from "lucide-preact";
import type { JSX } from "preact";
import type { Spot } from "../document/values";
import { Button } from "../widgets/Button";
import { Menu } from "../widgets/Menu";
import { focusSelected } from "./plot/hooks";
import { ruleName, selectRule } from "./rules";

export function stepInto(rule: Spot | undefined): void {
    if (!rule) return;
    selectRule(rule.path);
    focusSelected();
}

/** Leads to the machines and spaces within the selected state or point. */
export function StepIn({ rules }: { rules: readonly Spot[] }): JSX.Element | null {
    const [first] = rules;
    if (!first) return null;
    if (rules.length === 1)
        return <Button icon={CornerDownRight} label="Step in" onClick={() => stepInto(first)} />;
    const actions = rules.map((rule) => ({ label: ruleName(rule), run: () => stepInto(rule) }));
    return <Menu icon={CornerDownRight} label="Step in" text="Step in" actions={actions} />;
}
