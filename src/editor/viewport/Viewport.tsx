import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Vector2 } from "three";
import { Transport } from "../controls/Transport";
import { hello, model } from "../state/host";
import { selectedBone } from "../state/selection";
import { drag } from "../widgets/dragging";
import { chooseBone } from "./bones";
import { isDriving } from "./driver";
import { Driving } from "./Driving";
import { Events } from "./Events";
import { Goals } from "./Goals";
import { Stage } from "./stage";
import { pressViewKey } from "./view-keys";
import { shown, viewedSocket } from "./view-state";
import { ViewBar } from "./ViewBar";
import "./viewport.css";

function Notes({ stage }: { stage: Stage }): JSX.Element {
    const waiting = hello.value?.is_game
        ? "The game has no character to show yet."
        : "There is no model to show yet.";
    return (
        <>
            {hello.value && !model.value && <p class="hint">{waiting}</p>}
            {!stage.graphics.renderer && (
                <p class="view-note">
                    This browser has no WebGL, so only the skeleton is drawn. All else works.
                </p>
            )}
            <p class="view-spoken" role="status">
                {selectedBone.value !== undefined && `Bone ${selectedBone.value}`}
            </p>
        </>
    );
}

export function Viewport(): JSX.Element {
    const area = useRef<HTMLDivElement>(null);
    const solid = useRef<HTMLCanvasElement>(null);
    const flat = useRef<HTMLCanvasElement>(null);
    const [stage, setStage] = useState<Stage | undefined>(undefined);
    useLayoutEffect(() => {
        const made =
            area.current && solid.current && flat.current
                ? new Stage(area.current, solid.current, flat.current)
                : undefined;
        setStage(made);
        return () => made?.dispose();
    }, []);

    const onPointerDown = (event: PointerEvent): void => {
        const point = new Vector2(event.offsetX, event.offsetY);
        area.current?.focus();
        if (event.button !== 0) return;
        drag(
            event,
            () => undefined,
            (hasMoved) => hasMoved || chooseBone(stage?.boneAt(point)),
        );
    };
    const onKeyDown = (event: KeyboardEvent): void => {
        if (stage && event.target === area.current && pressViewKey(stage, event)) event.preventDefault();
    };
    return (
        <section class="panel" aria-label="Viewport">
            <div class="view-frame">
                <div
                    ref={area}
                    class="view"
                    role="application"
                    aria-label="Character"
                    aria-description="The arrow keys choose a bone. With Shift they orbit, and with Ctrl they pan."
                    data-through={viewedSocket.value >= 0 || undefined}
                    tabIndex={0}
                    onKeyDown={onKeyDown}
                >
                    <canvas ref={solid} aria-hidden />
                    <canvas ref={flat} aria-hidden onPointerDown={onPointerDown} />
                    {shown.value.goals && <Goals />}
                </div>
                {stage && <ViewBar stage={stage} />}
                {stage && <Notes stage={stage} />}
                <Events />
                {stage && area.current && isDriving.value && <Driving stage={stage} area={area.current} />}
            </div>
            <Transport />
        </section>
    );
}
