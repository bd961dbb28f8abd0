import type { JSX } from "preact";
import { Why } from "../controls/Why";
import { Graph } from "../graphs/Graph";
import { dockTab } from "../state/selection";
import { Tabs } from "../widgets/Tabs";

export function Dock(): JSX.Element {
    return (
        <Tabs
            label="Dock"
            current={dockTab.value}
            onChoose={(tab) => (dockTab.value = tab)}
            tabs={[
                { id: "graph", label: "Graph", content: <Graph /> },
                { id: "why", label: "Why", content: <Why /> },
            ]}
        />
    );
}
