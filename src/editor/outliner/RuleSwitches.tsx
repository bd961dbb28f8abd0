import { Eye, EyeOff, Focus } from "lucide-preact";
import type { JSX } from "preact";
import type { Field } from "../structure/fields";
import { Button } from "../widgets/Button";
import { isMuted, toggleMute } from "./rule-actions";
import { isSolo, toggleSolo } from "./solo";

export function RuleSwitches({ rule, tabIndex }: { rule: Field; tabIndex?: number }): JSX.Element {
    const muted = isMuted(rule);
    return (
        <>
            <Button
                bare
                label="Solo"
                icon={Focus}
                pressed={isSolo(rule)}
                tabIndex={tabIndex}
                onClick={() => toggleSolo(rule)}
            />
            <Button
                bare
                label="Mute"
                icon={muted ? EyeOff : Eye}
                pressed={muted}
                tabIndex={tabIndex}
                onClick={() => toggleMute(rule)}
            />
        </>
    );
}
