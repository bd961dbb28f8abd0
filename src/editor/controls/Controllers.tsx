import { computed } from "@preact/signals";
import { Plus } from "lucide-preact";
import type { JSX } from "preact";
import type { Controller } from "../link/protocol";
import { addController } from "../outliner/additions";
import { frame, outline } from "../state/host";
import { Button } from "../widgets/Button";
import { ControllerRow } from "./ControllerRow";
import { held, release } from "./overrides";
import "./controllers.css";

// Through text, so that the many loads that leave the controllers alone do not draw the rows anew.
const listed = computed(() => JSON.stringify(outline.value?.controllers ?? null));
const controllers = computed(() => JSON.parse(listed.value) as Controller[] | null);
const isAnyHeld = computed(
    () => held.value.size > 0 || !!frame.value?.controllers.some(({ overridden }) => overridden),
);

export function Controllers(): JSX.Element {
    return (
        <section class="panel" aria-label="Controllers">
            <div class="panel-head">
                <h2>Controllers</h2>
                {isAnyHeld.value && <Button label="Release all" onClick={() => release()} />}
                <Button bare icon={Plus} label="Add a controller" onClick={() => void addController()} />
            </div>
            <div class="panel-body">
                <ul class="controllers">
                    {controllers.value?.map((controller) => (
                        <ControllerRow key={controller.name} controller={controller} />
                    ))}
                </ul>
                {controllers.value?.length === 0 && (
                    <p class="hint">
                        A controller is a number that the game sets, such as a speed. Add one with +, and try
                        it here with a slider.
                    </p>
                )}
                {!controllers.value && <p class="hint">The controllers appear once the animator runs.</p>}
            </div>
        </section>
    );
}
